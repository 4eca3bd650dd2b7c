import pytest

from deadlog.engine.mechanics import tactics
from deadlog.engine.rulebook.vocabulary import Attempt
from deadlog.events.characters import DamageTaken, InfectionChecked
from deadlog.events.errors import Refusal
from deadlog.events.rolls import Checked, Rolled
from tests.support import Table


def life(table, who="theo"):
    return table[who].pools["life"].now


def rolls(table):
    return [(roll.total, roll.outcome) for roll in table.all(Checked)]


def brawl(table, zombies=1):
    table.do(f"spawn zombie {zombies}")
    table.do("fight @ 10" + " 1" * zombies)


@pytest.mark.rule("uni.target", "uni.weapons", "uni.slashing")
def test_the_door_the_pistol_and_the_chainsaw(table):
    table.do("spawn zombie called Pam")
    table.do("check theo strength @ 5")
    assert rolls(table) == [(9, "success")]
    table.do("give theo pistol")
    table.do("attack theo pam @ 2")
    assert rolls(table) == [(7, "failure")]
    table.do("take theo pistol")
    table.do("give theo chainsaw")
    table.do("attack theo pam @ 9 8")
    assert rolls(table) == [(10, "success")]
    hit = table.one(DamageTaken)
    assert (hit.amount, [part.amount for part in hit.parts]) == (32, [8, 8, 16])
    assert table["z1"].fate == "dead"


@pytest.mark.parametrize(
    ("line", "total"),
    [
        pytest.param("dexterity", 10, marks=pytest.mark.rule("uni.check.simple")),
        pytest.param("dexterity difficult", 7, marks=pytest.mark.rule("uni.check.difficult")),
        pytest.param("stealth", 10, marks=pytest.mark.rule("uni.check.trained")),
        pytest.param("dodge", 5, marks=pytest.mark.rule("uni.check.untrained")),
        ("stealth using perception mod -1", 8),
        ("guns", 9),
    ],
)
def test_checks_on_a_four(table, line, total):
    table.do(f"check theo {line} @ 4")
    assert rolls(table) == [(total, "success" if total >= 9 else "failure")]


def test_no_face_is_special_and_the_odds_agree(table):
    assert table.do("check theo stealth mod 2 @ 1")[0].passed
    assert table.do("check theo notice mod -2 @ 10")[0].failed
    assert table.rules.checks.odds(table.state, table["theo"], "stealth") == (
        0.8,
        "d10 +3 Dexterity +3 Stealth, needs 9",
    )


@pytest.mark.rule("uni.no-roll")
def test_a_simple_unhurried_task_takes_no_die(table):
    table.do("check theo strength unhurried")
    assert [event.rule for event in table.events] == ["uni.no-roll"]
    assert table.state.dice == 0
    with pytest.raises(Refusal):
        table.do("check theo strength difficult unhurried")


@pytest.mark.rule("uni.check.close")
def test_close_combat_uses_dexterity_and_the_right_skill(table, theo):
    table.add({**theo, "name": "Kai", "skills": {"martial arts": 2, "brawling": 1, "hand weapon (club)": 4}})
    table.do("spawn zombie")
    table.do("attack kai z1 @ 4 3")
    assert (rolls(table), life(table, "z1")) == ([(9, "success")], 20)
    table.do("give kai club")
    table.do("attack kai z1 @ 2 5")
    assert (rolls(table), life(table, "z1")) == ([(9, "success")], 10)


@pytest.mark.rule("uni.check.ranged", "uni.ammunition")
def test_a_shot_ignores_strength_and_spends_a_round(table):
    for line in ("spawn zombie", "give theo pistol", "stock ammo 1", "set theo strength 5 a test"):
        table.do(line)
    table.do("shoot theo z1 @ 4 3")
    assert (rolls(table), life(table, "z1"), table.state.gunfire) == ([(9, "success")], 20, True)
    with pytest.raises(Refusal, match="no ammunition"):
        table.do("shoot theo z1")


@pytest.mark.rule("uni.armour")
def test_armour_comes_off_before_the_doubling(table):
    for line in ("spawn zombie", "give z1 riot gear", "give z1 helmet", "give theo chainsaw"):
        table.do(line)
    table.do("attack theo z1 @ 9 2")
    assert not table.all(DamageTaken)
    table.do("attack theo z1 @ 9 8")
    assert table.one(DamageTaken).amount == 22


@pytest.mark.rule("uni.dodge")
def test_a_dodge_must_match_the_attack_and_shamblers_have_none(table):
    table.do("spawn zombie")
    table.do("attack z1 theo @ 6 9")
    assert life(table) == 26
    table.do("attack z1 theo @ 6 8 3")
    assert life(table) == 20
    table.do("attack theo z1 @ 10 1")
    assert len(rolls(table)) == 1
    table.do("spawn runner")
    table.do("attack theo z2 @ 10 7")
    assert (rolls(table), life(table, "z2")) == ([(11, "success")] * 2, 22)


