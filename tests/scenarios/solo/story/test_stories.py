import pytest

from deadlog.engine.core.state import State
from deadlog.engine.core.timeline import fold
from deadlog.events.records import Setup
from deadlog.scenarios.solo import facts
from deadlog.scenarios.solo.conditions import holds
from deadlog.scenarios.solo.story import stories
from deadlog.scenarios.solo.telling import label_of

KNOCK = """
[events.knock]
at = "dawn"
urgent = true
who = "medic"
text = "{who} hears it first, through {who.their} sleep."
options = [
    { label = "Ignore it" },
    { label = "Feed them", effects = ["food -6", "remember fed"], recall = "{who} fed a stranger." },
    { label = "Pay them", effects = ["ammo -11"] },
    { label = "Chop", when = "with axe" },
    { label = "Talk", check = "persuade", effects = "ammo +1", fail_effects = "ammo -1" },
]

[events.thanks]
at = "dawn"
urgent = true
when = "since fed >= 2"
who = "remembered:fed"
text = "A parcel for {who}."
effects = "end lived"
"""


@pytest.mark.rule("solo.story")
def test_a_choice_comes_back_and_the_epilogue_recalls_it(town):
    game = town(KNOCK)
    assert game.prompt.text == "June hears it first, through her sleep."
    game.choose("2")
    game.pass_day()
    assert not game.state.ending
    game.pass_day()
    assert "A parcel for June." in game.told
    assert "Day 1: June fed a stranger." in game.told
    assert game.state.ending.won


def test_what_you_brought_and_can_pay_decides_the_options(town):
    assert town(KNOCK).options == ["1", "2", "5"]
    assert town('start.effects = ["gear axe", "ammo +1"]' + KNOCK).options == ["1", "2", "3", "4", "5"]


@pytest.mark.parametrize(("failing", "ammo"), [(set(), 11), ({"persuade"}, 9)])
def test_a_check_picks_the_branch(town, failing, ammo):
    game = town(KNOCK)
    game.failing |= failing
    game.choose("5")
    assert game.state.stores["ammo"] == ammo


@pytest.mark.rule("solo.story")
@pytest.mark.parametrize(("face", "books"), [(3, 0), (2, 2)])
def test_at_most_two_events_a_day_come_by_chance(town, face, books):
    moments = ("road", "arrive", "evening", "night")
    events = "".join(
        f'events.{at} = {{ at = "{at}", effects = "books +1" }}\npressure.stories.{at} = 2\n'
        for at in moments
    )
    game = town(events)
    game.dice[6] = face
    game.do("go shop")
    game.choose("leave")
    game.choose("stay")
    assert game.state.stores.get("books", 0) == books


def test_variants_take_turns_and_tables_are_rolled(town):
    more = """
    events.x.at = "dawn"
    events.x.urgent = true
    events.x.repeat = "daily"
    events.x.text = ["A [[find]].", "B [[find]].", "C [[find]]."]
    tables = [{ name = "find", rows = ["key", "ring"] }]
    """
    game, seen = town(more), []
    for _ in range(3):
        seen += [letter for letter in "ABC" if f"{letter} ring." in game.told]
        game.pass_day()
    assert sorted(seen) == ["A", "B", "C"]


def test_a_chain_that_calls_itself_ends(town):
    game = town('events.x = { at = "then", effects = ["books +1", "then x"] }\nstart.effects = "then x"')
    assert game.state.stores["books"] == 10


def test_an_event_at_a_shift_is_an_option_on_the_menu(town):
    game = town('events.row = { at = "shift", label = "Row out", effects = "books +2" }')
    game.choose("do:row")
    assert (game.state.stores["books"], game.state.scene) == (2, "afternoon")
    assert "do:row" not in game.options


