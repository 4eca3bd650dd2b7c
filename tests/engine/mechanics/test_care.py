import pytest
from attrs import evolve

from deadlog.engine.core.state import Mission, State
from deadlog.engine.mechanics import care
from deadlog.engine.rulebook.vocabulary import Night
from deadlog.events.records import Character

ANN, BO = Character("ann", "Ann", pronoun="she"), Character("bo", "Bo")


@pytest.mark.parametrize(("hours", "wakings", "well"), [(6, 0, True), (8, 2, True), (8, 3, False)])
def test_six_unbroken_hours_are_a_nights_sleep(hours, wakings, well):
    assert care.slept_well(Night({}, hours=hours, wakings=wakings)) is well


def test_an_infirmary_helps_only_at_home():
    home = State(sanctuary={"infirmary": 1})
    states = (home, evolve(home, mission=Mission("mall", ())), State())
    assert [care.infirmary(state, "").amount for state in states] == [2, 0, 0]


def test_a_medic_is_not_named_twice():
    assert care.whom(ANN, BO) is BO
    assert "Ann" not in care.whom(ANN, ANN)
    own, other = (care.treating(ANN, patient, print, 0.5, 3) for patient in (ANN, BO))
    assert (own.label.count("Ann"), "Bo" in other.label, own.worth) == (1, True, 1)
