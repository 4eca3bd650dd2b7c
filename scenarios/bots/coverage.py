"""Which of a scenario's events, options and endings the bots came to."""

from collections import Counter
from collections.abc import Iterable

from deadlog.engine.text.words import Words
from deadlog.events.campaign import CampaignEnded, Narrated, QuestionAnswered, QuestionAsked, Tallied
from deadlog.events.log import Log
from deadlog.scenarios.script.model import Script
from deadlog.scenarios.solo import keys

Reached = frozenset[tuple[str, str]]  # each a section and an id in it
_EVENT = keys.EVENT.about("").name


def reached(log: Log) -> Reached:
    """Of a game still in memory, whose lines know their keys."""
    found, story, telling = set(), "", False
    for event in (event for entry in log.entries() for event in entry.events):
        match event:
            case Tallied(scope="campaign") if event.tally.startswith(_EVENT):
                found.add(("events", story := event.tally.removeprefix(_EVENT)))
            case QuestionAsked():
                telling = event.question.topic == "story"
            case QuestionAnswered() if telling and event.key.isdigit():
                found.add(("options", f"{story}.{event.key}"))
            case Narrated(text=Words(key="only-way") as words):
                found.add(("options", f"{story}.{words.values['option']}"))
            case CampaignEnded():
                found.add(("endings", event.ending))
    return frozenset(found)


def coverage(script: Script, games: Iterable[Reached]) -> dict[str, dict[str, int]]:
    """In how many games each was reached, zeros included."""
    counts = Counter(one for game in games for one in game)
    options = [f"{key}.{n}" for key, story in script.events.items() for n in range(1, len(story.options) + 1)]
    endings = [*script.endings, *sorted(key for section, key in counts if section == "endings")]
    sections = {"events": list(script.events), "options": options, "endings": endings}
    return {section: {key: counts[section, key] for key in ids} for section, ids in sections.items()}
