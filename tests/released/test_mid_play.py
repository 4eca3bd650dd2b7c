"""Campaigns that a release left in the middle of play.

A log is only ever appended to, so each file holds several pauses: the `.json` beside it says how many
entries each had, and how things stood.
"""

import json
from collections import Counter
from pathlib import Path

import pytest

from deadlog.cli import api
from deadlog.engine.campaign import Campaign
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.events.campaign import Undone
from deadlog.events.codec import to_plain
from deadlog.events.log import LogFile, MemoryLog
from deadlog.scenarios import games
from deadlog.scenarios.bots.policies import policy
from deadlog.scenarios.bots.simulation import play_out
from deadlog.scenarios.script.library import shipped
from deadlog.scenarios.solo.facts import script_of
from deadlog.scenarios.solo.story import stories
from tests.released.test_released import folded, holds_all_of

LOGS = {log.stem: log for log in sorted(Path(__file__).parent.glob("format-*/mid-play/*.jsonl"))}
THEN = {name: json.loads(log.with_suffix(".json").read_bytes()) for name, log in LOGS.items()}
PAUSES = [(name, pause) for name in LOGS for pause in THEN[name]]
WITHOUT_HORDES = ("long-winter", "the-long-road")
STINT = 10  # careful decisions, then as many reckless. Staying in after that ends even Endless soon.


def paused(name, pause, folder):
    entries = THEN[name][pause]["shown"]["entries"]
    copy = folder / "paused.jsonl"
    copy.write_bytes(b"".join(line + b"\n" for line in LOGS[name].read_bytes().split(b"\n")[:entries]))
    return copy


def stories_in(log):
    """As format 1 spelled it, whatever the code calls it now."""
    events = (to_plain(event) for entry in log.entries() for event in entry.events if event.tag == "tallied")
    begun = (event["tally"] for event in events if event["scope"] == "campaign")
    return Counter(tally.removeprefix("event:") for tally in begun if tally.startswith("event:"))


def test_each_scenario_and_rulebook_is_paused_in_every_kind_of_scene():
    kept = {
        (then["shown"][part], pause)
        for pauses in THEN.values()
        for pause, then in pauses.items()
        for part in ("scenario", "rules")
    }
    for name in (*RULESET_IDS, *(scenario.id for scenario in shipped())):
        scenes = ("menu", "story", "fight", *["siege"] * (name not in WITHOUT_HORDES))
        assert {(name, scene) for scene in scenes} <= kept


@pytest.mark.parametrize("name", LOGS)
def test_todays_rules_confirm_every_entry(name):
    verdict = api.audit(LOGS[name], strict=True)
    assert (verdict["unconfirmed"], verdict["faults"]) == (0, [])


@pytest.mark.parametrize(("name", "pause"), PAUSES)
def test_it_plays_on_to_an_ending_and_no_story_comes_twice(name, pause, tmp_path, monkeypatch):
    log, then = paused(name, pause, tmp_path), THEN[name][pause]
    assert holds_all_of(folded(log), then["state"])
    begun, scene = set(), stories.scene

    def counted(play, key, *rest):
        # A scene is run again for each answer, from the same state.
        begun.add((key, play.state.day, play.state.dice))
        return scene(play, key, *rest)

    campaign = Campaign(MemoryLog(list(LogFile(log).entries())), games.game_for)
    assert not campaign.resume(), "the open question was withdrawn"
    assert len(campaign.prompt.options) == len(then["shown"]["question"]["options"])
    while campaign.state.question:
        campaign.choose(campaign.prompt.default)
    told = stories_in(campaign.log)
    monkeypatch.setattr(stories, "scene", counted)
    play_out(campaign, policy("careful", name), most=STINT)
    play_out(campaign, policy("reckless", name), most=STINT)
    play_out(campaign, policy("idle", name))

    assert campaign.state.ending
    assert not any(isinstance(event, Undone) for entry in campaign.log.entries() for event in entry.events)
    told.update(key for key, *_ in begun)
    script = script_of(campaign.state).events
    once = [key for key, story in script.items() if story.repeat == "never" and story.at != "then"]
    assert {key: told[key] for key in once if told[key] > 1} == {}
