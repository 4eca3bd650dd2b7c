"""What a GM meets in running a fight: gear that runs out, bodies, and commands that save typing."""

import pytest

from deadlog.engine.rulesets.zombocalypse.character import body
from deadlog.events.characters import ConditionEnded
from tests.engine.rulesets.zombocalypse.field.support import spent, told
from tests.engine.rulesets.zombocalypse.support import Scene, refuses, said


@pytest.mark.rule("zomb.ammo")
@pytest.mark.parametrize(
    ("weapon", "missiles", "wrong"), [("Bow", "arrows", "bolts"), ("Crossbow", "bolts", "arrows")]
)
def test_each_shot_spends_an_arrow_or_a_bolt(weapon, missiles, wrong):
    scene = Scene(gear=[weapon]).play(f"give ann {wrong} 5", f"give ann {missiles} 2", "attack ann bob @ 1")
    assert scene["ann"].items[missiles].count == 1
    refuses(scene.play("attack ann bob @ 1"), "attack ann bob", f"too few {missiles}")


@pytest.mark.rule("zomb.tag.thrown")
def test_a_thrown_weapon_lies_there_until_it_is_picked_up():
    scene = Scene(gear=["Hatchet"]).play("alter ann hatchet dur 4 worn", "fight", "attack ann bob throw @ 1")
    assert body.load(scene["ann"]) == 0
    refuses(scene, "attack ann bob with hatchet free", "Pick it up")
    hatchet = scene.play("act ann retrieve")["ann"].readied("melee")
    assert (hatchet.stats["dur"], spent(scene)[1]) == (4, 1)
    assert scene.play("attack ann bob @ 1").rolls("Hefted")


@pytest.mark.rule("zomb.weapons.other")
def test_throwing_knives_run_out():
    scene = Scene().play("give ann throwing knives 3", "attack ann bob with throwing shots 2 @ 1 1")
    refuses(scene, "attack ann bob with throwing shots 2", "has 1")
    scene.play("act ann retrieve", "attack ann bob with throwing shots 2 @ 1 1")
    assert len(scene.rolls("Projectiles")) == 2


@pytest.mark.rule("zomb.durability")
def test_only_one_of_several_breaks():
    scene = Scene().play(
        "give ann knife 2", "alter ann knife dur 1 worn", "spawn strong", "attack ann z1 @ 7 6 8"
    )
    knife = scene["ann"].items["knife"]
    assert (knife.count, knife.stats["dur"]) == (1, 10)


@pytest.mark.parametrize(
    ("word", "kind"),
    [
        ("rifle", "Hunting Rifle"),
        ("pistol", "Light Handgun"),
        ("shotgun", "Hunting Shotgun"),
        ("rifle ammo", "Rifle Ammo"),
    ],
)
def test_a_plain_word_gives_the_gun_and_not_its_ammunition(word, kind):
    (item,) = Scene().play(f"give ann {word}")["ann"].items.values()
    assert item.kind == kind and item.stats.get("loaded") == item.stats.get("ammo")


def test_the_reference_has_each_weapons_numbers():
    text = " ".join(rule.text for rule in Scene().rules.reference())
    assert "Knife: Meat+1, Ftg 6, Enc 1, Dur 10, Acc 4, Agile, Martial-Arts*, Thrown*." in text
    assert "Large Handgun: 2d8, Range 20, Enc 2, Ammo 15, NR 5, RoF 6, Acc 2, Recoil." in text


@pytest.mark.rule("zomb.tag.explosive")
def test_a_dodged_grenade_still_goes_off():
    scene = Scene(gear=["Grenade"]).play("spawn strong", "attack ann bob z1 with grenade @ 7 8 2 2")
    assert (scene.now("bob"), scene.now("z1", "head")) == (20, 4)


@pytest.mark.rule("zomb.armour")
def test_armour_softens_a_pulled_blow():
    scene = Scene(gear=["Leathers"]).play("attack bob ann nonlethal unaware bonus 2 @ 7 6")
    assert scene.now("ann", "breath") == 10 - (3 - 2)


@pytest.mark.rule("zomb.zombie.shove")
def test_the_feeble_shove_with_grace():
    scene = Scene(traits="flaw.feeble", meat=12).play("spawn average", "attack z1 ann unaware @ 6")
    assert "held" not in scene.play("act ann shove @ 8 2")["ann"].conditions


