import pytest

from deadlog.engine.mechanics import tactics
from deadlog.engine.text.words import option
from deadlog.events.fights import Attacked
from tests.engine.rulesets.zombieworld.support import act, health, hurt, moves, said, seated, solo_fight, take

HELD = "attack z1 wren @ 1 1 5"
DODGED = "attack z1 wren @ 6 6"


def fight(*lines, opening="fight", others=()):
    table = seated(opening, others=others)
    for line in lines:
        table.do(line)
        table.decline()
    return table


def foe_turn(table, foe="z1", faces=()):
    act(table, table.rules.combat.tactics.foe_turn, foe, faces=faces)


def victim(table, foe="z1"):
    attacking = table[foe].conditions.get("attacking")
    return attacking and attacking.subject


def test_survivors_go_first_by_body():
    assert seated("set wren body -1 why", "fight", others=["Dev"]).state.fight.order == ["dev", "wren", "z1"]


@pytest.mark.parametrize(
    ("lines", "foe"),
    [
        ((), "z1"),
        (("hurt z2 1",), "z2"),
        (("hurt z2 1", DODGED), "z1"),
        ((DODGED, "attack z2 dev helpless @ 5"), "z2"),
        (("hurt z2 1", "attack z2 dev helpless @ 5", "attack z1 wren helpless @ 5"), "z1"),
    ],
)
def test_the_target_is_your_holder_then_a_friend_s_then_your_attacker_then_the_weakest(lines, foe):
    table = fight("fight", *lines, opening="spawn zombie", others=["Dev"])
    assert tactics.target(table.rules.combat.tactics, table.state, table["wren"]).id == foe


@pytest.mark.parametrize("line", ["fight surprised wren", "hurt wren 13", "kill z1"])
def test_the_surprised_the_fallen_and_the_unopposed_have_no_move(line):
    assert not moves(seated(line))


def test_each_move_shows_its_chance_and_is_worth_more_the_likelier_it_is():
    found = moves(fight("give wren handgun")).values()
    assert [(move.key, move.kind) for move in found] == [
        ("attack", "melee"),
        ("shoot", "shoot"),
        ("read", "other"),
    ]
    assert [option("", move.label).chance for move in found] == pytest.approx([26 / 36, 30 / 36, 26 / 36])
    assert [move.worth for move in found] == pytest.approx([0.3 + 0.6 * 26 / 36, 0.8, 0.01])


def test_a_blow_at_the_surprised_is_certain_and_one_at_a_holder_is_a_rescue():
    assert moves(fight(opening="fight surprised z1"))["attack"].worth == pytest.approx(0.9)
    assert moves(fight(HELD))["attack"].kind == "rescue"


@pytest.mark.parametrize(("lines", "worths"), [((), {"wait": 0}), (("give wren handgun",), {})])
def test_somebody_who_has_read_the_fight_may_keep_back_for_want_of_a_choice(lines, worths):
    table = fight(*lines)
    take(table, "wren", "read", (6, 6))
    assert {key: move.worth for key, move in moves(table).items() if move.kind == "other"} == worths


def test_the_frozen_are_worth_ordering_unless_you_are_under_attack_and_fight_on_without_a_leader():
    table = fight("side kit npc", "order wren kit @ 1 1", others=["Kit"])
    assert moves(table)["order"].worth == pytest.approx(15 / 36)
    table.do(DODGED)
    assert moves(table)["order"].worth == 0
    table.do("hurt wren 13")
    assert moves(table, "kit")


@pytest.mark.parametrize(
    ("lines", "key"),
    [
        ((HELD,), "held"),
        ((HELD, "secret infect wren"), "held"),
        ((HELD, "infect wren"), None),
        ((DODGED, "hurt wren 10"), "nearly-down"),
        ((DODGED, "hurt wren 9"), None),
        ((DODGED, "hurt wren 13"), None),
        (("hurt wren 10",), None),
    ],
)
def test_a_grip_or_an_attacker_at_three_health_is_a_peril(lines, key):
    table = fight(*lines)
    peril = table.rules.combat.tactics.peril(table.state, table["wren"])
    assert (peril and peril.words.key) == key


@pytest.mark.parametrize(
    ("lines", "prey"),
    [
        ((), "wren"),
        (("hurt wren 1",), "dev"),
        (("attack z2 wren @ 6 6",), "dev"),
        (("attack z2 dev @ 6 6", "hurt wren 13"), "dev"),
    ],
)
def test_a_foe_picks_whoever_is_standing_least_beset_and_healthiest(lines, prey):
    table = fight("fight", *lines, opening="spawn zombie", others=["Dev"])
    foe_turn(table)
    assert (victim(table), said(table)) == (prey, ["closes"])


@pytest.mark.parametrize(("others", "fate"), [((), "dead"), (("Dev",), "")])
def test_a_foe_finishes_the_fallen_only_when_nobody_is_standing(others, fate):
    table = fight(DODGED, "hurt wren 13", others=others)
    foe_turn(table)
    assert table["wren"].fate == fate


@pytest.mark.parametrize(
    ("opening", "foe", "prey"),
    [
        ("range far", "z1", None),
        ("range far", "r1", "wren"),
        ("range near", "z1", "wren"),
        ("surprised z1", "z1", None),
    ],
)
def test_a_far_or_surprised_zombie_loses_the_first_round(opening, foe, prey):
    table = seated("spawn raider", f"fight {opening}")
    foe_turn(table, foe)
    assert victim(table, foe) == prey


def test_only_a_close_solo_fight_opens_with_foes_on_their_prey():
    assert (victim(solo_fight()), victim(solo_fight(), "wren"), victim(fight())) == ("wren", None, None)


def test_a_foe_whose_attacker_missed_has_had_its_attack():
    table = fight(DODGED, "attack wren z1 busy @ 1 1 1")
    foe_turn(table)
    assert not table.events


@pytest.mark.parametrize(("faces", "left"), [((4, 4), 8), ((3, 3, 5), 5), ((1, 1, 5), 3)])
def test_a_getaway_breaks_a_grip_and_costs_nothing_half_a_blow_or_all_of_one(faces, left):
    table = solo_fight()
    foe_turn(table, faces=(1, 1, 5))
    assert table.rules.combat.escape_chance(table.state, table["wren"]) == pytest.approx(30 / 36)
    act(table, table.rules.combat.escape, "wren", faces=faces)
    assert (health(table, "wren"), list(table["wren"].conditions)) == (left, [])


def test_leaving_ends_a_grip():
    assert "held" not in fight(HELD, "leave z1")["wren"].conditions


def test_the_fallen_neither_flee_nor_hold_the_wall():
    table = solo_fight()
    hurt(table, "wren", 13)
    act(table, table.rules.combat.escape, "wren")
    assert not table.events
    act(table, table.rules.combat.defend_wall, "wren", "z1", more=[False])
    assert not table.events


@pytest.mark.rule("zw.wall")
@pytest.mark.parametrize(
    ("shoot", "faces", "ammo"), [(True, (4, 4), 3), (True, (3, 4), 2), (False, (3, 4), 3)]
)
def test_a_shot_from_the_wall_under_ten_costs_ammo(shoot, faces, ammo):
    table = seated("give wren handgun")
    act(table, table.rules.combat.defend_wall, "wren", "z1", faces=faces, more=[shoot])
    table.decline()
    assert (table["wren"].items["handgun"].stats["ammo"], table["z1"].fate) == (ammo, "dead")
    assert bool(table.one(Attacked).weapon) == shoot
