import pytest

from deadlog.engine.mechanics import clock
from deadlog.engine.mechanics.changes import drain
from deadlog.engine.rulesets.undead_survival.keys import SAN
from deadlog.engine.text.catalogue import because
from deadlog.events.characters import InfectionChecked, Joined, SpiritLost
from deadlog.events.rolls import Checked
from tests.engine.rulesets.undead_survival.support import begin_fight, bring_to, now, play, told


@pytest.mark.parametrize(("killer", "witnesses"), [(None, ["kit", "lou"]), ("kit", ["lou"])])
def test_in_solo_play_a_death_horrifies_all_but_the_killer(solo, ines, killer, witnesses):
    for name in ("Kit", "Lou"):
        solo.add({**ines, "name": name})
    solo.run(
        lambda play: play.rules.health.kill(play, play["ines"], because("gm"), killer and play[killer]),
        [50] * len(witnesses),
    )
    assert [roll.who for roll in solo.all(Checked)] == witnesses


def test_at_a_table_the_gm_calls_for_that_and_a_foe_leaves_no_legacy(pair):
    play(pair, "spawn zombie", "kill z1")
    assert pair.options == []
    pair.do("kill ines")
    assert (pair.all(Checked), pair.options) == ([], ["donate", "no"])


@pytest.mark.parametrize(("by", "rises"), [("", True), (" by z1", True), (" by kit", False)])
def test_the_infected_rise_unless_a_friend_made_sure(pair, by, rises):
    play(pair, "spawn zombie", "infect ines", f"kill ines drowned{by}")
    assert bool(pair.all(Joined)) is rises


@pytest.mark.parametrize(("lines", "checks"), [([], 1), (["secret infect ines"], 1), (["infect ines"], 0)])
def test_only_a_known_infection_makes_a_bite_pointless(table, lines, checks):
    play(table, *lines, "expose ines")
    assert len(table.all(InfectionChecked)) == checks


@pytest.mark.parametrize(
    ("hp", "faces", "keys"),
    [
        (12, [61, 50], []),
        (11, [61, 50], ["breaking-point"]),
        (10, [61, 50], []),
        (11, [60, 76], ["altered"]),
        (1, [61, 50], ["turns"]),
    ],
)
def test_an_hour_of_the_struggle_tells_what_it_changed(table, hp, faces, keys):
    bring_to(table, hp)
    table.do("infect ines")
    table.run(lambda play: clock.pass_time(play, 3600), faces)
    assert told(table) == keys


@pytest.mark.parametrize(("damage", "keys"), [(5, []), (6, ["tier"])])
def test_a_solo_player_hears_the_tier_of_a_serious_wound(solo, damage, keys):
    solo.run(lambda play: play.rules.health.hurt(play, play["ines"], damage, ""))
    assert told(solo) == keys


@pytest.mark.parametrize(("fight", "crisis"), [(False, False), (True, True)])
def test_a_solo_crisis_costs_turns_only_in_a_fight(solo, fight, crisis):
    if fight:
        begin_fight(solo, "raider")
    solo.run(lambda play: play.rules.morale.horrify(play, play["ines"], "horde", None), [90, 5, 1])
    assert (now(solo, "san"), told(solo), "crisis" in solo["ines"].conditions) == (70, ["crisis"], crisis)


@pytest.mark.parametrize(
    ("san", "sight", "asked"), [(11, "horde", False), (10, "horde", True), (75, "child", True)]
)
def test_a_solo_player_is_offered_fortune_only_for_a_grave_fumble(solo, san, sight, asked):
    solo.run(lambda play: drain(play, SpiritLost, "ines", SAN, 75 - san, rule=""))
    solo.run(lambda play: play.rules.morale.horrify(play, play["ines"], sight, None), [99])
    assert ("fortune" in solo.options) is asked


def test_the_fight_begins_with_stress_for_those_at_the_breaking_point(table):
    bring_to(table, 10)
    play(table, "infect ines", "spawn zombie", "fight @ 50")
    assert (table.one(Checked).rule, told(table)) == ("undead.breaking-point", ["holds-on"])


def test_fortune_taken_at_once_ends_dying(table):
    play(table, "hurt ines 25 arm")
    table.choose("fortune")
    assert ("dying" in table["ines"].conditions, now(table, "fortune")) == (False, 2)


def test_waking_from_the_coma_ends_sequelae(table):
    play(table, "hurt ines 15 arm", "infect ines", "stress ines @ 3 1 1", "wait 24h")
    assert (now(table), table["ines"].conditions) == (25, {})


def test_a_blow_of_less_than_nothing_is_nothing(table):
    play(table, "spawn zombie", "set ines str 1 a test", "set ines con 1 a test", "attack ines z1 @ 20 1")
    assert (told(table), now(table, who="z1")) == (["stopped"], 12)
