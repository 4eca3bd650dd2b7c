"""A day spent on the hurt, and what `treat` refuses."""

import pytest

from deadlog.engine.rulesets.zombocalypse.health import medicine
from deadlog.engine.text.words import option
from deadlog.events.errors import Refusal
from tests.engine.rulesets.zombocalypse.field.support import told
from tests.engine.rulesets.zombocalypse.support import Scene


def jobs(scene):
    asked = scene.state, scene["ann"], scene.state.allies(scene["ann"])
    return {job.key: job for job in (*medicine.jobs(*asked), *medicine.counsel(*asked))}


def work(scene, key, *faces):
    scene.run(jobs(scene)[key].act, faces)
    return scene


@pytest.mark.parametrize(
    "lines",
    [
        [],
        ["hurt bob 5", "set ann breath 0 x"],
        ["set bob spirit 8 x"],
        ["set ann spirit 5 x"],
        ["set bob spirit 5 x", "rest bob asleep"],
    ],
)
def test_no_job_without_a_patient_and_a_medic(lines):
    assert not jobs(Scene(medicine=1).play(*lines))


@pytest.mark.rule("zomb.medkit")
@pytest.mark.parametrize(
    ("damage", "kits", "chance", "used"), [(4, 1, 2 / 8, 0), (5, 1, 4 / 8, 1), (5, 0, 2 / 8, 0)]
)
def test_a_medkit_is_kept_for_a_quarter_of_blood(damage, kits, chance, used):
    scene = Scene().play(f"hurt bob {damage}", *["stock medkits 1"] * kits)
    job = jobs(scene)["treat"]
    shown = option(job.key, job.label)
    assert (shown.who, shown.chance, sum(stake.amount for stake in shown.stakes)) == ("ann", chance, used)
    assert job.worth == pytest.approx(chance * (0.2 + 2 * damage / 20))
    assert work(scene, "treat", 8, 3).now("bob") == 20 - damage + 1 + used


def test_a_lasting_ailment_counts_as_need_and_worth_has_a_ceiling():
    assert jobs(Scene().play("sicken bob @ 1"))["treat"].worth == pytest.approx(2 / 8 * 0.8)
    scene = Scene(first_aid=5).play("hurt bob 5 left_arm @ 8", "heal bob 5")
    assert jobs(scene)["treat"].worth == pytest.approx(7 / 8 * 0.8)
    assert jobs(scene.play("hurt bob 15"))["treat"].worth == 1


@pytest.mark.parametrize(
    ("rank", "lines", "skill"),
    [
        (1, ["stock infirmary 1", "hurt bob 5"], "Medicine"),
        (0, ["stock infirmary 1", "hurt bob 5"], "First"),
        (1, ["hurt bob 5"], "First"),
        (1, ["stock infirmary 1", "hurt bob 4", "hurt ann 5"], "First"),
    ],
)
def test_medicine_needs_an_infirmary_a_rank_and_another_patient(rank, lines, skill):
    scene = work(Scene(medicine=rank).play(*lines), "treat", 1)
    assert scene.rolls(skill) and told(scene) == ["treatment-fails"]


@pytest.mark.rule("zomb.spirit.restore.counsel")
def test_the_lowest_are_counselled_first_and_once_a_day():
    scene = Scene(medicine=2)
    scene.person("Cy")
    scene.play("set bob spirit 7 x", "set cy spirit 5 x")
    assert jobs(scene)["counsel"].worth == pytest.approx(4 / 8 * 10 / 15)
    assert work(scene, "counsel", 8, 5).now("cy", "spirit") == 7 and not told(scene)
    assert told(work(scene, "counsel", 1)) == ["counsel-fails"]
    assert not jobs(scene) and not jobs(Scene().play("set bob spirit 5 x"))


def test_counsel_and_lessons_need_no_daylight_and_nursing_does():
    scene = Scene(medicine=5).play("set bob spirit 5 x", "set bob cp 4 x", "hurt bob 2")
    evening = scene.rules.days.evening_jobs(scene.state, scene["ann"], scene.state.survivors)
    assert "treat" in jobs(scene) and [job.key for job in evening] == ["counsel", "teach"]


