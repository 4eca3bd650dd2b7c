import pytest

from deadlog.engine.mechanics import tactics
from deadlog.events.campaign import QuestionAsked
from deadlog.events.characters import DamageTaken
from deadlog.events.fights import Attacked
from tests.engine.rulesets.undead_survival.support import bring_to, make_dying, now, play, told


def moves(table, who="ines"):
    return {move.key: move for move in tactics.moves(table.rules.combat.tactics, table.state, table[who])}


def peril(table):
    found = table.rules.combat.tactics.peril(table.state, table["ines"])
    return found and found.words.key


@pytest.mark.parametrize(
    ("hers", "his", "lines", "worth"),
    [(6, 7, [], 0.85), (7, 7, [], 0.05), (6, 6, [], 0.05), (6, 7, ["cover kit"], 0.05)],
)
def test_only_the_frail_want_cover_and_only_behind_somebody_sturdier(pair, hers, his, lines, worth):
    bring_to(pair, hers)
    bring_to(pair, his, "kit")
    play(pair, "spawn zombie", "fight", *lines)
    cover = moves(pair)["cover"]
    pair.run(cover.act)
    assert (cover.worth, "cover" in pair["ines"].conditions) == (worth, True)


def test_the_dying_are_aided_before_the_collapsed(pair, ines):
    pair.add({**ines, "name": "Lou"})
    bring_to(pair, 1)
    play(pair, "spawn zombie", "fight")
    assert "aid" not in moves(pair, "kit")
    bring_to(pair, 0)
    assert moves(pair, "kit")["aid"].worth == 0.2
    make_dying(pair, "lou")
    found = moves(pair, "kit")
    assert (list(found), found["aid"].worth) == (["attack", "aid", "cover"], pytest.approx(0.8))
    pair.run(found["aid"].act, [50, 2])
    assert (now(pair, who="lou"), now(pair)) == (2, 0)


@pytest.mark.parametrize(
    ("hp", "lines", "key"),
    [
        (7, [], None),
        (6, [], "low-hp"),
        (6, ["cover ines"], None),
        (0, [], None),
        (11, ["infect ines"], None),
        (10, ["infect ines"], "may-turn"),
        (10, ["secret infect ines"], None),
    ],
)
def test_perils(table, hp, lines, key):
    bring_to(table, hp)
    assert peril(table) is None
    play(table, "spawn zombie", "fight", *lines)
    assert peril(table) == key


def test_dying_is_a_peril_with_its_chance(table):
    make_dying(table)
    table.do("spawn zombie")
    found = table.rules.combat.tactics.peril(table.state, table["ines"])
    assert (found.words.key, found.words.values["chance"]) == ("dying", pytest.approx(0.4))


@pytest.mark.rule("undead.flight")
@pytest.mark.parametrize(("dex", "hp", "chance"), [(10, 25, 0.55), (11, 25, 0.35), (10, 0, 0)])
def test_a_foe_as_fast_makes_flight_harder(table, dex, hp, chance):
    bring_to(table, hp)
    play(table, "spawn zombie", f"set z1 dex {dex} a test")
    assert table.rules.combat.escape_chance(table.state, table["ines"]) == chance


@pytest.mark.parametrize(
    ("power", "lines", "kind", "worth"),
    [
        ("bone-spur", [], "other", 10.5 / 12),
        ("bone-spur", ["hurt z1 11"], "other", 1),
        ("thunderclap", ["spawn zombie"], "other", 2 * 7 / 12 / 3),
        ("dead-voice", ["spawn raider"], "other", 0.7 / 3),
        ("mending-touch", ["hurt ines 5"], "aid", 0.2),
        ("bonesetter", ["hurt ines 5"], "aid", 0.1),
        ("bonesetter", ["hurt ines 12 arm"], "aid", 1),
        ("lullaby", ["san ines lose 4"], "aid", 0.1),
        ("long-winter", ["infect ines"], "aid", 1),
        ("red-haze", [], "aid", 0.3),
        ("red-haze", ["spawn zombie 3"], "aid", 0.9),
    ],
)
def test_a_capability_is_worth_the_good_it_would_do(table, power, lines, kind, worth):
    play(table, f"awaken ines {power}", "spawn zombie", *lines, "fight")
    move = moves(table)[f"use-{power}"]
    assert (move.kind, move.worth) == (kind, pytest.approx(worth))


@pytest.mark.parametrize(
    ("power", "lines"),
    [
        ("echo-map", []),
        ("mending-touch", []),
        ("horn-hide", []),
        ("long-winter", ["secret infect ines"]),
        ("bone-spur", ["sync ines -12"]),
        ("red-haze", ["use ines red haze"]),
    ],
)
def test_a_capability_that_would_do_nothing_is_not_offered(table, power, lines):
    play(table, f"awaken ines {power}", "spawn zombie", *lines, "fight")
    assert list(moves(table)) == ["attack", "cover"]


def test_a_question_that_names_a_hidden_foe_is_secret(table):
    play(table, "secret spawn zombie", "attack h1 ines")
    assert (table.one(Attacked).secret, table.one(QuestionAsked).secret) == (True, True)


def test_each_defence_carries_its_chance(table):
    play(table, "spawn zombie", "attack z1 ines")
    assert [option.chance for option in table.state.question.options] == [0.45, 0.25]


@pytest.mark.parametrize(
    ("line", "cause", "key"),
    [
        ("attack z1 ines dodge @ 40 90 1", "mauling", "maul"),
        ("attack z1 ines dodge @ 8 90 1", "bite", "bite"),
        ("attack r1 ines dodge @ 40 90 1", "blow", "hurt"),
        ("attack ines z1 @ 25 1 1", "blow", "hit"),
        ("attack ines z1 @ 25 2 1", "blow", "kill"),
        ("shoot ines z1 @ 60 1 1", "gunshot", "winged"),
        ("shoot ines z1 @ 60 2 1", "gunshot", "shot"),
        ("attack z1 ines dodge @ 40 45", None, "dodge"),
        ("attack z1 ines dodge @ 90", None, "lunge"),
        ("attack ines z1 @ 90", None, "miss"),
        ("shoot ines z1 @ 90", None, "wide"),
    ],
)
def test_each_outcome_has_its_cause_and_its_line(table, line, cause, key):
    play(table, "give ines pistol", "spawn zombie", "spawn raider", "hurt z1 9")
    table.do(line.replace("ines z1", "ines z1 unarmed") if line.startswith("attack") else line)
    assert ([hit.cause_id for hit in table.all(DamageTaken)], told(table)[0]) == ([cause] * bool(cause), key)


def test_a_boost_lasts_its_time_and_a_crisis_is_the_greatest_need(pair):
    play(pair, "awaken ines red haze", "awaken ines lullaby", "use ines red haze", "san kit lose 5")
    assert pair["ines"].conditions["surge:red-haze"].until == pair.state.clock + 60
    play(pair, "spawn zombie", "fight")
    lullaby = moves(pair)["use-lullaby"]
    assert (lullaby.worth, "Kit" in lullaby.label) == (1, True)


def test_advancing_is_the_major_action(table):
    play(table, "spawn zombie", "fight range far", "advance ines z1")
    assert moves(table) == {}
