"""What the day loop reads off the state: who is there, how bad it is, what is coming."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from attrs import evolve

from deadlog.engine.core.keys import Counter
from deadlog.engine.core.remembering import remembered
from deadlog.engine.core.state import State, pair
from deadlog.engine.rulebook.keys import (
    AMMO,
    FOOD,
    PERSON,
    ROLE,
)
from deadlog.engine.rulebook.reference import FREE_EVENINGS
from deadlog.engine.rulebook.vocabulary import Task, Vitals
from deadlog.engine.rulesets import ruleset
from deadlog.events.records import Character, Place
from deadlog.scenarios.script.language import TIES
from deadlog.scenarios.script.model import MAX_CROWD, Card, Feature, Goal, PlaceSpec, Script, script_from
from deadlog.scenarios.solo import keys, scenes

SECURED_RELIEF = 2
DUSK = 3
_EMPTY_TABLE = {"id": "", "title": ""}
_PLAIN = Feature("")


def script_of(state: State) -> Script:
    return script_from(state.setup.script or _EMPTY_TABLE)


@lru_cache(maxsize=8)
def _deck(script: Script) -> list[tuple[str, Card, Counter]]:
    cards = script.cards.items()
    return [
        (key, card, keys.DEALT.about(key))
        for pile in script.piles
        for key, card in cards
        if card.pile == pile
    ]


def hand(state: State) -> dict[str, Card]:
    """The cards dealt so far, in the order of their piles."""
    return _dealt(script_of(state), state.tallies.get(keys.DEALT.scope))


@remembered
def _dealt(script: Script, counts: Mapping[str, int] | None) -> dict[str, Card]:
    return {key: card for key, card, dealt in _deck(script) if counts and counts.get(dealt.tally)}


def home(state: State) -> str:
    return next((card.home for card in reversed(hand(state).values()) if card.home), script_of(state).home)


def goals(state: State) -> list[Goal]:
    return [*script_of(state).goals, *(goal for card in hand(state).values() for goal in card.goals)]


def least_seen(state: State, kind: str, among: Collection[str]) -> list[str]:
    """Those that this player has met in the fewest earlier campaigns."""
    times = {key: state.setup.seen.get(f"{kind}:{key}", 0) for key in among}
    fewest = min(times.values(), default=0)
    return [key for key in among if times[key] == fewest]


def is_rested(state: State, event: str) -> bool:
    """Whether this player has met it in no more than one earlier campaign in three."""
    return 3 * state.setup.seen.get(f"event:{event}", 0) <= state.setup.seen.get("campaign:any", 0)


def vitals(state: State, who: Character) -> Vitals:
    return ruleset(state.setup.rules).health.vitals(who)


@remembered
def present(state: State) -> Sequence[Character]:
    """The survivors in the scene: the team on a mission, otherwise everyone."""
    mission = state.mission
    if state.scene == scenes.HORDE:  # a breach is fought by those who are at it
        return [who for who in state.survivors if not who.hidden and not state.count(keys.ELSEWHERE.of(who))]
    return [who for who in state.survivors if not who.hidden and (not mission or who.id in mission.team)]


def lost(state: State) -> list[Character]:
    """Those who walked away are not counted."""
    return [
        who for who in state.characters.values() if who.side == "survivor" and who.fate not in ("", "gone")
    ]


def fighters(state: State) -> int:
    """The survivors who are not wards, hurt or not."""
    return sum(ROLE.of(who) != "ward" for who in state.survivors)


def able(state: State, people: Sequence[Character] | None = None) -> Sequence[Character]:
    if people is None:
        return _standing(state)
    vitals_of = ruleset(state.setup.rules).health.vitals
    return [who for who in people if not vitals_of(who).down]


@remembered
def _standing(state: State) -> Sequence[Character]:
    return able(state, present(state))


def can_shoot(state: State) -> bool:
    return bool(state.stock(AMMO)) and any(who.readied("gun") for who in able(state))


def best_at(
    state: State, people: Sequence[Character], task: Task, difficulty: int = 0
) -> tuple[Character, list[Character], float]:
    """Who should lead a task, who helps, and their chance."""
    rules = ruleset(state.setup.rules)
    leader = max(people, key=lambda who: rules.checks.chance(state, who, task, difficulty))
    helpers = [who for who in people if who.id != leader.id and tie_between(state, who, leader) != "rival"]
    return leader, helpers, rules.checks.chance(state, leader, task, difficulty, helpers)


def keeps_bonds(state: State) -> bool:
    return bool(ruleset(state.setup.rules).bonds) or state.option(FREE_EVENINGS.id)


def tie_between(state: State, who: Character, other: Character) -> str:
    return ("", *TIES)[state.count(keys.TIE.about(pair(who.id, other.id)))]


def tending(state: State) -> bool:
    return not state.count(keys.NO_TENDING)


def gives_orders(state: State) -> bool:
    by_rounds = (script_of(state).pace == "orders") != bool(state.count(keys.OTHER_PACE))
    return by_rounds and state.solo and not state.count(keys.BLOW_BY_BLOW)


def marked(state: State, who: Character, mark: str) -> bool:
    return bool(state.count(keys.MARKED.of(who, mark)))


def tuned(state: State, figure: str) -> int:
    tuning, setup = script_of(state).tuning, state.setup
    names = (setup.difficulty, setup.rules, setup.start, f"{setup.rules}-{setup.start}")
    return sum(getattr(tuning[key], figure) for key in names if key in tuning)


@remembered
def threat(state: State) -> int:
    pressure = script_of(state).pressure
    growth = state.day // pressure.threat_every if pressure.threat_every else 0
    relief = SECURED_RELIEF * any(place.secured for place in state.places.values())
    dusk = DUSK * bool(state.mission and state.count(keys.MISSIONS) > 1)
    shift = state.count(keys.THREAT) + state.count(keys.DANGER) + tuned(state, "threat")
    return max(0, pressure.threat + growth - relief + dusk + shift)


@remembered
def next_horde(state: State) -> tuple[int, int] | None:
    """The night and the size of the next one, tonight's included until it has come."""
    pressure = script_of(state).pressure
    first = state.day + state.count(keys.HORDE_CAME)
    listed = sorted((int(night), size) for night, size in pressure.hordes.items() if size)
    coming = next(((night, size) for night, size in listed if night >= first), None)
    if coming is None and pressure.horde_every and listed:
        night, size = listed[-1]
        later = -((night - first) // pressure.horde_every)
        coming = (night + later * pressure.horde_every, size + later * pressure.horde_growth)
    dealt = [(int(night), size) for card in hand(state).values() for night, size in card.hordes.items()]
    ahead = [one for one in (coming, *dealt) if one and one[0] >= first and one[1]]
    if not ahead:
        return None
    soonest = min(ahead)[0]
    size = sum(size for night, size in ahead if night == soonest)
    size += state.count(keys.HORDE) + tuned(state, "horde")
    return soonest, max(1, min(MAX_CROWD, size))


def meals_needed(state: State) -> int:
    rules = ruleset(state.setup.rules)
    return sum(rules.days.meals_needed(who) for who in state.survivors)


@remembered
def food_days(state: State) -> int:
    """By what they usually eat: one night's fast or good cooking does not last."""
    needs = ruleset(state.setup.rules).days.meals_needed
    return state.stock(FOOD) // max(1, sum(needs(_as_usual(who)) for who in state.survivors))


@remembered
def _as_usual(who: Character) -> Character:
    return evolve(who, conditions={})


def pattern_of(place: Place) -> str:
    """A place made from a pattern has the pattern's id, a dot and a number."""
    return place.id.partition(".")[0]


def spec_of(state: State, place: Place) -> PlaceSpec:
    return script_of(state).places[pattern_of(place)]


def feature_of(state: State, place: Place) -> Feature:
    return script_of(state).features.get(place.feature, _PLAIN)


def here(state: State) -> Place | None:
    return state.places[state.mission.place] if state.mission else None


def person_named(state: State, person: str) -> Character | None:
    return next((who for who in state.characters.values() if PERSON.of(who) == person), None)


def draw_chance(against: int) -> float:
    """A d12 under the number brings that many."""
    return max(0, min(12, against - 1)) / 12