@pytest.mark.rule("uni.dying")
def test_zero_is_down_and_each_ten_below_is_a_roll(table):
    table.do("hurt theo 35")
    assert (table["theo"].in_play, rolls(table)) == (True, [])
    with pytest.raises(Refusal, match="is down"):
        table.do("check theo stealth")
    table.do("hurt theo 1 @ 6")
    assert rolls(table) == [(9, "success")]
    table.do("hurt theo 9")
    assert rolls(table) == []
    table.do("hurt theo 1 @ 6")
    assert (rolls(table), table["theo"].fate) == ([(8, "failure")], "dead")


@pytest.mark.rule("uni.initiative")
def test_initiative_is_rolled_once_and_the_surprised_wait(table):
    table.do("spawn zombie")
    table.do("fight surprised theo @ 4 6")
    assert table.state.fight.order == ["z1", "theo"]
    with pytest.raises(Refusal, match="surprised"):
        table.do("attack theo z1")
    table.do("next")
    table.do("next")
    assert not table.all(Rolled)
    assert tactics.moves(table.rules.combat.tactics, table.state, table["theo"])


@pytest.mark.rule("uni.effort")
def test_fighting_tires_and_exhaustion_tells(table):
    table.do("spawn zombie")
    table.do("exert theo 15")
    table.do("attack theo z1 @ 1")
    assert table.do("check theo stealth @ 4")[0].total == 10
    table.do("attack theo z1 @ 1")
    assert table.do("check theo stealth @ 4")[0].total == 8


@pytest.mark.rule("uni.foes")
def test_a_zombie_is_finished_at_zero(table):
    table.do("spawn zombie")
    table.do("hurt z1 25")
    assert table["z1"].in_play
    table.do("hurt z1 1")
    assert table["z1"].fate == "dead"


@pytest.mark.rule("uni.crowd", "uni.bite")
def test_the_second_zombie_is_worse_and_can_bite(table):
    table.do("option crowds on")
    brawl(table, 2)
    table.do("attack z1 theo @ 9 5 1")
    assert (rolls(table), table.one(DamageTaken).cause) == ([(13, "success"), (6, "failure")], "a mauling")
    table.do("attack z2 theo @ 9 5 6")
    assert rolls(table) == [(14, "success"), (4, "failure")]
    assert (table.one(DamageTaken).cause, life(table)) == ("a bite", 12)
    assert not table.all(InfectionChecked)


@pytest.mark.rule("uni.infection")
@pytest.mark.parametrize(("face", "infected"), [(4, True), (5, False)])
def test_with_the_house_option_a_bite_is_a_secret_check(table, face, infected):
    table.do("option bites-infect on")
    table.do("spawn zombie")
    table.do("attack z1 theo @ 10 1 4")
    assert not table.all(InfectionChecked)
    table.do(f"attack z1 theo @ 10 1 5 {face}")
    check = table.one(InfectionChecked)
    assert (check.infected, check.secret, table.all(Checked)[-1].secret) == (infected, True, True)
    assert table.rules.health.vitals(table["theo"]).infected == infected


@pytest.mark.rule("uni.fever")
def test_the_fever_shows_halfway_kills_and_raises(table):
    table.do("secret infect theo")
    table.do("wait 23h")
    assert table["theo"].conditions["infected"].secret
    table.do("wait 24h")
    assert not table["theo"].conditions["infected"].secret
    table.do("wait 1h")
    assert (table["theo"].fate, table["theo"].cause, table["z1"].details["was"]) == (
        "risen",
        "infection",
        "theo",
    )


def test_the_infected_whom_a_friend_kills_stay_dead(table, theo):
    table.add({**theo, "name": "Kai"})
    table.do("infect theo")
    table.do("kill theo mercy by kai")
    assert table["theo"].fate == "dead"


@pytest.mark.rule("uni.hang-back")
def test_the_badly_hurt_get_behind_the_others(table, theo):
    table.add({**theo, "name": "Kai"})
    table.do("hurt theo 20")
    table.do("spawn zombie")
    table.do("fight @ 10 1 5")
    assert table.rules.combat.tactics.peril(table.state, table["theo"])
    table.do("auto @ 9 1 4")
    assert (
        life(table),
        life(table, "kai"),
        table.rules.combat.tactics.peril(table.state, table["theo"]),
    ) == (6, 18, None)


