from types import SimpleNamespace

from deadlog.engine.text.words import Words
from deadlog.events.campaign import CampaignEnded, Narrated, QuestionAnswered, QuestionAsked, Tallied
from deadlog.events.entry import Entry
from deadlog.events.log import MemoryLog
from deadlog.events.records import Question
from deadlog.scenarios.bots.coverage import coverage, reached
from deadlog.scenarios.solo import keys


def met(story, scope="campaign"):
    return Tallied(tally=keys.EVENT.about(story).name, scope=scope, before=0, after=1)


def answered(key, topic="story"):
    return QuestionAsked(question=Question("Well?", topic=topic)), QuestionAnswered(key=key, label="")


def test_only_a_storys_own_numbered_options_count():
    events = (
        QuestionAnswered(key="5", label=""),
        met("dog"),
        met("rain", "day"),
        Tallied(tally="shots", scope="campaign", before=0, after=1),
        *answered("2"),
        *answered("3", topic=""),
        *answered("mara"),
        met("van"),
        Narrated(text=Words("only-way", ["On."], {"option": 1})),
        Narrated(text=Words("other", ["On."], {"option": 4})),
        CampaignEnded(won=True, reason="", ending="boat"),
    )
    assert reached(MemoryLog([Entry(seq=0, events=events)])) == {
        ("events", "dog"),
        ("options", "dog.2"),
        ("events", "van"),
        ("options", "van.1"),
        ("endings", "boat"),
    }


def test_games_are_counted_with_zeros_and_with_endings_that_the_scenario_does_not_list():
    stories = {"dog": SimpleNamespace(options="ab"), "van": SimpleNamespace(options="")}
    games = [{("events", "dog"), ("options", "dog.2")}, {("events", "dog"), ("endings", "wiped")}]
    rules = SimpleNamespace(equipment=SimpleNamespace(make=None, catalogue=list))
    assert coverage(SimpleNamespace(events=stories, endings=["boat"], finds={}), rules, games) == {
        "weapons": {},
        "events": {"dog": 2, "van": 0},
        "options": {"dog.1": 0, "dog.2": 1},
        "endings": {"boat": 0, "wiped": 1},
    }
