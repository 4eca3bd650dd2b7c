"""Each behaviour under each rulebook. The blow is given, so that what is left to fail is the behaviour."""

import pytest

from deadlog.engine.mechanics import cast
from deadlog.engine.mechanics.changes import take_item
from deadlog.engine.rulebook.vocabulary import Attempt
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.engine.text.catalogue import because
from deadlog.events.characters import Died
from deadlog.events.fights import Attacked, RoundBegan
from deadlog.events.world import Prepared
from tests.support import Table, replace_rule

pytestmark = pytest.mark.parametrize("rules", RULESET_IDS)


@pytest.fixture
def harms(monkeypatch, rules):
    dealt = []
    replace_rule(monkeypatch, rules, "health", harm=lambda _, who, harm, cause: dealt.append((who.id, harm)))
    return dealt


def facing(rules, behaviour, others=0):
    table = Table(rules)
    table.do("random Kit")
    prep = {"foes": {"thing": {"like": ["average"], "behaviours": [behaviour]}}}
    table.run(lambda play: play.emit(Prepared(source="own.toml", prep=prep, secret=True)))
    table.do("spawn thing")
    if others:
        table.do(f"spawn average {others}")
    if behaviour != "lurks":
        table.do("fight")
        table.decline()
    return table


def strike_down(table, foe="z1", weapon=""):
    def blow(play):
        play.emit(Attacked(who="kit", target=foe, weapon=weapon))
        play.emit(Died(who=foe, cause="a blow"))

    table.run(blow)


def new_round(table):
    table.run(lambda play: play.emit(RoundBegan(round=play.state.fight.round + 1)))


@pytest.mark.rule("homebrew.screams")
def test_a_scream_brings_one_more_each_round_up_to_three(rules):
    table, crowds = facing(rules, "screams"), []
    for _ in range(5):
        new_round(table)
        crowds.append(len([who for who in table.state.combatants if who.hostile]))
    assert crowds == [2, 3, 4, 4, 4]


@pytest.mark.rule("homebrew.armoured")
def test_armour_turns_one_killing_blow(rules):
    table = facing(rules, "armoured", others=1)
    strike_down(table)
    assert table["z1"].in_play
    assert all(pool.now == pool.max for pool in table["z1"].pools.values())
    strike_down(table)
    assert not table["z1"].in_play


def test_the_gms_word_goes_through_armour(rules):
    table = facing(rules, "armoured", others=1)
    table.do("kill z1")
    assert not table["z1"].in_play


@pytest.mark.rule("homebrew.bursts")
@pytest.mark.parametrize(("gear", "burnt"), [("", True), ("axe", True), ("handgun", False)])
def test_it_bursts_over_whoever_kills_it_by_hand(rules, harms, gear, burnt):
    table = facing(rules, "bursts", others=1)
    item = table.rules.equipment.make(gear or "knife")
    weapon = item.name if gear else ""
    for held in table["kit"].items:
        table.run(lambda play, held=held: take_item(play, play["kit"], held, cause=because("gm")))
    table.run(lambda play: cast.equip(play, "kit", item))
    harms.clear()
    strike_down(table, "z2", weapon)
    assert harms == []
    strike_down(table, "z1", weapon)
    assert harms == [("kit", "blow")] * burnt


@pytest.mark.rule("homebrew.lurks")
def test_a_lurker_is_spawned_hidden(rules):
    table = facing(rules, "lurks")
    assert [who.hidden for who in table.state.characters.values()] == [False, True]
    assert all(event.secret for event in table.events)


@pytest.mark.rule("homebrew.spits")
@pytest.mark.parametrize("dodged", [True, False])
def test_spit_is_dodged_or_hurts(rules, harms, monkeypatch, dodged):
    asked = []

    def attempt(play, who, task, difficulty=0, helpers=()):
        asked.append((who.id, task, difficulty))
        return Attempt(dodged)

    replace_rule(monkeypatch, rules, "checks", attempt=attempt)
    table = facing(rules, "spits")
    assert asked == []
    harms.clear()
    new_round(table)
    assert (asked, harms) == ([("kit", "notice", -1)], [("kit", "blow")] * (not dodged))


@pytest.mark.rule("homebrew.leads")
@pytest.mark.parametrize(("others", "left"), [(1, 1), (2, 1), (5, 3)])
def test_half_the_herd_goes_when_its_leader_falls(rules, others, left):
    table = facing(rules, "leads", others)
    strike_down(table)
    assert len(table.state.foes) == left
