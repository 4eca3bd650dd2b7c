"""Looking at odds, tables and the threads of a story."""

from deadlog.cli.render.views.random_tables import listing
from deadlog.cli.repl.parsing import parse_arguments
from deadlog.cli.repl.session import Query, Session
from deadlog.cli.terminal import output
from deadlog.engine.core.asides import Notebook
from deadlog.engine.core.verbs import Text, Who
from deadlog.engine.text.names import counted
from deadlog.engine.text.words import percent
from deadlog.events.asides import clock_face
from deadlog.events.errors import Refusal
from deadlog.scenarios.freeform.rolls import tables_at_hand
from deadlog.scenarios.random_tables.model import find_table

_CHECK = (Who("who"), Text("skill"))


def _odds(session: Session, what: str) -> None:
    from deadlog.cli.render.views.odds import histogram
    from deadlog.engine.notation.cursor import NotationError
    from deadlog.engine.notation.parser import parse

    try:
        expression = parse(what)
    except NotationError as not_dice:
        try:
            asked = parse_arguments("odds", _CHECK, what, session.view)
        except Refusal:
            # Whichever it looks more like gets to explain.
            if any(char.isdigit() for char in what.partition(" ")[0]):
                raise not_dice from None
            raise
        who = session.view.characters[asked["who"]]
        chance, working = session.rules.checks.odds(session.view, who, asked["skill"])
        session.show(f"{who.name}: {percent(chance)} ({working})")
    else:
        session.show(*histogram(expression))


def _notebooks(session: Session) -> list[tuple[Notebook, str]]:
    """Each that may be seen, with its mark."""
    asides = session.campaign.position.asides
    return [(asides.shared, ""), (asides.hidden, "(secret)")][: 1 + session.gm]


def _tables(session: Session, name: str = "") -> None:
    asides = session.campaign.position.asides
    tables = tables_at_hand(session.view, asides, secret=session.gm)
    if name:
        for line, hang in listing(find_table(name, tables)):
            session.show(line, hang=hang)
        return
    rows = [
        (
            output.shorten(table.name, 36),
            table.dice,
            counted(len(table.rows), "row"),
            counted(len(table.warnings), "warning") if table.warnings else "",
            "(secret)" if asides.hidden.tables.get(table.name) is table else "",
        )
        for table in tables
    ]
    session.show(
        *output.aligned(rows) or ["There are no tables. `import FILE` copies some into the campaign."]
    )


def _clocks(session: Session) -> None:
    rows = [
        (output.shorten(name, 36), clock_face(hands.now, hands.max), mark)
        for book, mark in _notebooks(session)
        for name, hands in book.clocks.items()
    ]
    session.show(
        *output.aligned(rows) or ["No clock is running. Start one with: clock add The horde arrives 6"]
    )


def _threads(session: Session) -> None:
    lines = [f"- {name} {mark}".rstrip() for book, mark in _notebooks(session) for name in book.threads]
    session.show(*lines or ["No thread is open. Start one with: thread add Find the school bus"], hang=2)


QUERIES = [
    Query("odds", _odds, (Text("what"),)),
    Query("tables", _tables, (Text("name", optional=True),)),
    Query("clocks", _clocks),
    Query("threads", _threads),
]
