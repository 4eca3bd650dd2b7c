"""Undead Survival: a D100 under the skill, and a body and a mind that both wear out."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

from deadlog.engine.changes import relieve, shift_maximum
from deadlog.engine.play import Play
from deadlog.engine.rules import Rule, Switch, read_rules
from deadlog.engine.ruleset import Initiative, Ruleset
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
from deadlog.engine.state import State
from deadlog.engine.terms import (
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
from deadlog.engine.verbs import Verb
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


class UndeadSurvival(Ruleset):
    id = legacy.RULES
    title = "Undead Survival"
    morale_word = "SAN"
    conscience_word = "SAN"
    labels: ClassVar[Mapping[str, str]] = {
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
    }
    health_pool = "hp"
    morale_pool = "san"
    locations = LOCATIONS
    foe_kinds = ("zombie", "infected", "special", "raider")
    round_seconds = ROUND
    switches = (
        Switch(
            infection.SHALLOW_BITES,
            "undead.shallow-bites",
            "A bite infects only if a CON test fails.",
            house=True,
        ),
        Switch(infection.KIND_FORTUNE, "undead.kind-fortune", "Fortune can stop an infection.", house=True),
        Switch(combat.OUTNUMBERED, "undead.outnumbered", "Infected who gang up hit more often.", house=True),
        Switch(FIRST_SPARK, "undead.first-spark", "Every survivor arrives with one capability.", house=True),
    )

    def reference(self) -> Sequence[Rule]:
        return _reference()

    def verbs(self) -> Sequence[Verb]:
        return [*commands.verbs(), *actions.verbs()]

    def read_sheet(self, play: Play, sheet: Json) -> Character:
        return sheets.read(sheet)

    def write_sheet(self, who: Character) -> dict[str, Any]:
        return sheets.write(who)

    def build_survivor(self, play: Play, name: str) -> Character:
        return sheets.build(play, name)

    def make_survivor(self, play: Play, concept: Concept) -> Character:
        return people.make_survivor(play, concept)

    def make_foe(self, play: Play, kind: str) -> Character:
        return people.make_foe(play, kind)

    def portray(self, state: State, who: Character) -> Portrait:
        return people.portray(who)

    def vitals(self, who: Character) -> Vitals:
        return people.vitals(who)

    def joined(self, play: Play, who: Character) -> None:
        if play.state.option(FIRST_SPARK) and who.side == "survivor" and not who.traits:
            with play.quietly(play.quiet or play.state.solo):
                sync.awaken(play, who, rule="undead.first-spark")

    def old_friend(self, play: Play) -> Character | None:
        return legacy.old_friend(play)

    def catalogue(self) -> Sequence[str]:
        return gear.catalogue()

    def make_item(self, kind: str) -> Item:
        return gear.make_item(kind)

    def benefit(self, state: State, who: Character, item: Item) -> float:
        return tactics.benefit(who, item)

    def wear_out(self, play: Play, who: Character) -> bool:
        return gear.wear_out(play, play[who])

    def chance(
        self, state: State, who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()
    ) -> float:
        return checks.chance(who, task, difficulty, helpers)

    def attempt(
        self, play: Play, who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()
    ) -> Attempt:
        return checks.attempt(play, play[who], task, difficulty, helpers)

    def check_odds(self, state: State, who: Character, what: str) -> tuple[float, str]:
        if what.casefold() == "san" and "san" in who.pools:
            return sanity.of(who).chance, str(sanity.of(who))
        return checks.odds(who, what)

    def jobs(self, state: State, who: Character, company: Sequence[Character]) -> Sequence[Move]:
        return recovery.jobs(state, who, company)

    def initiative(self, play: Play, combatants: Sequence[Character], known: Initiative) -> Initiative:
        return combat.initiative(play.state, combatants)

    def moves(self, state: State, who: Character) -> Sequence[Move]:
        return tactics.moves(state, who)

    def foe_turn(self, play: Play, foe: Character) -> None:
        tactics.foe_turn(play, play[foe])

    def peril(self, state: State, who: Character) -> str:
        return tactics.peril(state, who)

    def escape_chance(self, state: State, who: Character) -> float:
        return tactics.escape_chance(state, who)

    def escape(self, play: Play, who: Character) -> None:
        tactics.escape(play, play[who])

    def defend_wall(self, play: Play, who: Character, foe: Character, *, shoot: bool) -> None:
        tactics.defend_wall(play, play[who], play[foe], shoot=shoot)

    def fight_began(self, play: Play) -> None:
        tactics.fight_began(play)

    def turn_began(self, play: Play, who: Character) -> None:
        combat.turn_began(play, who)

    def round_ended(self, play: Play) -> None:
        for who in list(play.state.characters.values()):
            wounds.cling_on(play, who)
        infection.round_ended(play)

    def patch_up(self, play: Play, team: Sequence[Character]) -> None:
        recovery.patch_up(play, team)

    def hurt(self, play: Play, who: Character, amount: int, location: str = "") -> None:
        wounds.wound(play, who, [Modifier("damage", amount)], "a wound", rule=GM_WORD, location=location)

    def heal(self, play: Play, who: Character, amount: int) -> None:
        wounds.heal(play, who, [Modifier("healing", amount)], "the GM's word", rule=GM_WORD)

    def harm(self, play: Play, who: Character, harm: Harm, cause: str) -> None:
        wounds.harm(play, play[who], harm, cause)

    def infect(self, play: Play, who: Character) -> None:
        infection.infect(play, who)

    def kill(self, play: Play, who: Character, cause: str, killer: Character | None = None) -> None:
        if killer and cause == "mercy":
            sanity.weigh_deed(play, killer, "kill-infected")
        legacy.die(play, who, cause, killer, rule="undead.unplayable")

    def horrify(self, play: Play, who: Character, horror: Horror, about: Character | None = None) -> None:
        sanity.horrify(play, who, horror)

    def hearten(self, play: Play, who: Character, comfort: Comfort) -> None:
        sanity.recover(play, who, comfort)

    def weigh_deed(self, play: Play, who: Character, deed: Deed, victim: Character | None = None) -> None:
        sanity.weigh_deed(play, who, deed)

    def reconcile(self, play: Play, who: Character) -> None:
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

    def meals_needed(self, who: Character) -> int:
        return body.meals_needed(who)

    def evening(self, play: Play, party: Sequence[Character]) -> None:
        sanity.evening(play, party)

    def pass_night(self, play: Play, night: Night) -> None:
        recovery.pass_night(play, night)

    def time_passed(self, play: Play, since: int) -> None:
        for who in list(play.state.characters.values()):
            wounds.cling_on(play, who, play.state.clock // ROUND - since // ROUND)
        infection.time_passed(play, since)

    def condition_ran_out(self, play: Play, who: Character, condition: Condition) -> None:
        if condition.id == "coma" and who.in_play:
            infection.wake(play, who)


RULESET = UndeadSurvival()
