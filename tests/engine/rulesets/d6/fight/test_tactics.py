import pytest

from deadlog.engine.mechanics import tactics
from deadlog.engine.text.words import option
from deadlog.events.campaign import Narrated
from deadlog.events.fights import Attacked, ShotFired
from deadlog.events.rolls import Checked
from tests.engine.rulesets.d6.support import act, moves, seated, total, toughness

NEAR = ("distance ann z1 0",)
HELD = (*NEAR, "attack z1 ann @ 4")


def crowd(*lines, gear=("club",), more=("average",), **setup):
    """Ann, Bob and the zombies, each 5 ft from either."""
    table = seated(*(f"spawn {kind}" for kind in more), gear=gear, **setup)
    table.add({"name": "Bob", "gear": ["club"]})
    for line in ("fight", *lines):
        table.do(line)
    return table


def target(table):
    return tactics.target(table.rules.combat.tactics, table.state, table["ann"]).id


def foe_turn(table, foe="z1", faces=()):
    act(table, table.rules.combat.tactics.foe_turn, foe, faces=faces)


def peril(table):
    return table.rules.combat.tactics.peril(table.state, table["ann"])


def chance(move):
    return option(move.key, move.label).chance


def test_friends_go_first_by_dexterity_then_raiders_then_zombies():
    table = seated("spawn raider", sheet={"attributes": {"dexterity": 1}})
    table.add({"name": "Bob", "attributes": {"dexterity": 2}})
    table.do("fight")
    assert table.state.fight.order == ["bob", "ann", "r1", "z1"]


@pytest.mark.parametrize(
    ("lines", "foe"),
    [
        ((), "z1"),
        (("distance ann z1 20",), "z1"),
        (("distance ann z1 21",), "z2"),
        (("attack z2 bob @ 4",), "z2"),
        (("attack z2 bob @ 4", "distance ann z2 21"), "z1"),
        (("attack z1 bob @ 4", "attack z2 ann @ 4"), "z2"),
        (("attack ann z1 @ 4 5",), "z2"),
    ],
)
def test_the_target_is_your_holder_then_one_in_reach_then_a_friend_s_holder(lines, foe):
    assert target(crowd(*lines)) == foe


def test_a_severed_head_is_left_till_last():
    assert target(crowd(kind="head")) == "z2"


def test_the_surprised_and_the_unopposed_have_no_move():
    assert not moves(seated("fight surprised ann"))
    assert not moves(seated("kill z1"))


@pytest.mark.parametrize(
    ("lines", "kind", "odds", "worth"),
    [
        (("distance ann z1 20",), "melee", 1 / 6, 0.625),
        (("distance ann z1 21",), "melee", None, 0.3),
        (HELD, "rescue", 1 / 2, 0.625),
    ],
)
def test_a_blow_shows_its_chance_to_kill_or_to_get_loose(lines, kind, odds, worth):
    move = moves(seated(*lines))["attack"]
    assert (move.kind, chance(move), move.worth) == (kind, pytest.approx(odds), pytest.approx(worth))


def test_against_the_living_the_chance_is_to_wound():
    assert chance(moves(seated(kind="raider"))["attack"]) == 0.5


def test_a_gun_is_offered_in_range_with_ammunition_and_cleared_when_jammed():
    table = seated(gear=["pistol"])
    shot = moves(table)["shoot"]
    assert (chance(shot), shot.worth) == pytest.approx((1 / 3, 0.75))
    table.run(shot.act, (1,))
    assert (list(moves(table)), moves(table)["reload"].worth) == (["attack", "reload", "aim"], 0.45)
    table.run(moves(table)["reload"].act)
    assert "shoot" in moves(table)
    assert "shoot" not in moves(seated("distance ann z1 41", gear=["pistol"]))
    assert "shoot" not in moves(seated("stock ammo 1", "stock ammo -1", gear=["pistol"]))


