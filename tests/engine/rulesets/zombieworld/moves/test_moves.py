import pytest

from deadlog.engine.mechanics import tactics
from deadlog.events.characters import AbilityUsed
from deadlog.events.errors import Faults, Refusal
from deadlog.events.rolls import Checked
from tests.engine.rulesets.zombieworld.support import WREN, health, last_check, seated, told
from tests.support import Table


@pytest.mark.rule("zw.stats", "zw.harm")
def test_the_sample_sheet_has_health_13_and_reads_back():
    table = seated()
    portrait = table.rules.sheets.portray(table.state, table["wren"])
    assert (portrait.pools["health"].now, portrait.pools["health"].max) == (13, 13)
    assert portrait.scores == {"brawn": 1, "body": 2, "brains": 0, "guts": 1, "sway": -1}
    assert table.rules.sheets.write(table["wren"]) == {"attributes": WREN["attributes"]}


@pytest.mark.rule("zw.stats")
@pytest.mark.parametrize("change", [{"brawn": 2}, {"sway": 0}, {"body": 3}, {"luck": 1}])
def test_stats_cannot_be_overspent(change):
    with pytest.raises(Faults, match="attributes"):
        Table("zombieworld").add({**WREN, "attributes": WREN["attributes"] | change})


def test_the_builder_places_the_five_numbers():
    table = seated("create Kit")
    table.choose("sway")
    with pytest.raises(Refusal, match="free stat"):
        table.choose("sway")
    for stat in ("guts", "brains", "body"):
        table.choose(stat)
    assert table["kit"].attributes == {"brawn": -1, "body": 0, "brains": 1, "guts": 1, "sway": 2}
    assert health(table, "kit") == 11


def test_health_follows_brawn_and_an_impossible_number_is_refused():
    table = seated("set wren brawn -1 wasting")
    assert (health(table, "wren"), table["wren"].pools["health"].max) == (11, 11)
    with pytest.raises(Refusal, match="-3"):
        table.do("set wren body 9 why not")


@pytest.mark.rule("zw.roll", "zw.act-under-pressure")
@pytest.mark.parametrize(
    ("roll", "total", "outcome"),
    [
        ("body @ 4 4", 10, "success"),
        ("brawn @ 4 4", 9, "partial"),
        ("brains @ 3 4", 7, "partial"),
        ("sway @ 3 4", 6, "failure"),
        ("guts @ 1 1", 3, "failure"),
    ],
)
def test_act_under_pressure_reads_2d6_and_the_stat_in_three_bands(roll, total, outcome):
    check = seated(f"check wren {roll}").one(Checked)
    assert (check.total, check.outcome) == (total, outcome)


def test_odds_count_a_partial_success():
    table = seated()
    chance, words = table.rules.checks.odds(table.state, table["wren"], "body")
    assert (chance, words) == (pytest.approx(30 / 36), "2d6 +2 body, needs 7; 42% for a 10+")


@pytest.mark.rule("zw.read", "zw.apply-knowledge")
@pytest.mark.parametrize(
    ("line", "answered", "forward"),
    [
        ("read wren barn @ 4 5", True, True),
        ("read wren barn @ 3 3", True, False),
        ("read wren barn @ 2 3", False, False),
        ("recall wren Atlanta @ 5 5", True, True),
        ("recall wren Atlanta @ 4 5", True, False),
        ("recall wren Atlanta @ 3 3", False, False),
    ],
)
def test_a_hit_earns_an_answer_and_a_ten_earns_forward(line, answered, forward):
    table = seated(line)
    assert (bool(table.all(AbilityUsed)), bool(table["wren"].conditions)) == (answered, forward)


def test_the_zm_may_ask_how_you_know():
    assert "ask how Wren knows" in seated("recall wren Atlanta @ 3 4").one(AbilityUsed).judged


@pytest.mark.rule("zw.forward")
def test_forward_waits_for_a_roll_that_acts_on_it_and_is_used_once():
    table = seated("read wren @ 6 6", "check wren brains @ 3 3")
    assert table.one(Checked).total == 6
    table.do("check wren brains forward @ 3 3")
    assert table.one(Checked).total == 7
    with pytest.raises(Refusal, match=r"no \+1 forward"):
        table.do("check wren brains forward")


