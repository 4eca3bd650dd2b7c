"""The shipped people, and the traits that set them apart."""

import tomllib
from functools import cache
from pathlib import Path

import pytest

from deadlog.engine.homebrew import lessons, making
from deadlog.engine.rulesets import RULESET_IDS, ruleset
from deadlog.engine.rulesets.zombocalypse.checks import moments
from deadlog.engine.rulesets.zombocalypse.wording import line
from deadlog.scenarios.script.library import assemble
from deadlog.scenarios.script.model import script_from
from deadlog.scenarios.solo.story import effects
from tests.scenarios.script.test_checks import FERRY, faults
from tests.scenarios.solo.people.household import Household
from tests.support import Table

EVERYBODY = """
title = "Everybody"
include = ["townsfolk"]
start.party = ["mara"]
"""


@cache
def shipped():
    script = script_from(assemble(tomllib.loads(EVERYBODY), Path("everybody.toml")))
    cast = {
        key: one for key, one in script.people.items() if one.meet or key in ("mara", "dev", "june", "ada")
    }
    return script, cast


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_no_two_have_the_same_sheet(rules):
    sheets = {}

    def make(play):
        for key, person in shipped()[1].items():
            who = making.sheet_from(play, key, person, ready_made=True)
            sheets.setdefault(
                str([sorted(part.items()) for part in (who.attributes, who.skills, who.traits)]), []
            ).append(key)

    Table(rules).run(make)
    assert [keys for keys in sheets.values() if keys[1:]] == []


def test_each_has_a_story_with_a_choice_and_an_epilogue():
    script, cast = shipped()
    told = {story.who for story in script.events.values() if story.options[1:]}
    assert len(cast) >= 35
    assert cast.keys() <= told & script.epilogues.keys()


def test_between_them_they_hold_most_perks_and_flaws():
    rules = ruleset("zombocalypse")
    names = [name for person in shipped()[1].values() for name in (*person.traits, *person.dealt)]
    held = {found[0] for name in names if (found := lessons.read(rules, name))}
    assert len(held) >= 0.85 * len(rules.lore.traits())


def test_a_trait_takes_its_choice_in_brackets(monkeypatch):
    traits = '["Age (Meat, Wit)", "Phobia (dogs)", "Missing Limb (left arm)", "Lazy"]'
    own = f'people.dev = {{ traits = {traits}, dealt = ["Fit"] }}'
    game = Household(monkeypatch, "zombocalypse", own)
    dev = game["dev"]
    assert (dev.attributes["meat"], dev.attributes["wit"], dev.pools["left_arm"].now) == (6, 4, 0)
    assert (dev.traits["zomb.flaw.phobia"], "zomb.perk.fit" in dev.traits) == ("dogs", False)
    assert "Dev, courier: Age (Meat, Wit), Phobia (dogs), Missing Limb (left arm)." in game.told


@pytest.mark.parametrize(
    ("added", "fault"),
    [
        ('[people.dev]\ntraits = ["Craftsman"]', "Craftsman needs a skill"),
        ('[events.x]\nat = "dawn"\neffects = "trait all age"', "Age needs two attributes"),
        ('[events.x]\nat = "dawn"\neffects = "call all kluts"', "Did you mean klutz"),
        ('[events.x]\nat = "pastime"', "needs a label"),
        ("[switches]\nhard-lesson = true", "Did you mean hard-lessons"),
    ],
)
def test_a_fault_is_named(tmp_path, added, fault):
    assert fault in " ".join(faults(tmp_path, f"{FERRY}\n{added}"))


def test_a_story_calls_on_a_key_at_its_usual_price_once_a_day(monkeypatch):
    game = Household(monkeypatch, "zombocalypse", 'people.dev.traits = ["Klutz", "Fasting"]')
    assert [effects.can_pay(game.state, [f"call {who} klutz"]) for who in ("dev", "mara")] == [True, False]
    game.apply("call dev fasting")
    assert (game.state.complications, "fasting" in game["dev"].conditions) == (2, True)
    assert not effects.can_pay(game.state, ["call dev fasting"])
    game.apply("call dev klutz")
    assert game.state.complications == 1
    game.pass_day()
    game.apply("complications +99")
    karma = game["dev"].pools["karma"].now
    game.apply("call dev fasting")
    assert game["dev"].pools["karma"].now == karma - 1
    game.apply("call dev klutz")
    assert game["dev"].pools["karma"].now == karma


def test_their_own_key_benefit_stops_play_every_third_day(monkeypatch):
    game = Household(
        monkeypatch, "zombocalypse", 'people.dev.traits = ["Danger Sense"]', options=("hard-lessons",)
    )

    def offered():
        moment = moments.Moment({"no-dodge"}, "dev")
        game.run(lambda play: moments.offer(play, moment, lambda: line("wounded", who=play["dev"])))
        found = "danger-sense" in game.options
        game.decline()
        return found

    days = []
    while game.state.day < 5:
        days += [game.state.day] * offered()
        game.choose("stay" if "stay" in game.options else game.prompt.default)
    assert days == [1, 4]
