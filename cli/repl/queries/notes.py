"""`notes`: what was jotted down, handed out and prepared."""

from collections.abc import Iterator

from deadlog.cli.repl.session import Query, Session
from deadlog.cli.terminal.output import Styled, plain
from deadlog.engine.core.state import State
from deadlog.engine.core.verbs import Text
from deadlog.engine.homebrew.model import gathered
from deadlog.engine.text.names import fold_name
from deadlog.events.asides import Noted
from deadlog.scenarios.prep.verbs import notes_of

_SECRET = ("secret", "GM ONLY: ")


def _jotted(session: Session) -> Iterator[Styled]:
    for entry in session.log().entries():
        for note in (event for event in entry.events if isinstance(event, Noted)):
            if session.gm or not note.secret:
                yield [("key", "note "), *[_SECRET] * note.secret, ("", note.text)]


def _prepared(view: State) -> Iterator[Styled]:
    """Each begins with the command that brings it into play."""
    own = gathered(*view.prep.values())
    rows = [
        *((f"place {key}", " ".join((f"{one.name}.", *one.arrive[:1]))) for key, one in own.places.items()),
        *((f"encounter {key}", ", ".join(one.foes)) for key, one in own.encounters.items()),
        *(
            (f"spawn {key}", ", ".join((one.name or key, f"like {one.like[0]}", *one.behaviours)))
            for key, one in own.foes.items()
        ),
        *((f"spawn {key}", f"{one.name}, {one.trade or one.role}") for key, one in own.people.items()),
        *((f"give WHO {key}", ", ".join((one.name or key, *one.like[:1]))) for key, one in own.gear.items()),
        *((f"table {one['name']}", "") for one in own.tables),
        *(
            (f"show {key.partition('.')[2]}", f"{title}{': ' * bool(title)}{text}")
            for key, (title, text) in notes_of(view).items()
            if key not in view.shown
        ),
    ]
    return ([_SECRET, ("key", f"`{command}`"), ("", f"  {text}".rstrip())] for command, text in rows)


def _notes(session: Session, word: str = "") -> None:
    view = session.view
    shown: list[Styled] = [[("key", "shown "), ("", text)] for text in view.shown.values()]
    lines = [*(_prepared(view) if session.gm else ()), *shown, *_jotted(session)]
    found = [line for line in lines if all(one in fold_name(plain(line)) for one in fold_name(word).split())]
    session.show(*found or [f'No note has "{word}" in it.' if word else "There are no notes yet."], hang=4)


QUERIES = [Query("notes", _notes, (Text("word", optional=True),))]
