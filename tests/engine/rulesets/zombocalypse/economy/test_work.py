import pytest
from attrs import evolve

from deadlog.engine.mechanics.changes import change_item, change_store
from deadlog.engine.rulesets.zombocalypse.morale import spirit
from tests.engine.rulesets.zombocalypse.support import Scene, refuses, said


@pytest.mark.rule("zomb.points")
def test_the_points_dice_go_by_rank_and_need_a_pass():
    dice = [Scene(search=rank).play("work ann search @ 8").roll("Scavenging").sides for rank in range(6)]
    assert dice == [(4,), (8,), (10,), (6, 6), (8, 8), (10, 10)]
    assert not Scene().play("work ann search @ 6").state.stores


@pytest.mark.rule("zomb.points.rumor")
def test_rumor_buys_missions():
    scene = Scene(area_knowledge=2).play("work ann area knowledge @ 8 10", "stock rumor 19")
    missions = ("supplies-run", "scouting-run", "food-run", "weapons-run", "survivors-run", "secure-area")
    assert [scene.play(f"buy ann {one}").state.stores["rumor"] for one in missions] == [28, 25, 21, 16, 9, 0]
    refuses(scene, "buy ann supplies-run", "takes 1 Rumor")


@pytest.mark.rule("zomb.points.scavenge", "zomb.perk.scavenger")
def test_scavenging_buys_goods():
    scene = Scene(traits="perk.scavenger", search=1).play("work ann search @ 4 7")
    scene.play("buy ann ration 2", "buy ann medkit", "buy bob padding")
    assert scene.state.stores == {"scavenging": 0, "food": 6, "medkits": 1}
    assert scene["bob"].readied("armour")


@pytest.mark.rule("zomb.points.build")
def test_building_buys_works_and_repairs():
    scene = Scene(carpentry=3, gear=["blade"]).play(
        "work ann carpentry @ 4 6 3", "alter ann machete dur 7 worn"
    )
    refuses(scene, "buy ann repair 3 on machete", "lost 2 Durability")
    scene.play("buy ann repair 2 on machete", "buy ann wall 5")
    assert (scene["ann"].items["machete"].stats["dur"], scene.state.sanctuary) == (9, {"wall": 5})
    assert scene.state.stores["building"] == 0


@pytest.mark.rule("zomb.perk.craftsman")
def test_a_craftsman_uses_a_fifth_less():
    scene = Scene(traits="perk.craftsman=carpentry", carpentry=3).play("work ann carpentry @ 1 8 6 6")
    assert [scene.play(f"buy ann wall {n}").state.stores["building"] for n in (10, 1)] == [4, 3]


@pytest.mark.parametrize(
    ("perk", "line", "points"),
    [
        pytest.param("craftsman", "work ann traps", 11, marks=pytest.mark.rule("zomb.perk.craftsman.key")),
        pytest.param("healer", "treat ann bob", 16, marks=pytest.mark.rule("zomb.perk.healer.key")),
        pytest.param("scavenger", "work ann search", 13, marks=pytest.mark.rule("zomb.perk.scavenger.key")),
        pytest.param(
            "knowledgeable",
            "work ann area knowledge",
            12,
            marks=pytest.mark.rule("zomb.perk.knowledgeable.key", "zomb.perk.knowledgeable"),
        ),
    ],
)
def test_points_are_rerolled_with_one_more_a_die(perk, line, points):
    scene = Scene(traits=f"perk.{perk}", traps=3, first_aid=3, search=3, area_knowledge=3)
    scene.do(f"{line} @ 8 1 1")
    scene.choose(perk, [4, 5])
    assert (scene.roll("").total, scene.state.complications, scene.options) == (points, 1, [])


