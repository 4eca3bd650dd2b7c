from collections import Counter

import pytest

from deadlog.engine.mechanics import tactics
from deadlog.engine.rulesets.undead_survival.character import sync
from deadlog.engine.rulesets.undead_survival.figures import capabilities
from deadlog.events.errors import Refusal
from deadlog.events.rolls import Checked
from tests.engine.rulesets.undead_survival.support import begin_fight, now, play, target


def test_the_table_covers_the_d1000():
    tops = [power.top for power in capabilities().values()]
    assert (tops == sorted(set(tops)), tops[-1]) == (True, 1000)
    assert Counter(power.kind for power in capabilities().values()) == {
        "passive": 12,
        "active": 11,
        "hybrid": 10,
    }


@pytest.mark.rule("undead.miracle.capability")
def test_a_repeat_gives_the_next(table):
    play(
        table,
        "awaken ines @ 1",
        "awaken ines @ 30",
        "awaken ines @ 91",
        "awaken ines @ 1000",
        "awaken ines @ 1000",
    )
    assert list(table["ines"].traits) == ["horn-hide", "dense-sinew", "cat-step", "live-wire", "still-hands"]


@pytest.mark.rule("undead.first-spark")
def test_with_the_house_option_a_survivor_arrives_awakened(table, ines):
    table.do("option first-spark on")
    assert (table["ines"].traits, list(table.add({**ines, "name": "Kit"}, [31]).traits)) == (
        {},
        ["dense-sinew"],
    )


@pytest.mark.rule("undead.capability.passive")
@pytest.mark.parametrize(
    ("name", "what", "needs"),
    [
        pytest.param("still hands", "firearms", 75, marks=pytest.mark.rule("undead.capability.still-hands")),
        pytest.param("cat step", "dex", 75, marks=pytest.mark.rule("undead.capability.cat-step")),
        pytest.param(
            "hound's nose", "scavenging", 40, marks=pytest.mark.rule("undead.capability.hounds-nose")
        ),
        pytest.param("ox back", "str", 85, marks=pytest.mark.rule("undead.capability.ox-back")),
        pytest.param("cold blood", "san", 90, marks=pytest.mark.rule("undead.capability.cold-blood")),
        pytest.param("loose joints", "dodge", 60, marks=pytest.mark.rule("undead.capability.loose-joints")),
        pytest.param("wire sense", "tech", 40, marks=pytest.mark.rule("undead.capability.wire-sense")),
    ],
)
def test_a_passive_bonus_is_free(table, name, what, needs):
    table.do(f"awaken ines {name}")
    assert (target(table, what), target(table, "melee"), now(table, "sp")) == (needs, 25, 15)


# What is done, and then her HP, her SP and the HP of a special Infected that began with 24.
CASES = {
    "horn-hide": (["attack z1 ines dodge @ 50 50 2 3"], (22, 15, 24)),
    "dense-sinew": (["attack ines z1 @ 20 1 1"], (25, 15, 20)),
    "knitting-flesh": (["hurt ines 9", "sleep"], (20, 15, 24)),
    "slow-furnace": (["hurt ines 9", "sleep meals 2"], (17, 15, 24)),
    "quickened": (["fight range near", "attack ines z1 @ 20 1 1"], (25, 15, 22)),
    "bone-spur": (["use ines bone spur @ 1 2 3"], (25, 11, 18)),
    "thunderclap": (["spawn zombie 3", "use ines thunderclap z2 z3 z1 @ 6 6 1 1 2 3"], (25, 8, 19)),
    "static-lash": (["use ines static lash z1 @ 9 1 2 3 4"], (25, 6, 14)),
    "mending-touch": (["hurt ines 9", "use ines mending touch @ 2 3"], (21, 11, 24)),
    "red-haze": (
        ["use ines red haze", "attack ines z1 @ 50 1 1", "wait 1m", "attack ines z1 @ 50"],
        (25, 12, 18),
    ),
    "grave-scent": (["use ines grave scent", "attack z1 ines dodge @ 31"], (25, 12, 24)),
    "flinch": (["attack z1 ines dodge @ 50 50 45"], (25, 12, 24)),
    "guided-hand": (["attack ines z1 @ 26 25 1 1"], (25, 12, 22)),
    "sudden-plate": (["attack z1 ines dodge @ 50 50 4 4 5"], (22, 13, 24)),
    "thorn-blood": (["attack z1 ines dodge @ 50 50 1 1 3 4"], (23, 13, 17)),
    "second-heart": (["hurt ines 25 arm @ 3 4"], (7, 9, 24)),
    "carrion-hunger": (["hurt ines 5", "hurt z1 23", "attack ines z1 @ 20 1 1 2 3"], (23, 13, 0)),
    "live-wire": (["attack ines z1 @ 20 1 1 5"], (25, 13, 17)),
}


