import pytest

from deadlog.engine.core import dice
from deadlog.engine.homebrew import behaviours
from deadlog.engine.mechanics import cast
from deadlog.engine.mechanics.changes import give_item
from deadlog.engine.rulesets import ruleset
from deadlog.events.errors import Faults
from deadlog.events.records import Item
from deadlog.scenarios.script.library import load
from deadlog.scenarios.script.model import script_from
from deadlog.scenarios.solo import keys
from deadlog.scenarios.solo.town import finds, places, specials
from tests.scenarios.solo.testville import RULES
from tests.support import Table, replace_rule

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
    assert game.labels["dev"] == "Dev, as a spare to the club (damage 5.4, against 6.3 now)"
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


def test_a_bow_is_found_with_arrows_and_can_be_shot():
    table = Table("zombocalypse")
    for line in ("random Robin", "spawn weak"):
        table.do(line)

    def loose(play):
        equipment = play.rules.equipment
        cast.equip(play, "robin", equipment.as_found(play, equipment.make("Bow")))
        play.rules.combat.defend_wall(play, play["robin"], play["z1"], True)

    table.run(loose)
    assert table["robin"].readied("gun").stats["loaded"] == 8 - 1


@pytest.mark.rule("solo.finds")
@pytest.mark.parametrize(("face", "found"), [(3, "big-axe"), (4, "stick")])
def test_a_weapon_that_somebody_would_do_better_with_is_three_times_as_likely(town, monkeypatch, face, found):
    replace_rule(monkeypatch, RULES, "equipment", benefit=lambda state, who, item: 1 + (item.kind == "axe"))
    game = town(f'{AXE}\nfinds.stick = {{ like = "club", missions = "food" }}')
    game.dice[6], game.dice[4] = 1, face
    game.do("go shop")
    game.choose("sneak")
    assert game.state.count(keys.FOUND.about(found))


def test_a_better_weapon_is_taken_in_hand_and_the_old_one_offered_on(town, monkeypatch):
    worth = {"axe": 4, "machete": 3, "spear": 3, "club": 1}
    replace_rule(monkeypatch, RULES, "equipment", benefit=lambda state, who, item: worth.get(item.kind, 0))
    game = searching(town, 1)
    assert game.prompt.default == "dev"
    game.choose("mara")
    assert (game.prompt.text, game.prompt.default) == ("Who takes the machete?", "dev")
    game.choose("dev")
    held = {who: {item.name: item.ready for item in game[who].items.values()} for who in ("mara", "dev")}
    assert held == {"mara": {"big axe": True}, "dev": {"club": False, "revolver": True, "machete": True}}


@pytest.mark.rule("solo.burdens")
def test_a_haul_needs_free_encumbrance_and_a_spare_can_be_left_to_make_room(town, monkeypatch):
    replace_rule(monkeypatch, RULES, "equipment", load=lambda who: (2 * len(who.items), 7))
    game = town("missions.food.heavy = true")
    game.run(lambda play: give_item(play, play["mara"], play.rules.equipment.make("axe")))
    game.do("go shop mara")
    game.choose("sneak")
    assert (game.state.count(keys.HAUL), game.state.places["shop"].stock) == (3, 12 - 3)
    assert "more than you can carry" in game.told
    assert game.options == ["home:ration", "put-down:mara:axe"]
    game.choose("put-down:mara:axe")
    assert (game.prompt.text, game.options) == (
        "There is more. You can carry 2 more.",
        ["home:ration", "again"],
    )


@pytest.mark.parametrize(("face", "usual"), [(2, "sneak"), (3, "fight")])
def test_enter_creeps_past_even_a_few_when_one_is_special(town, face, usual):
    game = town('include = ["special-dead"]\nspecials.constable.day = 1')
    game.dice[6], game.dice[4] = face, 1
    game.do("go shop")
    assert game.prompt.default == usual


def test_a_special_one_that_was_put_down_while_searching_is_not_there_next_time(town):
    game = town('include = ["special-dead"]\nspecials.crawler.day = 1')
    game.dice[6], game.dice[12] = 2, 12
    game.do("pace blow")
    game.do("go shop")
    game.choose("sneak")
    game.dice[12] = 1
    game.choose("again")
    assert any(behaviours.has(foe, "lurks") for foe in game.state.foes)
    game.win_fight()
    game.choose("home:ration")
    assert not specials.at(game.state, game.state.places["shop"])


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