@pytest.mark.rule("uni.flight")
@pytest.mark.parametrize(("faces", "left"), [("4", 26), ("3 2", 22)])
def test_flight_always_ends_the_fight_for_you(table, faces, left):
    brawl(table)
    assert table.rules.combat.escape_chance(table.state, table["theo"]) == 0.7
    table.do(f"flee theo @ {faces}")
    assert (life(table), "theo" in table.state.fight.initiative) == (left, False)


@pytest.mark.rule("uni.wall")
def test_a_hit_from_the_wall_is_tripled(table):
    table.do("spawn runner")
    table.run(lambda play: play.rules.combat.defend_wall(play, play["theo"], play["z1"], True), [8, 3])
    assert table.one(DamageTaken).amount == 18


@pytest.mark.rule("uni.wear")
def test_a_weapon_wears_down_and_breaks(table):
    table.do("give theo machete")
    table.run(lambda play: play.rules.equipment.wear_out(play, play["theo"]))
    assert table["theo"].items["machete"].stats["die"] == 4
    table.run(lambda play: play.rules.equipment.wear_out(play, play["theo"]))
    assert not table["theo"].items


@pytest.mark.rule("uni.harm")
@pytest.mark.parametrize(
    ("harm", "left", "stealth"),
    [("scratch", 22, 10), ("fall", 20, 10), ("gunshot", 16, 10), ("illness", 23, 9)],
)
def test_the_days_harms_against_leathers(table, harm, left, stealth):
    table.do("give theo leathers")
    table.run(lambda play: play.rules.health.harm(play, play["theo"], harm, "bad luck"), [3])
    assert (life(table), table.do("check theo stealth @ 4")[0].total) == (left, stealth)


@pytest.mark.rule("uni.tasks")
def test_a_task_yields_points_by_its_margin(table, theo):
    kai, got = table.add({**theo, "name": "Kai"}), []
    for face in (3, 4, 10):
        table.run(
            lambda play: got.append(play.rules.checks.attempt(play, play["theo"], "sneak", 2, [kai])), [face]
        )
    assert got == [Attempt(False), Attempt(True, 2), Attempt(True, 6)]
    assert table.rules.checks.chance(table.state, table["theo"], "sneak", 2, [kai]) == 0.7


@pytest.mark.rule("uni.first-aid")
def test_first_aid_once_a_day_and_always_brings_round(table, theo):
    table.add({**theo, "name": "Kai", "skills": {"first aid": 3}})
    for line in ("stock medkits 1", "hurt kai 12", "hurt theo 34", "treat kai kai @ 6"):
        table.do(line)
    assert (life(table, "kai"), table.state.stores["medkits"]) == (22, 0)
    with pytest.raises(Refusal, match="treated today"):
        table.do("treat kai kai")
    table.run(lambda play: play.rules.health.patch_up(play, play.state.survivors), [3])
    assert life(table) == 1


@pytest.mark.rule("uni.recovery")
@pytest.mark.parametrize(
    ("line", "pools"), [("sleep", (18, 17)), ("sleep 4", (16, 9)), ("rest theo", (17, 9))]
)
def test_sleep_and_rest(table, line, pools):
    for done in ("hurt theo 10", "exert theo 17", line):
        table.do(done)
    assert (life(table), table["theo"].pools["endurance"].now) == pools


@pytest.mark.rule("uni.hunger")
def test_hunger_weakens_and_then_kills(table):
    table.do("sleep meals 0")
    assert (life(table), table.do("check theo stealth @ 4")[0].total) == (26, 9)
    table.do("sleep meals 0")
    assert life(table) == 20
    while table["theo"].in_play:
        table.do("sleep meals 0")
    assert table["theo"].cause == "starvation"


@pytest.mark.parametrize("opening", ["close", "far"])
def test_a_fight_left_to_the_program_ends(opening):
    table = Table("unisystem")
    for line in (
        "random A",
        "random B",
        "give a axe",
        "give b club",
        "spawn zombie 2",
        "spawn raider",
        f"fight range {opening}",
    ):
        table.do(line)
    while table.state.foes and any(life(table, who.id) > 0 for who in table.state.survivors):
        table.do("auto")
        assert table.state.fight.round < 40


@pytest.mark.rule("uni.check.ranged")
@pytest.mark.parametrize(("face", "left"), [("2", 26), ("3 2", 18)])
def test_a_throw_uses_throwing_at_any_distance_and_leaves_the_hand(theo, face, left):
    table = Table("unisystem")
    table.add({**theo, "skills": {"throwing": 3}, "gear": ["knife"]})
    for line in ("spawn zombie", "distance theo z1 15", f"shoot theo z1 thrown @ {face}"):
        table.do(line)
    assert (life(table, "z1"), table["theo"].items) == (left, {})
    with pytest.raises(Refusal, match="no hand weapon"):
        table.do("shoot theo z1 thrown")