@pytest.mark.parametrize(("more", "lines", "worth"), [(1, (), None), (2, (), 0.65), (2, HELD, None)])
def test_horde_fire_needs_three_in_range_and_nobody_to_free(more, lines, worth):
    move = moves(crowd(*lines, gear=["pistol"], more=["average"] * more)).get("horde")
    assert (move and move.worth) == worth


@pytest.mark.parametrize(
    ("kind", "lines", "worth"),
    [
        ("average", ("distance ann z1 21",), 0.6),
        ("average", ("distance ann z1 20",), 0.05),
        ("strong", ("distance ann z1 21",), 0.05),
        ("raider", ("distance ann r1 21",), 0.05),
    ],
)
def test_lining_up_is_worth_it_against_a_zombie_that_is_coming(kind, lines, worth):
    assert moves(seated(*lines, kind=kind))["aim"].worth == worth


def test_the_lined_up_are_not_offered_it_again():
    assert list(moves(seated("aim ann"))) == ["attack"]
    assert list(moves(seated("aim ann", gear=["pistol"]))) == ["attack", "shoot"]


@pytest.mark.parametrize(("wait", "worth", "warned"), [("6s", 0.2, False), ("12s", 0.95, True)])
def test_a_dressing_comes_first_with_four_turns_of_blood_left(wait, worth, warned):
    table = seated("bite ann major", f"wait {wait}")
    assert (moves(table)["dress"].worth, bool(peril(table))) == (worth, warned)
    table.run(moves(table)["dress"].act)
    assert "bleeding" not in table["ann"].conditions


def test_a_friend_is_dressed_but_not_by_the_held():
    assert "dress" in moves(crowd("bite bob"))
    assert "dress" not in moves(crowd("bite bob", *HELD))


@pytest.mark.parametrize(
    ("lines", "risk"),
    [((), 1 / 2), (("give ann leathers",), 1 / 3), (("secret infect ann",), 1 / 2), (("infect ann",), None)],
)
def test_a_grip_is_a_peril_to_anyone_not_known_to_be_bitten(lines, risk):
    warning = peril(seated(*HELD, *lines))
    assert (warning and warning.words.values["risk"]) == pytest.approx(risk)


def test_foes_spread_out_unless_one_has_a_grip_or_cannot_reach():
    for lines, victims in [
        ((), ["ann", "bob"]),
        (("attack z2 ann @ 4",), ["ann", "ann"]),
        (("distance z2 bob 10",), ["ann", "bob"]),
        (("distance z2 bob 11",), ["ann", "ann"]),
    ]:
        table, attacked = crowd(*lines), []
        for foe in ("z1", "z2"):
            foe_turn(table, foe, (3,))
            attacked.append(table.one(Attacked).target)
        assert attacked == victims


@pytest.mark.parametrize("line", ["fight surprised z1", "kill z1", "kill ann"])
def test_a_foe_that_is_surprised_dead_or_alone_does_nothing(line):
    table = seated(line)
    foe_turn(table)
    assert not table.events


@pytest.mark.parametrize(
    ("wits", "feet", "aims"), [("cunning", 11, True), ("cunning", 10, False), ("clever", 11, False)]
)
def test_a_cunning_zombie_lines_up_once_from_out_of_reach(wits, feet, aims):
    table = seated(f"wits z1 {wits}", f"distance ann z1 {feet}")
    foe_turn(table, faces=() if feet > 10 else (3,))
    assert ("aiming" in table["z1"].conditions) == aims
    if aims:
        assert table.all(Narrated)
        foe_turn(table)
        assert table.state.distance("ann", "z1") == 1


def test_a_raider_shoots_clears_a_jam_and_closes_from_out_of_range():
    table = seated(kind="raider")
    foe_turn(table, "r1", (1,))
    foe_turn(table, "r1")
    assert not table.all(Checked)
    foe_turn(table, "r1", (4,))
    assert toughness(table) == 9
    table.do("distance ann r1 60")
    foe_turn(table, "r1")
    assert table.state.distance("ann", "r1") == 40


