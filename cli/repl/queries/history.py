"""Asking why things are as they are. Each imports its work when asked, so that play starts fast."""

import re

from deadlog.cli.repl.session import Query, Session
from deadlog.engine.core.verbs import Flag, Name, Number, Text
from deadlog.events.errors import Refusal

_SESSION = Number("session", 1, keyed=True)


def _why(session: Session, thing: str = "") -> None:
    from deadlog.cli.render.history.tracing import Tracing
    from deadlog.engine.history.explain.why import IN_FULL, why
    from deadlog.engine.history.moments import moment, until

    words = thing.replace('"', "").split()
    whole = len(words) > 1 and words[-1].casefold() in ("all", "--all")
    text = " ".join(words[:-1] if whole else words)
    log, view, rules, gm = session.log(), session.view, session.rules, session.gm
    if then := re.search(r"(?i)(?:^| )(?:--)?session ([0-9]{1,9})$", text):
        point = moment(log, session=int(then[1]))
        log, view, text = until(log, point), point.position.view(gm=gm), text[: then.start()]
    trace = why(log, view, rules, text, gm=gm, in_full=None if whole else IN_FULL)
    session.show(*Tracing(trace, view, rules, gm=gm).lines(), hang=4)


def _audit(sitting: Session, /, session: int | None = None, all: bool = False) -> None:
    from deadlog.cli.render.history.auditing import examine, report_lines, verdict_lines

    verdict, report = examine(sitting.log(), session=session, whole=all)
    sitting.show(*verdict_lines(verdict, secrets=sitting.gm), hang=4)
    if not sitting.gm:
        sitting.show("The GM's report would spoil secrets. `deadlog audit` in the shell prints it.")
    elif report and verdict.ok:
        sitting.show(*report_lines(report, whole=all), hang=6)


def _compare(session: Session, moments: str) -> None:
    from deadlog.cli.render.history.comparing import Comparison

    session.show(*Comparison(session.log(), moments, gm=session.gm).lines(), hang=2)


def _fork(
    sitting: Session, /, name: str, day: int | None = None, at: int | None = None, session: int | None = None
) -> None:
    from deadlog.cli.render.history.forking import fork_as

    if sitting.path is None:
        raise Refusal("This campaign is not saved in a file, so it cannot be forked.")
    sitting.show(*fork_as(sitting.path, name, day=day, at=at, session=session))


def _recap(sitting: Session, /, session: int | None = None, players: bool = False) -> None:
    from deadlog.cli.render.story.recap import recap_of

    lines = recap_of(sitting.log(), gm=sitting.gm and not players, session=session)
    if players:
        sitting.turn_to_the_players()
    sitting.show(*lines, hang=4)


def _stats(sitting: Session, /, session: int | None = None, players: bool = False) -> None:
    from deadlog.cli.render.story.stats import count, stats_lines

    survivors = count(sitting.log(), gm=sitting.gm and not players, session=session)
    if players:
        sitting.turn_to_the_players()
    sitting.show(*stats_lines(survivors, session))


QUERIES: list[Query] = [
    Query("recap", _recap, (_SESSION, Flag("players"))),
    Query("stats", _stats, (_SESSION, Flag("players"))),
    Query("why", _why, (Text("thing", optional=True),)),
    Query("compare", _compare, (Text("moments"),)),
    Query("audit", _audit, (_SESSION, Flag("all"))),
    Query(
        "fork",
        _fork,
        (
            Name("name"),
            Number("day", 1, 999_999, keyed=True),
            Number("at", 0, 999_999_999, keyed=True),
            _SESSION,
        ),
        writes=True,
    ),
]
