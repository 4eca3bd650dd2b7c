"""What first aid and sleep have in common, whichever dice decide them."""

from collections.abc import Callable, Sequence

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import change_store
from deadlog.engine.rulebook.keys import INFIRMARY, MEDKITS
from deadlog.engine.rulebook.vocabulary import Move, Night
from deadlog.engine.text.catalogue import line, odds
from deadlog.engine.text.words import Cause, Words
from deadlog.events.records import Character, Modifier

_FULL_SLEEP = 6  # hours
_INFIRMARY_HEALS = 2


def slept_well(night: Night) -> bool:
    return night.hours - night.wakings >= _FULL_SLEEP


def bed_and_board(night: Night, meals: int, rule: str, hunger_rule: str) -> list[Modifier]:
    """What they add to a night's healing, or take from it."""
    return [
        Modifier("beds", int(night.beds), rule),
        Modifier("short rations", min(0, meals - 3), hunger_rule),
    ]


def infirmary(state: State, rule: str) -> Modifier:
    at_hand = state.built(INFIRMARY) and not state.mission
    return Modifier("infirmary", _INFIRMARY_HEALS if at_hand else 0, rule)


def best_medic(play: Play, team: Sequence[Character]) -> Character | None:
    able = [play[who] for who in team if not play.rules.health.vitals(play[who]).down]
    return max(able, key=lambda who: play.rules.checks.chance(play.state, who, "medicine"), default=None)


def whom(who: Character, patient: Character) -> Words | Character:
    """The patient, as the object of a sentence about the medic."""
    return line("patient-is-medic", patient=patient) if who.id == patient.id else patient


def medkit(play: Play, amount: int, cause: Cause, rule: str, *, wanted: bool) -> Modifier:
    """One is used up when it is wanted and the stores have it."""
    opened = wanted and change_store(play, MEDKITS, -1, rule=rule, cause=cause)
    return Modifier("medkit", amount if opened else 0, rule)


def resting(who: Character, rest: Callable[[Play, Character], None], worth: float) -> Move:
    return Move("rest", line("rests", who=who), lambda play: rest(play, who), worth=worth)


def treating(
    who: Character,
    patient: Character,
    treat: Callable[[Play, Character, Character], None],
    chance: float,
    worth: float,
) -> Move:
    label = line("treats-self" if who.id == patient.id else "treats", who=who, patient=patient)
    label = label.noting(odds("plain", chance))
    return Move("treat", label, lambda play: treat(play, who, patient), "aid", min(1, worth))
