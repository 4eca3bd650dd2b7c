"""What stands in a log, in the order of the story."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from deadlog.engine.core.timeline import withdrawn_ranges
from deadlog.events.entry import Entry

_T = TypeVar("_T")


def in_story_order(
    items: Iterable[_T], entry_of: Callable[[_T], Entry], undos: Sequence[tuple[int, int]]
) -> Iterator[_T]:
    """Asides and undos always stand. Amended play is written after them, so they wait for their place."""
    ranges = deque(sorted(withdrawn_ranges(undos).items()))
    waiting: deque[_T] = deque()
    places: dict[int, int] = {}  # for an entry that plays an action again, where that was first played
    for item in items:
        entry = entry_of(item)
        if again := entry.command and entry.command.again:
            places[entry.seq] = places.get(again, again)
        while ranges and ranges[0][1] <= entry.seq:
            ranges.popleft()
        if ranges and ranges[0][0] <= entry.seq:
            if entry.aside or (entry.withdraws is not None and not entry.brings):
                waiting.append(item)
            continue
        while waiting and not entry.brings and entry_of(waiting[0]).seq < places.get(entry.seq, entry.seq):
            yield waiting.popleft()
        yield item
    yield from waiting