@pytest.mark.rule("zomb.optional.broken-bones", "zomb.falling")
@pytest.mark.parametrize(("faces", "bonus"), [("2 2", []), ("2 3", [2]), ("5 4", [2]), ("5 5", [-2])])
def test_a_bad_fall_may_break_a_leg(faces, bonus):
    scene = Scene("broken-bones").play(f"hazard ann fall 2 @ {faces}" + " 8 1" * len(bonus))
    assert [rolled.total - 1 for rolled in scene.rolls("Meat against")] == bonus
    assert scene.shown("ann").scores["speed"] == 8 - 2 * len(bonus)
    assert not Scene().play("hazard ann fall 2 @ 5 5").rolls("Meat against")


@pytest.mark.rule("zomb.optional.broken-bones", "zomb.perk.pack-mule", "zomb.flaw.glass-jaw")
@pytest.mark.parametrize(("traits", "bonus"), [("", 2), ("perk.pack-mule", 4), ("flaw.glass-jaw", 0)])
def test_a_strain_may_break_ribs(traits, bonus):
    scene = Scene("broken-bones", traits=traits)
    scene.play(f'give ann {2 * scene["ann"].scores["encumbrance"]} called "tins"', "wait 1s @ 1 8 1")
    assert scene.bonus("Meat against") == bonus
    assert "nursing broken ribs" in scene.shown("ann").conditions and scene.now("ann", "breath") == 8


@pytest.mark.rule("zomb.infection.end")
def test_a_body_can_be_made_sure_of_within_the_hour():
    scene = Scene().play("spawn weak", "infect ann", "kill ann", "wait 59m")
    refuses(scene, "attack z1 ann", "Ann is dead")
    assert "makes-sure" in told(scene.play("attack bob ann"))
    assert scene.play("wait 1h")["ann"].fate == "dead"


def test_a_death_frees_the_zombie_and_is_not_told_as_a_recovery():
    scene = Scene().play("spawn average", "fight", "attack z1 ann unaware @ 6", "hurt ann 20", "hurt ann 5")
    assert "holding" not in scene["z1"].conditions
    assert {ended.label for ended in scene.all(ConditionEnded)} == {""}


@pytest.mark.rule("zomb.round")
def test_an_attack_closes_in_when_one_move_is_enough():
    scene = Scene(gear=["Spear"]).play("spawn average 2", "fight range near", "attack ann z1 @ 1")
    assert (scene.state.distance("ann", "z1"), spent(scene)[0]) == (2, 2)
    assert scene.play("attack z1 ann @ 1").state.distance("ann", "z1") == 1
    refuses(scene, "attack z2 ann", "Close in first")


def test_the_order_passes_over_zombies_that_have_had_their_attack():
    scene = Scene().play("spawn weak 3", "fight", "next", "next", "attack z1 ann @ 1", "attack z2 ann @ 1")
    assert scene.play("next").state.fight.acting == "z3"
    assert scene.play(*["next"] * 4).state.fight.acting == "z2"


@pytest.mark.rule("zomb.few-offers")
def test_with_few_offers_a_friend_may_still_take_a_bite():
    scene = Scene("few-offers")
    scene.person("Cy", karma=1)
    scene.play("spawn average").do("attack z1 ann unaware @ 6")
    assert not scene.options
    scene.do("attack z1 ann @ 8")
    assert scene.options


def test_typed_dice_ask_for_a_guns_dice_together():
    scene = Scene(gear=["Rifle"]).play("spawn strong", "dice typed")
    scene.do("attack ann z1 @ 7 6")
    assert scene.state.question.text.endswith("roll 3d8")


def test_typed_dice_do_not_make_every_miss_read_the_same():
    scene = Scene().play("spawn weak", "dice typed")
    assert len({said(scene.play(f"attack ann z1 @ {face}")) for face in range(1, 7)}) > 1


def test_a_zombies_line_says_how_far_off_it_is_or_whom_it_holds():
    scene = Scene().play("spawn fast 2", "fight range near", "attack z1 ann unaware @ 7")
    assert [scene.shown(foe).headline for foe in ("z1", "z2")] == [
        "Head 4/4  holding Ann",
        "Head 4/4  6 m off",
    ]
