"""Every source of damage takes one path, and no timed condition shortens a longer one."""

import ast

import pytest

from deadlog.engine.rulesets.zombocalypse.character.body import LOCATIONS
from deadlog.engine.rulesets.zombocalypse.figures import FOLDER
from deadlog.engine.text.catalogue import because
from tests.engine.rulesets.zombocalypse.field.support import offered, told
from tests.engine.rulesets.zombocalypse.support import Scene

HOUR = 3600
_HARMFUL = {"damagetaken", "blood", *LOCATIONS, "limb", "location", "where"}


def losses_in(source):
    """The lines that make a DamageTaken, or drain Blood or a location as some other event."""
    for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
        called = ast.unparse(call.func).rpartition(".")[2]
        given = {ast.unparse(one).rpartition(".")[2].strip("'").lower() for one in call.args}
        made = called == "DamageTaken" or ("damagetaken" in given and called != "isinstance")
        if made or (called == "drain" and given & _HARMFUL):
            yield call.lineno


@pytest.mark.parametrize(
    "source",
    [
        "drain(play, DamageTaken, who, pool, 1)",
        "changes.drain(play, PointsSpent, who, keys.BLOOD, 1)",
        "drain(play, Exerted, who, 'left_arm', 1)",
        "partial(drain, play, events.DamageTaken)",
        "play.emit(DamageTaken(who=who))",
    ],
)
def test_a_stray_loss_would_be_found(source):
    assert list(losses_in(source)) == [1]


def test_only_one_module_takes_blood():
    sources = {
        path.relative_to(FOLDER).as_posix(): path.read_text("utf-8") for path in FOLDER.rglob("[!.]*.py")
    }
    assert [name for name, source in sources.items() if any(losses_in(source))] == ["health/damage.py"]
    assert not [name for name, source in sources.items() if "vitality" in source]


# Each takes 4 Blood.
SOURCES = [
    ([], "attack bob ann unaware @ 7 6 8"),
    (["set ann breath 0 x"], "attack bob ann nonlethal bonus 2 @ 7 8"),
    (["option all-offers on"], "hurt ann 4"),
    (["option all-offers on"], "hurt ann 4 torso"),
    ([], "hazard ann fall 1 @ 4"),
    (["set ann breath 0 x", "hazard ann drown"], "wait 6s @ 4"),
    ([], "sicken ann blood d6 @ 1 4"),
    (['give ann 13 called "tins"'], "wait 1s @ 4"),
    (["remove bob", *["sleep meals 0"] * 3], "sleep meals 0 @ 4"),
    (["advance ann addiction gift"], "key ann addiction @ 7"),
]


@pytest.mark.rule("zomb.flaw.bleeder")
@pytest.mark.parametrize(("before", "line"), SOURCES)
def test_a_bleeder_loses_1_more_to_every_source(before, line):
    lost = [20 - Scene(traits=traits).play(*before, line).now("ann") for traits in ("", "flaw.bleeder")]
    assert lost == [4, 5]


@pytest.mark.rule("zomb.karma.absorb")
@pytest.mark.parametrize(("before", "line"), SOURCES)
def test_karma_absorbs_every_source(before, line):
    scene = Scene(karma=1).play(*before)
    scene.do(line)
    while scene.options and "absorb-karma" not in scene.options:
        scene.choose("no")
    scene.choose("absorb-karma", [3])
    scene.decline()
    assert scene.now("ann") == 19
    assert {had.level for key, had in scene["ann"].conditions.items() if key in ("starved", "drowning")} <= {
        1
    }


@pytest.mark.parametrize(
    ("line", "asks"),
    [
        ("hurt ann 19", False),
        ("hurt ann 20", True),
        ("hurt ann 4 left_arm", False),
        ("hurt ann 5 left_arm", True),
    ],
)
def test_the_gms_word_offers_karma_when_it_would_empty_something(line, asks):
    assert offered(Scene(karma=1), line) == ["absorb-karma"] * asks


def test_the_gms_word_passes_armour_and_is_a_wound_but_no_fright():
    scene = Scene(traits="flaw.bleeder", gear=["Riot Gear"])
    assert offered(scene, "hurt ann 2 torso") == ["bleeder-karma"]
    scene.decline()
    assert (scene.now("ann", "torso"), scene.rolls("Brains")) == (12, [])


