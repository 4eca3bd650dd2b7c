"""Turn order and what a round allows."""

import pytest

from deadlog.engine.rulesets.zombocalypse.figures import table
from deadlog.engine.rulesets.zombocalypse.turns import small_actions
from deadlog.events.errors import Refusal
from tests.engine.rulesets.zombocalypse.field.support import spent
from tests.engine.rulesets.zombocalypse.support import Scene, refuses


def apart(scene):
    return scene.state.distance("ann", "bob")


def far_fight(**ann):
    return Scene(**ann).play("fight", "distance ann bob 30")


@pytest.mark.rule("zomb.initiative")
def test_speed_then_survivors_then_grace_then_a_roll_off():
    scene = Scene(speed=5).play("spawn fast", "spawn weak")
    scene.person("Cy", speed=5, grace=12)
    scene.person("Di", speed=1)
    order = scene.play("fight").state.fight.order
    assert (order[:3], set(order[3:5]), order[5]) == (["cy", "ann", "z1"], {"bob", "di"}, "z2")
    ranks = scene.state.fight.initiative
    assert ranks["bob"] != ranks["di"]
    assert scene.play(*["next"] * 6).state.fight.order == order


@pytest.mark.parametrize(
    ("trait", "speed"),
    [
        pytest.param("perk.swift", 10, marks=pytest.mark.rule("zomb.perk.swift")),
        pytest.param("flaw.slow", 5, marks=pytest.mark.rule("zomb.flaw.slow")),
    ],
)
def test_a_move_covers_speed(trait, speed):
    assert apart(far_fight(traits=trait).play("move ann bob")) == 30 - speed


@pytest.mark.rule("zomb.surprise")
def test_the_surprised_neither_act_nor_dodge_in_round_one():
    scene = Scene().play("fight surprised ann")
    with pytest.raises(Refusal, match="surprised"):
        scene.do("act ann aim")
    assert not scene.play("next", "attack bob ann @ 7 6 1").rolls("Dodge")
    assert scene.play("next", "attack ann bob @ 1").first_check.failed


@pytest.mark.rule("zomb.perk.combat-reflexes")
def test_combat_reflexes():
    scene = Scene(traits="perk.combat-reflexes", speed=1, grace=6).play("fight surprised ann", "act ann aim")
    assert scene.state.fight.order == ["ann", "bob"] and scene.shown("ann").scores["speed"] == 6
    with pytest.raises(Refusal, match="surprised"):
        scene.do("act ann aim")


@pytest.mark.rule("zomb.round", "zomb.action-swap")
@pytest.mark.parametrize(
    ("allowed", "refused"),
    [
        (["attack ann bob @ 1", "move ann", "act ann aim", "act ann speak"], "act ann door"),
        (["attack ann bob @ 1", "attack ann bob @ 1"], "attack ann bob"),
        (["move ann", "move ann"], "move ann"),
        (["act ann aim 3"], "act ann aim"),
    ],
)
def test_a_round_has_room_for_so_much(allowed, refused):
    scene = Scene().play("fight", *allowed)
    with pytest.raises(Refusal, match="Action left"):
        scene.do(refused)
    clock = scene.state.clock
    assert scene.play("next", "next", refused).state.clock == clock + 6


@pytest.mark.rule("zomb.actions")
def test_the_action_table_has_27_rows_and_each_word_costs_its_action():
    assert len(table("actions")) == 27
    lines = {
        (1, 0): [
            "board",
            "mount",
            "climb",
            "crawl",
            "swim",
            "drive",
            "jump 2",
            "lift",
            "shove bob",
            "pick",
            "disarm",
        ],
        (0, 1): [
            "aim",
            "grip",
            "draw club",
            "sheathe",
            "prone",
            "kneel",
            "hand club bob",
            "harry bob",
            "look",
            "step",
            "door",
            "reload",
            "retrieve",
            "stand",
        ],
        (0, 0): ["drop club", "speak", "take"],
    }
    assert {line.split()[0] for some in lines.values() for line in some} == set(small_actions.costs())
    scene = Scene(gear=["Katana", "Club", "handgun"]).play("stock ammo 5", "fight", "act ann kneel free")
    for cost, some in lines.items():
        for line in some:
            assert spent(scene.play(f"act ann {line}")) == cost, line
            scene.campaign.undo()


