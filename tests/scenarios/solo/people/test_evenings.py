import pytest

from deadlog.engine.rulesets import RULESET_IDS
from deadlog.events.errors import Refusal
from deadlog.events.records import Option, Question
from deadlog.scenarios.bots import people as bot
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.conditions import bond_between, holds
from deadlog.scenarios.solo.people import bonds
from tests.scenarios.solo.people.household import Household

ON = {"options": ("free-evenings",)}
OWN = """
events.parcel = { at = "evening", who = "dev", text = "A parcel.", effects = "ammo +1" }
events.roof = { at = "dawn", who = "mara", text = "A roof.", effects = "books +1" }
events.chat = { at = "talk", who = "any", other = "any", text = "{who} tells {other}." }
"""
LOCK = """
events.lock = { at = "shift", label = "Try it", who = "dev", repeat = "daily", options = [
    { label = "No" },
    { label = "Pick", check = "locks", by = "who", effects = "books +1", fail_effects = "ammo -1" },
] }
"""
GRUDGE = 'people.june.groups = ["Looters"]\n'


def bond(game, who, other):
    return bond_between(game.state, game[who], game[other])


def tie(game, who, other):
    return facts.tie_between(game.state, game[who], game[other])


def evening(game):
    while getattr(game.prompt, "id", "") != "evening":
        game.choose("stay")
    return game


@pytest.mark.rule("solo.evening")
@pytest.mark.parametrize("rules", RULESET_IDS)
def test_talking_makes_friends_under_every_rulebook(monkeypatch, rules):
    game = Household(monkeypatch, rules, **ON)
    for _ in range(2):
        assert tie(game, "mara", "june") == ""
        game.until("evening").do("talk june mara")
    assert (tie(game, "mara", "june"), tie(game, "dev", "june")) == ("friend", "")
    assert bond(game, "june", "mara") >= 2
    assert bonds.described(game.state, game["mara"]) == ["June (friends)"]
    assert game.state.day == 3


def test_without_the_option_there_is_no_choice(town):
    game = town()
    game.pass_day()
    assert game.state.day == 2
    with pytest.raises(Refusal, match="option free-evenings on"):
        game.do("talk")


def test_a_talk_is_refused_when_it_cannot_be_had(town):
    game = town(**ON)
    with pytest.raises(Refusal, match="in the evening"):
        game.do("talk mara dev")
    with pytest.raises(Refusal, match="takes two"):
        evening(game).do("talk mara mara")


def test_a_talk_brings_out_their_own_story_now_or_at_its_moment(town):
    game = evening(town(OWN, **ON))
    assert game.labels["talk"] == "Talk: Dev sits with Mara (something on their mind)"
    game.choose("talk")
    assert "What Mara wants is to finish one roof" in game.told
    assert (game.state.day, game.state.stores["books"]) == (2, 1)
    assert evening(game).offered["talk"].who == "dev"
    game.choose("talk")
    assert ("A parcel." in game.told, "tells" in game.told) == (True, False)
    assert evening(game).labels["talk"] == "Talk: Mara sits with June"
    game.choose("others")
    game.choose("dev")
    game.choose("june")
    assert "Dev tells June." in game.told


def test_pastimes_take_turns_and_need_paying_for(town):
    some = "".join(
        f'events.p{n} = {{ at = "pastime", repeat = "daily", label = "P", effects = "{does}" }}\n'
        for n, does in enumerate(["ammo +1", "ammo +2", "books -1", "rumor +3", "ammo +4"])
    )
    game = evening(town(some, **ON))
    assert game.options == ["talk", "others", "p4", "p0", "p1", "sleep"]
    game.choose("p1")
    assert (game.state.day, game.state.stores["ammo"]) == (2, 12)
    assert evening(game).options[2:5] == ["p3", "p4", "p0"]
    assert bot.choose(game.campaign.view, game.prompt) == "talk"


def test_an_early_night_heals_one(town):
    left = {}
    for choice in ("sleep", "talk"):
        game = evening(town(**ON))
        game.wound("dev", 0.4)
        assert bot.choose(game.campaign.view, game.prompt) == "sleep"
        game.choose(choice)
        left[choice] = game["dev"].pools["life"].now
    assert left["sleep"] == left["talk"] + 1


@pytest.mark.rule("solo.bonds")
def test_a_grudge_makes_rivals_who_do_not_help(town):
    game = town(GRUDGE, **ON)
    two = [game["mara"], game["june"]]
    assert len(facts.best_at(game.state, two, "build")[1]) == 1
    evening(game)
    assert "Mara has no time for looters, and has found out about June." in game.told
    assert facts.best_at(game.state, two, "build")[1] == []
    tests = ("tied mara june rival", "tied mara dev rival", "resents mara june", "resents june mara")
    assert [holds(game.state, [one]) for one in tests] == [True, False, True, False]
    assert game.labels["talk"] == "Talk: June sits with Mara (rivals)"
    game.choose("talk")
    assert bond(game, "mara", "june") == 1


@pytest.mark.parametrize(
    ("effects", "named"),
    [
        (["bond mara dev -1"], ""),
        (["bond mara dev -2"], "rival"),
        (["bond mara dev -2", "bond mara dev +1"], "rival"),
        (["bond mara dev -2", "bond dev mara +2"], "friend"),
        (["tie mara dev kin", "bond mara dev -2"], "kin"),
        (["tie mara dev lover", "bond mara dev +2"], "lover"),
    ],
)
def test_stories_name_and_rename_a_bond(town, effects, named):
    game = town(**ON)
    game.apply(*effects)
    assert tie(game, "dev", "mara") == named


