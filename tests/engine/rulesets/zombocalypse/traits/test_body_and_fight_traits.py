"""The figures of the perks and flaws of the body and of fighting, and what their spends need."""

import pytest

from deadlog.engine.rulesets.zombocalypse.character.modifiers import bonus
from tests.engine.rulesets.zombocalypse.field.support import told
from tests.engine.rulesets.zombocalypse.support import Scene, refuses

FIGURES = {
    "perk.combat-reflexes": {"initiative": 1},
    "perk.marksman": {"recoil": 2, "rate-of-fire": 1, "aim ranged": 1, "aim-shift ranged": 1},
    "perk.martial-arts": {"damage tag:martial-arts": 2, "aim melee": 1, "aim-shift melee": 1},
    "flaw.bad-eyesight": {
        "check perception sight": -1,
        "check perception sight looking-around": -2,
        "check attack ranged": -1,
        "aim-shift": -1,
    },
    "flaw.feeble": {"damage melee": -2, "base encumbrance": -3},
    "perk.fasting": {"meals": -1, "foodless-days": 1, "meals-to-recover": -1},
    "perk.fit": {"base breath": 2, "free-rounds": 1},
    "perk.good-sleep": {"sleep-need": -2, "check grogginess": 2},
    "perk.hard-to-kill": {"check health": 2},
    "perk.pack-mule": {"base encumbrance": 4},
    "perk.quick-healer": {"healing": 1, "check recovery": 2},
    "flaw.glass-jaw": {"threshold": -2},
    "flaw.lingering-wound": {"price": 1, "check recovery": -2, "check overload": -2},
    "flaw.overweight": {
        "base speed": -1,
        "base breath": -1,
        "base encumbrance": -2,
        "check athletics swimming": 1,
    },
    "flaw.troubled-sleep": {
        "sleep-need": 2,
        "check waking": -2,
        "check grogginess": -2,
        "least-grogginess": 1,
        "night-blood": -1,
        "night-breath": -2,
    },
    "flaw.unfit": {"base breath": -2, "base encumbrance": -2, "fatigue melee": 1},
}


@pytest.mark.parametrize("trait", FIGURES)
def test_the_books_figures(trait):
    ann = Scene(traits=trait)["ann"]
    assert {situation: bonus(ann, *situation.split()) for situation in FIGURES[trait]} == FIGURES[trait]


@pytest.mark.rule("zomb.cp.absorb", "zomb.karma.absorb")
@pytest.mark.parametrize(
    ("ann", "face", "offered"),
    [
        ({"cp": 3}, 3, ["absorb-cp"]),
        ({"cp": 3}, 2, []),
        ({"cp": 2}, 3, []),
        ({"karma": 1}, 2, ["absorb-karma"]),
    ],
)
def test_what_may_absorb_a_punch(ann, face, offered):
    scene = Scene(**ann)
    scene.do(f"attack bob ann unaware @ 7 6 {face}")
    assert scene.options[:-1] == offered


@pytest.mark.rule("zomb.karma.absorb")
def test_absorbing_shows_its_price_and_the_chance_of_taking_nothing():
    scene = Scene(karma=1)
    scene.do("attack bob ann unaware @ 7 6 6")
    absorb = scene.state.question.options[0]
    assert (absorb.chance, [stake.amount for stake in absorb.stakes]) == (6 / 8, [1])


@pytest.mark.rule("zomb.perk.fit.key")
def test_the_fit_may_get_their_breath_back_as_it_runs_out():
    scene = Scene(traits="perk.fit", gear=["Club"]).play(
        "alter ann club ftg 0 x", "set ann breath 1 x", "fight"
    )
    scene.play("attack ann bob @ 1", "next", "next").do("attack ann bob @ 1")
    scene.choose("fit", [6])
    assert scene.now("ann", "breath") == 6


@pytest.mark.rule("zomb.flaw.pacifist.key", "zomb.perk.swift.key")
def test_remorse_lasts_2_hours_and_a_free_action_needs_a_fight():
    scene = Scene(traits="flaw.pacifist perk.swift").play("fight")
    refuses(scene, "key ann pacifist", "harmed no")
    scene.play("attack ann bob unaware nonlethal bonus 2 @ 7 1", "key ann pacifist")
    assert scene["ann"].conditions["remorse"].until == scene.state.clock + 7200
    refuses(scene.play("endfight"), "key ann swift", "in a fight")


@pytest.mark.rule("zomb.perk.fasting.key")
def test_a_fast_is_announced():
    assert told(Scene(traits="perk.fasting").play("key ann fasting")) == ["fasts"]
