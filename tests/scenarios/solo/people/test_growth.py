import pytest

from deadlog.engine.homebrew import lessons
from deadlog.engine.mechanics.changes import set_score
from deadlog.engine.rulebook.keys import PRACTICE
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.engine.text.catalogue import because
from deadlog.scenarios.bots import people as bot
from deadlog.scenarios.solo.conditions import holds
from deadlog.scenarios.solo.day import growth
from tests.benchmarks.played import cited, gains
from tests.scenarios.solo.people.household import Household

ON = {"options": ("hard-lessons",)}
EARNED = """
scars.limp.hinders = ["sneak"]
events.fit = { at = "growth", repeat = "each", who = "mara", label = "Fitter", effects = "trait who fit" }
events.limp = { at = "growth", repeat = "each", who = "mara", label = "Lame", effects = "scar who limp" }
"""


def practised(game, who, **tasks):
    game.run(lambda play: [play.set(PRACTICE.of(who, task), count) for task, count in tasks.items()])


@pytest.mark.rule("solo.growth")
@pytest.mark.parametrize("rules", RULESET_IDS)
def test_every_third_evening_each_takes_a_level_at_what_they_have_done(monkeypatch, rules):
    game = Household(monkeypatch, rules, **ON)
    practised(game, "mara", persuade=99, sneak=98, medicine=97)
    game.until("growth")
    assert (game.state.day, game.options[:2]) == (3, ["skill:persuade", "skill:sneak"])
    assert "skill:medicine" not in game.options
    before, chance = game["mara"], game.rules.checks.chance
    game.choose("skill:persuade")
    grown, taught = game["mara"], lessons.taught(game.rules, before, "persuade")
    assert (grown.skills, grown.attributes, grown.traits) == (taught.skills, taught.attributes, taught.traits)
    assert chance(game.state, grown, "persuade") > chance(game.state, before, "persuade")
    assert game.state.count(PRACTICE.of("mara", "persuade")) == 0
    assert game.prompt.id != "growth"


def test_leading_is_twice_the_practice_of_helping(town):
    for options, counts in ((ON, [4, 2, 0]), ({}, [0, 0, 0])):
        game = town(**options)
        for _ in range(2):
            assert not holds(game.state, ["with practised:locks"])
            game.run(lambda play: play.rules.checks.attempt(play, play["mara"], "locks", 0, [play["dev"]]))
        assert [game.state.count(PRACTICE.of(who, "locks")) for who in ("mara", "dev", "june")] == counts
        assert holds(game.state, ["with practised:locks"]) == bool(options)


def test_a_perk_is_offered_only_where_the_rulebook_has_it(monkeypatch):
    assert "fit" not in Household(monkeypatch, "d6", EARNED, **ON).until("growth").options
    game = Household(monkeypatch, "zombocalypse", EARNED, **ON).until("growth")
    assert (game.labels["fit"], game.labels["limp"]) == ("Fitter (Fit)", "Lame (a scar)")
    assert (game.labels["skill:leads"].count("%"), bot.choose(game.campaign.view, game.prompt)) == (
        2,
        "skill:leads",
    )
    breath = game["mara"].pools["breath"].max
    game.choose("fit")
    assert game["mara"].pools["breath"].max == breath + 2
    assert game.prompt.id != "growth"
    assert ("Dev" in game.until("growth").prompt.text, game.state.day) == (True, 4)


@pytest.mark.parametrize(
    ("rules", "purse", "held", "bought"),
    [
        ("zombocalypse", "cp", 3, []),
        ("zombocalypse", "cp", 4, ["buy:search", "buy:breath"]),
        ("zombocalypse", "cp", 8, ["buy:blades", "buy:zomb.flaw.slow", "buy:breath"]),
        ("unisystem", "experience", 0, []),
        ("unisystem", "experience", 1, ["buy:hand weapon (sword)", "buy:mechanic"]),
    ],
)
def test_the_menu_also_sells_at_the_rulebooks_prices(monkeypatch, rules, purse, held, bought):
    game = Household(monkeypatch, rules, 'people.mara.traits = ["Slow"]', **ON).until("growth")
    game.run(lambda play: set_score(play, "mara", purse, held, rule="", cause=because("gm")))
    assert [key for key in game.options if key.startswith("buy:")] == bought
    if bought:
        assert bot.choose(game.campaign.view, game.prompt) == bought[0]
        game.choose(bought[0])
        assert (game["mara"].scores[purse], "Mara" in game.prompt.text) == (0, True)


def test_an_attribute_is_raised_once_and_a_master_learns_something_else(monkeypatch):
    game = Household(monkeypatch, "zombieworld", **ON)
    practised(game, "mara", persuade=99, deceive=98, sneak=97)
    assert game.until("growth").options == ["skill:persuade", "skill:sneak"]  # lying is Sway too
    game.choose("skill:persuade")
    for _ in range(3):
        game.until("morning").until("growth")
    assert (game.state.day, game.options[0]) == (6, "skill:sneak")
    assert "skill:deceive" not in game.options


def test_the_benchmark_counts_levels_and_traits_gained_since_joining(monkeypatch):
    game = Household(monkeypatch, "zombocalypse", 'people.dev.traits = ["Swift"]')
    game.apply("skill mara climb +1", "trait mara fit", "skill dev sneak -1")
    entries = list(game.campaign.log.entries())
    assert gains(entries) == {"mara": 2}
    assert cited(entries[-1].events) >= {"solo.story"}


@pytest.mark.parametrize(("bitten", "grows"), [("dev", True), ("mara", False)])
def test_the_infected_do_not_grow(monkeypatch, bitten, grows):
    game = Household(monkeypatch, "unisystem", **ON).until("growth")
    offered = []

    def bite(play):
        play.rules.health.infect(play, play[bitten])
        offered.append(bool(growth.due(play.state)))

    game.run(bite)
    assert offered == [grows]