@pytest.mark.rule("zomb.cp.points", "zomb.cp.improvement")
def test_cp_buy_points_and_improvements():
    scene = Scene(cp=4)
    scene.do("work ann search @ 8 1")
    for key in ("points", "improvement", "points"):
        scene.choose(key)
    assert (scene.state.stores, scene["ann"].scores["cp"]) == ({"improvements": 1, "scavenging": 5}, 0)


@pytest.mark.rule("zomb.perk.scavenger.key-alt", "zomb.improvement")
def test_better_finds_improve_an_item_once_in_each_way():
    scene = Scene(traits="perk.scavenger", gear=["axe"])
    scene.do("work ann search @ 8 1")
    scene.choose("finds", [5])
    scene.play(*(f"spend ann {how} on axe" for how in ("sturdier", "truer", "lighter", "handier")))
    axe = scene["ann"].items["axe"]
    assert ([axe.stats[stat] for stat in ("dur", "acc", "enc")], "exhausting" in axe.tags) == (
        [9, 2, 1],
        False,
    )
    refuses(scene, "spend ann truer on axe", "cannot be made")
    assert scene.state.stores["improvements"] == 1


@pytest.mark.rule("zomb.points.cook")
def test_what_a_meal_can_give():
    scene = Scene(cooking=5).play("hurt bob 3", "set bob spirit 9 low", "set bob breath 5 tired")
    scene.do("work ann cooking poor @ 8 10 10")
    assert scene.state.question is None  # there is enough for every dish
    assert [scene.now("bob", pool) for pool in ("blood", "spirit", "breath")] == [18, 10, 6]
    assert "hungry" not in scene.play("sleep meals 2")["bob"].conditions
    assert scene.rules.days.meals_needed(scene["bob"]) == 3
    assert scene.play("work ann cooking poor @ 1").now("ann", "spirit") == 14


def patient(*lines, **ann):
    return Scene(**ann).play("hurt bob 12", *lines)


@pytest.mark.rule("zomb.points.first-aid", "zomb.medkit")
def test_first_aid_stops_bleeding_and_then_buys_blood():
    scene = patient("hurt bob 9", "treat ann bob @ 6 7", first_aid=1)
    assert (scene.now("bob"), "bleeding" in scene["bob"].conditions) == (1, False)
    scene.play("stock medkits 1", "treat ann bob medkit @ 4 6")
    assert (scene.now("bob"), scene.state.stores["medkits"]) == (4, 0)


@pytest.mark.rule("zomb.points.medicine")
def test_medicine_needs_an_infirmary_and_is_cheaper():
    scene = patient("hurt bob 3 left arm", medicine=2)
    refuses(scene, "treat ann bob medicine", "infirmary")
    scene.play("stock infirmary 1", "treat ann bob medicine @ 8 9")
    assert (scene.now("bob"), dict(scene["bob"].conditions)) == (8, {})
    refuses(scene, "treat ann ann medicine", "only use First-Aid")


@pytest.mark.rule("zomb.points.surgery")
def test_surgery_needs_tools_and_lets_healing_begin():
    scene = patient('mark bob "internal bleeding"', 'mark bob "lodged metal"', surgery=2)
    refuses(scene, "treat ann bob surgery", "tools")
    scene.play('give ann called "surgical tools"', "treat ann bob surgery @ 8 8")
    assert (list(scene["bob"].conditions), scene.now("bob")) == (["mark:lodged-metal"], 8)
    assert scene.play("sleep @ 8 8").now("bob") == 8
    assert not scene.play("treat ann bob surgery @ 8 4")["bob"].conditions


@pytest.mark.rule("zomb.points.veterinary", "zomb.points.cross-species")
def test_the_right_and_the_wrong_species():
    scene = patient("companion dog Rex", "hurt rex 8", "treat ann rex @ 4 2 4", veterinary=3)
    assert scene.now("rex") == 7
    scene.play("treat ann bob veterinary @ 6 1 6")
    assert (scene.first_check.total, scene.roll("Healing").total) == (7, 5)
    assert scene.play("treat bob rex @ 8").first_check.total == 6


