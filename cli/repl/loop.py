"""From opening a campaign to leaving it."""

from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from deadlog.cli import paths
from deadlog.cli.exits import DONE, FOUND_FAULTS
from deadlog.cli.library import chronicle, legacies
from deadlog.cli.library.corruption import explain
from deadlog.cli.render.views.status import word_ending
from deadlog.cli.repl.interpreter import Interpreter
from deadlog.cli.repl.prompts import AFTER_THE_END
from deadlog.cli.repl.recap import opening, recap
from deadlog.cli.terminal import output
from deadlog.cli.terminal.plain import Console
from deadlog.engine.campaign import Campaign
from deadlog.events.errors import Refusal
from deadlog.events.writer import LogWriter


def play(campaign: Campaign, path: Path, console: Console, *, new: bool) -> int:
    """Gives the exit status."""
    with closing(campaign), chronicle.kept(campaign, path):
        interpreter = Interpreter(
            campaign, path, console.show, partial(legacies.keep, campaign, path), console
        )
        session = interpreter.session
        if isinstance(campaign.log, LogWriter) and (torn := campaign.log.set_torn_aside()):
            notice = f"The last line was torn: it was never fully written. Its bytes are kept in {torn}."
            console.warn(f"{notice} Every action before it is safe.")
        session.show(*(opening(session) if new else recap(session, beside_a_panel=console.fills_the_screen)))
        if console.fills_the_screen:
            from deadlog.cli.repl.onscreen import sit  # a script never needs it

            try:
                sit(interpreter, console)
            finally:  # the story has gone from the terminal, and after a fault this is all that is left
                with suppress(OSError):
                    output.show(*_farewell(campaign, path))
            return DONE
        interpreter.resume()
        status = converse(interpreter, console)
        console.show_together(_farewell(campaign, path))
        return status


def _farewell(campaign: Campaign, path: Path) -> list[output.Styled]:
    way_on, again = ("Tell it again", "replay") if campaign.state.ending else ("Resume", "play")
    return [
        f"Saved. {way_on} with: deadlog {again} {paths.spelled(path)}",
        [("dim", f"Seal: {campaign.timeline.seal}")],
    ]


def converse(interpreter: Interpreter, console: Console, until: Callable[[], bool] = bool) -> int:
    """Read lines until somebody leaves, a script stops, or `until` comes true."""
    session, campaign = interpreter.session, interpreter.session.campaign
    ended = campaign.state.ending is not None
    if ended and console.attended:
        session.show(AFTER_THE_END)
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
            session.show(AFTER_THE_END)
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
