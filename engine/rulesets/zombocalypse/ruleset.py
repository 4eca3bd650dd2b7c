"""Zombocalypse, as the day loop and the table see it. Each answer is another module's work."""

from collections.abc import Sequence
from functools import cache

from deadlog.engine.core.play import Play
from deadlog.engine.core.verbs import Verb
from deadlog.engine.rulebook.reference import Rule, Switch, read_rules
from deadlog.engine.rulebook.ruleset import (
    Bonds,
    Checks,
    Combat,
    Conscience,
    Days,
    Equipment,
    Growth,
    Health,
    Morale,
    Ruleset,
    Sheets,
)
from deadlog.engine.rulesets.zombocalypse import hooks, keys
from deadlog.engine.rulesets.zombocalypse.character import body, conditions, habits, vibes
from deadlog.engine.rulesets.zombocalypse.character.modifiers import CATALOGUE
from deadlog.engine.rulesets.zombocalypse.checks import (
    karma,
    points,
    tasks,
)
from deadlog.engine.rulesets.zombocalypse.combat import gear
from deadlog.engine.rulesets.zombocalypse.creation import foes, roles
from deadlog.engine.rulesets.zombocalypse.economy import advancement
from deadlog.engine.rulesets.zombocalypse.economy.lore import LORE
from deadlog.engine.rulesets.zombocalypse.field import ground, weapons
from deadlog.engine.rulesets.zombocalypse.figures import FOLDER, table
from deadlog.engine.rulesets.zombocalypse.hazards import hazards
from deadlog.engine.rulesets.zombocalypse.health import death, gm, infection, night
from deadlog.engine.rulesets.zombocalypse.morale import (
    bond_changes,
    comforts,
    frights,
    humanity,
    spirit,
)
from deadlog.engine.rulesets.zombocalypse.sheets import builder, portrait, sheets
from deadlog.engine.rulesets.zombocalypse.traits import bodily, fighting, flaws, perks
from deadlog.events.records import Character

_TRAITS = (*perks.TRAITS, *flaws.TRAITS, *fighting.TRAITS, *bodily.TRAITS)
CATALOGUE.traits = {trait.id: trait for trait in sorted(_TRAITS, key=lambda trait: trait.name)}
CATALOGUE.conditions = {**conditions.CONDITIONS, **flaws.CONDITIONS}
CATALOGUE.derived = (vibes.traits, spirit.traits, conditions.of_missing_limbs)
CATALOGUE.spends = (*karma.SPENDS, *bodily.SPENDS)


@cache
def _reference() -> list[Rule]:
    return [*read_rules(*sorted((FOLDER / "reference").glob("[!.]*.toml"))), *weapons.tables()]


def _verbs() -> Sequence[Verb]:
    from deadlog.engine.rulesets.zombocalypse.verbs import VERBS

    return VERBS


def _combat() -> Combat:
    from deadlog.engine.rulesets.zombocalypse.combat import wall
    from deadlog.engine.rulesets.zombocalypse.turns import rounds, tactics, tracking

    return Combat(
        round_seconds=hazards.ROUND_SECONDS,
        initiative=rounds.initiative,
        tactics=tactics.TACTICS,
        escape_chance=rounds.escape_chance,
        escape=rounds.escape,
        defend_wall=wall.defend,
        wall_rate=wall.rate,
        tracking=tracking.TRACKING,
        spent=rounds.spent,
        began=rounds.began,
        turn_began=rounds.turn_began,
        round_ended=rounds.round_ended,
        left=ground.let_go,
        ended=rounds.ended,
    )


def _patch_up(play: Play, team: Sequence[Character]) -> None:
    from deadlog.engine.rulesets.zombocalypse.turns import rounds

    rounds.patch_up(play, team)


RULESET = Ruleset(
    id="zombocalypse",
    title="Zombocalypse",
    labels={keys.CP: "CP"},
    switches=tuple(Switch(name, **row) for name, row in table("switches").items()),
    reference=_reference,
    verbs=_verbs,
    sheets=Sheets(
        read=sheets.read,
        write=sheets.write,
        build=builder.build,
        make_survivor=roles.make,
        make_foe=foes.make,
        foe_kinds=foes.KINDS,
        portray=portrait.portray,
        reconcile=gm.reconcile,
        joined=hooks.joined,
    ),
    equipment=Equipment(
        catalogue=weapons.catalogue,
        make=weapons.make,
        benefit=gear.benefit,
        wear_out=gear.wear_out,
        loaded=keys.LOADED,
        describe=gear.describe_in_full,
        as_found=gear.as_found,
        load=gear.load,
    ),
    checks=Checks(chance=tasks.chance, attempt=tasks.attempt, odds=tasks.check_odds),
    load_combat=_combat,
    health=Health(
        pool=keys.BLOOD,
        locations=body.LOCATIONS,
        vitals=portrait.vitals,
        hurt=gm.hurt,
        heal=gm.heal,
        harm=hazards.harm,
        infect=infection.infect,
        kill=death.kill,
        patch_up=_patch_up,
    ),
    days=Days(
        jobs=hooks.jobs,
        evening_jobs=hooks.evening_jobs,
        pass_night=night.pass_night,
        condition_ran_out=hooks.condition_ran_out,
        meals_needed=night.meals_needed,
        outlay=points.outlay,
        needs=habits.needs,
        venture_in=frights.lie_in_wait,
        evening=comforts.evening,
        time_passed=hooks.time_passed,
        dawn=hooks.dawn,
    ),
    lore=LORE,
    morale=Morale(horrify=spirit.horrify, hearten=comforts.hearten, pool=keys.SPIRIT, word="Spirit"),
    conscience=Conscience(weigh_deed=humanity.weigh_deed, word="Humanity"),
    bonds=Bonds(shift=bond_changes.shift),
    growth=Growth(reward=karma.award, purchases=advancement.affordable, end_session=hooks.end_session),
)