def test_an_animal_fights_is_shown_and_can_die():
    scene = Scene().play("companion dog Rex", "spawn weak", "fight", "attack rex z1 free @ 6 12 6")
    assert scene["z1"].fate == "dead"
    refuses(scene, "side rex survivor", "cannot change")
    assert scene.play("auto", "endfight", "sleep", "hurt rex 30").shown("rex").pools["blood"].now < 0


@pytest.mark.rule("zomb.perk.healer")
def test_a_healer_does_more_for_others():
    scene = Scene(traits="perk.healer")
    assert [scene.play(f"treat ann {who} @ 8 1").roll("Healing").total for who in ("bob", "ann")] == [6, 3]


@pytest.mark.rule("zomb.perk.quick-healer.key-alt")
def test_a_quick_healer_adds_to_the_medics_points():
    scene = Scene(traits="perk.quick-healer").play("hurt ann 5")
    scene.do("treat bob ann @ 8 1")
    scene.choose("quick-healer")
    assert (scene.now("ann"), scene.state.complications) == (17, 1)


@pytest.mark.rule("zomb.cp.heal", "zomb.cp.spirit")
def test_cp_add_to_a_treatment():
    scene = Scene(cp=6).play("hurt ann 5", "set ann spirit 12 low")
    scene.do("treat bob ann @ 8 3")
    scene.choose("blood")
    scene.choose("spirit")
    assert (scene.now("ann"), scene.now("ann", "spirit"), scene["ann"].scores["cp"]) == (17, 13, 0)


@pytest.mark.rule("zomb.spirit.restore.counsel", "zomb.spirit.stress")
def test_counsel_buys_spirit_and_stress_makes_wounds_dearer():
    scene = patient("set bob spirit 7 low", "treat ann bob @ 8 7", wit=12, medicine=1, first_aid=1)
    assert scene.now("bob") == 9
    assert scene.play("treat ann bob counsel @ 12 7").now("bob", "spirit") == 10
    assert scene.play("treat ann bob @ 8 7").now("bob") == 11


def jobs(scene):
    return {job.key: job for job in scene.rules.days.jobs(scene.state, scene["ann"], scene.state.survivors)}


def test_jobs_at_home_appear_only_when_they_would_do_something():
    scene = Scene(gm=False, cooking=1, brewing=1, metallurgy=1, gear=["blade"])
    assert list(jobs(scene)) == ["rest"]

    def stock(play):
        blade = play["ann"].items["machete"]
        change_item(play, "ann", evolve(blade, stats={**blade.stats, "dur": 2}))
        for store in ("food", "materials"):
            change_store(play, store, 2, rule="", cause="")

    scene.run(stock)
    scene.run(jobs(scene)["cook"].act, [8, 5])
    assert "two meals go as far as three" in said(scene)
    scene.run(jobs(scene)["mend"].act, [8, 7])
    scene.run(jobs(scene)["brew"].act, [8, 4])
    assert scene["ann"].items["machete"].stats["dur"] == 5
    assert (scene.state.stores, "cook" in jobs(scene)) == ({"food": 1, "materials": 1, "drink": 1}, False)


def test_counsel_a_journal_and_a_lesson_are_jobs_too():
    scene = Scene(gm=False, medicine=1, blades=3)
    scene.person("Cy", cp=2)

    def sadden(play):
        for who in ("ann", "bob"):
            spirit.lose(play, who, 9, rule="", cause="grief")

    scene.run(sadden)
    for job, faces in (("counsel", [8, 6]), ("journal", []), ("teach", [2, 7])):
        scene.run(jobs(scene)[job].act, faces)
    assert (scene.now("ann", "spirit"), scene.now("bob", "spirit"), list(jobs(scene))) == (7, 9, ["rest"])
    assert scene.play("advance cy blades")["cy"].skills == {"blades": 1}
