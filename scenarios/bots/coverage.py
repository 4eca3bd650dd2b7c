"""Which of a scenario's events, options, endings and weapons the bots came to."""

from collections import Counter
from collections.abc import Iterable

from deadlog.engine.homebrew.making import first_known, gear_names
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.engine.text.words import Words
from deadlog.events.campaign import CampaignEnded, Narrated, QuestionAnswered, QuestionAsked, Tallied
from deadlog.events.characters import ItemGained
from deadlog.events.log import Log
from deadlog.scenarios.script.model import Find, Script
from deadlog.scenarios.solo import keys

Reached = frozenset[tuple[str, str]]  # each a section and an id in it
_EVENT, _FOUND = keys.EVENT.about("").name, keys.FOUND.about("").name


def reached(log: Log) -> Reached:
    """Of a game still in memory, whose lines know their keys."""
    found, story, telling = set(), "", False
    for event in (event for entry in log.entries() for event in entry.events):
        match event:
            case Tallied(scope="campaign") if event.tally.startswith(_EVENT):
                found.add(("events", story := event.tally.removeprefix(_EVENT)))
            case Tallied(scope="campaign") if event.tally.startswith(_FOUND):
                found.add(("finds", event.tally.removeprefix(_FOUND)))
            case ItemGained(item=item) if item.slot in ("melee", "gun"):
                found.add(("weapons", item.kind))
            case QuestionAsked():
                telling = event.question.topic == "story"
            case QuestionAnswered() if telling and event.key.isdigit():
                found.add(("options", f"{story}.{event.key}"))
            case Narrated(text=Words(key="only-way") as words):
                found.add(("options", f"{story}.{words.values['option']}"))
            case CampaignEnded():
                found.add(("endings", event.ending))
    return frozenset(found)


def _row(rules: Ruleset, find: Find) -> str:
    """A weapon has turned up even if it was left where it lay."""
    return rules.equipment.make(first_known(find.like, gear_names(rules))).kind


def coverage(script: Script, rules: Ruleset, games: Iterable[Reached]) -> dict[str, dict[str, int]]:
    """In how many games each was reached, zeros included."""
    rows = {key: _row(rules, find) for key, find in script.finds.items()}
    counts = Counter(
        one
        for game in games
        for one in {("weapons", rows[key]) if part == "finds" else (part, key) for part, key in game}
    )
    made = map(rules.equipment.make, rules.equipment.catalogue())
    weapons = [item.kind for item in made if item.slot in ("melee", "gun")]
    options = [f"{key}.{n}" for key, story in script.events.items() for n in range(1, len(story.options) + 1)]
    endings = [*script.endings, *sorted(key for section, key in counts if section == "endings")]
    sections = {"events": list(script.events), "options": options, "endings": endings, "weapons": weapons}
    return {section: {key: counts[section, key] for key in ids} for section, ids in sections.items()}