@pytest.mark.rule("zw.take-charge")
@pytest.mark.parametrize(("faces", "left"), [("5 6", []), ("5 5", ["wavering"]), ("3 4", ["frozen"])])
def test_an_order_is_obeyed_wavered_over_or_refused(faces, left):
    table = seated("side kit npc", "fight", f"order wren kit @ {faces}", others=["Kit"])
    assert list(table["kit"].conditions) == left


def test_wavering_halves_the_next_blow_and_a_frozen_survivor_has_no_move():
    table = seated("side kit npc", "fight", "order wren kit @ 5 5", "attack kit z1 @ 6 6 4", others=["Kit"])
    assert health(table, "z1") == 4
    table.do("order wren kit @ 1 1")
    assert not tactics.moves(table.rules.combat.tactics, table.state, table["kit"])


@pytest.mark.rule("zw.take-charge.routine")
def test_a_safe_request_needs_no_roll_and_a_player_cannot_be_ordered():
    table = seated("side kit npc", "order wren kit routine", others=["Kit"])
    assert not table.all(Checked)
    assert "simply does it" in told(table)
    with pytest.raises(Refusal, match="player's"):
        table.do("order kit wren")


@pytest.mark.rule("zw.ties", "zw.assist-oppose")
def test_ties_run_one_way_and_are_what_a_helper_rolls():
    table = seated("ties dev wren 2", "check wren brains assist dev @ 3 3 2 3", others=["Dev"])
    assert (last_check(table, "dev").total, last_check(table).total) == (7, 7)
    table.do("check dev brains assist wren @ 3 3 2 3")
    assert (last_check(table).total, last_check(table, "dev").total) == (5, 6)
    with pytest.raises(Refusal, match="-1 to 3"):
        table.do("ties dev wren 4")


def test_a_sheet_may_give_ties():
    assert Table("zombieworld").add({**WREN, "ties": {"Mary Ann": 2}}).bonds == {"mary-ann": 2}


@pytest.mark.rule("zw.assist.bonus", "zw.oppose.penalty")
@pytest.mark.parametrize(
    ("words", "total", "outcome"),
    [
        ("assist dev @ 4 5 4 4", 10, "success"),
        ("oppose dev @ 4 4 4 4", 6, "failure"),
        ("assist dev oppose kit @ 4 4 4 4 4 4", 7, "partial"),
    ],
)
def test_assisting_and_opposing_can_change_the_band(words, total, outcome):
    check = last_check(seated(f"check wren brains {words}", others=["Dev", "Kit"]))
    assert (check.total, check.outcome) == (total, outcome)


@pytest.mark.rule("zw.assist-oppose", "zw.forward")
def test_a_helper_is_offered_on_a_nine_and_a_ten_gives_them_forward():
    table = seated("check wren brains @ 4 5", others=["Dev"])
    table.choose("dev", (5, 5))
    assert last_check(table).outcome == "success"
    table.do("check dev brains @ 1 1")
    assert table.one(Checked).total == 3


def test_nobody_assists_their_own_roll():
    with pytest.raises(Refusal, match="another player"):
        seated("check wren body assist wren")


@pytest.mark.rule("zw.assist.halve", "zw.assist.redirect")
@pytest.mark.parametrize(("choice", "left"), [("halve", (10, 13)), ("redirect", (13, 8))])
def test_a_helper_halves_or_takes_an_attack(choice, left):
    table = seated("attack wren z1 assist dev @ 1 1 4 4", others=["Dev"])
    table.choose(choice, (5,))
    assert (health(table, "wren"), health(table, "dev")) == left
    assert table["wren"].bonds == ({"dev": 1} if choice == "redirect" else {})


@pytest.mark.rule("zw.oppose.halve", "zw.oppose.redirect")
@pytest.mark.parametrize(("choice", "left"), [("halve", (4, 13)), ("redirect", (6, 10))])
def test_a_rival_halves_or_takes_your_attack(choice, left):
    table = seated("attack wren z1 oppose dev @ 6 6 4 4", others=["Dev"])
    table.choose(choice, (3,))
    assert (health(table, "z1"), health(table, "dev")) == left
