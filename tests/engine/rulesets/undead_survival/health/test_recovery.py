import pytest
from attrs import evolve

from deadlog.engine.mechanics import cast
from deadlog.engine.text.catalogue import because
from deadlog.events.characters import Died, SpiritLost, SpiritRestored
from deadlog.events.rolls import Checked
from tests.engine.rulesets.undead_survival.support import bring_to, make_dying, now, play, told


def patch_up(table, faces=()):
    table.run(lambda play: play.rules.health.patch_up(play, play.state.survivors), faces)
    return [roll.who for roll in table.all(Checked)]


@pytest.mark.rule("undead.first-aid")
@pytest.mark.parametrize(
    ("hp", "faces", "after", "medkits"),
    [(13, "60 1", 14, 2), (12, "60 1", 16, 1), (13, "5", 17, 2), (12, "61", 12, 2)],
)
def test_a_medkit_is_opened_at_half_and_a_critical_heals_the_most(pair, hp, faces, after, medkits):
    bring_to(pair, hp)
    play(pair, "stock medkits 2", f"aid kit ines @ {faces}")
    assert (now(pair), pair.state.stores["medkits"]) == (after, medkits)


@pytest.mark.parametrize(("hp", "tries"), [(22, 0), (21, 1), (0, 5)])
def test_after_a_fight_the_best_medic_tries_once_or_five_times_for_the_collapsed(pair, hp, tries):
    bring_to(pair, hp)
    assert patch_up(pair, [90] * tries) == ["kit"] * tries


def test_after_a_fight_first_aid_races_the_dying_roll(pair):
    make_dying(pair)
    assert (patch_up(pair, [90, 60, 60, 2]), now(pair)) == (["kit", "ines", "kit"], 2)


@pytest.mark.parametrize(("cause", "logged"), [("bite", "a bite"), ("gm", "the GM's word")])
def test_the_dying_die_of_what_felled_them(table, cause, logged):
    bring_to(table, 0)
    table.run(lambda play: play.rules.health.harm(play, play["ines"], "cold", because(cause)))
    table.decline()
    assert table["ines"].conditions["dying"].subject == logged
    patch_up(table, [61])
    assert (table.one(Died).cause, table.one(Died).cause_id == "bite") == (logged, cause == "bite")


def test_one_pill_of_several_is_swallowed(table):
    table.run(
        lambda play: cast.equip(play, "ines", evolve(play.rules.equipment.make("GeneTech pill"), count=2))
    )
    table.do("sync ines -2")
    left = []
    for _ in range(2):
        table.do("pill ines @ 1 50")
        left.append([item.count for item in table["ines"].items.values()])
    assert left == [[1], []]


@pytest.mark.parametrize(
    ("store", "san", "face", "cause"),
    [("books", 59, 8, "opera"), ("drink", 59, 8, "darts"), ("fuel", 59, 4, "darts"), ("books", 60, 0, None)],
)
def test_an_evening_soothes_the_unsteady_and_more_with_a_treat(table, ines, store, san, face, cause):
    table.add({**ines, "name": "Kit", "pastime": "darts", "passion": "opera"})
    play(table, f"stock {store} 2", f"set kit san {san} a test")
    table.run(lambda play: play.rules.days.evening(play, play.state.survivors), [face] * bool(face))
    assert [(back.amount, back.cause) for back in table.all(SpiritRestored)] == [(face, cause)] * bool(face)
    assert table.state.stores[store] == 2 - (face == 8)


@pytest.mark.parametrize("comfort", ["hope", "reading", "music", "comfort", "drink"])
def test_any_comfort_gives_back_a_d4(table, comfort):
    table.do("san ines lose 4")
    table.run(lambda play: play.rules.morale.hearten(play, play["ines"], comfort), [3])
    assert (now(table, "san"), table.one(SpiritRestored).cause_id) == (74, comfort)


@pytest.mark.parametrize(
    ("sight", "tests", "loss"),
    [
        ("ambush", 0, 0),
        *((sight, 1, 0) for sight in ("horde", "feeding", "gruesome", "bad-news")),
        ("friend-risen", 1, 1),
        ("child", 1, 1),
    ],
)
def test_only_a_severe_sight_costs_a_point_on_a_pass(table, sight, tests, loss):
    table.run(lambda play: play.rules.morale.horrify(play, play["ines"], sight, None), [50] * tests)
    assert (len(table.all(Checked)), [lost.cause_id for lost in table.all(SpiritLost)]) == (
        tests,
        [sight] * loss,
    )


@pytest.mark.parametrize(
    ("deed", "san"),
    [
        ("murder", 74),
        ("cannibalism", 74),
        ("vile", 74),
        ("kill-infected", 75),
        ("abandon", 75),
        ("robbery", 75),
    ],
)
def test_only_a_grave_deed_costs_a_point_on_a_pass(table, deed, san):
    table.run(lambda play: play.rules.conscience.weigh_deed(play, play["ines"], deed, None), [50])
    assert now(table, "san") == san


@pytest.mark.parametrize(
    ("hp", "line", "keys"),
    [
        (1, "hurt ines 1", ["tier", "collapses"]),
        (0, "hurt ines 1", ["tier", "starts-dying"]),
        (0, "heal ines 1", ["comes-round"]),
        (1, "heal ines 1", []),
        (25, "hurt ines 12 leg", ["tier", "maimed-leg"]),
        (25, "check ines tech @ 5", ["critical"]),
        (25, "check ines tech takes 1m @ 90", ["time-lost"]),
        (25, "check ines tech takes 1m @ 20", []),
        (25, "door ines stuck @ 90", ["door-holds"]),
        (25, "defend ines fight-back", ["will-fight-back"]),
    ],
)
def test_what_is_told(table, hp, line, keys):
    bring_to(table, hp)
    table.do(line)
    assert told(table) == keys
