"""The events and endings of a scenario that no game could reach."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from math import prod

from deadlog.scenarios.script import language
from deadlog.scenarios.script.forms import CONDITIONS
from deadlog.scenarios.script.language import COMPARISONS, Clause
from deadlog.scenarios.script.model import AWAY, Script, Story
from deadlog.scenarios.script.passages import named, parsed, passages

_MOST_CHOICES = 256


def unreachable(script: Script) -> Iterator[tuple[str, str]]:
    """Each one's place and why. The set of events that can happen is grown until it stops growing."""
    always = [text for _, _, effects, _, story in passages(script) if not story for text in effects]
    reached: set[str] = set()
    while True:
        effects = always + [
            text
            for place, _, texts, _, story in passages(script)
            if story and place.split(".")[1] in reached
            for text in texts
        ]
        flags, called = named(effects, "new-flag"), named(effects, "event")
        blocked = {
            key: _obstacle(script, key, story, flags, called, reached) for key, story in script.events.items()
        }
        now = {key for key, obstacle in blocked.items() if not obstacle}
        if now == reached:
            break
        reached = now
    for key, obstacle in blocked.items():
        if obstacle:
            yield f"events.{key}", obstacle
    for key, card in script.cards.items():
        if obstacle := _impossible(script, card.when, flags, reached, script.days, "dawn"):
            yield f"cards.{key}", obstacle
    ended = named(effects, "ending")
    for key, ending in script.endings.items():
        if obstacle := _impossible(script, ending.when, flags, reached, script.days + 1):
            yield f"endings.{key}", obstacle
        elif not ending.when and key not in ended:
            yield f"endings.{key}", f'give it a `when`, or add an "end {key}" effect'


def _obstacle(
    script: Script, key: str, story: Story, flags: set[str], called: set[str], reached: set[str]
) -> str:
    if story.at == "then" and key not in called:
        return f'nothing that can happen has the effect "then {key}"'
    return _impossible(script, story.when, flags, reached, script.days, story.at)


def _impossible(
    script: Script, when: Sequence[str], flags: set[str], reached: set[str], last_day: int, at: str = "then"
) -> str:
    """Empty when some choice among the alternatives could hold."""
    obstacle = ""
    for choice in islice(product(*parsed(when, language.condition)), _MOST_CHOICES):
        found = _never(script, [clause for one in choice for clause in one], flags, reached, last_day, at)
        if not found:
            return ""
        obstacle = obstacle or found
    return obstacle if prod(map(len, parsed(when, language.condition))) <= _MOST_CHOICES else ""


def _never(
    script: Script, clauses: list[Clause], flags: set[str], reached: set[str], last_day: int, at: str
) -> str:
    for clause in clauses:
        word, needs = "".join(clause.words[:1]), "" if clause.negated else CONDITIONS[clause.form].needs
        if needs == "mission" and at not in (*AWAY, "then"):
            return f'"{clause.form}" holds only on a mission, and it is set at {at}'
        if clause._replace(negated=not clause.negated) in clauses:
            return "it asks for a thing and its opposite"
        if needs == "flag" and word not in flags:
            return f'nothing that can happen remembers "{word}"'
        if needs == "event" and word not in reached:
            return f'it waits for "{word}", which cannot happen first'
    held = {clause.words[0] for clause in clauses if clause.form == "dealt" and not clause.negated}
    piles = [card.pile for key, card in script.cards.items() if key in held]
    if len(set(piles)) < len(piles):
        return "it asks for two cards of one pile"
    compared = [clause for clause in clauses if clause.form == "compare"]
    for reading in dict.fromkeys(clause.words[0] for clause in compared):
        tests = [clause for clause in compared if clause.words[0] == reading]
        values = {max(0, int(test.words[2]) + step) for test in tests for step in (-1, 0, 1)}
        if reading == "day":
            values = {max(1, min(value, last_day) if script.days else value) for value in values}
        if not any(
            all(COMPARISONS[t.words[1]](v, int(t.words[2])) != t.negated for t in tests) for v in values
        ):
            return f"no {reading} in this scenario meets its conditions"
    return ""
