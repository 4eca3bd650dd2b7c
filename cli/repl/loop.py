"""From opening a campaign to leaving it."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from deadlog.cli import paths
from deadlog.cli.exits import DONE, FOUND_FAULTS
from deadlog.cli.library import chronicle, legacies
from deadlog.cli.library.corruption import explain
from deadlog.cli.render.views.status import word_ending
from deadlog.cli.repl.interpreter import Interpreter
from deadlog.cli.repl.recap import opening, recap
from deadlog.cli.terminal import output
from deadlog.cli.terminal.plain import Console
from deadlog.engine.campaign import Campaign
from deadlog.events.errors import Refusal
from deadlog.events.writer import LogWriter

_AFTER_THE_END = [("dim", "`undo` takes back the last choice, `why` explains, `quit` leaves.")]


def play(campaign: Campaign, path: Path, console: Console, *, new: bool) -> int:
    """Gives the exit status."""
    with closing(campaign), chronicle.kept(campaign, path):
        interpreter = Interpreter(
            campaign, path, console.show, partial(legacies.keep, campaign, path), console
        )
        session = interpreter.session
        if isinstance(campaign.log, LogWriter) and (torn := campaign.log.set_torn_aside()):
            notice = f"The last line was torn: it was never fully written. Its bytes are kept in {torn}."
            output.show([("warning", f"{notice} Every action before it is safe.")], err=True)
        session.show(*(opening(session) if new else recap(session)))
        interpreter.resume()
        status = converse(interpreter, console)
        again = "replay" if campaign.state.ending else "play"
        way_on = "Tell it again" if campaign.state.ending else "Resume"
        console.show_together(
            [
                f"Saved. {way_on} with: deadlog {again} {paths.spelled(path)}",
                [("dim", f"Seal: {campaign.timeline.seal}")],
            ]
        )
        return status


def converse(interpreter: Interpreter, console: Console, until: Callable[[], bool] = bool) -> int:
    """Read lines until somebody leaves, a script stops, or `until` comes true."""
    session, campaign = interpreter.session, interpreter.session.campaign
    ended = campaign.state.ending is not None
    if ended and console.attended:
        session.show(_AFTER_THE_END)
    while not session.leaving and not until():
        console.show_together(interpreter.prompt_lines())
        line = console.read(interpreter.label, interpreter)
        if line is None:
            if not console.attended:
                interpreter.end_of_input()
                console.show_together(interpreter.prompt_lines())
            break
        if ended and not console.attended and not interpreter.only_looks(line):
            break
        if not _feed(interpreter, console, line) and not console.attended:
            return FOUND_FAULTS
        if campaign.state.ending and not ended:
            if campaign.state.setup.scenario:
                console.show_together([[("bold", word_ending(campaign.state.ending))]])
            if not console.attended:
                break
            session.show(_AFTER_THE_END)
        ended = campaign.state.ending is not None
    return DONE


def _feed(interpreter: Interpreter, console: Console, line: str) -> bool:
    try:
        interpreter.feed(line)
    except Refusal as refusal:
        console.complain(str(refusal))
        return False
    except Exception as error:
        # A person can free some space, or choose something else. A script cannot.
        if not console.attended or isinstance(error, OSError):
            raise
        console.complain(explain(error, interpreter.session.path))
    return True
