"""A new campaign from a past point of an old one."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from deadlog.engine.game import Game
from deadlog.engine.history.moments import Moment, moment
from deadlog.engine.text.files import clean_text
from deadlog.events.asides import Forked
from deadlog.events.entry import Entry
from deadlog.events.errors import Refusal
from deadlog.events.formats import FORMAT
from deadlog.events.frame import seal
from deadlog.events.log import LogFile, Watcher
from deadlog.events.records import Setup
from deadlog.events.writer import write_new


def fork(
    parent: Path,
    child: Path,
    game_for: Callable[[Setup], Game],
    *,
    day: int | None = None,
    at: int | None = None,
    session: int | None = None,
    watcher: Watcher | None = None,
) -> Moment:
    """Copy the entries up to that moment, hashes and all, and add one that names the parent."""
    log = LogFile(parent, watcher)
    point = moment(log, day=day, at=at, session=session)
    state = point.step.after.state
    if day is not None and state.day != day:
        raise Refusal(
            f"Day {day} began and ended within entry {point.seq}, and a fork takes whole entries. "
            f"Fork at entry {point.seq - 1} or {point.seq}."
        )
    mark = Entry(
        seq=point.entries,
        format=FORMAT,
        at=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        revision=game_for(state.setup).revision,
        aside=True,
        events=(Forked(parent=clean_text(parent.stem), entry=point.seq, day=state.day, seal=point.seal),),
    )

    def lines() -> Iterator[bytes]:
        for line in islice(log.lines(), point.entries):
            yield line.strip() + b"\n"
        yield seal(mark, point.seal)[1]

    write_new(child, b"".join(lines()))
    return point
