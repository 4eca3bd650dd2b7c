"""Telling the campaign again from the prompt."""

from itertools import count
from pathlib import Path

from deadlog.cli.exports import FORMATS, export
from deadlog.cli.render.story.filters import KINDS, OUTCOMES, read_sieve
from deadlog.cli.repl.session import Query, Session
from deadlog.engine.core.verbs import Flag, Name, Number, Word
from deadlog.events.errors import Refusal


def _replay(
    session: Session,
    /,
    day: str | None = None,
    session_: str | None = None,
    who: str = "",
    kind: str = "",
    outcome: str = "",
    fight: str | None = None,
    detail: bool = False,
    text: bool = False,
    players: bool = False,
) -> None:
    from deadlog.cli.viewer.launch import replay

    log, gm = session.log(), session.gm and not players
    if players:
        session.turn_to_the_players()
    sieve = read_sieve(
        log,
        gm=gm,
        day=day,
        session=session_,
        who=[who] * bool(who),
        kinds=[kind] * bool(kind),
        outcome=outcome,
        fight=fight,
    )
    replay(log, sieve, session.show, gm=gm, detail=detail, text=text, hand_over=session.screen.step_aside)


def _export(
    session: Session, format: str, file: str = "", session_: int | None = None, gm: bool = False
) -> None:
    from deadlog.cli.exports.saving import save

    if gm and not session.gm:
        raise Refusal("The GM's edition gives away secrets. For it, run `deadlog export --gm` in a shell.")
    if not file:
        stem = f"{session.path.stem if session.path else 'campaign'}{'-gm' * gm}"
        names = (f"{stem}{f'-{number}' * (number > 1)}{FORMATS[format][1]}" for number in count(1))
        file = next(name for name in names if not Path(name).exists())
    path = save(export(session.log(), format, gm=gm, session=session_), file)
    session.show(f"The {'GM' if gm else 'player'}'s edition is in {path.absolute()}")


QUERIES = [
    Query(
        "replay",
        _replay,
        (
            Name("day", keyed=True),
            Name("session_", keyed=True),
            Name("who", keyed=True),
            Word("kind", tuple(KINDS), keyed=True),
            Word("outcome", OUTCOMES, keyed=True),
            Name("fight", keyed=True),
            Flag("detail"),
            Flag("text"),
            Flag("players"),
        ),
    ),
    Query(
        "export",
        _export,
        (
            Word("format", tuple(FORMATS)),
            Name("file", optional=True),
            Number("session_", 1, keyed=True),
            Flag("gm"),
        ),
        writes=True,
    ),
]
