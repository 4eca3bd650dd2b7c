"""What somebody dies of, and how a hit is told."""

import pytest

from deadlog.engine.core.state import DAY
from deadlog.engine.mechanics import clock
from deadlog.engine.text.catalogue import because, reason
from deadlog.events.campaign import Narrated
from tests.engine.rulesets.zombocalypse.field.support import grab, told
from tests.engine.rulesets.zombocalypse.support import Scene


@pytest.mark.rule("zomb.dying")
@pytest.mark.parametrize(
    ("cause", "logged", "cause_id"),
    [(because("bite"), "a bite", "bite"), (reason("a well-aimed brick"), "a well-aimed brick", "reason")],
)
def test_whoever_bleeds_out_dies_of_what_opened_the_wound(cause, logged, cause_id):
    scene = Scene().play("hurt ann 19")
    scene.run(lambda play: play.rules.health.harm(play, play["ann"], "blow", cause), [1])
    assert scene["ann"].conditions["bleeding"].subject == logged and "falls" in told(scene)
    assert (scene.play("wait 1m")["ann"].cause, scene["ann"].cause_id) == (cause, cause_id)


@pytest.mark.parametrize(
    ("weapon", "faces", "cause", "said"),
    [
        ("Club", "7 12 3", "blow", "destroyed"),
        ("Light Handgun", "7 12 3 3", "gunshot", "shot-dead"),
        ("Throwing Axes", "7 12 6", "missile", "destroyed"),
        ("Flamethrower", "7 3 3", "fire", "destroyed"),
        ("Grenade", "7 3 3", "blast", "destroyed"),
    ],
)
def test_each_weapon_has_its_cause(weapon, faces, cause, said):
    scene = Scene(gear=[weapon]).play("spawn average", f"attack ann z1 with {weapon.split()[0]} @ {faces}")
    assert scene["z1"].cause_id == cause and said in told(scene)


@pytest.mark.parametrize(
    ("faces", "said"),
    [
        ("6", ["miss"]),
        ("7 12 2", ["head-hit"]),
        ("7 6 3", ["body-hit"]),
        ("7 6 4", ["floored", "freed"]),
        ("7 12 3", ["destroyed", "freed"]),
    ],
)
def test_a_blow_at_a_zombie_that_has_hold(faces, said):
    scene = grab(Scene(gear=["Club"]).play("spawn average"), "z1", "bob")
    assert told(scene.play(f"attack ann z1 @ {faces}")) == said


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["attack z1 ann @ 2 8"], ["lunge"]),
        (["attack z1 ann @ 6 8 8"], ["dodged"]),
        (["attack z1 ann unaware @ 7 6 1 8 8 8"], ["grab", "scratch", "clean"]),
        (["attack z1 ann unaware @ 6", "attack z1 ann @ 2"], ["snap"]),
        (["attack z1 ann unaware @ 6", "attack z1 ann @ 8 6 1 2 8"], ["bite", "infected"]),
        (["attack bob ann unaware @ 7 6 1 8"], ["wound"]),
        (["attack bob ann @ 7 8"], ["dodged"]),
        (["give ann leathers", "attack bob ann unaware @ 7 6 1"], ["turned"]),
        (["attack ann z1 nonlethal bonus 2 @ 7 1"], ["no-breath-to-lose"]),
        (["hurt z1 1 torso"], ["takes-no-notice"]),
        (["heal ann 1"], ["not-hurt"]),
        (["hurt z1 2", "heal z1 1"], []),
        (["hurt ann 5 left_arm @ 2"], ["limb-lost"]),
        (["hurt ann 3 head @ 2"], ["out-cold"]),
        (["sicken ann @ 8"], ["shakes-it-off"]),
    ],
)
def test_what_is_told(lines, said):
    assert told(Scene().play("spawn average", *lines)) == said


@pytest.mark.parametrize(
    ("line", "face", "said"),
    [
        ("infect ann", 8, ["no-worse"]),
        ("secret infect ann", 2, ["fever-shows", "worse"]),
        ("sicken ann @ 2 1", 8, ["over-the-worst"]),
    ],
)
def test_what_a_day_brings(line, face, said):
    scene = Scene().play(line)
    scene.run(lambda play: clock.pass_time(play, DAY), [face])
    assert told(scene) == said


def test_a_hidden_attacker_is_not_given_away():
    scene = Scene().play("secret spawn weak", "secret attack h1 ann @ 2")
    assert all(event.secret for event in scene.all(Narrated))
