"""What to tell somebody whose log is damaged, and how to get their campaign back."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from deadlog.cli import homes, output
from deadlog.events.errors import DamagedLog, DeadlogError


def rescue_command(path: Path, last_sound: int) -> str:
    names = ("rescued" if number == 1 else f"rescued-{number}" for number in count(1))
    free = next(name for name in names if not os.path.lexists(homes.resolve(name)))
    return f"deadlog fork {homes.spelled(path)} {free} --at {last_sound}"


def explain(error: Exception, log: Path | None) -> str:
    """The message for any error that was met while `log` was in use."""
    known = error if isinstance(error, DeadlogError) else log and _nonsense_in(log)
    if isinstance(known, DamagedLog) and known.seq < 1:
        return f"{known} Nothing comes before it, so restore the file from a copy."
    if isinstance(known, DamagedLog) and log:
        return f"{known} To rescue everything before it:\n  {rescue_command(log, known.seq - 1)}"
    return str(known) if known else output.own_fault(error)


def _nonsense_in(log: Path) -> DamagedLog | None:
    """Rules and views trust their state. When one fails, the audit tells whether the log is to blame."""
    from deadlog.cli.opening import to_read
    from deadlog.engine.history.audit import audit
    from deadlog.scenarios.games import game_for

    with suppress(Exception):  # it is a fault of our own, then
        for fault in audit(to_read(log), game_for).faults:
            reason = fault.text.removeprefix(f"Entry {fault.seq}: ").removesuffix(".")
            return DamagedLog(fault.seq, reason, fault.kind)
    return None
