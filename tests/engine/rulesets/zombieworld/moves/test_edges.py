import pytest

from deadlog.engine.mechanics.changes import afflict
from deadlog.engine.rulesets.zombieworld import keys
from deadlog.engine.rulesets.zombieworld.moves import combat, ties
from deadlog.events.errors import Refusal
from deadlog.events.records import Condition, Modifier
from tests.engine.rulesets.zombieworld.support import seated


@pytest.mark.parametrize(("lines", "victim"), [((), "wren"), (("fight",), "wren"), (("fight kit z1",), None)])
def test_a_zombie_is_only_on_somebody_who_is_in_its_fight(lines, victim):
    table = seated(*lines, others=["Kit"])
    table.run(lambda play: afflict(play, "z1", Condition(keys.ATTACKING, subject="wren"), rule=""))
    assert getattr(combat.victim_of(table.state, table["z1"]), "id", None) == victim


@pytest.mark.parametrize(("added", "ways"), [(0, 21), (1, 26), (-1, 15)])
def test_what_helps_the_helper_raises_the_chance_of_stepping_in(monkeypatch, added, ways):
    table = seated(others=["Kit"])
    monkeypatch.setattr(ties.rolls, "circumstances", lambda who: [Modifier("", added)])
    assert ties.step_in_chance(table["kit"], table["wren"]) == pytest.approx(ways / 36)


def test_somebody_hidden_can_assist_only_in_secret():
    table = seated("secret random Kit")
    with pytest.raises(Refusal, match="have not seen Kit"):
        table.do("check wren brawn assist kit")
    assert all(event.secret for event in table.do("secret check wren brawn assist kit"))


def test_what_is_thrown_is_gone():
    assert not seated("give wren knife", "shoot wren z1 thrown @ 4 4 4")["wren"].items