@pytest.mark.parametrize(
    ("condition", "true"),
    [
        ("day = 1", True),
        ("threat > 3", False),
        ("survivors = 2", True),
        ("healthy = 1", True),
        ("lost = 1", True),
        ("food-days = 15", True),
        ("horde-in = 3", True),
        ("wall >= 10", True),
        ("complications = 1", True),
        ("met dev", True),
        ("met ada", False),
        ("gone dev", True),
        ("gone june", False),
        ("not gunfire", True),
        ("with infected medic", True),
        ("with infected builder", False),
        ("with not:infected", True),
        ("with grudge:looters", True),
        ("with marked:odd", False),
        ("visited shop", False),
        ("here shop", False),
    ],
)
def test_conditions_read_the_state(town, condition, true):
    state = town('start.effects = ["vanish dev a crowd", "infect june"]\npressure.hordes = { 4 = 5 }').state
    assert holds(state, [condition]) == true


def test_a_gm_can_take_over_and_hand_back(town):
    game = town()
    game.do("takeover")
    game.do("spawn zombie 2")
    game.do("fight")
    assert game.state.fight.round == 1
    game.do("handback")
    assert fold(game.campaign.log).position == game.campaign.position
    assert not game.state.setup.gm
    assert game.prompt.options


def test_no_two_foes_of_a_fight_look_alike(town):
    game = town("places.shop.zombies = 20")
    game.do("pace blow")
    game.dice[10] = 1
    game.do("go shop")
    game.choose("fight")
    assert len({foe.name for foe in game.state.foes}) == 25


@pytest.mark.parametrize(
    ("rules", "shown"),
    [
        ("zombocalypse", "Share (-6 meals; +Humanity; +Spirit; a bond)"),
        ("d6", "Share (-6 meals; +Karma)"),
        ("unisystem", "Share (-6 meals)"),
    ],
)
def test_stakes_are_shown_in_the_rulebooks_own_words(rules, shown):
    state = State(setup=Setup(rules=rules))
    assert label_of(state, "Share (-6 meals; +Humanity; +Spirit; a bond)", {}) == shown


DRIVE = """
stores.unrest = { start = 1, most = 4 }
works.van = { name = "the van", cost = 3, most = 6, shown = true }
start.sanctuary.van = 5
events.drive = { at = "shift", usual = true, label = "Drive", effects = ["van -2", "unrest -3", "then row"] }
events.row = { at = "then", effects = "unrest +9" }
"""


def test_enter_takes_the_usual_event_in_place_of_staying(town):
    game = town(DRIVE)
    game.choose("stay")
    assert game.prompt.default == "usual:drive"


def test_a_gauge_is_no_price_and_stops_at_its_ends(town):
    game = town(DRIVE)
    game.choose("usual:drive")
    assert game.state.stores["unrest"] == 4
    assert "Van 3" in game.prompt.text


@pytest.mark.parametrize(("fuel", "first"), [(0, True), (6, False)])
def test_a_mission_climbs_the_menu_as_the_store_it_wants_runs_out(town, fuel, first):
    game = town(f"""
        stores.fuel.start = {fuel}
        missions.fuel = {{ label = "fuel", rumor = 0, stock = 9, wants = "fuel", enough = 6 }}
        places.pumps = {{ name = "the pumps", mission = "fuel" }}
    """)
    assert (game.prompt.default == "go:pumps") == first


@pytest.mark.parametrize(("key", "cause"), [("junes-tin", "June's tin"), ("lots-more", "lots more")])
def test_a_story_is_the_cause_of_what_it_changes(town, key, cause):
    game = town(f'[events.{key}]\nat = "dawn"\nurgent = true\ntext = "A find."\neffects = "ammo +1"')
    events = (event for entry in game.campaign.log.entries() for event in entry.events)
    assert cause in [getattr(event, "cause", "") for event in events]


def test_a_part_that_is_given_goes_to_nobody_else(town):
    state = town('[events.chat]\nat = "night"\nwho = "any"\nother = "not:medic"\ntext = "Talk."').state
    story = facts.script_of(state).events["chat"]

    def pairs(**given):
        return {(cast["who"], cast["other"]) for cast in stories.casts(state, "chat", story, given)}

    assert pairs(who="june") == {("june", "mara"), ("june", "dev")}
    assert pairs(other="dev") == {("june", "dev"), ("mara", "dev")}
    assert pairs(other="june") == set()