@pytest.mark.rule("d6.flight")
@pytest.mark.parametrize(
    ("kind", "lines", "sixths"), [("average", (), 4), ("raider", (), 3), ("average", ("hurt ann 8",), 3)]
)
def test_a_getaway_is_easier_from_foes_slower_than_a_walk(kind, lines, sixths):
    table = seated(*lines, kind=kind)
    assert table.rules.combat.escape_chance(table.state, table["ann"]) == sixths / 6


@pytest.mark.parametrize(
    ("kind", "lines", "chasers"),
    [
        ("average", ("spawn fast",), ["z2"]),
        ("head", (), []),
        ("raider", (), []),
        ("fast", ("hurt ann 9",), []),
    ],
)
def test_the_fastest_zombie_gets_one_attack_on_a_bad_getaway(kind, lines, chasers):
    table = seated(*lines, kind=kind)
    act(table, table.rules.combat.escape, "ann", faces=(1, 4)[: 1 + len(chasers)])
    assert [attack.who for attack in table.all(Attacked)] == chasers


def test_fleeing_or_leaving_ends_a_grip_and_the_dead_do_not_flee():
    for hook, faces in (("escape", (6,)), ("left", ())):
        table = seated(*HELD)
        act(table, getattr(table.rules.combat, hook), "ann", faces=faces)
        assert not table["ann"].conditions
    table.do("kill ann")
    act(table, table.rules.combat.escape, "ann")
    assert not table.events


@pytest.mark.parametrize(
    ("shoot", "face", "fate"), [(False, 4, "dead"), (False, 3, ""), (True, 3, "dead"), (True, 2, "")]
)
def test_from_the_wall_any_hit_kills_whatever_the_distance(shoot, face, fate):
    table = seated("distance ann z1 90", gear=["club", "pistol"])
    act(table, table.rules.combat.defend_wall, "ann", "z1", faces=(face,), more=[shoot])
    assert (table["z1"].fate, bool(table.all(ShotFired)), total(table)) == (fate, shoot, face + shoot)


def test_on_the_wall_a_jam_is_cleared_no_head_is_severed_and_the_dead_are_left_alone():
    table = seated("shoot ann z1 @ 1", gear=["axe", "pistol"])
    defend = table.rules.combat.defend_wall
    act(table, defend, "ann", "z1", more=[True])
    assert table["ann"].items["pistol"].tags == ("pistol",)
    act(table, defend, "ann", "z1", faces=(6,), more=[False])
    assert not table.state.foes
    act(table, defend, "ann", "z1", more=[False])
    assert not table.events


def test_after_a_fight_a_friend_dresses_wounds_and_guns_are_cleared():
    table = crowd("shoot ann z1 @ 1", "bite ann", gear=["pistol"])
    table.run(lambda play: play.rules.health.patch_up(play, [play["ann"], play["bob"]]))
    assert "bleeding" not in table["ann"].conditions
    assert table["ann"].items["pistol"].tags == ("pistol",)
    assert "Bob" in table.all(Narrated)[0].text


def order(table, key):
    return next(
        move
        for move in table.rules.combat.tactics.orders(table.state, table["ann"], table["z1"])
        if move.key == key
    )


@pytest.mark.parametrize(
    ("gun", "key", "add", "rounds"), [("assault rifle", "burst", 3, 3), ("shotgun", "slug", 2 - 1, 1)]
)
def test_a_burst_and_a_slug_roll_their_own_adds(gun, key, add, rounds):
    table = seated("stock ammo 9", gear=[gun])
    table.run(order(table, key).act, (4,))
    assert (table.one(Checked).total, table.state.stores["ammo"]) == (4 + add, 9 - rounds)


def test_a_throw_costs_the_weapon_whether_or_not_it_kills():
    for face, fate in ((1, ""), (6, "dead")):
        table = seated("distance ann z1 21", gear=["club"])
        table.run(order(table, "throw").act, (face,))
        assert (table["z1"].fate, table["ann"].items) == (fate, {})
