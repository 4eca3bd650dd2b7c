import pytest

from deadlog.engine.core.state import State
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.engine.text.words import option
from deadlog.scenarios.solo.story import foresight
from tests.scenarios.solo.people.household import Household

CAST = {"who": "mara", "other": "dev"}
SEQUELS = """
goals = [{ text = "Ring it", done = "remembered rung" }]
events.later = { at = "dawn", when = "remembered seen", effects = ["remember rung", "remember idle"] }
events.first = { at = "night", effects = ["remember seen", "then sure", "then maybe"] }
events.sure = { at = "then", effects = "ammo +2" }
events.maybe = { at = "then", when = "day > 3", effects = "ammo +5" }
epilogues.idle = { when = "remembered idle", text = "So." }
endings.lost = { reason = "No.", when = "books > 98" }
"""


def seen(state: State, text, effects, failing=()):
    made = option("1", foresight.label(state, text, CAST, effects, failing))
    return made.label, [(one.id, one.amount) for one in made.stakes if one.amount]


def test_each_effect_is_foreseen_as_data_and_in_words(monkeypatch):
    state = Household(monkeypatch, "zombocalypse", SEQUELS).state
    expected = {
        "food -6": ("-6 meals", "store:food", -6),
        "spoil food": ("-30 meals", "store:food", -30),
        "ammo +2d4": ("Ammo +5", "store:ammo", 5),
        "wall -2": ("Wall -2", "work:wall", -2),
        "complications +1": ("the GM gains 1 point", "complications", 1),
        "hearten all hope": ("+Spirit", "spirit", 3),
        "horrify rest child": ("-Spirit", "spirit", -2),
        "deed who burial": ("+Humanity", "humanity", 1),
        "deed who robbery": ("-Humanity", "humanity", -1),
        "bond who all -2": ("hard feelings", "bond", -4),
        "skill who climb +1": ("a skill", "skill", 1),
        "harm who fall": ("harm", "harm", 1),
        "harm who bite": ("a life at stake", "grave", 1),
        "infect all": ("a life at stake", "grave", 3),
        "ambush 1d4-3 zombies": ("fight 1", "fight", 1),
        "fight 3 zombies": ("fight 3", "fight", 3),
        "recruit ada": ("somebody joins", "recruit", 1),
        "remember rung": ("toward a goal", "goal", 1),
        "remember seen": ("more may come of it", "sequel", 1),
        "then sure": ("Ammo +2", "store:ammo", 2),
        "end lived": ("the story ends", "end", 1),
        "end lost": ("the story ends", "end", -1),
    }
    found = {text: seen(state, "Go", [text]) for text in expected}
    assert found == {text: (f"Go ({said})", [(kind, by)]) for text, (said, kind, by) in expected.items()}
    mixed = seen(state, "Go", ["hearten who hope", "horrify other child"])
    assert mixed == ("Go (+Spirit; -Spirit for another)", [("spirit", 1), ("spirit", -1)])
    assert seen(state, "Go", ["remember idle", "then maybe", "mark who thief"]) == ("Go", [])


def test_what_the_author_has_said_is_not_said_again(monkeypatch):
    state = Household(monkeypatch, "zombocalypse", SEQUELS).state
    effects, failing = ["food -3", "ammo +1", "remember seen"], ["food -3", "fight 2 zombies"]
    data = [("store:food", -3), ("store:ammo", 1), ("sequel", 1), ("fail:store:food", -3), ("fail:fight", 2)]
    assert seen(state, "Go (-3 meals)", effects, failing) == (
        "Go (Ammo +1; -3 meals; if it fails: fight 2)",
        data,
    )
    assert seen(state, "Go (-3 meals, or worse)", effects, failing) == (
        "Go (Ammo +1; -3 meals, or worse)",
        data,
    )


def test_a_check_that_cannot_pass_is_not_offered(monkeypatch):
    options = '[{ label = "No" }, { label = "Go" }, { label = "Lie", check = "deceive", by = "who" }]'
    story = f'events.lie = {{ at = "dawn", urgent = true, who = "dev", options = {options} }}\n'
    story += "people.dev.skills.deceive = 3\n"
    assert Household(monkeypatch, "zombocalypse", story).options == ["1", "2", "3"]
    honest = Household(monkeypatch, "zombocalypse", story + 'people.dev.traits = ["Can\'t Lie"]')
    assert honest.options == ["1", "2"]


def dilemma(monkeypatch, rules, *options, more=""):
    story = """
    events.van = { at = "dawn", urgent = true, who = "any", options = [
        { label = "Walk on (-Spirit)", effects = "horrify all bad-news" },
        { label = "Sing", effects = ["hearten all music", "complications +2"] },
        { label = "Open it", blind = true, effects = "ammo -1" },
    ] }"""
    return Household(monkeypatch, rules, story + more, options=options)


@pytest.mark.rule("solo.unease")
@pytest.mark.parametrize("rules", RULESET_IDS)
def test_a_dilemma_keeps_its_price_under_every_rulebook(monkeypatch, rules):
    game = dilemma(monkeypatch, rules, "heavy-hearts")
    counted = rules not in ("d6", "unisystem")
    shown = {"zombocalypse": "-Spirit", "undead-survival": "-SAN", "zombieworld": "upsetting"}
    assert game.labels["1"] == f"Walk on ({shown.get(rules, 'the GM gains 1 point')})"
    assert (game.labels["3"], game.offered["3"].stakes) == ("Open it", ())
    game.choose("1")
    assert game.state.complications == 1 + (not counted)


@pytest.mark.parametrize(("options", "points"), [(("heavy-hearts",), 2), ((), 3)])
def test_a_comfort_that_is_not_counted_takes_a_point_away(monkeypatch, options, points):
    game = dilemma(monkeypatch, "unisystem", *options)
    assert game.labels["2"] == f"Sing (the GM gains {points - 1} point{'s' * (points > 2)})"
    game.choose("2")
    assert game.state.complications == points


@pytest.mark.parametrize(
    ("top", "story", "credited"),
    [
        ("", 'who = "any", text = "It rings."', "Dev"),
        ('credit = "cast"', 'who = "any", text = "It rings."', "June"),
        ("", 'who = "any", text = "{who} hears it."', "June"),
        ("", 'who = "not:scout", text = "It rings."', "June"),
        ("", 'who = "any", other = "scout", text = "It rings."', "June"),
    ],
)
def test_whoever_rolls_has_the_credit(town, top, story, credited):
    options = '[{ label = "No" }, { label = "Answer", check = "sneak", text = "{who} answers." }]'
    game = town(f'{top}\nevents.phone = {{ at = "dawn", urgent = true, {story}, options = {options} }}')
    assert game.offered["2"].who == "dev"
    game.choose("2")
    assert f"{credited} answers." in game.told
