"""What a perk, a flaw or a spend changes in play, where it would be easy to charge and do nothing."""

import pytest

from deadlog.engine.mechanics import tactics
from deadlog.engine.rulesets.zombocalypse.character import bonds
from deadlog.events.fights import Attacked
from tests.engine.rulesets.zombocalypse.stories import played, stories
from tests.engine.rulesets.zombocalypse.support import refuses
from tests.engine.rulesets.zombocalypse.traits.test_solo import town

PANIC = "flaw.coward | stock complications 1; spawn weak; fight ann z1; scare child ann @ 1; > coward"




@pytest.mark.rule("zomb.flaw.coward.key")
def test_a_panic_leaves_only_flight_for_this_round_and_the_next():
    scene = played(PANIC)
    assert tactics.moves(scene.rules.combat.tactics, scene.state, scene["ann"]) == []
    assert scene.rules.combat.escape_chance(scene.state, scene["ann"]) == 0.5
    scene.play("move ann")
    for _ in range(2):
        refuses(scene, "attack ann z1", "Ann is panicking")
        scene.play("next", "next")
    assert scene.play("attack ann z1 @ 1").one(Attacked).who == "ann"


@pytest.mark.rule("zomb.flaw.coward.key")
def test_nobody_in_a_panic_holds_the_wall():
    scene = played(PANIC)
    scene.run(lambda play: play.rules.combat.defend_wall(play, play["ann"], play["z1"], False), [8])
    assert scene.first_check.failed


@pytest.mark.rule("zomb.perk.fasting.key")
def test_a_fast_eats_nothing_and_costs_nothing():
    scene = played("perk.fasting | stock food 9; key ann fasting; sleep")
    assert (scene.state.stores["food"], scene.now("ann", "breath"), scene["ann"].conditions) == (6, 10, {})
    assert scene.play("sleep").state.stores["food"] == 1
    game = town(perks=["Fasting"])
    game.do("key mara fasting")
    assert game.rules.days.meals_needed(game["mara"]) == 0


@pytest.mark.rule("zomb.points.cook")
def test_a_filling_dish_saves_no_meal_that_fasting_saves_already():
    scene = played("perk.fasting | stock food 9; advance bob cooking gift")
    assert scene.play("work bob cooking @ 8 5", "sleep").state.stores["food"] == 5


@pytest.mark.rule("zomb.perk.martial-arts.key")
def test_a_flurry_works_when_the_program_takes_the_turn():
    scene = played("solo perk.martial-arts | .fight; key ann martial arts")
    scene.run(lambda play: tactics.take_turn(play, play["ann"]), [1] * 4)
    assert len(scene.all(Attacked)) == 4


@pytest.mark.rule("zomb.flaw.dependent", "zomb.perk.ally")
@pytest.mark.parametrize(
    ("story", "points"),
    [
        ("flaw.dependent=Pip | bond ann bob 0", 2),
        ("flaw.dependent=Pip | bond ann bob 1", 3),
        ("flaw.dependent=Bob | bond ann bob end", 2),
        ("flaw.dependent=Bob | bond ann bob 3", 3),
        ("flaw.dependent | companion dependent Pip of ann", 2),
        ("flaw.dependent=Bob | kill bob", 0),
        ("perk.ally=Sam | bond ann bob 2", 3),
    ],
)
def test_a_dependent_or_an_ally_ties_up_points_whether_there_or_not(story, points):
    scene = played(story)
    assert bonds.invested(scene.state, scene["ann"]) == points


@pytest.mark.rule("zomb.breath.rest-night")
@pytest.mark.parametrize(
    ("ann", "night", "breath"),
    [
        ("", "8", 10),
        ("", "7", 9),
        ("", "6", 7),
        ("", "5 @ 3", 4),
        ("", "1 @ 6", 5),
        ("", "8 woken 2", 9),
        ("perk.good-sleep", "6", 10),
        ("flaw.troubled-sleep", "10", 8),
        ("flaw.troubled-sleep", "7 @ 6", 5),
    ],
)
def test_only_a_full_night_gives_all_breath_back(ann, night, breath):
    assert played(f"{ann} | set ann breath 2 tired; sleep {night}").now("ann", "breath") == breath


