"""`deadlog` with no command: continue, start a solo game or run a table.

The game itself is loaded only after the first question, so that the menu comes up at once.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from deadlog.cli import paths
from deadlog.cli.library.corruption import explain
from deadlog.cli.library.saved import Saved, look_at
from deadlog.cli.screen.launch import open_screen
from deadlog.cli.terminal.menus import pick
from deadlog.cli.terminal.plain import Console
from deadlog.events.errors import DeadlogError

_MOST_SAVED = 8


def front_door(*, plain: bool) -> int:
    """Gives the exit status."""
    console, logs = open_screen(plain=plain), paths.saved_logs()
    console.show([("heading", "deadlog"), ("", "  Zombie survival, on a log that explains every number.")])
    playable = _playable(logs, console)
    offered = list(islice(playable, 1))
    doors = {"latest": f"Continue {offered[0].label}"} if offered else {}
    doors |= {"solo": "Start a solo game", "table": "Run a table as GM"}
    if offered and logs[-1] != offered[0].path:
        doors["other"] = "Continue another campaign"
    door = pick(console, "Type a number, or press Enter for the marked one.", doors)

    from deadlog.cli.commands.starting import start_solo, start_table
    from deadlog.cli.library.logs import to_play
    from deadlog.cli.repl.loop import play

    if door in ("solo", "table"):
        return start_solo(console) if door == "solo" else start_table(console)
    if door == "other":
        offered += islice(playable, _MOST_SAVED)
    by_name = {saved.path.name: saved for saved in offered}
    path = by_name[
        pick(console, "Which campaign?", {name: saved.label for name, saved in by_name.items()})
    ].path
    try:
        return play(to_play(path), path, console, new=False)
    except OSError:
        raise
    except Exception as error:  # the command line names no log to blame
        raise DeadlogError(explain(error, path)) from error


def _playable(logs: Sequence[Path], console: Console) -> Iterator[Saved]:
    """A campaign that is passed over for its damage must not seem to have vanished."""
    for saved in look_at(logs):
        if saved.playable:
            yield saved
        elif saved.problem:
            console.show([("warning", f"{saved.name} {saved.summary}")])
