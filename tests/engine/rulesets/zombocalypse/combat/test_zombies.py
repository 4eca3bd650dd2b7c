"""The dead, raiders, and the fights that the program runs."""

import pytest

from deadlog.engine.mechanics import cast, tactics, turn_order
from deadlog.engine.mechanics.changes import change_store
from deadlog.engine.rulesets.zombocalypse.combat import chances, melee
from deadlog.engine.rulesets.zombocalypse.field import ground, weapons
from deadlog.engine.text.catalogue import because
from deadlog.engine.text.words import option
from deadlog.events.characters import InfectionChecked
from deadlog.events.errors import Refusal
from deadlog.events.fights import Attacked
from tests.engine.rulesets.zombocalypse.field.support import solo_fight
from tests.engine.rulesets.zombocalypse.support import Scene


def held(*options, kind="average", **ann):
    return Scene(*options, **ann).play(f"spawn {kind}", "attack z1 ann unaware @ 6")


@pytest.mark.rule("zomb.zombie")
@pytest.mark.parametrize(
    ("kind", "die", "bonus", "head", "speed"),
    [("weak", 6, 1, 3, 3), ("average", 8, 1, 5, 4), ("strong", 10, 1, 8, 3), ("fast", 8, 0, 4, 10)],
)
def test_only_an_emptied_head_destroys_one(kind, die, bonus, head, speed):
    scene = Scene().play(f"spawn {kind}", "attack z1 ann @ 1")
    assert (scene.first_check.sides, scene.bonus("Grab"), scene["z1"].scores["speed"]) == (
        (die,),
        bonus,
        speed,
    )
    assert scene.play("hurt z1 99 torso", f"hurt z1 {head - 1} head")["z1"].in_play
    assert scene.play("hurt z1 1 head")["z1"].fate == "dead"


@pytest.mark.rule("zomb.zombie.grab", "zomb.infection")
def test_a_7_grabs_and_an_8_also_scratches():
    scene = held()
    assert "held" in scene["ann"].conditions and scene.now("ann") == 20
    scene = Scene().play("spawn average", "attack z1 ann @ 7 3 9 2 1")
    assert (scene.now("ann", "right_arm"), scene.now("ann")) == (3, 18)
    assert scene.one(InfectionChecked).infected


@pytest.mark.rule("zomb.opposed.zombie")
def test_a_tied_dodge_goes_to_the_survivor():
    assert not Scene().play("spawn average", "attack z1 ann @ 7 8")["ann"].conditions


@pytest.mark.rule("zomb.zombie.bite")
def test_it_bites_next_turn_at_plus_2_with_no_dodge():
    scene = held(kind="strong")
    assert chances.bite(scene.state, scene["z1"], scene["ann"]) == pytest.approx(0.7)
    scene.play("attack z1 ann @ 4 6 6")
    assert (scene.now("ann"), scene.rolls("Dodge")) == (13, [])


@pytest.mark.rule("zomb.zombie.floored")
def test_a_heavy_body_hit_floors_it_and_the_next_finds_the_head():
    scene = held(gear=["Club"]).play("attack ann z1 @ 7 6 3")
    assert "held" in scene["ann"].conditions
    scene.play("attack ann z1 @ 7 6 4", "attack ann z1 @ 7 1")
    assert "held" not in scene["ann"].conditions and scene.now("z1", "head") == 2
    assert not scene.play("attack z1 ann").rolls("Grab") and "floored" not in scene["z1"].conditions


@pytest.mark.rule("zomb.zombie.shove")
def test_a_shove_is_harder_for_each_further_grip():
    scene = held(grace=10, acrobatics=1).play(
        "spawn average", "attack z2 ann unaware @ 6", "act ann shove @ 4 5"
    )
    assert "held" in scene["ann"].conditions
    assert chances.shove(scene.state, scene["ann"], scene["z1"]) == pytest.approx(
        sum((9, 9, 8, 7, 6, 5, 4, 3)) / 80
    )
    assert "held" not in scene.play("act ann shove @ 9 8")["ann"].conditions