test_what_is_tied_up = stories("""
flaw.dependent=Pip | bond ann bob 2 =>
cp=5 | bond ann bob 3; advance ann ally Sam =>
| bond ann bob 3; advance ann dependent Pip gift =>
flaw.dependent=Bob | set ann humanity 4 hard; deed vile ann =>
""")

test_a_key_that_could_do_nothing_is_refused = stories("""
solo perk.swift | .fight; key ann swift =>
solo perk.agile | .fight; key ann agile =>
solo perk.combat-reflexes | .fight; key ann combat reflexes =>
solo perk.martial-arts gear:axe | .fight; key ann martial arts =>
solo perk.sneaky | key ann sneaky =>
solo perk.good-sleep | key ann good sleep =>
solo perk.pack-mule | key ann pack mule =>
solo flaw.phobia | .fight; key ann phobia =>
solo flaw.phobia | stock complications 1 / .venture @ 1 8; .fight; key ann phobia @ 8 =>
perk.swift | spawn weak; fight bob z1; key ann swift =>
perk.fit | key ann fit =>
perk.cheerful | companion dog Rex; key ann cheerful for rex =>
flaw.phobia | rest ann asleep; key ann phobia =>
perk.good-sleep | rest ann asleep; key ann good sleep =>
perk.ally | hurt ann 20; key ann ally =>
flaw.dependent | rest ann asleep; key ann dependent risky =>
""")

test_fast_learner_comes_once_an_award = stories("""
perk.fast-learner karma=1 | endsession; > fast-learner @ 7 =>
perk.fast-learner | endsession; > fast-learner @ 7; endsession; > fast-learner @ 7 =>
""")

test_a_larger_die_before_a_save = stories("""
karma=1 guts=6 | infect ann; wait 1d =>
karma=1 guts=6 | infect ann; wait 1d; > step-up @ 7 =>
karma=1 | infect ann; wait 1d @ 7 =>
karma=1 guts=4 | infect ann; wait 1d @ 4 =>
karma=1 brains=6 | scare horde ann; > step-up @ 7 =>
karma=1 brains=6 | check bob deceit against ann @ 4 5 =>
karma=1 brains=6 | check ann brains @ 6 =>
karma=1 | .scratch =>
karma=1 guts=12 | .scratch @ 7 =>
karma=1 option:shallow-scratches | .scratch @ 7 =>
solo karma=1 | .scratch @ 7 =>
solo karma=1 guts=6 | .scratch; > step-up @ 7 =>
solo karma=1 brains=6 | .shake horde @ 6 =>
""")

test_contests = stories("""
karma=2 | check ann meat against bob @ 3 5; > reroll @ 4; > reroll @ 6 =>
karma=1 | award karma bob; check ann meat against bob @ 3 5; > reroll @ 6; > reroll @ 7 =>
flaw.feeble | check bob meat against ann @ 1 8 =>
flaw.feeble karma=1 | check ann meat against bob @ 8 1 =>
flaw.feeble | advance bob feeble gift; check ann meat against bob @ 8 2 =>
perk.clear-thinker | check bob deceit against ann versus perception @ 6 5 =>
perk.clear-thinker | check bob deceit against ann versus deceit @ 6 5 =>
perk.clear-thinker | advance bob charismatic acting gift; pose bob amicable @ 1; wait 1m; check ann perception against bob @ 4 5 =>
""")

test_sharp_eyes_and_good_looks = stories("""
perk.scout flaw.bad-eyesight | act ann look; check ann perception @ 8 =>
flaw.bad-eyesight | act ann look; check ann perception @ 8 =>
solo perk.pretty | .attempt persuade @ 5 =>
solo perk.pretty | .attempt deceive @ 5 =>
solo perk.pretty | .attempt notice @ 5 =>
""")

test_the_whole_party_at_once = stories("""
| check all perception @ 7 2 =>
| work all search @ 7 2 3 =>
| advance ann bob speed gift =>
""")
