import pytest

from deadlog.engine.core import dice
from deadlog.engine.homebrew import behaviours
from deadlog.engine.rulesets import ruleset
from deadlog.events.errors import Faults
from deadlog.events.records import Item
from deadlog.scenarios.script.library import load
from deadlog.scenarios.script.model import script_from
from deadlog.scenarios.solo import keys
from deadlog.scenarios.solo.town import finds, places
from tests.support import Table

AXE = 'missions.food.finds = 1\nfinds.big-axe = { like = "axe", missions = "food" }'


def searching(town, face):
    game = town(AXE)
    game.dice[6] = face
    game.do("go shop")
    game.choose("sneak")
    return game


@pytest.mark.rule("solo.finds")
def test_a_search_may_turn_up_a_weapon_and_the_player_says_who_takes_it(town):
    assert not searching(town, 3).state.count(keys.FOUND.about("big-axe"))
    game = searching(town, 2)
    assert list(game.labels) == ["mara", "dev", "june", "leave-it"]
    assert game.labels["dev"] == "Dev, as a spare to the club (damage 6.3 to 5.4)"
    game.campaign.choose("dev")
    assert [(item.name, item.ready) for item in game["dev"].items.values()][-1] == ("big axe", False)


@pytest.mark.rule("solo.finds")
@pytest.mark.parametrize(
    ("name", "faces", "stat", "value", "tag"),
    [("axe", {8: 3, 2: 2}, "dur", 3, "tool"), ("shotgun", {4: 3}, "bonus", -2, "sawed-off")],
)
def test_a_zombocalypse_find_is_worn_or_modified(monkeypatch, name, faces, stat, value, tag):
    monkeypatch.setattr(dice, "seeded_die", lambda seed, stream, n, sides: faces.get(sides, sides))
    equipment, found = ruleset("zombocalypse").equipment, []
    Table("zombocalypse").run(lambda play: found.append(equipment.as_found(play, equipment.make(name))))
    assert (found[0].stats[stat], found[0].tags[-1]) == (value, tag)


def test_whoever_is_overladen_by_a_find_chooses_what_to_leave():
    table = Table("zombocalypse", gm=False, scenario="fourteen-days", script=load("fourteen-days"))
    limit = ruleset("zombocalypse").equipment.load(table["mara"])[1]
    heavy = Item("", "anvil", stats={"enc": limit})
    choices = iter(["mara", "machete"])
    asked = []

    def take(play):
        play.ask = lambda text, options, **_: asked.append(options) or next(choices)
        finds.offer(play, [play["mara"]], heavy)

    table.run(take)
    assert [(one.id, one.amount) for one in asked[0][0].stakes] == [("overladen", limit + 1)]
    assert list(table["mara"].items) == ["anvil"]


def test_the_shipped_finds_are_thirty_of_the_tables_weapons():
    make, script = ruleset("zombocalypse").equipment.make, script_from(load("fourteen-days"))
    assert len({make(find.like[0]).kind for find in script.finds.values()} - {""}) >= 30
    assert len({script.foes[key].behaviours for key in script.specials}) == 6


@pytest.mark.rule("solo.special-dead")
@pytest.mark.parametrize(("face", "special"), [(2, True), (3, False)])
def test_a_special_one_is_seen_by_a_scout_and_at_the_door_and_is_in_the_fight(town, face, special):
    game = town('include = ["special-dead"]\nspecials.crawler.day = 1')
    game.dice[6] = face
    game.do("pace blow")
    game.do("scout shop")
    assert ("Drag marks" in game.told) == special
    assert ("the crawler" in places.stakes(game.state, game.state.places["shop"])) == special
    game.do("go shop")
    assert ("Drag marks" in game.prompt.text) == special
    game.failing = {"sneak"}
    game.choose("sneak")
    assert ("sneak", 3 + 3 * special) in game.attempts
    assert sum(behaviours.has(foe, "lurks") for foe in game.state.foes) == special


@pytest.mark.parametrize(
    ("more", "fault"),
    [
        ('specials.ghost.seen = "Boo."', r"needs a \[foes.ghost\]"),
        ('finds.ray = { like = "ray gun", missions = "food" }', "no rulebook has such an item"),
        ('posts.reserve.name = "the reserve"', "that name is taken"),
        ('defences.oil = { label = "Pour it on {who}" }', "no placeholder"),
    ],
)
def test_a_faulty_special_find_post_or_defence_is_named(town, more, fault):
    with pytest.raises(Faults, match=fault):
        town(more)