@pytest.mark.parametrize(("second", "stores"), [(set(), (1, 10)), ({"locks"}, (0, 9))])
def test_a_point_of_a_bond_buys_another_try(town, second, stores):
    game = town(LOCK, **ON)
    game.apply("tie dev june kin", "bond dev june +1")
    game.failing = {"locks"}
    game.choose(next(key for key in game.options if "lock" in key))
    game.choose("2")
    assert game.labels["lean"].startswith("Dev leans on June")
    tries = iter([{"locks"}, second])  # the first is rolled again when the answer comes
    game.attempts = type("Tries", (), {"append": lambda *_: setattr(game, "failing", next(tries, set()))})()
    game.choose("lean")
    assert (game.state.stores.get("books", 0), game.state.stores["ammo"]) == stores
    assert bond(game, "dev", "june") == 1


@pytest.mark.parametrize("effects", [["tie dev june kin"], ["bond dev june +1", "tie dev june rival"]])
def test_a_thin_bond_or_a_rival_buys_nothing(town, effects):
    game = town(LOCK, **ON)
    game.apply(*effects)
    game.failing = {"locks"}
    game.choose(next(key for key in game.options if "lock" in key))
    game.choose("2")
    assert game.state.stores["ammo"] == 9


def test_the_dead_are_told_from_those_who_left(town):
    game = town()
    game.apply("leave dev", "kill june the cold")
    assert [holds(game.state, [f"dead {who}"]) for who in ("mara", "dev", "june", "ada")] == [0, 0, 1, 0]


def test_a_persons_own_story_waits_for_a_talk_and_for_a_choice(town):
    story = """
    pressure.stories.evening = 6
    events.parcel = { at = "evening", who = "dev", text = "A parcel.", options = [
        { label = "No" }, { label = "Yes", effects = "books -1" },
    ] }"""
    classic = town(story)
    classic.pass_day()
    assert "A parcel." in classic.told
    game = evening(town(story, **ON))
    assert "A parcel." not in game.told
    game.choose("talk")
    assert (game.state.day, "A parcel." in game.told) == (2, False)
    game.apply("books +1")
    game.pass_day()
    assert game.prompt.text == "A parcel."


def test_a_bite_is_held_against_somebody_once_it_is_known(town):
    game = town('people.mara.grudge = "the bitten"\npeople.dev.grudge = "strangers"')
    game.apply("infect june", "recruit ada")
    assert not holds(game.state, ["resents mara june or resents dev june or resents mara ada"])
    game.apply("mark june watched")
    assert holds(game.state, ["resents mara june", "resents dev ada"])


@pytest.mark.parametrize(("chance", "answer"), [(0.5, "lean"), (0.49, "")])
def test_the_careful_bot_leans_on_a_friend_at_even_odds(town, chance, answer):
    offer = Question("", "offer", (Option("lean", "", chance=chance),))
    assert bot.choose(town().state, offer) == answer


def test_only_those_short_of_spirit_are_weary(monkeypatch):
    game = Household(monkeypatch, "zombocalypse")
    assert not holds(game.state, ["with weary"])
    game.dice[10] = 1
    game.apply("horrify dev child")
    assert holds(game.state, ["with dev weary", "not with low"])


@pytest.mark.parametrize(("more", "talks", "listener"), [("", 1, "June"), ("", 2, "Dev"), (OWN, 0, "Dev")])
def test_a_rival_is_named_to_listen_only_for_a_try_at_having_it_out(town, more, talks, listener):
    game = evening(town(GRUDGE + more, **ON))
    game.run(lambda play: [play.set(keys.TALKED.of(who), talks) for who in play.state.survivors])
    assert game.labels["talk"].startswith(f"Talk: {listener} sits with Mara")


def test_friendship_needs_no_room_on_a_zombocalypse_sheet(monkeypatch):
    game = Household(monkeypatch, "zombocalypse", **ON)
    game.apply("bond dev june +3", "bond dev mara +2")
    assert (game["dev"].bonds.get("mara", 0), bond(game, "dev", "mara")) == (0, 2)
    assert tie(game.until("evening"), "dev", "mara") == "friend"


def test_one_grudge_comes_out_in_three_days(town):
    game, rivals = town(f'days = 9\n{GRUDGE}people.dev.groups = ["Looters"]', **ON), []
    for _ in range(4):
        evening(game)
        rivals.append([tie(game, "mara", other) for other in ("dev", "june")].count("rival"))
        game.choose(game.prompt.options[-1].key)
    assert rivals == [1, 1, 1, 2]


@pytest.mark.parametrize(("returned", "times", "told"), [(1, 1, False), (0, 1, True), (1, 0, True)])
def test_somebody_who_returns_does_not_tell_their_story_again(monkeypatch, returned, times, told):
    game = Household(monkeypatch, "d6", OWN, seen=dict.fromkeys(["event:parcel"] * times, 1), **ON)
    game.run(lambda play: play.set(keys.RETURNED.about("dev"), returned))
    game.until("evening").do("talk dev june")
    assert ("A parcel." in game.told) == told
