"""Undead Survival: a D100 under the skill, and a body and a mind that both wear out."""

from deadlog.engine.rulebook.reference import Switch
from deadlog.engine.rulebook.ruleset import (
    Checks,
    Combat,
    Conscience,
    Days,
    Equipment,
    Health,
    Morale,
    Ruleset,
    Sheets,
)
from deadlog.engine.rulesets.undead_survival import days, keys
from deadlog.engine.rulesets.undead_survival.character import body, checks, gear, people, sheets, sync
from deadlog.engine.rulesets.undead_survival.combat import attacks, tactics, turns
from deadlog.engine.rulesets.undead_survival.commands import actions, general
from deadlog.engine.rulesets.undead_survival.figures import LOCATIONS, ROUND, reference
from deadlog.engine.rulesets.undead_survival.health import (
    infection,
    legacy,
    overrides,
    recovery,
    sanity,
    wounds,
)

RULESET = Ruleset(
    id=legacy.RULES,
    title="Undead Survival",
    labels={
        keys.HP: "HP",
        keys.SAN: "SAN",
        keys.FORTUNE: "Fortune",
        keys.SP: "SP",
        "max_load": "Max Load",
        "build": "Build",
        keys.STR: "STR",
        keys.CON: "CON",
        keys.DEX: "DEX",
        keys.MS: "MS",
    },
    switches=(
        Switch(
            infection.SHALLOW_BITES,
            "undead.shallow-bites",
            "A bite infects only if a CON test fails.",
            house=True,
        ),
        Switch(infection.KIND_FORTUNE, "undead.kind-fortune", "Fortune can stop an infection.", house=True),
        Switch(attacks.OUTNUMBERED, "undead.outnumbered", "Infected who gang up hit more often.", house=True),
        Switch(
            sync.FIRST_SPARK, "undead.first-spark", "Every survivor arrives with one capability.", house=True
        ),
    ),
    reference=reference,
    verbs=[*general.verbs(), *actions.verbs()],
    morale=Morale(
        word="SAN",
        pool=keys.SAN,
        horrify=sanity.horrify,
        hearten=sanity.hearten,
    ),
    conscience=Conscience(
        word="SAN",
        weigh_deed=sanity.weigh_deed,
    ),
    health=Health(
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
    sheets=Sheets(
        foe_kinds=("zombie", "infected", "special", "raider"),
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
    combat=Combat(
        round_seconds=ROUND,
        initiative=turns.initiative,
        escape_chance=tactics.escape_chance,
        escape=tactics.escape,
        defend_wall=tactics.TACTICS.defend_wall,
        began=turns.fight_began,
        turn_began=turns.turn_began,
        round_ended=turns.round_ended,
        tactics=tactics.TACTICS.part(),
    ),
    equipment=Equipment(
        catalogue=gear.catalogue,
        make=gear.make_item,
        benefit=tactics.TACTICS.benefit,
        wear_out=gear.wear_out,
    ),
    checks=Checks(
        chance=checks.chance,
        attempt=checks.attempt,
        odds=sanity.odds,
    ),
    days=Days(
        jobs=days.jobs,
        meals_needed=body.meals_needed,
        evening=sanity.evening,
        pass_night=days.pass_night,
        time_passed=days.time_passed,
        condition_ran_out=infection.wake,
    ),
)
