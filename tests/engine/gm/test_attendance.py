import pytest
from attrs import evolve

from deadlog.cli.render.views.sheets import sheet_json
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.events.errors import Refusal
from deadlog.events.rolls import Rolled
from tests.cli.prompt import Prompt


@pytest.fixture(params=RULESET_IDS)
def table(request):
    return Prompt("random Kit", "random Lou", "random Max", rules=request.param)


def kit(table):
    return table.state.characters["kit"]


def test_the_absent_return_as_they_were(table):
    for line in ("hurt kit 2", "infect kit", "mark kit soaked for 3h", "absent kit"):
        table.type(line)
    before, left = evolve(kit(table), absent_since=None), table.state.clock
    for line in ("wait 5h", "sleep", "sleep", "endsession", "present kit"):
        table.type(line)
    away = table.state.clock - left
    after = kit(table)
    assert evolve(after, conditions={}) == evolve(before, conditions={})
    assert {key: held.until and held.until - away for key, held in after.conditions.items()} == {
        key: held.until for key, held in before.conditions.items()
    }
    assert "no longer soaked" not in table.type("wait 179m")
    assert "Kit: no longer soaked" in table.type("wait 1m")
    assert table.audit().faults == ()


def test_the_absent_still_eat_and_never_starve(table):
    for line in ("stock food 12", "absent kit", "sleep meals 3"):
        table.type(line)
    assert table.state.stores["food"] == 3
    before = kit(table)
    table.type("sleep meals 0")
    assert kit(table) == before


def test_the_absent_are_out_of_groups_and_fights(table):
    table.type("absent kit")
    table.type("mark all wet")
    assert [who.id for who in table.state.characters.values() if "mark:wet" in who.conditions] == [
        "lou",
        "max",
    ]
    before, start = kit(table), len(table.events)
    for line in ("spawn zombie 9", "fight", "kill lou"):
        table.type(line)
    assert "kit" not in table.state.fight.initiative
    assert kit(table) == before
    assert not [event for event in table.events[start:] if isinstance(event, Rolled) and event.who == "kit"]
    with pytest.raises(Refusal, match="`present kit` brings"):
        table.type("hurt kit 1")


def test_a_player_may_leave_and_come_back_during_a_fight(table):
    table.type("spawn zombie")
    table.type("fight")
    while table.state.fight.acting != "kit":
        table.type("next")
    table.type("absent kit")
    assert table.state.fight.acting != "kit"
    assert "kit" not in table.state.fight.order
    table.type("present all")
    assert "kit" in table.state.fight.order


def test_the_absent_are_not_shown_as_lost(table):
    table.type("mark kit soaked")
    table.type("absent kit")
    status = table.type("status")
    assert "Absent: Kit" in status
    assert "Lost" not in status
    sheet = sheet_json(table.state, table.campaign.game.rules, kit(table))
    assert sheet["alive"]
    assert sheet["conditions"][-2:] == ["soaked", "absent"]


def test_a_scenario_keeps_no_attendance():
    table = Prompt(scenario="fourteen-days")
    with pytest.raises(Refusal, match="A scenario plays its whole party"):
        table.type("absent all")