@pytest.mark.rule("zomb.action.step")
def test_a_step_is_2_metres_and_never_beside_a_move():
    scene = far_fight().play("act ann step bob")
    assert apart(scene) == 28
    with pytest.raises(Refusal, match="only for a round without"):
        scene.do("move ann bob")


@pytest.mark.rule("zomb.action.slow-move")
@pytest.mark.parametrize(
    ("line", "metres"), [("climb bob", 4), ("swim bob hurry @ 6", 4), ("swim bob hurry @ 7", 8)]
)
def test_climbing_and_swimming_are_slow(line, metres):
    assert apart(far_fight().play(f"act ann {line}")) == 30 - metres


@pytest.mark.rule("zomb.action.mount")
@pytest.mark.parametrize(("face", "cost"), [(5, (1, 0)), (6, (0, 1))])
def test_riding_makes_mounting_a_minor_action(face, cost):
    assert spent(far_fight(riding=1).play(f"act ann mount hurry @ {face}")) == cost


@pytest.mark.rule("zomb.action.jump")
def test_a_long_jump_lands_next_round():
    scene = far_fight().play("act ann jump bob 10 @ 7")
    assert apart(scene) == 22
    assert apart(scene.play("next", "next")) == 20


@pytest.mark.rule("zomb.look-around")
def test_looking_all_around_slows_and_distracts_for_the_round():
    scene = far_fight().play("act ann look", "move ann bob", "check ann perception")
    assert (apart(scene), scene.bonus("Perception")) == (24, -2)
    assert apart(scene.play("next", "next", "move ann bob")) == 16


@pytest.mark.parametrize(
    ("perk", "action"),
    [
        pytest.param("agile", "prone", marks=pytest.mark.rule("zomb.perk.agile.key")),
        pytest.param("combat-reflexes", "grip", marks=pytest.mark.rule("zomb.perk.combat-reflexes.key")),
        pytest.param("swift", "draw club", marks=pytest.mark.rule("zomb.perk.swift.key")),
    ],
)
def test_a_key_benefit_makes_one_action_free(perk, action):
    scene = far_fight(traits=f"perk.{perk}", gear=["Katana", "Club"]).play(
        f"key ann {perk}", f"act ann {action}"
    )
    assert spent(scene) == (0, 0)
    assert spent(scene.play("act ann grip")) == (0, 1)


@pytest.mark.rule("zomb.karma.speed")
def test_karma_adds_2_speed_for_one_round():
    scene = far_fight(karma=1).play("act ann dash", "move ann bob")
    assert (apart(scene), scene.now("ann", "karma")) == (20, 0)
    assert apart(scene.play("next", "next", "move ann bob")) == 12


@pytest.mark.rule("zomb.action.jump")
def test_a_jump_is_no_move_action_and_has_landed_by_next_round():
    assert apart(far_fight().play("act ann jump bob 3 @ 7", "act ann step bob")) == 25
    assert apart(far_fight().play("act ann step bob", "act ann jump bob 3 @ 7")) == 25
    refuses(far_fight(), "act ann jump bob 17", "at most 16 m")
    scene = far_fight().play("act ann jump bob 16 @ 7")
    for line in ("move ann bob", "act ann jump bob 2"):
        refuses(scene, line, "mid-jump")
    assert apart(scene.play("next", "next")) == 14


@pytest.mark.rule("zomb.perk.agile.key", "zomb.perk.swift.key")
def test_two_key_benefits_make_two_actions_free():
    scene = far_fight(traits="perk.agile perk.swift", gear=["Katana", "Club"])
    assert spent(scene.play("key ann agile", "key ann swift", "act ann prone", "act ann draw club")) == (0, 0)
    assert spent(scene.play("act ann stand")) == (0, 1)
