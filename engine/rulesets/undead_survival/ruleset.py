"""Undead Survival: a D100 under the skill, and a body and a mind that both wear out."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.core.verbs import Verb
from deadlog.engine.mechanics.changes import relieve, shift_maximum
from deadlog.engine.rulebook.reference import Rule, Switch, read_rules
from deadlog.engine.rulebook.ruleset import (
    Checks,
    Combat,
    Conscience,
    Days,
    Equipment,
    Health,
    Initiative,
    Morale,
    Ruleset,
    Sheets,
    Tactics,
)
from deadlog.engine.rulebook.vocabulary import (
    Attempt,
    Comfort,
    Concept,
    Deed,
    Harm,
    Horror,
    Move,
    Night,
    Portrait,
    Task,
    Vitals,
)
from deadlog.engine.rulesets.undead_survival import (
    actions,
    body,
    checks,
    combat,
    commands,
    gear,
    infection,
    legacy,
    people,
    recovery,
    sanity,
    sheets,
    sync,
    tactics,
    wounds,
)
from deadlog.engine.rulesets.undead_survival.tables import LOCATIONS, ROUND, capabilities, spelled
from deadlog.engine.text.catalogue import Peril
from deadlog.engine.text.words import verbatim
from deadlog.events.base import GM_WORD
from deadlog.events.characters import AttributeChanged, DamageTaken
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Condition, Item, Json, Modifier

FIRST_SPARK = "first-spark"


@cache
def _reference() -> Sequence[Rule]:
    rules, low = read_rules(Path(__file__).with_name("rules.toml")), 1
    for power in capabilities().values():
        rules.append(Rule(power.rule, f"{power.summary} D1000: {low} to {power.top}.", "ruling"))
        low = power.top + 1
    return rules


def _follow(play: Play, change: AttributeChanged) -> None:
    """Move each pool, and its top, by as much as the formula has moved."""
    who, cause = play[change.who], spelled(change.attribute)
    old, new = body.maxima({**who.attributes, change.attribute: change.before}), body.maxima(who.attributes)
    for name, rule in (("hp", "undead.hp"), ("san", "undead.san"), ("sp", "undead.sync-points")):
        if name in who.pools:
            shift_maximum(play, who, name, new[name] - old[name], rule=rule, cause=cause)


def _the_reference() -> Sequence[Rule]:
    return _reference()


def _the_verbs() -> Sequence[Verb]:
    return [*commands.verbs(), *actions.verbs()]


def _the_read_sheet(play: Play, sheet: Json) -> Character:
    return sheets.read(sheet)


def _the_write_sheet(who: Character) -> dict[str, Any]:
    return sheets.write(who)


def _the_build_survivor(play: Play, name: str) -> Character:
    return sheets.build(play, name)


def _the_make_survivor(play: Play, concept: Concept) -> Character:
    return people.make_survivor(play, concept)


def _the_make_foe(play: Play, kind: str) -> Character:
    return people.make_foe(play, kind)


def _the_portray(state: State, who: Character) -> Portrait:
    return people.portray(who)


def _the_vitals(who: Character) -> Vitals:
    return people.vitals(who)


def _the_joined(play: Play, who: Character) -> None:
    if play.state.option(FIRST_SPARK) and who.side == "survivor" and not who.traits:
        with play.quietly(play.quiet or play.state.solo):
            sync.awaken(play, who, rule="undead.first-spark")


def _the_old_friend(play: Play) -> Character | None:
    return legacy.old_friend(play)


def _the_catalogue() -> Sequence[str]:
    return gear.catalogue()


def _the_make_item(kind: str) -> Item:
    return gear.make_item(kind)


def _the_benefit(state: State, who: Character, item: Item) -> float:
    return tactics.benefit(who, item)


def _the_wear_out(play: Play, who: Character) -> bool:
    return gear.wear_out(play, play[who])


def _the_chance(
    state: State, who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()
) -> float:
    return checks.chance(who, task, difficulty, helpers)


def _the_attempt(
    play: Play, who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()
) -> Attempt:
    return checks.attempt(play, play[who], task, difficulty, helpers)


def _the_check_odds(state: State, who: Character, what: str) -> tuple[float, str]:
    if what.casefold() == "san" and "san" in who.pools:
        return sanity.of(who).chance, str(sanity.of(who))
    return checks.odds(who, what)


def _the_jobs(state: State, who: Character, company: Sequence[Character]) -> Sequence[Move]:
    return recovery.jobs(state, who, company)


def _the_initiative(play: Play, combatants: Sequence[Character], known: Initiative) -> Initiative:
    return combat.initiative(play.state, combatants)


def _the_moves(state: State, who: Character) -> Sequence[Move]:
    return tactics.moves(state, who)


def _the_foe_turn(play: Play, foe: Character) -> None:
    tactics.foe_turn(play, play[foe])


def _the_peril(state: State, who: Character) -> Peril | None:
    text = tactics.peril(state, who)
    mark = crc32("".join(c for c in text if not c.isdigit()).encode()) % 9973 + 1
    return Peril(verbatim(text), mark) if text else None


def _the_escape_chance(state: State, who: Character) -> float:
    return tactics.escape_chance(state, who)


def _the_escape(play: Play, who: Character) -> None:
    tactics.escape(play, play[who])


def _the_defend_wall(play: Play, who: Character, foe: Character, shoot: bool) -> None:
    tactics.defend_wall(play, play[who], play[foe], shoot=shoot)


def _the_fight_began(play: Play) -> None:
    tactics.fight_began(play)


def _the_turn_began(play: Play, who: Character) -> None:
    combat.turn_began(play, who)


def _the_round_ended(play: Play) -> None:
    for who in list(play.state.characters.values()):
        wounds.cling_on(play, who)
    infection.round_ended(play)


def _the_patch_up(play: Play, team: Sequence[Character]) -> None:
    recovery.patch_up(play, team)


def _the_hurt(play: Play, who: Character, amount: int, location: str = "") -> None:
    wounds.wound(play, who, [Modifier("damage", amount)], "a wound", rule=GM_WORD, location=location)


def _the_heal(play: Play, who: Character, amount: int) -> None:
    wounds.heal(play, who, [Modifier("healing", amount)], "the GM's word", rule=GM_WORD)


def _the_harm(play: Play, who: Character, harm: Harm, cause: str) -> None:
    wounds.harm(play, play[who], harm, cause)


def _the_infect(play: Play, who: Character) -> None:
    infection.infect(play, who)


def _the_kill(play: Play, who: Character, cause: str, killer: Character | None = None) -> None:
    if killer and cause == "mercy":
        sanity.weigh_deed(play, killer, "kill-infected")
    legacy.die(play, who, cause, killer, rule="undead.unplayable")


def _the_horrify(play: Play, who: Character, horror: Horror, about: Character | None = None) -> None:
    sanity.horrify(play, who, horror)


def _the_hearten(play: Play, who: Character, comfort: Comfort) -> None:
    sanity.recover(play, who, comfort)


def _the_weigh_deed(play: Play, who: Character, deed: Deed, victim: Character | None = None) -> None:
    sanity.weigh_deed(play, who, deed)


def _the_reconcile(play: Play, who: Character) -> None:
    if not all(1 <= level <= sheets.TOP_ATTRIBUTE for level in who.attributes.values()):
        raise Refusal(f"An attribute is 1 to {sheets.TOP_ATTRIBUTE}.")
    if not all(0 <= level <= sheets.TOP_SKILL for level in who.skills.values()):
        raise Refusal(f"A skill is 0 to {sheets.TOP_SKILL}.")
    if any(pool.now < 0 for pool in who.pools.values()) or who.pools["hp"].max < 1:
        raise Refusal("Nothing goes below 0, and the top of HP is at least 1.")
    for change in list(play.events):
        if isinstance(change, AttributeChanged):
            _follow(play, change)
        elif isinstance(change, DamageTaken):
            wounds.settle(play, who, change.before, "a wound")
    if play[who].pools["hp"].now > 0:
        relieve(play, who, "dying", rule=GM_WORD)
    if "san" in who.pools and who.pools["san"].now <= 0:
        legacy.break_down(play, who)


def _the_meals_needed(who: Character) -> int:
    return body.meals_needed(who)


def _the_evening(play: Play, party: Sequence[Character]) -> None:
    sanity.evening(play, party)


def _the_pass_night(play: Play, night: Night) -> None:
    recovery.pass_night(play, night)


def _the_time_passed(play: Play, since: int) -> None:
    for who in list(play.state.characters.values()):
        wounds.cling_on(play, who, play.state.clock // ROUND - since // ROUND)
    infection.time_passed(play, since)


def _the_condition_ran_out(play: Play, who: Character, condition: Condition) -> None:
    if condition.id == "coma" and who.in_play:
        infection.wake(play, who)


RULESET = Ruleset(
    id=legacy.RULES,
    title="Undead Survival",
    labels={
        "hp": "HP",
        "san": "SAN",
        "fortune": "Fortune",
        "sp": "SP",
        "max_load": "Max Load",
        "build": "Build",
        "str": "STR",
        "con": "CON",
        "dex": "DEX",
        "ms": "MS",
    },
    switches=(
        Switch(
            infection.SHALLOW_BITES,
            "undead.shallow-bites",
            "A bite infects only if a CON test fails.",
            house=True,
        ),
        Switch(infection.KIND_FORTUNE, "undead.kind-fortune", "Fortune can stop an infection.", house=True),
        Switch(combat.OUTNUMBERED, "undead.outnumbered", "Infected who gang up hit more often.", house=True),
        Switch(FIRST_SPARK, "undead.first-spark", "Every survivor arrives with one capability.", house=True),
    ),
    reference=_the_reference,
    verbs=_the_verbs(),
    morale=Morale(
        word="SAN",
        pool="san",
        horrify=_the_horrify,
        hearten=_the_hearten,
    ),
    conscience=Conscience(
        word="SAN",
        weigh_deed=_the_weigh_deed,
    ),
    health=Health(
        pool="hp",
        locations=LOCATIONS,
        vitals=_the_vitals,
        patch_up=_the_patch_up,
        hurt=_the_hurt,
        heal=_the_heal,
        harm=_the_harm,
        infect=_the_infect,
        kill=_the_kill,
    ),
    sheets=Sheets(
        foe_kinds=("zombie", "infected", "special", "raider"),
        read=_the_read_sheet,
        write=_the_write_sheet,
        build=_the_build_survivor,
        make_survivor=_the_make_survivor,
        make_foe=_the_make_foe,
        portray=_the_portray,
        joined=_the_joined,
        old_friend=_the_old_friend,
        reconcile=_the_reconcile,
    ),
    combat=Combat(
        round_seconds=ROUND,
        initiative=_the_initiative,
        escape_chance=_the_escape_chance,
        escape=_the_escape,
        defend_wall=_the_defend_wall,
        began=_the_fight_began,
        turn_began=_the_turn_began,
        round_ended=_the_round_ended,
        tactics=Tactics(
            ready=lambda state, who: True,
            urgency=lambda state, who, foe: (),
            options=lambda state, who, foe: _the_moves(state, who),
            foe_turn=_the_foe_turn,
            peril=_the_peril,
        ),
    ),
    equipment=Equipment(
        catalogue=_the_catalogue,
        make=_the_make_item,
        benefit=_the_benefit,
        wear_out=_the_wear_out,
    ),
    checks=Checks(
        chance=_the_chance,
        attempt=_the_attempt,
        odds=_the_check_odds,
    ),
    days=Days(
        jobs=_the_jobs,
        meals_needed=_the_meals_needed,
        evening=_the_evening,
        pass_night=_the_pass_night,
        time_passed=_the_time_passed,
        condition_ran_out=_the_condition_ran_out,
    ),
)
