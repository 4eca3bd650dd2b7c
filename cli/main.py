"""The `deadlog` command. A subcommand's module is loaded only when it is used."""

import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import FrameType
from typing import NoReturn

import click

from deadlog.cli import paths
from deadlog.cli.exits import DONE, FAILED
from deadlog.cli.library.corruption import explain
from deadlog.events.errors import DeadlogError, did_you_mean

_COMPLETE = "_DEADLOG_COMPLETE"
_STOPPED = "Stopped. Every finished action is saved."
# Loading makes many lasting objects and no garbage; at the usual 700, a tenth of start-up is spent looking.
GC_THRESHOLD = 500_000

COMMANDS = (
    "new", "play", "watch", "list", "chronicle", "state", "recap", "replay", "why", "stats", "compare",
    "audit", "fork", "export", "create", "sheet", "rules", "roll", "odds", "table", "scenarios", "simulate",
)  # fmt: skip


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:
                return None
            ctx.fail(f'There is no command "{cmd_name[:40]}".{did_you_mean(cmd_name, COMMANDS)}')
        found: click.Command = import_module(f"deadlog.cli.commands.{cmd_name}").command
        return found


@click.group(
    cls=_LazyGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="deadlog", message="deadlog %(version)s")
@click.option(
    "--plain", is_flag=True, help="With no command: a scrolling prompt, in place of the full screen."
)
@click.pass_context
def cli(context: click.Context, plain: bool) -> None:
    """Zombie-survival tabletop role-playing, on a log that explains every number.

    With no command, it opens a menu. LOG is a campaign's name, or a path that ends in .jsonl.
    """
    if context.invoked_subcommand is None:
        from deadlog.cli.commands.front_door import front_door

        context.exit(front_door(plain=plain))


def run(arguments: Sequence[str]) -> int:
    """Run one command line and give its exit status."""
    try:
        with cli.make_context("deadlog", list(arguments)) as context:
            cli.invoke(context)
    except click.exceptions.Exit as done:
        return done.exit_code
    except SystemExit as done:
        return _fail(done.code) if isinstance(done.code, str) else done.code or DONE
    except BrokenPipeError:
        return _fail("The output was closed before deadlog had finished. No campaign was harmed.")
    except (KeyboardInterrupt, click.Abort):
        return _fail(_STOPPED)
    except click.UsageError as error:
        where = error.ctx.command_path if error.ctx else "deadlog"
        return _fail(f"{error.format_message()}\nTry `{where} --help`.")
    except click.ClickException as error:
        return _fail(error.format_message())
    except OSError as error:
        subject = f" ({error.filename})" if error.filename else ""
        return _fail(f"The system refused: {error.strerror or error}{subject}. Saved campaigns are safe.")
    except Exception as error:
        return _fail(explain(error, _log_among(arguments[1:])))
    return DONE


def _log_among(arguments: Sequence[str]) -> Path | None:
    for argument in arguments:
        with suppress(DeadlogError, OSError):
            if (path := paths.existing(argument)).is_file():
                return path
    return None


def _fail(message: str) -> int:
    from deadlog.cli.terminal import output

    with suppress(OSError):
        output.show(message, err=True)
    return FAILED


def _stop(_signal: int, _frame: FrameType | None) -> NoReturn:
    """Not KeyboardInterrupt, which a prompt takes for Ctrl-C and survives."""
    raise SystemExit(_STOPPED)


def main() -> NoReturn:
    gc.set_threshold(GC_THRESHOLD)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a file or a pipe in a code page that lacks most of the world's names.
            stream.reconfigure(errors="replace", encoding="utf-8" if sys.platform == "win32" else None)
    if request := os.environ.get(_COMPLETE):
        from click.shell_completion import shell_complete

        sys.exit(shell_complete(cli, {}, "deadlog", _COMPLETE, request))
    for name in ("SIGHUP", "SIGTERM"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), _stop)
    status = run(sys.argv[1:])
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # Python would try again on its way out, and complain
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            status = FAILED
    sys.exit(status)
