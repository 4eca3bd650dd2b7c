import pytest
from attrs import evolve

from deadlog.engine.core.state import Mission, State
from deadlog.engine.mechanics import care
from deadlog.engine.rulebook.vocabulary import Night
from deadlog.events.records import Character
from tests.support import Table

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


@pytest.mark.parametrize(
    ("rules", "lines"),
    [("d6", []), ("zombieworld", []), ("unisystem", ["exert al 3"]), ("undead-survival", ["sync al -3"])],
)
def test_a_rest_gives_nothing_to_somebody_who_has_died_since_it_was_chosen(rules, lines):
    table = Table(rules)
    for line in ("random Al", "hurt al 2", *lines):
        table.do(line)
    rest = table.rules.days.jobs(table.state, table["al"], [])[0]
    table.do("kill al")
    table.decline()
    assert (rest.key, table.run(rest.act)) == ("rest", [])
