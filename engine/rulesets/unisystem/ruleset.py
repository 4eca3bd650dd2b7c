"""House rules for the Unisystem: a d10, an attribute and a skill against 9, and damage that multiplies."""

from functools import cache, partial
from pathlib import Path

from deadlog.engine.rulebook import ruleset as parts
from deadlog.engine.rulebook.reference import Switch, read_rules
from deadlog.engine.rulesets.unisystem import (
    checks,
    combat,
    commands,
    gear,
    health,
    keys,
    people,
    points,
    recovery,
    sheets,
    tactics,
)
from deadlog.engine.rulesets.unisystem.figures import table
from deadlog.engine.rulesets.unisystem.lore import LORE

_CROWDS = "Zombies who gang up hit more often and are harder to dodge."

RULESET = parts.Ruleset(
    id="unisystem",
    title="Unisystem house rules",
    labels={keys.LIFE: "Life", keys.ENDURANCE: "Endurance", keys.ESSENCE: "Essence", "speed": "Speed"},
    switches=(
        Switch(health.BITES_INFECT, "uni.infection", "A deep bite may infect.", house=True),
        Switch(combat.CROWDS, "uni.crowd", _CROWDS, house=True),
        Switch(
            people.OWN_WEAPON, "uni.roles", "People can use the hand weapon that they come with.", house=True
        ),
    ),
    reference=cache(partial(read_rules, Path(__file__).with_name("rules.toml"))),
    verbs=commands.verbs,
    health=parts.Health(
        pool=keys.LIFE,
        vitals=people.vitals,
        patch_up=recovery.patch_up,
        hurt=health.hurt_by_gm,
        heal=health.heal_by_gm,
        harm=health.harm,
        infect=health.infect,
        kill=health.die,
    ),
    sheets=parts.Sheets(
        foe_kinds=tuple(table("foes")),
        read=lambda _, sheet: sheets.read(sheet),
        write=sheets.write,
        build=sheets.build,
        make_survivor=people.make_survivor,
        make_foe=people.make_foe,
        portray=people.portray,
        reconcile=health.reconcile,
    ),
    equipment=parts.Equipment(
        catalogue=gear.catalogue,
        make=gear.make_item,
        benefit=tactics.TACTICS.benefit,
        wear_out=gear.wear_out,
    ),
    checks=parts.Checks(
        chance=checks.chance,
        attempt=checks.attempt,
        odds=checks.odds,
    ),
    lore=LORE,
    days=parts.Days(
        jobs=recovery.jobs,
        pass_night=recovery.pass_night,
        condition_ran_out=health.fever_turns,
        dawn=points.tell_of_experience,
    ),
    load_combat=lambda: parts.Combat(
        initiative=combat.initiative,
        escape_chance=tactics.escape_chance,
        escape=tactics.escape,
        defend_wall=tactics.TACTICS.defend_wall,
        tactics=tactics.TACTICS.part(),
        tracking=parts.Tracking(gap=combat.REACH.gap, unit="yd"),
    ),
    growth=parts.Growth(
        reward=points.reward,
        purchases=points.affordable,
        end_session=points.end_session,
    ),
)