@pytest.mark.parametrize(
    "key",
    [
        pytest.param("horn-hide", marks=pytest.mark.rule("undead.capability.horn-hide")),
        pytest.param("dense-sinew", marks=pytest.mark.rule("undead.capability.dense-sinew")),
        pytest.param("knitting-flesh", marks=pytest.mark.rule("undead.capability.knitting-flesh")),
        pytest.param("slow-furnace", marks=pytest.mark.rule("undead.capability.slow-furnace")),
        pytest.param("quickened", marks=pytest.mark.rule("undead.capability.quickened")),
        pytest.param("bone-spur", marks=pytest.mark.rule("undead.capability.bone-spur")),
        pytest.param("thunderclap", marks=pytest.mark.rule("undead.capability.thunderclap")),
        pytest.param("static-lash", marks=pytest.mark.rule("undead.capability.static-lash")),
        pytest.param("mending-touch", marks=pytest.mark.rule("undead.capability.mending-touch")),
        pytest.param("red-haze", marks=pytest.mark.rule("undead.capability.red-haze")),
        pytest.param("grave-scent", marks=pytest.mark.rule("undead.capability.grave-scent")),
        pytest.param("flinch", marks=pytest.mark.rule("undead.capability.flinch")),
        pytest.param("guided-hand", marks=pytest.mark.rule("undead.capability.guided-hand")),
        pytest.param("sudden-plate", marks=pytest.mark.rule("undead.capability.sudden-plate")),
        pytest.param("thorn-blood", marks=pytest.mark.rule("undead.capability.thorn-blood")),
        pytest.param("second-heart", marks=pytest.mark.rule("undead.capability.second-heart")),
        pytest.param("carrion-hunger", marks=pytest.mark.rule("undead.capability.carrion-hunger")),
        pytest.param("live-wire", marks=pytest.mark.rule("undead.capability.live-wire")),
    ],
)
def test_what_it_does_to_a_body(table, key):
    lines, expected = CASES[key]
    play(table, f"awaken ines {key}", "spawn special", *lines)
    assert (now(table), now(table, "sp"), now(table, who="z1")) == expected
    assert not table.options


@pytest.mark.rule("undead.capability.ox-back", "undead.capability.quickened")
def test_load_and_initiative(table):
    play(table, "awaken ines ox back", "awaken ines quickened", "spawn special", "fight")
    assert table.rules.sheets.portray(table.state, table["ines"]).scores["max_load"] == 92.5
    assert table.state.fight.initiative["ines"][0] == 105


@pytest.mark.rule("undead.capability.dead-voice")
def test_dead_voice_holds_them_for_two_turns(table):
    play(table, "awaken ines dead voice", "spawn zombie", "fight", "use ines dead voice")
    for _ in range(2):
        with pytest.raises(Refusal, match="listening"):
            table.do("attack z1 ines")
        play(table, "next", "next")
    assert table.do("attack z1 ines dodge @ 90")


@pytest.mark.rule("undead.capability.lullaby")
def test_lullaby_ends_a_crisis(table, ines):
    table.add({**ines, "name": "Kit", "capabilities": ["Lullaby"]})
    play(table, "san ines lose 9", "use kit lullaby @ 4")
    assert (now(table, "san"), table["ines"].conditions, now(table, "sp", "kit")) == (70, {}, 10)


@pytest.mark.rule("undead.capability.bonesetter")
def test_bonesetter_ends_sequelae(table):
    play(table, "awaken ines bonesetter", "hurt ines 12 leg", "use ines bonesetter @ 2")
    assert (now(table), table["ines"].conditions) == (15, {})


