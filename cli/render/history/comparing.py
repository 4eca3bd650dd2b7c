"""Two moments side by side."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, get_args

from attrs import asdict

from deadlog.cli.render.history.wording import thing_label
from deadlog.cli.terminal.output import Styled
from deadlog.engine.history.explain.compare import Difference, differences, two_moments
from deadlog.engine.history.moments import Moment
from deadlog.engine.mechanics.clock import time_of_day
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.engine.rulesets import ruleset
from deadlog.events.log import Log
from deadlog.events.records import Side


class Comparison:
    def __init__(self, log: Log, moments: str, *, gm: bool) -> None:
        self._moments = two_moments(log, moments)
        before, after = (moment.position.view(gm=gm) for moment in self._moments)
        self._rules = ruleset(after.setup.rules)
        self._differences = differences(before, after)

    def lines(self) -> Iterator[Styled]:
        first, second = map(_when, self._moments)
        yield [("bold", f"From {first} to {second}")]
        for owner, changes in by_owner(self._differences, self._rules):
            yield [("heading", f"{owner}: "), ("", changes)]
        if not self._differences:
            yield "Nothing differs."

    def to_json(self) -> dict[str, Any]:
        first, second = ({"seq": moment.seq, "day": moment.position.state.day} for moment in self._moments)
        return {"from": first, "to": second, "differences": list(map(asdict, self._differences))}


def by_owner(found: Iterable[Difference], rules: Ruleset) -> Iterator[tuple[str, str]]:
    for owner, theirs in groupby(found, key=lambda difference: difference.owner):
        yield owner or "Stores and places", "; ".join(_word(difference, rules) for difference in theirs)


def _word(difference: Difference, rules: Ruleset) -> str:
    kind, what, before, after = difference.kind, difference.what, difference.before, difference.after
    if kind == "status" and after in get_args(Side) and before not in (None, *get_args(Side)):
        return f"no longer {str(before).partition(',')[0]}"
    if kind == "status":
        return f"joined ({after})" if before is None else f"now {after}" if after else "gone from the table"
    if kind == "condition":
        return f"{'now' if after else 'no longer'} {what}"
    if kind in ("place", "ending"):
        return f"{what}: {after or f'no longer {before}'}"
    name = what if kind == "item" else thing_label(rules, kind, what)
    if kind == "trait" or (kind == "item" and {before, after} == {0, 1}):
        return f"{'gained' if after else 'lost'} {name}"
    return f"{name} {before} -> {after}"


def _when(moment: Moment) -> str:
    state = moment.position.seen
    return f"day {state.day}, {time_of_day(state.clock)} (entry {moment.seq})"
