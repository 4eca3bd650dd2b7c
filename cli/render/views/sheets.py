"""A character sheet, derived values included."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from deadlog.cli.render.narration.numbers import label
from deadlog.cli.render.narration.wording import word_item
from deadlog.cli.terminal import output
from deadlog.cli.terminal.output import Span, Style, Styled
from deadlog.engine.core.state import State
from deadlog.engine.rulebook.keys import BEHAVIOURS
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.engine.rulebook.vocabulary import Portrait
from deadlog.events.records import Character, Pool
from deadlog.scenarios.solo.people import bonds

_BAR = 10


def sheet_json(view: State, rules: Ruleset, who: Character) -> dict[str, Any]:
    portrait = rules.sheets.portray(view, who.back_at(view.clock))
    return {
        "name": who.name,
        "alive": not who.fate,
        "pools": {name: {"now": pool.now, "max": pool.max} for name, pool in portrait.pools.items()},
        "scores": dict(portrait.scores),
        "conditions": [*portrait.conditions, *["absent"] * who.absent],
    }


def sheet_lines(view: State, rules: Ruleset, who: Character) -> list[Styled]:
    portrait = rules.sheets.portray(view, who.back_at(view.clock))
    about = (
        who.breed,
        BEHAVIOURS.of(who).replace(" ", ", "),
        "" if who.side == "survivor" else who.side,
        who.fate,
        who.cause,
        "hidden" * who.hidden,
        "absent" * who.absent,
    )
    lines: list[Styled] = [[("heading", who.name), ("", f"  {', '.join(filter(None, about))}".rstrip())]]
    whole = _bars(rules, portrait, [name for name in portrait.pools if name not in portrait.locations])
    body = _bars(rules, portrait, portrait.locations)
    blank: list[Span] = [("", " " * output.width(output.plain(whole[0])) if whole else "")]
    for left, right in zip_longest(whole, body):
        row: list[Span] = (left or blank) + (right or [])
        lines.append([*row[:-1], ("", row[-1][1].rstrip())])
    if portrait.scores:
        lines.append(
            "  " + "  ".join(f"{label(rules, name)} {value:g}" for name, value in portrait.scores.items())
        )
    if portrait.conditions:
        lines.append([("bold", "  Conditions: "), ("warning", ", ".join(portrait.conditions))])
    sections = dict(portrait.sections)
    sections["Bonds"] = [*sections.get("Bonds", ()), *bonds.described(view, who)]
    sections.setdefault("Gear", [word_item(item) + " (ready)" * item.ready for item in who.items.values()])
    return lines + [
        [("bold", f"  {name}: "), ("", ", ".join(parts))] for name, parts in sections.items() if parts
    ]


def _bars(rules: Ruleset, portrait: Portrait, names: Sequence[str]) -> list[list[Span]]:
    column = max((output.width(label(rules, name)) for name in names), default=0)
    return [
        [("", f"  {output.pad(label(rules, name), column)} "), *_bar(portrait.pools[name])] for name in names
    ]


def _bar(pool: Pool) -> list[Span]:
    share = min(1.0, max(0, pool.now) / pool.max) if pool.max > 0 else 0.0
    # Only a full pool looks full, and only an empty one empty.
    filled = _BAR if share == 1 else max(int(share * _BAR), share > 0)
    style: Style = "good" if share > 0.5 else "warning" if share > 0.25 else "bad"
    figures = f"{pool.now}/{pool.max}"
    return [("", "["), (style, "#" * filled), ("dim", "." * (_BAR - filled)), ("", f"] {figures:8}")]
