import pytest

from deadlog.engine.mechanics import turn_order
from deadlog.events.characters import InfectionChecked
from deadlog.events.errors import Refusal
from deadlog.events.fights import ShotFired
from deadlog.events.rolls import Checked
from tests.engine.rulesets.zombieworld.support import health, seated

HELD = ("fight", "attack wren z1 @ 1 1 5")


@pytest.mark.rule("zw.fight", "zw.shoot", "zw.harm")
@pytest.mark.parametrize(
    ("lines", "sides"),
    [
        (["attack wren z1 @ 4 5 4"], 4),
        (["give wren club", "attack wren z1 @ 4 5 4"], 6),
        (["give wren handgun", "shoot wren z1 @ 4 4 4"], 8),
        (["give wren knife", "shoot wren z1 thrown @ 4 4 4"], 6),
    ],
)
def test_a_ten_deals_damage_and_takes_none(lines, sides):
    table = seated(*lines)
    assert table.one(Checked).total == 10
    assert (health(table, "z1"), health(table, "wren")) == (2, 13)
    assert [event.sides for event in table.events if hasattr(event, "sides")][-1] == (sides,)
    assert bool(table.all(ShotFired)) == (sides == 8)


@pytest.mark.parametrize(
    ("choice", "faces", "left"),
    [
        pytest.param("graze", (), (3, 13, 3), marks=pytest.mark.rule("zw.shoot.graze")),
        pytest.param("ammo", (), (1, 13, 2), marks=pytest.mark.rule("zw.shoot.ammo")),
        pytest.param("exposed", (4,), (1, 9, 3), marks=pytest.mark.rule("zw.shoot.exposed")),
    ],
)
def test_a_partial_shot_of_five_damage(choice, faces, left):
    table = seated("give wren handgun", "shoot wren z1 @ 3 3 5")
    assert table.options == ["graze", "ammo", "exposed"]
    table.choose(choice, faces)
    assert (health(table, "z1"), health(table, "wren"), table["wren"].items["handgun"].stats["ammo"]) == left


@pytest.mark.parametrize(
    ("choice", "faces", "left"),
    [
        pytest.param("glancing", (), (4, 13), marks=pytest.mark.rule("zw.fight.glancing")),
        pytest.param("exposed", (2,), (3, 11), marks=pytest.mark.rule("zw.fight.exposed")),
    ],
)
def test_a_partial_blow_of_three_damage(choice, faces, left):
    table = seated("attack wren z1 @ 3 3 3")
    table.choose(choice, faces)
    assert (health(table, "z1"), health(table, "wren")) == left


def test_only_an_enemy_that_is_on_you_can_be_paid_with_your_skin():
    assert seated("give wren handgun", "shoot wren z1 busy @ 3 3 5").options == ["graze", "ammo"]
    assert seated("give wren knife", "shoot wren z1 thrown @ 3 3 5").options == ["graze", "exposed"]


def test_an_empty_gun_is_refused_until_the_stores_have_ammo():
    table = seated("give wren handgun", "alter wren handgun ammo 0 spent")
    with pytest.raises(Refusal, match="out of ammo"):
        table.do("shoot wren z1")
    table.do("stock ammo 2")
    table.do("shoot wren z1 @ 3 3 5")
    table.choose("ammo")
    assert table.state.stores["ammo"] == 1


@pytest.mark.rule("zw.miss")
def test_a_miss_deals_nothing_and_lets_the_attack_land():
    table = seated("attack wren z1 @ 2 3 4")
    assert (health(table, "z1"), health(table, "wren")) == (6, 9)


@pytest.mark.rule("zw.helpless")
@pytest.mark.parametrize(
    "lines", [["attack wren z1 helpless @ 4"], ["fight surprised z1", "attack wren z1 @ 4"]]
)
def test_a_helpless_target_is_simply_damaged(lines):
    table = seated(*lines)
    assert (table.all(Checked), health(table, "z1")) == ([], 2)


@pytest.mark.rule("zw.enemies")
@pytest.mark.parametrize(("faces", "left"), [("4 4", 13), ("3 3 3", 11), ("2 2 3", 10)])
def test_an_enemy_left_alone_puts_its_victim_under_pressure(faces, left):
    assert health(seated(f"attack z1 wren @ {faces}"), "wren") == left


def test_an_enemy_that_was_fought_this_round_has_had_its_attack():
    table = seated("fight", "attack wren z1 @ 6 6 1", "next")
    assert turn_order.acting(table.state).id == "z1"
    table.do("auto")
    assert not table.all(Checked)


