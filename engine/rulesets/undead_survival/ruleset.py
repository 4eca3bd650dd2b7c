"""Undead Survival: a D100 under the skill, and a body and a mind that both wear out."""

from deadlog.engine.rulebook import ruleset as parts
from deadlog.engine.rulebook.reference import Switch
from deadlog.engine.rulesets.undead_survival import days, keys
from deadlog.engine.rulesets.undead_survival.character import body, checks, gear, people, sheets, sync
from deadlog.engine.rulesets.undead_survival.character.lore import LORE
from deadlog.engine.rulesets.undead_survival.combat import attacks, tactics, turns
from deadlog.engine.rulesets.undead_survival.commands import actions, general
from deadlog.engine.rulesets.undead_survival.figures import LOCATIONS, ROUND, reference, spelled, table
from deadlog.engine.rulesets.undead_survival.health import (
    infection,
    legacy,
    overrides,
    recovery,
    sanity,
    wounds,
)

_NAMED = (keys.HP, keys.SAN, keys.FORTUNE, keys.SP, *keys.ATTRIBUTES)
_HOUSE = {
    infection.SHALLOW_BITES: "A bite infects only if a CON test fails.",
    infection.KIND_FORTUNE: "Fortune can stop an infection.",
    attacks.OUTNUMBERED: "Infected who gang up hit more often.",
    sync.FIRST_SPARK: "Every survivor arrives with one capability.",
    sync.LEASHED: "A hybrid capability asks before it spends SP.",
}

RULESET = parts.Ruleset(
    id=legacy.RULES,
    title="Undead Survival",
    labels={"max_load": "Max Load", "build": "Build", **{name: spelled(name) for name in _NAMED}},
    switches=tuple(Switch(name, f"undead.{name}", text, house=True) for name, text in _HOUSE.items()),
    reference=reference,
    verbs=lambda: [*general.verbs(), *actions.verbs()],
    morale=parts.Morale(
        word="SAN",
        pool=keys.SAN,
        horrify=sanity.horrify,
        hearten=sanity.hearten,
    ),
    conscience=parts.Conscience(
        word="SAN",
        weigh_deed=sanity.weigh_deed,
    ),
    health=parts.Health(
        pool=keys.HP,
        locations=LOCATIONS,
        vitals=people.vitals,
        patch_up=recovery.patch_up,
        hurt=overrides.hurt,
        heal=overrides.heal,
        harm=wounds.harm,
        infect=infection.infect,
        kill=overrides.kill,
    ),
    sheets=parts.Sheets(
        foe_kinds=("zombie", *table("foes")),
        read=lambda _, sheet: sheets.read(sheet),
        write=sheets.write,
        build=sheets.build,
        make_survivor=people.make_survivor,
        make_foe=people.make_foe,
        portray=people.portray,
        joined=sync.first_spark,
        old_friend=legacy.old_friend,
        reconcile=overrides.reconcile,
    ),
    load_combat=lambda: parts.Combat(
        round_seconds=ROUND,
        initiative=turns.initiative,
        escape_chance=tactics.escape_chance,
        escape=tactics.escape,
        defend_wall=tactics.TACTICS.defend_wall,
        began=turns.fight_began,
        turn_began=turns.turn_began,
        round_ended=turns.round_ended,
        tactics=tactics.TACTICS.part(),
        tracking=turns.TRACKING,
    ),
    equipment=parts.Equipment(
        catalogue=lambda: list(table("items")),
        make=gear.make_item,
        benefit=tactics.TACTICS.benefit,
        wear_out=gear.wear_out,
    ),
    checks=parts.Checks(
        chance=checks.chance,
        attempt=checks.attempt,
        odds=sanity.odds,
    ),
    lore=LORE,
    days=parts.Days(
        jobs=days.jobs,
        meals_needed=body.meals_needed,
        evening=sanity.evening,
        pass_night=days.pass_night,
        time_passed=days.time_passed,
        condition_ran_out=infection.wake,
    ),
)
