import pytest

from deadlog.engine.gm.people import export_sheet
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.events.campaign import DayBegan, Overridden
from deadlog.events.characters import ConditionEnded
from deadlog.events.errors import Refusal
from tests.support import Table


@pytest.fixture(params=RULESET_IDS)
def table(request):
    table = Table(request.param)
    for line in ("random Ann", "random Bo", "spawn zombie 2"):
        table.do(line)
    return table


def round_of_turns(table):
    """Who acts from now until the next round begins."""
    this_round, acted = table.state.fight.round, []
    while table.state.fight.round == this_round:
        acted.append(table.state.fight.acting)
        table.do("next")
        table.decline()
    return acted


def test_everyone_acts_once_a_round(table):
    table.do("fight")
    table.decline()
    assert sorted(round_of_turns(table)) == ["ann", "bo", "z1", "z2"]


@pytest.mark.parametrize("going", ["remove", "kill", "leave"])
def test_losing_whoever_has_the_turn_skips_nobody_else(table, going):
    table.do("fight")
    table.decline()
    first, *others = table.state.fight.order
    table.do(f"{going} {first}")
    table.decline()
    assert [who for who in round_of_turns(table) if who != first] == others
    assert sorted(round_of_turns(table)) == sorted(others)


def test_a_latecomer_acts_this_round_and_nobody_acts_twice(table):
    table.do("fight")
    table.do("next")
    table.decline()
    done = table.state.fight.done[0]
    table.do("spawn zombie")
    assert sorted([done, *round_of_turns(table)]) == ["ann", "bo", "z1", "z2", "z3"]


def test_timed_effects_end_by_the_clock_in_order(table):
    table.do("mark ann soaked for 30h")
    table.do("mark bo muddy for 2h")
    table.do("wait 119m")
    assert not table.all(ConditionEnded)
    table.do("wait 2d")
    table.decline()
    marks = [
        event
        for event in table.events
        if isinstance(event, DayBegan) or "mark:" in getattr(event, "condition", "")
    ]
    assert [getattr(event, "label", "dawn") for event in marks] == ["muddy", "dawn", "soaked", "dawn"]


def test_a_sheet_goes_out_and_comes_back_the_same(table):
    again = Table(table.rules.id)
    back = again.add(export_sheet(table.rules, table["ann"]))
    assert table.rules.sheets.portray(again.state, back) == table.rules.sheets.portray(
        table.state, table["ann"]
    )


def test_an_override_needs_a_reason_and_keeps_it():
    table = Table()
    table.do("random Ann")
    with pytest.raises(Refusal, match="REASON is missing"):
        table.do("set ann spirit 2")
    table.do("set ann max spirit 2 a hard year")
    assert (table.one(Overridden).reason, table["ann"].pools["spirit"].now) == ("a hard year", 2)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("ann", "Ann"),
        ("ann marie", "Ann Marie"),
        ('"ann m"', "Ann Marie"),
        ("o’b", "O'Brien"),
        ("ZOE", "Zoë"),
        ("雪", "雪"),
    ],
)
def test_names_are_the_users(typed, name):
    table = Table()
    for one in ("Ann", "Ann Marie", "O'Brien", "Zoë", "雪"):
        table.do(f'random "{one}"')
    table.do(f"hurt {typed} 1")
    assert [who.name for who in table.state.survivors if table.rules.health.vitals(who).health < 1] == [name]


def test_a_solo_player_cannot_use_the_gms_commands():
    table = Table(gm=False)
    with pytest.raises(Refusal, match="GM's command"):
        table.do("stock food 9")


def test_nobody_is_asked_for_dice_to_make_up_a_character(table):
    table.do("dice typed")
    for line in ("random Cy", "spawn zombie 3"):
        table.do(line)
        assert table.state.question is None