@pytest.mark.rule("zw.bite")
def test_a_five_grabs_and_any_damage_breaks_the_grip():
    assert "held" not in seated("fight", "attack wren z1 @ 1 1 4")["wren"].conditions
    table = seated(*HELD)
    assert table.rules.combat.tactics.peril(table.state, table["wren"]).words.key == "held"
    table.do("attack wren z1 @ 6 6 1")
    assert not table.rules.health.vitals(table["wren"]).held


@pytest.mark.rule("zw.bite", "zw.infection")
@pytest.mark.parametrize(("faces", "infected"), [("3 3", False), ("2 3", True)])
def test_an_attack_on_the_held_is_a_bite_checked_in_secret(faces, infected):
    table = seated(*HELD, f"attack wren z1 @ 1 1 1 {faces}")
    assert (table.one(InfectionChecked).infected, table.one(InfectionChecked).secret) == (infected, True)
    assert not table.campaign.position.view(gm=False).characters["wren"].conditions


def test_an_offer_of_help_does_not_give_away_a_secret_infection():
    table = seated("secret infect wren", *HELD, "attack wren z1 @ 1 1", others=["Dev"])
    assert "about to bite" in table.state.question.text


@pytest.mark.rule("zw.infection")
def test_infection_shows_in_two_days_kills_in_three_and_raises_the_body():
    table = seated("secret infect wren", "wait 47h")
    assert table["wren"].conditions["infected"].secret
    table.do("wait 24h")
    assert table["wren"].in_play
    assert "infected" in table.campaign.position.view(gm=False).characters["wren"].conditions
    table.do("wait 1h")
    assert (table["wren"].fate, table["wren"].cause) == ("dead", "infection")
    table.do("wait 1h")
    assert table["wren"].fate == "risen"


@pytest.mark.rule("zw.down")
@pytest.mark.parametrize(
    ("line", "fate", "left"),
    [
        ("wait 10m @ 3 3", "", 1),
        ("wait 10m @ 2 3", "dead", 0),
        ("hurt wren 1", "dead", 0),
        ("heal wren 4", "", 4),
    ],
)
def test_at_no_health_you_are_down(line, fate, left):
    table = seated("hurt wren 20", line)
    assert (table["wren"].fate, health(table, "wren")) == (fate, left)


@pytest.mark.rule("zw.gear")
def test_good_weapons_add_and_armour_stops_all_but_one():
    table = seated("give wren axe", "give wren leathers", "attack wren z1 @ 6 6 1", "attack wren z1 @ 1 1 4")
    assert (health(table, "z1"), health(table, "wren")) == (3, 11)
    table.do("attack wren z1 @ 1 1 1")
    assert health(table, "wren") == 10


@pytest.mark.rule("zw.clean-kills")
def test_with_clean_kills_a_ten_destroys_a_zombie():
    assert seated("option clean-kills on", "attack wren z1 @ 4 5 1")["z1"].fate == "dead"


@pytest.mark.rule("zw.healing")
def test_treatment_and_sleep_heal():
    table = seated("stock medkits 1", "hurt wren 12", "treat wren wren @ 5 5")
    assert (health(table, "wren"), table.state.stores["medkits"]) == (8, 0)
    table.do("sleep")
    assert health(table, "wren") == 12


@pytest.mark.rule("zw.hunger")
def test_hunger_hinders_and_then_hurts():
    table = seated("sleep meals 1", "check wren brains @ 4 4")
    assert (table.one(Checked).total, health(table, "wren")) == (7, 13)
    table.do("sleep meals 0")
    assert health(table, "wren") == 11


@pytest.mark.rule("zw.miss")
@pytest.mark.parametrize(("opening", "words"), [("fight", ""), ("fight range far", ""), ("fight", "busy")])
def test_a_missed_shot_lets_the_attack_land_wherever_the_enemy_was(opening, words):
    table = seated("give wren handgun", opening, f"shoot wren z1 {words} @ 1 1 4")
    ammo = table["wren"].items["handgun"].stats["ammo"]
    assert (health(table, "z1"), health(table, "wren"), ammo) == (6, 9, 3)


@pytest.mark.rule("zw.ties")
def test_ties_rise_toward_whoever_takes_a_blow_for_you():
    table = seated("attack wren z1 assist dev @ 1 1 4 4", others=["Dev"])
    table.choose("redirect", [2])
    assert (table["wren"].bonds, table["dev"].bonds) == ({"dev": 1}, {})