@pytest.mark.rule("zomb.points.first-aid", "zomb.points.medicine")
@pytest.mark.parametrize(
    ("skill", "harm", "condition", "price"),
    [
        ("first aid", "hurt bob 5 left_leg", "disabled:left_leg", 5),
        ("medicine", "hurt bob 5 left_leg", "disabled:left_leg", 3),
        ("first aid", "hurt bob 5 left_arm @ 8", "destroyed:left_arm", 5),
        ("surgery", "mark bob internal-bleeding", "mark:internal-bleeding", 5),
        ("surgery", "mark bob lodged-metal", "mark:lodged-metal", 4),
    ],
)
def test_the_price_of_each_ailment(skill, harm, condition, price):
    for points in (price - 1, price):
        scene = Scene(first_aid=1, medicine=1, surgery=1).play("stock infirmary 1", harm)
        scene.play(f"treat ann bob {skill} @ 8 {points}")
        assert (condition in scene["bob"].conditions) == (points < price)


@pytest.mark.rule("zomb.points.medicine")
@pytest.mark.parametrize(("points", "blood"), [(2, -2), (3, -1), (7, 1)])
def test_points_left_from_the_bleeding_go_on_blood(points, blood):
    scene = Scene(medicine=1).play("stock infirmary 1", "hurt bob 22", f"treat ann bob medicine @ 8 {points}")
    assert (scene.now("bob"), scene["bob"].conditions) == (blood, {})


def test_a_limb_that_is_set_right_has_a_point_back_but_a_break_must_knit():
    scene = Scene("broken-bones", first_aid=1).play("hurt bob 5 left_arm @ 8 1 1 1", "treat ann bob @ 8 5")
    assert (scene.now("bob", "left_arm"), told(scene)) == (1, ["sees-to"])
    assert set(scene["bob"].conditions) == {"disabled:left_arm", "broken:left_arm"}


@pytest.mark.parametrize(
    ("before", "line"),
    [
        (["stock infirmary 1"], "treat ann ann medicine"),
        (["stock infirmary 1", "fight"], "treat ann bob medicine"),
        ([], "treat ann bob medicine"),
        ([], "treat ann bob surgery"),
        ([], "treat ann bob counsel"),
        (["set bob spirit 5 x", "rest bob asleep"], "treat ann bob counsel"),
        (["set bob spirit 5 x", "stock medkits 1"], "treat ann bob counsel medkit"),
        ([], "treat ann bob medkit"),
    ],
)
def test_what_is_refused(before, line):
    scene = Scene().play(*before)
    command = scene.parse(line)
    with pytest.raises(Refusal):
        scene.campaign.submit(command)


@pytest.mark.rule("zomb.points.medicine")
@pytest.mark.parametrize(("points", "left", "blood"), [(3, 2, 16), (4, 2, 17), (5, 0, 15)])
def test_a_destroyed_limb_takes_5_points_of_medicine(points, left, blood):
    scene = Scene(medicine=1).play("stock infirmary 1", "hurt bob 5 left_arm @ 8")
    scene.play(f"treat ann bob medicine @ 8 {points}")
    assert (len(scene["bob"].conditions), scene.now("bob")) == (left, blood)


def test_no_points_are_thrown_away_on_a_broken_bone():
    scene = Scene("broken-bones", first_aid=1).play("hurt bob 5 left_leg @ 1 1 1", "treat ann bob @ 8 6")
    assert (scene.now("bob"), told(scene)) == (17, [])


@pytest.mark.rule("zomb.points.first-aid")
@pytest.mark.parametrize(
    ("damage", "how", "points", "blood", "left"),
    [
        (16, "", 1, 1, "disabled:left_arm ill"),
        (16, "", 4, 2, "disabled:left_arm ill"),
        (16, "", 5, 1, "disabled:left_arm"),
        (16, "for left arm", 4, 0, "ill"),
        (16, "for illness", 2, 0, "disabled:left_arm"),
        (15, "", 1, 1, "disabled:left_arm"),
        (10, "", 3, 6, "disabled:left_arm"),
        (10, "for left arm", 3, 6, "ill"),
        (10, "for blood", 3, 8, "disabled:left_arm ill"),
    ],
)
def test_waking_comes_first_unless_the_healer_says_otherwise(damage, how, points, blood, left):
    scene = Scene(first_aid=1).play("stock medkits 1", "sicken bob every 2 @ 1", "hurt bob 4 left_arm")
    scene.play(f"hurt bob {damage}", f"treat ann bob medkit {how} @ 8 {points}")
    assert (scene.now("bob"), " ".join(sorted(scene["bob"].conditions))) == (blood, left)


def test_a_quick_healers_free_point_counts_toward_waking():
    scene = Scene(traits="perk.quick-healer").play("hurt ann 4 left_arm", "hurt ann 16", "stock medkits 1")
    assert (scene.play("treat bob ann medkit @ 8 3").now("ann"), scene["ann"].conditions) == (1, {})
