import pytest

from deadlog.engine.rulesets.zombocalypse.field import ground
from deadlog.scenarios.bots import careful, tactician
from deadlog.scenarios.solo import keys, progress, scenes
from tests.scenarios.solo.fight.test_orders import DEAD

pytestmark = pytest.mark.rule("solo.barring")


def standing(game):
    return [foe.name for foe in game.state.foes]


def bar(game):
    """One roll is made as lucky as can be."""
    move = next(move for move in game.moves("mara") if move.key == "bar")
    game.face, game.dice = 99, {100: 5, 10: 9}
    game.run(move.act)
    game.face, game.dice = 1, {100: 90}


@pytest.mark.parametrize("rules", DEAD)
def test_half_are_shut_out_and_come_afterwards_with_one_more(arena, rules):
    game = arena(rules).fight(*[DEAD[rules]] * 5)
    assert (game.menu("mara")["bar"].stakes[0].amount, {"flee", "bar"} & set(game.options)) == (3, {"flee"})
    bar(game)
    assert (len(standing(game)), {"flee", "hold-the-door", "bar"} & set(game.options)) == (3, set())
    game.kill(*standing(game))
    assert (len(standing(game)), game.state.count(keys.WAITING), "flee" in game.options) == (3, 0, True)


@pytest.mark.parametrize(("face", "left"), [(3, 6), (4, 3)])
def test_it_needs_four_and_takes_the_turn(arena, face, left):
    game = arena().fight(*["strong"] * 6, opening="far")
    game.do("tell dev bars")
    assert "bar" not in game.options
    game.dice = {game["dev"].attributes["meat"]: face}
    game.choose("go")
    assert (len(standing(game)), game.attacks("dev"), game.state.count(keys.KILLS_UNTOLD.of("dev"))) == (
        left,
        [],
        0,
    )


def test_one_with_a_grip_and_a_special_one_stay_in(arena):
    game = arena().fight("weak", "weak", "weak", "weak", "strong", "bloater")
    game.run(lambda play: ground.grab(play, game.foe("f5"), play["june"]))
    assert "bar" not in game.menu("june")
    bar(game)
    assert standing(game) == ["f1", "f5", "f6"]


@pytest.mark.parametrize(
    ("foes", "then", "offered"),
    [
        (["weak"] * 4, lambda play: None, True),
        (["weak"] * 3, lambda play: None, False),
        (["raider"] * 4, lambda play: None, False),
        (["weak", *["bloater"] * 3], lambda play: None, False),
        (["weak"] * 4, lambda play: play.set(keys.WAITING, 1), False),
        (["weak"] * 4, lambda play: play.once(keys.BARRED), False),
        (["weak"] * 4, lambda play: progress.go_to(play, scenes.ARRIVE), False),
    ],
)
def test_it_is_open_once_to_the_outnumbered_off_the_road(arena, foes, then, offered):
    assert ("bar" in arena().fight(*foes, then=then).menu("mara")) == offered


@pytest.mark.parametrize(("dead", "plan"), [(5, "all-fall-back"), (6, "bar")])
def test_the_tactician_bars_the_way_to_a_crowd(arena, dead, plan):
    game = arena().fight(*["average"] * dead, guns=True)
    assert tactician.choose(game.state, game.prompt, ["fleeing"]) == plan


@pytest.mark.parametrize(("dead", "plan"), [(5, "shoot"), (7, "leave")])
def test_the_tactician_has_the_careful_bots_nerve(arena, dead, plan):
    game = arena().at_the_door(dead, creeping=0)
    assert [bot.choose(game.state, game.prompt) for bot in (careful, tactician)] == [plan, plan]
