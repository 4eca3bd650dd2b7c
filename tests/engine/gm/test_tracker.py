import pytest

from deadlog.engine.rulesets import RULESET_IDS
from deadlog.events.characters import ConditionGained
from deadlog.events.errors import Refusal
from deadlog.events.fights import Attacked
from tests.cli.prompt import Prompt

PARTY = ("random Kit role fighter", "random Lou role scout")


def fighting(rules, *lines):
    """In the order Kit, Lou, z1, z2."""
    table = Prompt(*PARTY, "spawn zombie 2", *lines, "fight", rules=rules)
    table.campaign.decline_offers()
    for place, who in enumerate(("kit", "lou", "z1", "z2"), 1):
        table.type(f"reorder {who} {place}")
    while table.state.fight.round == 1:
        table.type("next")
    return table


@pytest.fixture(params=RULESET_IDS)
def table(request):
    return fighting(request.param)


def settle(table, line):
    table.type(line)
    while table.state.question:
        table.type("")


def row(table, name, line="tracker"):
    return next(row for row in table.type(line).split("\n")[2:] if row[2:].split()[1] == name)


def turns(table, count):
    taken = []
    for _ in range(count):
        taken.append(table.state.fight.acting)
        table.type("next")
    return taken


def test_it_lists_the_living_in_order_and_marks_the_turn(table):
    settle(table, "kill z1")
    rows = table.type("tracker").split("\n")
    assert rows[0] == "Round 2, Kit's turn"
    assert [row[:8].split() for row in rows[2:]] == [[">", "1", "Kit"], ["2", "Lou"], ["3", "z2"]]


def test_it_fits_80_columns(table):
    table.type('rename kit "Katherine Montgomery-Smythe"')
    for label in ("soaked-to-the-skin", "covered-in-flour", "limping-on-the-left", "carrying-the-baby"):
        table.type(f"mark kit {label}")
    shown = table.type("tracker")
    assert max(map(len, shown.split("\n"))) <= 80
    assert "carrying-the-baby" in shown


def test_the_players_see_no_secret_and_no_foes_numbers(table):
    table.type("secret mark lou doomed")
    table.type("secret spawn zombie")
    assert "GM ONLY: doomed" in table.type("tracker")
    shown = table.type("tracker players")
    assert [word for word in ("doomed", "GM ONLY", "h1") if word in shown] == []
    assert "/" in row(table, "Lou", "tracker players")
    assert "/" not in row(table, "z1", "tracker players")


@pytest.mark.parametrize(
    ("rules", "unit"), [("zombocalypse", "m"), ("d6", "ft"), ("undead-survival", "m"), ("unisystem", "yd")]
)
def test_it_gives_the_distance_to_the_nearest_enemy(rules, unit):
    table = fighting(rules)
    table.type("distance kit z1 17")
    table.type("distance kit z2 12")
    assert f" 12 {unit} " in row(table, "Kit")


def test_it_follows_health_actions_ammunition_and_grips():
    table = fighting("zombocalypse", "give lou pistol")
    assert row(table, "Lou").split()[2:] == ["Blood", "13/13", "1", "m", "2", "major,", "1", "minor", "10"]
    for line in ("hurt lou 2 torso", "attack lou z1 @ 2", "attack z2 kit unaware @ 7"):
        settle(table, line)
    assert row(table, "Lou").split()[2:11] == ["Blood", "11/13", "1", "m", "1", "major,", "1", "minor", "9"]
    assert row(table, "z2").split()[-3:] == ["0", "holds", "Kit"]


def test_a_new_place_in_the_order_lasts(table):
    assert "z2 now acts after Kit." in table.type("reorder z2 2")
    assert turns(table, 8) == ["kit", "z2", "lou", "z1"] * 2
    with pytest.raises(Refusal, match="places 1 to 4"):
        table.type("reorder kit 5")


def test_a_delay_lasts_one_round(table):
    assert "Kit waits until after z1." in table.type("delay after z1")
    assert turns(table, 8) == ["lou", "z1", "kit", "z2", "kit", "lou", "z1", "z2"]
    table.type("delay lou")
    assert turns(table, 3) == ["kit", "z1", "z2"]
    with pytest.raises(Refusal, match="Nobody acts after Lou"):
        table.type("delay")
    with pytest.raises(Refusal, match="Kit has had their turn"):
        table.type("delay kit")
    assert table.audit().faults == ()


def test_a_renamed_foe_answers_to_both(table):
    assert table.type("rename z1 Apron") == "z1 is now called Apron."
    table.type("mark apron wet")
    table.type("mark z1-z1 slow")
    assert "Apron" in row(table, "z1")
    assert row(table, "z1").endswith("wet, slow")
    with pytest.raises(Refusal, match="already somebody called z1"):
        table.type("rename z2 z1")


def test_foes_plays_them_all_and_costs_no_survivor_a_turn(table):
    table.type("reorder z1 2")
    start = len(table.events)
    settle(table, "foes")
    # In Zombie World a foe first threatens.
    acts = ConditionGained if table.state.setup.rules == "zombieworld" else Attacked
    assert [event.who for event in table.events[start:] if isinstance(event, acts)] == ["z1", "z2"]
    with pytest.raises(Refusal, match="No foe has a turn left"):
        table.type("foes")
    assert turns(table, 2) == ["kit", "lou"]
    assert table.state.fight.round == 3
    assert table.audit().faults == ()


@pytest.mark.parametrize(("dice", "then"), [("players", "lou"), ("typed", "kit")])
def test_a_spent_turn_ends_by_itself_only_with_the_players_dice(table, dice, then):
    table.type(f"dice {dice}")
    if table.state.setup.rules == "zombocalypse":
        settle(table, "attack kit z2 @ 2")
        assert table.state.fight.acting == "kit"
    settle(table, "attack kit z1")
    assert table.state.fight.acting == then
