"""What to tell somebody whose log is damaged, and how to get their campaign back."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from deadlog.cli import paths
from deadlog.events.errors import DamagedLog, DeadlogError


def rescue_command(path: Path, last_sound: int) -> str:
    names = ("rescued" if number == 1 else f"rescued-{number}" for number in count(1))
    free = next(name for name in names if not os.path.lexists(paths.resolve(name)))
    return f"deadlog fork {paths.spelled(path)} {free} --at {last_sound}"


def explain(error: Exception, log: Path | None) -> str:
    """The message for any error that was met while `log` was in use."""
    if os.environ.get("DEADLOG_DEBUG") and not isinstance(error, DeadlogError):
        raise error
    known = error if isinstance(error, DeadlogError) else log and _nonsense_in(log, error)
    if isinstance(known, DamagedLog) and known.seq < 1:
        return f"{known} Nothing comes before it, so restore the file from a copy."
    if isinstance(known, DamagedLog) and log:
        return f"{known} To rescue everything before it:\n  {rescue_command(log, known.seq - 1)}"
    return str(known) if known else _own_fault(error)


def _own_fault(error: Exception) -> str:
    return (
        f"deadlog met a fault of its own ({type(error).__name__}: {error!s:.200}). "
        "Everything before it is saved. Set DEADLOG_DEBUG=1 to see where it happened."
    )


def _nonsense_in(log: Path, error: Exception) -> DeadlogError | None:
    """Rules and views trust their state. When one fails, the audit tells whether the log is to blame."""
    from deadlog.cli.library.logs import to_read
    from deadlog.engine.history.audit.verdict import audit
    from deadlog.engine.history.moments import moment
    from deadlog.scenarios.games import game_for
    from deadlog.scenarios.script.library import faults_of

    with suppress(Exception):  # it is a fault of our own, then
        file = to_read(log)
        script = moment(file, at=0).position.state.setup.script
        for problem in faults_of(script) if script else ():
            return DamagedLog(0, f"its scenario cannot be played ({problem.removesuffix('.')})")
        verdict = audit(file, game_for)
        for fault in verdict.faults:
            return DamagedLog(fault.seq, fault.reason)
        for doubt in (note.seq for note in verdict.notes if note.kind == "unconfirmed"):
            return DeadlogError(
                f"Today's rules can make no sense of this log ({type(error).__name__}: {error!s:.100}). "
                f"Entry {doubt} is the first that they do not confirm, so it is damaged or other rules "
                f"made it. To play on from before it:\n  {rescue_command(log, doubt - 1)}"
            )
    return None
