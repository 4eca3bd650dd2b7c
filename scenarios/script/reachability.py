"""The events and endings of a scenario that no game could reach."""

from collections.abc import Iterator, Sequence

from deadlog.scenarios.script import language
from deadlog.scenarios.script.language import COMPARISONS, Clause
from deadlog.scenarios.script.model import AWAY, Script, Story
from deadlog.scenarios.script.passages import named, parsed, passages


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
    for clause in parsed(story.when, language.condition):
        if (
            clause.form in ("here", "mission", "feature")
            and not clause.negated
            and story.at not in (*AWAY, "then")
        ):
            return f'"{clause.form}" holds only on a mission, and it is set at {story.at}'
    return _impossible(script, story.when, flags, reached, script.days)


def _impossible(
    script: Script, when: Sequence[str], flags: set[str], reached: set[str], last_day: int
) -> str:
    clauses = list(parsed(when, language.condition))
    for clause in clauses:
        word = clause.words[0] if clause.words else ""
        if Clause(clause.form, clause.words, clause.kinds, not clause.negated) in clauses:
            return "it asks for a thing and its opposite"
        if not clause.negated and clause.form in ("remembered", "since") and word not in flags:
            return f'nothing that can happen remembers "{word}"'
        if not clause.negated and clause.form == "happened" and word not in reached:
            return f'it waits for "{word}", which cannot happen first'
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
