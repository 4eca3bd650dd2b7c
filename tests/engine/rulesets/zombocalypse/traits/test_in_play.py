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
flaw.dependent=Pip | bond ann bob 2 => refused: Ann and Bob do not both have the Relationship
cp=5 | bond ann bob 3; advance ann ally Sam => refused: That ties up 1 of Ann's Relationship Points,
| bond ann bob 3; advance ann dependent Pip gift => ann+flaw.dependent ann.bob-1 bob.ann-1 ann.bob-1
    bob.ann-1
flaw.dependent=Bob | set ann humanity 4 hard; deed vile ann => ann.humanity-5 ann.karma.max-2
""")

test_a_key_that_could_do_nothing_is_refused = stories("""
solo perk.swift | .fight; key ann swift => refused: The program takes such small actions for
solo perk.agile | .fight; key ann agile => refused: The program takes such small actions for
solo perk.combat-reflexes | .fight; key ann combat reflexes => refused: The program takes such small actions
    for
solo perk.martial-arts gear:axe | .fight; key ann martial arts => refused: Ann fights with the axe, so here
    it would be
solo perk.sneaky | key ann sneaky => refused: It takes a GM to say what that does, so here
solo perk.good-sleep | key ann good sleep => refused: The night is long enough for Ann as it is, so
solo perk.pack-mule | key ann pack mule => refused: Ann is not overladen, so here it would be
solo flaw.phobia | .fight; key ann phobia => refused: Ann has not met that fear today, so here it
solo flaw.phobia | stock complications 1 / .venture @ 1 8; .fight; key ann phobia @ 8 => ability_used
    complications-1 ann:d8=8/7:fail ann.spirit-1 ann+panicking@0m screams
perk.swift | spawn weak; fight bob z1; key ann swift => refused: That only counts in a fight
perk.fit | key ann fit => refused: Ann has no Breath to get back
perk.cheerful | companion dog Rex; key ann cheerful for rex => refused: Rex needs no cheering
flaw.phobia | rest ann asleep; key ann phobia => refused: Ann is asleep
perk.good-sleep | rest ann asleep; key ann good sleep => ability_used complications+1
perk.ally | hurt ann 20; key ann ally => ability_used complications+1
flaw.dependent | rest ann asleep; key ann dependent risky => ability_used ann.karma+1
""")

test_fast_learner_comes_once_an_award = stories("""
perk.fast-learner karma=1 | endsession; > fast-learner @ 7 => ability_used complications+1 ann:d8=7/7:pass
    ann.cp+2 bob.cp+1 diary-open
perk.fast-learner | endsession; > fast-learner @ 7; endsession; > fast-learner @ 7 => ability_used
    complications+1 ann:d8=7/7:pass ann.cp+2 bob.cp+1 diary-open
""")

test_a_larger_die_before_a_save = stories("""
karma=1 guts=6 | infect ann; wait 1d => ?about-to-roll step-up(1)
karma=1 guts=6 | infect ann; wait 1d; > step-up @ 7 => ann.karma.paid-1 ann:d8=7/7:pass no-worse time-is
karma=1 | infect ann; wait 1d @ 7 => ann:d8=7/7:pass no-worse time-is
karma=1 guts=4 | infect ann; wait 1d @ 4 => ann:d4=4/7:fail worse ann.guts-4 ann.brains-2 ann+rising@60m
    time-is
karma=1 brains=6 | scare horde ann; > step-up @ 7 => ann.karma.paid-1 ann:d8=7/7:pass
karma=1 brains=6 | check bob deceit against ann @ 4 5 => bob:d8=4 ann:d6=5/5:pass wins-contest:ann
karma=1 brains=6 | check ann brains @ 6 => ann:d6=6/7:fail
karma=1 | .scratch => ?about-to-roll step-up(1)
karma=1 guts=12 | .scratch @ 7 => ann:d12=7/7:pass clean
karma=1 option:shallow-scratches | .scratch @ 7 => ann:d8=7/2:pass
solo karma=1 | .scratch @ 7 => ann:d8=7/7:pass clean
solo karma=1 guts=6 | .scratch; > step-up @ 7 => ann.karma.paid-1 ann:d8=7/7:pass clean
solo karma=1 brains=6 | .shake horde @ 6 => ann:d6=6/7:fail ann.spirit-1
""")

test_contests = stories("""
karma=2 | check ann meat against bob @ 3 5; > reroll @ 4; > reroll @ 6 => ann.karma.paid-1
    ann:re-d8=6/6:pass wins-contest:ann
karma=1 | award karma bob; check ann meat against bob @ 3 5; > reroll @ 6; > reroll @ 7 => bob.karma.paid-1
    bob:re-d8=7/7:pass wins-contest:bob
flaw.feeble | check bob meat against ann @ 1 8 => bob:d8=1 ann:d8=8/0:fail wins-contest:bob
flaw.feeble karma=1 | check ann meat against bob @ 8 1 => ann:d8=8 bob:d8=1/0:pass wins-contest:bob
flaw.feeble | advance bob feeble gift; check ann meat against bob @ 8 2 => ann:d8=8 bob:d8=2/0:pass
    wins-contest:bob
perk.clear-thinker | check bob deceit against ann versus perception @ 6 5 => bob:d8=6 ann:d8=7/7:pass
    wins-contest:ann
perk.clear-thinker | check bob deceit against ann versus deceit @ 6 5 => bob:d8=6 ann:d8=5/7:fail
    wins-contest:bob
perk.clear-thinker | advance bob charismatic acting gift; pose bob amicable @ 1; wait 1m; check ann
    perception against bob @ 4 5 => ann:d8=6 bob:d8=5/7:fail sees-through bob-facade
""")

test_sharp_eyes_and_good_looks = stories("""
perk.scout flaw.bad-eyesight | act ann look; check ann perception @ 8 => ann:d8=7/7:pass
flaw.bad-eyesight | act ann look; check ann perception @ 8 => ann:d8=4/7:fail
solo perk.pretty | .attempt persuade @ 5 => ann:d8=7/7:pass
solo perk.pretty | .attempt deceive @ 5 => ann:d8=7/7:pass
solo perk.pretty | .attempt notice @ 5 => ann:d8=5/7:fail
""")

test_the_whole_party_at_once = stories("""
| check all perception @ 7 2 => ann:d8=7/7:pass bob:d8=2/7:fail
| work all search @ 7 2 3 => ann:d8=7/7:pass ann:d4=2 scavenging+2 bob:d8=3/7:fail
| advance ann bob speed gift => ann.speed+1 bob.speed+1
""")