def test_inward_harm_is_no_wound_and_bleeding_is_no_new_damage():
    assert not offered(Scene(traits="flaw.bleeder"), "sicken ann blood d6 @ 1 4")
    scene = Scene(traits="flaw.bleeder", karma=1).play("hurt ann 19")
    assert (offered(scene, "wait 6s"), scene.now("ann")) == ([], -1)


@pytest.mark.rule("zomb.wound.arm")
@pytest.mark.parametrize("line", ["hurt ann 1 left_arm @ 2", "attack bob ann unaware @ 7 10 1 2"])
def test_a_limb_that_is_already_empty_is_risked_again(line):
    scene = Scene().play("hurt ann 5 left_arm @ 8", line)
    assert scene["ann"].traits == {"zomb.flaw.missing-limb": "left_arm"}


def test_an_empty_limb_that_armour_covers_is_not_risked():
    scene = Scene(gear=["Riot Gear"]).play("give bob grenade", "hurt ann 5 left_arm @ 8")
    assert not scene.play("attack bob ann with grenade unaware @ 7 1 2").rolls("Guts, to keep")


@pytest.mark.rule("zomb.perk.hard-to-kill.key")
@pytest.mark.parametrize(
    "line",
    [
        "attack bob ann unaware @ 7 6 1 1",
        "attack bob ann with assault strafe unaware @ 6 1",
        "attack z1 ann unaware @ 7 6 1",
    ],
)
def test_an_ignored_attack_neither_floors_nor_holds(line):
    scene = Scene("stopping-power", "strafing", traits="perk.hard-to-kill")
    scene.play("give bob pistol", "give bob assault rifle", "spawn average").do(line)
    scene.choose("hard-to-kill")
    assert (scene.now("ann"), scene["ann"].conditions, scene.rolls("Meat, to stay")) == (22, {}, [])
    assert ("freed" in told(scene)) == ("z1" in line)


@pytest.mark.rule("zomb.perk.hard-to-kill.key")
def test_a_storys_gunshot_and_a_parting_blow_are_attacks_and_a_fall_is_not():
    def options(act, *faces):
        scene = Scene(traits="perk.hard-to-kill").play("spawn raider", "fight")
        scene.run(lambda play: act(play, play["ann"]), faces)
        return scene.options[:-1]

    def harm(kind):
        return lambda play, who: play.rules.health.harm(play, who, kind, because("gm"))

    assert options(lambda play, who: play.rules.combat.escape(play, who), 2) == ["hard-to-kill"]
    assert [options(harm(kind)) for kind in ("gunshot", "blow", "fall")] == [["hard-to-kill"], [], []]


@pytest.mark.rule("zomb.flaw.glass-jaw.key")
def test_a_glass_jaw_does_not_wake_somebody_who_is_out_for_longer():
    scene = Scene(traits="flaw.glass-jaw").play("hurt ann 1 head @ 2 1 1")
    scene.do("hurt ann 1 head")
    scene.choose("glass-jaw-karma")
    assert scene["ann"].conditions["unconscious"].until == scene.state.clock + 11 * HOUR


@pytest.mark.rule("zomb.nonlethal.knockout", "zomb.sleep.groggy")
def test_nor_does_a_second_knockout_or_a_second_waking_cut_the_first_short():
    scene = Scene().play(
        "set ann breath 0 x", *(f"attack bob ann nonlethal bonus 2 @ 7 1 {n}" for n in (1, 8))
    )
    assert scene["ann"].conditions["unconscious"].until == scene.state.clock + 11 * HOUR
    scene = Scene(meat=12).play(
        "rest ann asleep", "wake ann by bob @ 2", "rest ann asleep", "wake ann by bob @ 12"
    )
    assert scene["ann"].conditions["groggy"].until == scene.state.clock + 4 * HOUR


@pytest.mark.rule("zomb.relationship.spend.take-hit")
@pytest.mark.parametrize("line", ["attack z1 ann unaware @ 6", "attack bob ann strafe unaware"])
def test_an_ally_may_take_the_hit(line):
    scene = Scene("strafing", traits="perk.ally").play(
        "companion ally Pip of ann", "give bob assault rifle", "spawn average"
    )
    assert "pip-bond" in offered(scene, line)
    scene.choose("pip-bond")
    assert (scene.now("ann"), scene["ann"].conditions) == (20, {})
    assert "held" in scene["pip"].conditions or scene.now("pip") < scene["pip"].pools["blood"].max