@pytest.mark.rule("zomb.swarm")
def test_a_swarm_gains_up_to_3_and_has_no_limit():
    scene = Scene().play("spawn fast 7", "fight")
    assert [scene.play(f"attack z{n} ann @ 1").bonus("Grab") for n in range(1, 8)] == [0, 1, 2, 3, 3, 3, 3]
    with pytest.raises(Refusal, match="one attack"):
        scene.do("attack z1 ann")


@pytest.mark.rule("zomb.zombie.flee")
@pytest.mark.parametrize(("kind", "face", "blood"), [("weak", 5, 20), ("weak", 4, 18), ("fast", 8, 18)])
def test_running_costs_breath_and_perhaps_a_scratch(kind, face, blood):
    scene = Scene().play(f"spawn {kind}", "fight")
    scene.run(
        lambda play: play.rules.combat.escape(play, play["ann"]), [face] if blood == 20 else [face, 6, 2]
    )
    assert (scene.now("ann"), scene.now("ann", "breath")) == (blood, 8)


@pytest.mark.rule("zomb.zombie.wall")
def test_from_the_wall_any_hit_finds_the_head():
    scene = Scene(gear=["handgun"], gm=False)

    def shoot(play):
        change_store(play, "ammo", 2, rule="gm", cause=because("gm"))
        play.rules.combat.defend_wall(play, play["ann"], cast.spawn(play, "average"), True)

    scene.run(shoot, [7, 2, 3])
    assert (scene["z1"].fate, scene.state.stores["ammo"], scene.state.gunfire) == ("dead", 1, True)


@pytest.mark.rule("zomb.house.clean-hit")
@pytest.mark.parametrize(
    ("options", "face", "rolled"), [(["clean-hit"], 11, 0), (["clean-hit"], 10, 1), ([], 11, 1)]
)
def test_a_total_of_11_needs_no_location(options, face, rolled):
    scene = Scene(*options, meat=12).play("spawn strong", f"attack ann z1 @ {face} 2")
    assert len(scene.rolls("Location")) == rolled and scene.now("z1", "head") == 7 + rolled


@pytest.mark.rule("zomb.house.no-bolt-from-the-blue")
def test_one_bite_cannot_empty_an_unhurt_head():
    assert held().play("attack z1 ann @ 8 12 6")["ann"].fate == "dead"
    scene = held("no-bolt-from-the-blue").play("attack z1 ann @ 8 12 6")
    assert scene.now("ann", "head") == 1
    assert scene.play("attack z1 ann @ 8 12 1")["ann"].cause_id == "bite"


@pytest.mark.rule("zomb.armour")
def test_armour_comes_off_and_no_damage_cannot_infect():
    scene = held(gear=["Leathers"]).play("attack z1 ann @ 8 6 2")
    assert scene.now("ann") == 20 and not scene.all(InfectionChecked)
    assert scene.play("attack z1 ann @ 8 12 2").now("ann") == 18
    assert scene.play("give ann helmet", "attack z1 ann @ 8 12 2").now("ann") == 18


@pytest.mark.rule("zomb.spirit.trigger.horde", "zomb.spirit.trigger.surprised")
@pytest.mark.parametrize(
    ("line", "dead", "checks"), [("fight", 5, 0), ("fight", 6, 2), ("fight surprised bob", 1, 1)]
)
def test_a_fight_can_open_with_a_fright(line, dead, checks):
    assert len(Scene().play(f"spawn weak {dead}", line).rolls("Brains against")) == checks


@pytest.mark.rule("zomb.raider")
@pytest.mark.parametrize(("damage", "fate"), [(6, ""), (7, "gone")])
def test_a_raider_runs_at_half_blood(damage, fate):
    scene = solo_fight("raider")
    scene.run(lambda play: play.rules.health.hurt(play, play["r1"], damage, ""))
    scene.run(lambda play: play.rules.combat.tactics.foe_turn(play, play["r1"]))
    assert scene["r1"].fate == fate


