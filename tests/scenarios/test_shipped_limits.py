"""What keeps two of the shipped scenarios fair: Endless ends, and the fare cannot be burnt by accident."""

from deadlog.engine.text.catalogue import because
from deadlog.scenarios.setups import new_setup
from deadlog.scenarios.solo import facts, keys, progress, scenes
from deadlog.scenarios.solo.conditions import holds
from deadlog.scenarios.solo.story import deal, effects
from tests.support import Table


def begun(scenario):
    script = new_setup(scenario=scenario).script
    quiet = {**script, "pressure": {**script["pressure"], "stories": {}}, "piles": {}}
    return Table("d6", gm=False, scenario=scenario, script=quiet)


def skip_to(game, scene, *clauses):
    def skip(play):
        effects.apply(play, clauses, {}, because("gm"))
        for who in play.state.survivors:
            play.set(keys.MEALS.of(who), 3)
        progress.go_to(play, scene)

    game.run(skip)


def test_endless_loses_a_street_at_each_dawn_without_a_wall_and_then_ends():
    game, streets = begun("endless"), []
    for change in ("wall -9", *["wall -1"] * 3, "wall +1"):
        skip_to(game, scenes.SLEEP, change)
        streets.append(game.state.stores["streets"])
    assert streets == [3, 2, 1, 0, 0]
    assert not game.state.ending
    skip_to(game, scenes.SLEEP, "wall -1")
    assert (game.state.ending.id, len(game.state.survivors)) == ("a-few-days", 3)


def test_the_fare_is_put_by_as_soon_as_there_are_two_cans():
    game = begun("fourteen-days")
    game.run(lambda play: deal.lay(play, "the-fare"))
    (goal,) = facts.script_of(game.state).cards["the-fare"].goals
    skip_to(game, scenes.DUSK, "fuel +1")
    assert (game.state.stores["fuel"], holds(game.state, goal.done)) == (1, False)
    skip_to(game, scenes.DUSK, "fuel +2")
    assert (game.state.stores["fuel"], holds(game.state, goal.done)) == (1, True)
