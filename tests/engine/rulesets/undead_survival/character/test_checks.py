import pytest

from deadlog.engine.rulebook.vocabulary import Attempt
from deadlog.events.errors import Refusal
from deadlog.events.rolls import Checked
from tests.engine.rulesets.undead_survival.support import now, play, target


@pytest.mark.parametrize(
    ("skill", "face", "outcome"),
    [
        pytest.param(60, 60, "success", marks=pytest.mark.rule("undead.check")),
        pytest.param(60, 61, "failure", marks=pytest.mark.rule("undead.check")),
        pytest.param(2, 5, "critical", marks=pytest.mark.rule("undead.critical")),
        (2, 6, "failure"),
        (99, 94, "success"),
        pytest.param(99, 95, "fumble", marks=pytest.mark.rule("undead.fumble")),
        (99, 0, "fumble"),
    ],
)
def test_the_extremes_override_the_skill(table, skill, face, outcome):
    play(table, f"set ines tech {skill} a test", f"check ines tech @ {face}")
    assert table.one(Checked).outcome == outcome


def test_attributes_are_tested_at_five_times_and_the_odds_agree(table):
    assert (target(table, "agility"), target(table, "ms")) == (55, 75)
    table.do("set ines tech 99 a test")
    assert [
        table.rules.checks.odds(table.state, table["ines"], what)[0] for what in ("tech", "dodge", "san")
    ] == [0.94, 0.45, 0.75]


@pytest.mark.rule("undead.retry")
def test_a_barred_retry_needs_something_new(table):
    table.do("check ines tech once @ 70")
    with pytest.raises(Refusal, match="has tried that"):
        table.do("check ines tech")
    play(table, "check ines tech anew @ 70", "check ines tech @ 20")
    assert table.one(Checked).passed


@pytest.mark.rule("undead.failure-cost")
def test_failure_spends_the_time_the_round_and_the_action(table):
    start = table.state.clock
    play(
        table,
        "check ines tech takes 20m @ 70",
        "give ines pistol",
        "stock ammo 3",
        "spawn zombie",
        "fight",
        "shoot ines z1 @ 70",
    )
    assert (table.state.clock - start, table.state.stores["ammo"]) == (1200, 2)
    with pytest.raises(Refusal, match="major action"):
        table.do("shoot ines z1")


@pytest.mark.rule("undead.tasks")
def test_a_task_yields_by_skill_and_a_critical_search_finds_a_pill(table, ines):
    kit, got = table.add({**ines, "name": "Kit"}), []
    table.do("set ines scavenging 75 a test")
    for face in (76, 75, 15, 5):
        table.run(
            lambda play: got.append(play.rules.checks.attempt(play, play["ines"], "search", 1, [kit])), [face]
        )
    assert got == [Attempt(False), Attempt(True, 5), Attempt(True, 7), Attempt(True, 9)]
    assert [item.name for item in table["ines"].items.values()] == ["GeneTech pill"]


@pytest.mark.rule("undead.sp.gm", "undead.sp.rest")
@pytest.mark.parametrize(
    ("line", "sp"), [("sleep", 15), ("sleep 3", 10), ("rest ines", 10), ("sync ines 4", 6)]
)
def test_sync_points_come_back(table, line, sp):
    play(table, "sync ines -13 the substation", line)
    assert now(table, "sp") == sp


@pytest.mark.rule("undead.sp.supplement")
@pytest.mark.parametrize(("faces", "hp"), [("5 60", 25), ("5 61 3", 22)])
def test_a_pill(table, faces, hp):
    play(table, "sync ines -10", "give ines genetech pill", f"pill ines @ {faces}")
    assert (now(table, "sp"), now(table), table["ines"].items) == (10, hp, {})


@pytest.mark.rule("undead.recovery")
def test_a_night_heals_one_and_full_health_ends_a_sequela(table):
    play(table, "hurt ines 12 arm", "heal ines 10", "sleep")
    assert (now(table), list(table["ines"].conditions)) == (24, ["sequela:arm"])
    table.do("sleep")
    assert not table["ines"].conditions


@pytest.mark.rule("undead.hunger")
def test_hunger_weakens_and_then_kills(table):
    table.do("sleep meals 1")
    assert (now(table), target(table, "firearms")) == (25, 50)
    table.do("sleep meals 0")
    assert now(table) == 21
    play(table, *["sleep meals 0"] * 4)
    assert table["ines"].cause == "starvation"


@pytest.mark.rule("undead.harm")
@pytest.mark.parametrize(
    ("harm", "faces", "hp", "skill"),
    [
        ("scratch", [3], 24, 60),
        ("fall", [3, 3], 19, 60),
        ("gunshot", [3, 3, 3], 18, 60),
        ("illness", [3], 22, 50),
    ],
)
def test_the_days_harms_against_leathers(table, harm, faces, hp, skill):
    table.do("give ines leathers")
    table.run(lambda play: play.rules.health.harm(play, play["ines"], harm, "bad luck"), faces)
    assert (now(table), target(table, "firearms")) == (hp, skill)


@pytest.mark.rule("undead.wear")
def test_a_weapon_wears_down_and_breaks(table):
    table.do("give ines knife")
    for plus in (2, 1, 0):
        assert table["ines"].items["knife"].stats["plus"] == plus
        table.run(lambda play: play.rules.equipment.wear_out(play, play["ines"]))
    assert not table["ines"].items