def test_the_odds_beside_a_move_are_those_of_two_swings():
    scene = solo_fight("average", gear=["Club"], clubs=2)
    scene.run(lambda play: play.rules.combat.tactics.foe_turn(play, play["z1"]), [6, 2])
    (victim,) = [who for who in scene.state.survivors if "held" in who.conditions]
    assert scene.rules.combat.tactics.peril(scene.state, victim).words.values["chance"] == pytest.approx(
        5 / 8
    )
    # A hit is 4 in 8. It floors on the body with 5 in 8, and kills on the head with 6 in 8.
    swing = 4 / 8 * (11 / 12 * 5 / 8 + 1 / 12 * 6 / 8)
    move = tactics.moves(scene.rules.combat.tactics, scene.state, scene["ann"])[0]
    assert option(move.key, move.label).chance == pytest.approx(1 - (1 - swing) ** 2)


@pytest.mark.parametrize("opening", ["close", "near", "far"])
@pytest.mark.parametrize("kind", ["zombie", "raider"])
def test_auto_plays_a_fight_out(opening, kind):
    scene = Scene(gear=["Machete", "Light Handgun"], blades=3, meat=12).play(
        f"spawn {kind} 2", f"fight range {opening}"
    )
    attackers = set()
    for _ in range(200):
        standing = {who.hostile for who in scene.state.combatants if not scene.rules.health.vitals(who).down}
        if len(standing) < 2:
            break
        earlier = scene.campaign.timeline.entries
        scene.play("auto")
        events = (event for entry in list(scene.campaign.log.entries())[earlier:] for event in entry.events)
        attackers |= {event.who for event in events if isinstance(event, Attacked)}
    assert len(standing) == 1
    assert "ann" in attackers or standing == {True}
    assert any(who.fate or scene.rules.health.vitals(who).down for who in scene.state.characters.values())


@pytest.mark.rule("zomb.perk.killing-machine.key")
@pytest.mark.parametrize(("face", "options"), [(2, ["killing-machine", "no"]), (3, [])])
def test_solo_play_offers_more_damage_only_when_a_grip_hangs_on_it(face, options):
    scene = solo_fight("average", traits="perk.killing-machine", gear=["Club"])
    scene.run(lambda play: ground.grab(play, play["z1"], play["bob"]))
    scene.run(
        lambda play: melee.strike(play, play["ann"], play["z1"], weapons.in_hand(play["ann"])), [7, 6, face]
    )
    assert scene.options == options


@pytest.mark.rule("zomb.perk.danger-sense")
def test_with_no_gm_danger_sense_is_never_surprised():
    scene = Scene(gm=False, traits="perk.danger-sense")
    party = scene.state.survivors
    scene.run(lambda play: turn_order.begin(play, [*party, cast.spawn(play, "weak")], surprised=party))
    assert [
        bool(tactics.moves(scene.rules.combat.tactics, scene.state, scene[who])) for who in ("ann", "bob")
    ] == [True, False]


def test_typed_dice_ask_for_a_scratch_face_by_face():
    scene = Scene().play("spawn average", "dice typed")
    scene.do("attack z1 ann")
    for sides, face in [(8, 7), (8, 3), (12, 9), (4, 2), (8, 1)]:
        assert scene.state.question.text.endswith(f"roll d{sides}")
        scene.choose("", [face])
    assert scene.one(InfectionChecked).secret and scene.now("ann", "right_arm") == 3


@pytest.mark.rule("zomb.house.fear-cap")
@pytest.mark.parametrize(("options", "lost"), [(["fear-cap"], 3), ([], 5)])
def test_the_fear_cap(options, lost):
    scene = Scene(*options).play("spawn weak", "attack z1 ann @ 1 2")
    assert scene.now("ann", "spirit") == 15 - lost
