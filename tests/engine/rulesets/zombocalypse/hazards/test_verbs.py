"""What the commands for rest, sleep and hazards refuse, and where they turn."""

import pytest

from deadlog.events.errors import Refusal
from tests.engine.rulesets.zombocalypse.field.support import told
from tests.engine.rulesets.zombocalypse.support import Scene


@pytest.mark.parametrize(
    ("before", "line"),
    [
        (["fight"], "rest"),
        ([], "secret rest"),
        (["remove ann", "remove bob", "spawn weak"], "rest"),
        ([], "march 25h"),
        (["set ann breath 0 x"], "march 1h ann"),
        ([], "wake ann"),
        (["rest ann asleep", "distance ann bob 2"], "wake ann by bob"),
        ([], "hazard ann cpr"),
        ([], "hazard ann cpr by bob"),
        ([], "hazard ann fall"),
        ([], "hazard ann surface"),
        (["hazard ann drown"], "hazard ann drown"),
        (["spawn weak"], "hazard z1 drown"),
        (["sicken ann @ 1"], "sicken ann"),
        ([], "set ann blades 6 x"),
        ([], "set ann blades -1 x"),
    ],
)
def test_what_is_refused(before, line):
    scene = Scene(blades=1).play(*before)
    command = scene.parse(line)
    with pytest.raises(Refusal):
        scene.campaign.submit(command)


@pytest.mark.rule("zomb.breath.sustained")
def test_a_march_may_last_a_whole_day():
    scene = Scene()
    start = scene.state.clock
    assert scene.play("march 24h").state.clock - start == 24 * 3600 and told(scene)[-1] == "time-of-day"


@pytest.mark.rule("zomb.sleep.wake")
@pytest.mark.parametrize(("face", "awake"), [(5, False), (6, True)])
def test_a_sleeper_hears_at_minus_2(face, awake):
    scene = Scene().play("rest ann asleep", f"wake ann noise 3 @ {face}")
    assert ("asleep" not in scene["ann"].conditions, "sleeps-on" not in told(scene)) == (awake, awake)


@pytest.mark.rule("zomb.falling")
def test_a_good_landing_does_no_harm_and_a_zombie_is_only_floored():
    assert told(Scene().play("hazard ann jump 1 @ 8")) == ["lands-and-rolls"]
    scene = Scene().play("spawn weak", "hazard z1 jump 1 @ 6")
    assert ("floored" in scene["z1"].conditions, scene.now("z1", "head")) == (True, 3)


@pytest.mark.rule("zomb.drowning")
def test_drowning_goes_on_each_round_of_a_fight():
    assert Scene().play("fight", "hazard ann drown", "next", "next @ 4").now("ann", "breath") == 6


@pytest.mark.rule("zomb.disease.symptoms")
@pytest.mark.parametrize(("how", "left", "meat"), [("", set(), 8), ("permanent", {"blind", "deaf"}, 6)])
def test_a_cure_gives_back_all_that_was_not_for_good(how, left, meat):
    scene = Scene().play(f"sicken ann weakens meat penalty 2 blind deaf coma {how} @ 1")
    assert scene["ann"].attributes["meat"] == 6 and {"blind", "deaf", "coma", "ill-2"} < set(
        scene["ann"].conditions
    )
    scene.play("wait 1d @ 8")
    assert (set(scene["ann"].conditions), scene["ann"].attributes["meat"]) == (left, meat)
