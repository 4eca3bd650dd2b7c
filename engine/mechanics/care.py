"""What first aid and sleep have in common, whichever dice decide them."""

from collections.abc import Callable, Sequence

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.rulebook.keys import INFIRMARY
from deadlog.engine.rulebook.vocabulary import Move, Night
from deadlog.engine.text.catalogue import line, odds
from deadlog.engine.text.words import Words
from deadlog.events.records import Character, Modifier

_FULL_SLEEP = 6  # hours
_INFIRMARY_HEALS = 2


def slept_well(night: Night) -> bool:
    return night.hours - night.wakings >= _FULL_SLEEP


def infirmary(state: State, rule: str) -> Modifier:
    at_hand = state.built(INFIRMARY) and not state.mission
    return Modifier("infirmary", _INFIRMARY_HEALS if at_hand else 0, rule)


def best_medic(play: Play, team: Sequence[Character]) -> Character | None:
    able = [play[who] for who in team if not play.rules.health.vitals(play[who]).down]
    return max(able, key=lambda who: play.rules.checks.chance(play.state, who, "medicine"), default=None)


def whom(who: Character, patient: Character) -> Words | Character:
    """The patient, as the object of a sentence about the medic."""
    return line("patient-is-medic", patient=patient) if who.id == patient.id else patient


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
