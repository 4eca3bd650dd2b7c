"""Character rules at the very point where they turn."""

import pytest

from deadlog.engine.rulesets.zombocalypse.morale import spirit
from deadlog.engine.text.catalogue import because
from tests.engine.rulesets.zombocalypse.support import Scene, refuses, said


@pytest.mark.rule("zomb.opposed", "zomb.natural-one")
def test_when_both_sides_roll_a_one_whoever_started_it_fails():
    assert "Bob wins" in said(Scene(brawling=3).play("check ann brawling against bob @ 1 1"))


@pytest.mark.rule("zomb.perk.healer")
def test_a_healer_is_no_better_a_surgeon():
    scene = Scene(traits="perk.healer").play("stock infirmary 1", "treat ann bob surgery @ 8 1")
    assert scene.roll("Healing").total == 1


@pytest.mark.rule("zomb.perk.nerves-of-steel.key")
def test_a_klutzs_natural_two_is_past_nerves_of_steel():
    scene = Scene(traits="perk.nerves-of-steel flaw.klutz")
    scene.do("scare horde ann @ 2")
    assert (scene.options, scene.now("ann", "spirit")) == ([], 13)


@pytest.mark.rule("zomb.perk.fearless.key")
def test_fearless_also_softens_despair():
    scene = Scene(traits="perk.fearless")
    scene.do("scare child ann @ 2")
    scene.choose("fearless")
    assert scene.now("ann", "spirit") == 15


@pytest.mark.rule("zomb.spirit.stress")
def test_stress_begins_at_exactly_half():
    scene = Scene(traits="flaw.phobia")  # Spirit 14
    assert [spirit.stressed(scene.play(f"set ann spirit {n} low")["ann"]) for n in (8, 7)] == [False, True]


@pytest.mark.rule("zomb.humanity.hardened")
def test_the_hardest_still_lose_one():
    assert Scene().play("set ann humanity 0 hard", "scare surprised ann @ 3").now("ann", "spirit") == 14


@pytest.mark.rule("zomb.diary")
def test_four_players_get_one_effect():
    scene = Scene()
    for name in "CD":
        scene.person(name)
    refuses(scene.play("endsession", "diary karma ann"), "diary rumor ann", "endsession")


@pytest.mark.rule("zomb.points.medicine", "zomb.points.first-aid")
@pytest.mark.parametrize(("skill", "price"), [("medicine", 3), ("first aid", 4)])
def test_the_price_of_ending_an_illness(skill, price):
    for points in (price - 1, price):
        scene = Scene().play("stock infirmary 1")
        scene.run(lambda play: play.rules.health.harm(play, play["bob"], "illness", because("illness")), [1])
        assert ("ill" in scene.play(f"treat ann bob {skill} @ 8 {points}")["bob"].conditions) == (
            points < price
        )


@pytest.mark.rule("zomb.points.cook")
@pytest.mark.parametrize(
    ("dish", "price"), [("palatable", 2), ("breath", 3), ("spirit", 4), ("filling", 5), ("blood", 6)]
)
def test_the_price_of_each_dish(dish, price):
    scene = Scene(cooking=2).play("hurt bob 3", "set bob spirit 9 low", "set bob breath 5 tired")
    scene.do("work ann cooking poor @ 8 10")
    scene.choose(dish)
    assert scene.state.question.text.startswith(f"{10 - price} Cook Points left")