@pytest.mark.rule("undead.capability.long-winter")
def test_long_winter_stops_the_struggle_for_a_day(table):
    play(table, "awaken ines long winter", "infect ines", "use ines long winter", "wait 1h")
    assert "halted" in table["ines"].conditions
    table.do("wait 23h")
    assert not table.all(Checked)
    table.do("wait 1h")
    assert len(table.all(Checked)) == 2


@pytest.mark.rule("undead.capability.echo-map")
def test_echo_map_is_a_job_at_home_and_lasts_a_day(table):
    table.do("awaken ines echo map")
    table.run(table.rules.days.jobs(table.state, table["ines"], [])[-1].act)
    assert table.rules.checks.chance(table.state, table["ines"], "search") == 0.45
    table.do("wait 1d")
    assert target(table, "intuition") == 25


@pytest.mark.rule("undead.capability.bitter-blood")
def test_bitter_blood_burns_out_a_bite(table):
    play(table, "awaken ines bitter blood", "expose ines @ 4 5")
    assert (table["ines"].conditions, table.options, now(table, "sp")) == ({}, [], 6)


@pytest.mark.rule("undead.capability.merciful-fog")
def test_merciful_fog_takes_the_edge_off(table):
    play(table, "awaken ines merciful fog", "san ines @ 80 4", "san ines @ 80 9 6")
    assert (now(table, "san"), now(table, "sp"), table["ines"].conditions) == (68, 12, {})


@pytest.mark.rule("undead.capability.hackles")
def test_hackles_undo_an_ambush(table):
    table.do("awaken ines hackles")
    begin_fight(table, "infected", surprised=True)
    assert (
        bool(tactics.moves(table.rules.combat.tactics, table.state, table["ines"])),
        now(table, "sp"),
    ) == (True, 13)


@pytest.mark.rule("undead.capability.active")
def test_a_fixed_cost_must_be_met_and_a_random_one_takes_what_there_is(table):
    play(table, "awaken ines bone spur", "awaken ines static lash", "spawn special", "sync ines -12")
    with pytest.raises(Refusal, match="costs 4 SP"):
        table.do("use ines bone spur")
    table.do("use ines static lash @ 10 1 1 1 1")
    assert (now(table, "sp"), now(table, who="z1")) == (0, 20)


@pytest.mark.rule("undead.capability.hybrid")
def test_a_hybrid_cannot_be_called_on_and_sleeps_without_sp(table):
    play(
        table,
        "awaken ines live wire",
        "spawn special",
        "sync ines -12",
        "attack ines z1 @ 20 1 1 5",
        "attack ines z1 @ 20 1 1",
    )
    assert (now(table, "sp"), now(table, who="z1")) == (1, 15)
    with pytest.raises(Refusal, match="works by itself"):
        table.do("use ines live wire")


def test_a_solo_fight_reaches_for_an_active_capability(solo, ines):
    solo.add({**ines, "name": "Kit", "capabilities": ["Bone Spur"]})
    begin_fight(solo, "infected", faces=[50, 50])
    solo.run(
        max(
            tactics.moves(solo.rules.combat.tactics, solo.state, solo["kit"]), key=lambda move: move.worth
        ).act,
        [4, 4, 4],
    )
    assert (solo["z1"].fate, now(solo, "sp", "kit")) == ("dead", 11)


@pytest.mark.rule("undead.leashed")
@pytest.mark.parametrize(("answer", "faces", "spent"), [("let", " 1", 4), ("no", "", 0)])
def test_a_leashed_hybrid_asks_once_a_day(table, answer, faces, spent):
    play(table, "option leashed on", "awaken ines live wire", "spawn special")
    before = now(table, "sp")
    table.do("attack ines z1 @ 20 1 1")
    assert (table.state.question.options[0].label, now(table, "sp")) == (
        "Let it, until dawn (2 SP each time)",
        before,
    )
    table.choose(answer)
    table.do(f"attack ines z1 @ 20 1 1{faces}")
    assert (table.state.question, before - now(table, "sp")) == (None, spent)


def test_a_leashed_hybrid_that_saves_a_life_asks_every_time(table):
    play(table, "option leashed on", "awaken ines second heart")
    before = now(table, "sp")
    for answer, spent in (("no", 0), ("let", 6)):
        table.run(lambda play: sync.react(play, play["ines"], "emptied"))
        table.choose(answer)
        assert before - now(table, "sp") == spent
