from itertools import product

import pytest

from deadlog.engine.mechanics import cast, clock, tactics, turn_order
from deadlog.engine.rulebook.vocabulary import Concept
from deadlog.events.errors import Refusal
from deadlog.events.rolls import Checked
from tests.engine.rulesets.zombieworld.support import (
    health,
    last_check,
    learn_of_a_shop,
    seated,
    solo_fight,
    take,
    told,
)


def attempt(table, task, faces, difficulty=0, helpers=()):
    results = []
    table.run(
        lambda play: results.append(
            play.rules.checks.attempt(play, play["wren"], task, difficulty, [play[key] for key in helpers])
        ),
        faces,
    )
    return results[-1]


@pytest.mark.rule("zw.orders")
def test_a_choice_can_stand_for_the_rest_of_the_fight():
    table = solo_fight()
    take(table, "wren", "attack", (3, 3, 4))
    assert table.options == ["always-careful", "glancing", "exposed", "always-bold"]
    table.choose("always-careful")
    take(table, "wren", "attack", (3, 3, 4))
    assert (table.options, health(table, "z1"), health(table, "wren")) == ([], 2, 13)


@pytest.mark.rule("zw.orders")
def test_a_standing_order_is_followed():
    table = solo_fight()
    table.do("standing bold")
    take(table, "wren", "attack", (3, 3, 4, 2))
    assert (health(table, "z1"), health(table, "wren")) == (2, 11)


@pytest.mark.rule("zw.tasks")
def test_a_task_yields_points_and_a_helper_can_save_a_six():
    table = seated(gm=False, others=["Dev"])
    assert attempt(table, "build", (5, 5)).points == 5
    assert not attempt(table, "sneak", (3, 3), difficulty=2).passed
    assert attempt(table, "leads", (3, 3, 4, 4), helpers=["dev"]).points == 3


def test_a_helper_with_bad_ties_opposes():
    table = seated(gm=False, others=["Dev"])
    table.run(lambda play: play.rules.conscience.weigh_deed(play, play["wren"], "robbery"))
    assert not attempt(table, "leads", (4, 4, 4, 4), helpers=["dev"]).passed


def test_the_chance_shown_is_the_share_of_rolls_that_pass():
    table = seated(gm=False)
    passes = sum(attempt(table, "leads", faces, 1).passed for faces in product(range(1, 7), repeat=2))
    assert table.rules.checks.chance(table.state, table["wren"], "leads", 1) == pytest.approx(passes / 36)


@pytest.mark.rule("zw.costs")
def test_a_partial_success_costs_something_that_is_there():
    table = seated(gm=False)
    attempt(table, "climb", (3, 3))
    assert health(table, "wren") == 12
    learn_of_a_shop(table, go=True)
    assert attempt(table, "sneak", (3, 3)).passed
    assert table.state.drawn == 1


@pytest.mark.rule("zw.read", "zw.forward")
def test_reading_a_place_tells_its_stock_and_helps_the_search():
    table = seated(gm=False)
    learn_of_a_shop(table, go=True)
    table.do("read wren @ 5 5")
    assert "9 points" in told(table)
    attempt(table, "search", (4, 4))
    assert table.one(Checked).total == 10
    with pytest.raises(Refusal, match="once today"):
        table.do("read wren")


def test_reading_a_fight_helps_the_next_attack():
    table = solo_fight()
    take(table, "wren", "read", (5, 5))
    take(table, "wren", "attack", (4, 4, 1))
    assert last_check(table).total == 10


@pytest.mark.rule("zw.apply-knowledge")
def test_a_shift_spent_remembering_a_place_scouts_it():
    table = seated(gm=False)
    learn_of_a_shop(table, go=False)
    job = next(job for job in table.rules.days.jobs(table.state, table["wren"], []) if job.key == "recall")
    table.run(job.act, (3, 4))
    assert table.state.places["shop"].scouted


@pytest.mark.rule("zw.followers")
def test_a_newcomer_must_be_led_into_a_fight():
    table = seated(gm=False)

    def recruit(play):
        clock.pass_time(play, 60)
        cast.admit(play, play.rules.sheets.make_survivor(play, Concept("Kit", "fighter")))
        turn_order.begin(play, list(play.state.characters.values()))

    table.run(recruit, (1, 1))
    assert "frozen" in table["kit"].conditions
    take(table, "wren", "order", (6, 6))
    assert tactics.moves(table.rules.combat.tactics, table.state, table["kit"])


@pytest.mark.rule("zw.assist-oppose")
def test_help_is_offered_in_solo_play_only_against_a_bite_or_a_fall():
    table = solo_fight(others=["Dev"])
    take(table, "wren", "attack", (1, 1, 5))
    assert table.options == []
    take(table, "wren", "attack", (1, 1))
    table.choose("dev", (4, 4))
    table.choose("halve", (4,))
    assert (health(table, "wren"), table.rules.health.vitals(table["wren"]).infected) == (6, False)


@pytest.mark.rule("zw.wall")
@pytest.mark.parametrize(("faces", "fate"), [((3, 3), "dead"), ((2, 3), "")])
def test_from_the_wall_any_hit_destroys_and_a_miss_costs_nothing(faces, fate):
    table = seated(gm=False)
    table.run(lambda play: play.rules.combat.defend_wall(play, play["wren"], play["z1"], False), faces)
    assert (table["z1"].fate, health(table, "wren")) == (fate, 13)


@pytest.mark.rule("zw.mishaps", "zw.nerve")
def test_illness_and_horror_each_take_one_from_a_move():
    table = seated(gm=False)
    table.run(lambda play: play.rules.health.harm(play, play["wren"], "illness", "a fever"), (3,))
    table.run(lambda play: play.rules.morale.horrify(play, play["wren"], "horde"), (2, 3))
    for total in (2, 3):
        attempt(table, "leads", (2, 2))
        assert table.one(Checked).total == total
    assert health(table, "wren") == 10


@pytest.mark.rule("zw.ties")
@pytest.mark.parametrize(
    ("deed", "ties"), [("sharing", 1), ("rescue", 1), ("kill-infected", 0), ("vile", -1)]
)
def test_a_deed_moves_the_ties_of_those_who_see_it(deed, ties):
    table = seated(gm=False, others=["Dev"])
    table.run(lambda play: play.rules.conscience.weigh_deed(play, play["wren"], deed))
    assert table["dev"].bonds.get("wren", 0) == ties


@pytest.mark.rule("zw.nerve")
@pytest.mark.parametrize(("faces", "total"), [((1, 1), 4), ((6, 6), 5)])
def test_comfort_steadies_the_shaken_and_lifts_the_steady(faces, total):
    table = seated(gm=False)
    table.run(lambda play: play.rules.morale.horrify(play, play["wren"], "horde"), faces)
    table.run(lambda play: play.rules.morale.hearten(play, play["wren"], "music"))
    attempt(table, "leads", (2, 2))
    assert table.one(Checked).total == total
