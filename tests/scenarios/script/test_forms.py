"""The manual's tables are the forms' own, and a first-time author's scenario plays as it stands."""

from pathlib import Path

import pytest

from deadlog.engine.rulesets import RULESET_IDS
from deadlog.scenarios.script import language
from deadlog.scenarios.script.forms import CONDITIONS, EFFECTS
from tests.cli.shell import deadlog
from tests.scenarios.script.test_checks import EVENT, FERRY, MANUAL, faults

BELL = Path(__file__).parents[1] / "samples" / "drowned-bell.toml"


@pytest.mark.parametrize(("forms", "heading"), [(CONDITIONS, "Condition"), (EFFECTS, "Effect")])
def test_the_manual_lists_each_form(forms, heading):
    table = MANUAL.split(f"\n| {heading} |")[1].split("\n\n")[0].splitlines()[2:]
    assert table == [f"| `{form.example}` | {form.says} |" for form in forms.values()]


def test_each_example_is_of_its_own_form():
    assert [language.condition(form.example)[0][0].form for form in CONDITIONS.values()] == list(CONDITIONS)
    assert [language.effect(form.example).form for form in EFFECTS.values()] == list(EFFECTS)


@pytest.mark.parametrize(
    ("word", "ends"),
    [("+1d6", (1, 6)), ("-2d4+1", (-9, -3)), ("d4-2", (0, 2)), ("7", (7, 7)), ("-3", (-3, -3))],
)
def test_the_least_and_most_of_an_amount(word, ends):
    assert language.extremes(word) == ends


@pytest.mark.parametrize(
    ("added", "fault"),
    [
        ('when = "day > 1 or remembered skiper"', "Did you mean skipper?"),
        ('when = "here garage or mission food"', "only on a mission"),
        ('when = "bond who other >= 1"\nwho = "any"', 'nobody is cast as "other"'),
        ('when = "with scarred:burn"', 'no effect gives the scar "burn"'),
        ('when = "with trait:cowerd"', "Did you mean coward"),
        ('text = "{if day > 1}a"', "never closed"),
        ('text = "{if day > 1}a{else}b{else}c{end}"', "only one {else}"),
        ('text = "a{end}"', "no {if ...} before it"),
        ('text = "{if visited garrage}a{end}"', "Did you mean garage?"),
        ('text = "{marra} waves."', "Did you mean mara?"),
        ('effects = "fight 9d9 zombies"', "1 to 60"),
        ('effects = "fight 2 zombeis"', "Did you mean zombie"),
        ('effects = "skill all clmb +1"', "Did you mean climb?"),
        ('effects = "roll loot"', 'no table called "loot"'),
        ('effects = "gear spaer"', "Did you mean spear?"),
    ],
)
def test_a_fault_in_the_language_is_named(tmp_path, added, fault):
    assert fault in " ".join(faults(tmp_path, FERRY + EVENT + added))


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_the_drowned_bell_is_played_to_its_end(rules):
    report = deadlog(
        "simulate", BELL, "--rules", rules, "--games", 2, "--jobs", 1, "--coverage", "--json"
    ).json
    events, endings = report["coverage"]["events"], report["coverage"]["endings"]
    assert endings.keys() >= {"rung", "silent"}
    assert endings["rung"] == report["wins"] >= 1
    assert events["the-ringer"] >= events["the-clapper"] >= events["the-ringing"] >= endings["rung"]
    assert events["bitten-with-a-ward"] == 0


@pytest.mark.parametrize("rules", RULESET_IDS)
@pytest.mark.parametrize(
    ("event", "told"),
    [
        ("the-ringer", "sits in the belfry"),
        ("the-clapper", "down the well"),
        ("the-ringing", "take the rope"),
    ],
)
def test_a_game_starts_at_any_event(rules, event, told):
    result = deadlog("new", "g", "--scenario", BELL, "--rules", rules, "--at", event, script="1\n")
    assert (result.status, told in result.out) == (0, True)
    assert deadlog("audit", "g", "--strict").status == 0


def test_an_unknown_event_to_start_at_is_refused():
    assert "Did you mean the-ringer" in deadlog("new", "g", "--scenario", BELL, "--at", "the-rnger").err


@pytest.mark.parametrize("word", ["gear", "roll"])
def test_a_name_in_an_effect_may_have_spaces(word):
    assert language.effect(f"{word} boat hook") == language.effect(f"{word} boat-hook")
    assert language.effect(f"{word} boat hook").form == word
