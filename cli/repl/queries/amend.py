"""Reading a correction, and the lines that are played again after it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from deadlog.cli.repl.answers import option_typed
from deadlog.cli.repl.parsing import parse_command, read_faces, split_faces
from deadlog.cli.repl.session import Query, Session
from deadlog.engine.core.state import State
from deadlog.engine.core.timeline import Position, Step
from deadlog.engine.core.verbs import File, Number, Text
from deadlog.engine.game import ANSWER, CHOOSE, Game
from deadlog.events.entry import Command
from deadlog.events.errors import Refusal
from deadlog.events.records import Json

if TYPE_CHECKING:
    from deadlog.engine.amend.replaying import Deed


def _amend(session: Session, entry: int | None = None, correction: str = "") -> Sequence[Step]:
    from deadlog.cli.render.history.amending import latest_lines, preview
    from deadlog.engine.amend.amending import deeds_from, propose

    campaign, log, name = session.campaign, session.log(), correction.partition(" ")[0].casefold()
    if entry is None and not correction:
        session.show(*latest_lines(deeds_from(log)), hang=8)
        return ()
    if entry is None or not correction:
        raise Refusal(
            "Give an entry and its right faces or command: amend 41 @ 5 2. `amend` alone lists entries."
        )
    if name in session.queries:
        raise Refusal(f"`{name}` is no move in the game, so it cannot take the place of a command.")
    read = partial(_correction, correction, campaign.game)
    new = read_faces(correction[1:]) if correction.startswith("@") else read
    line, words = f"amend {entry} {correction}", partial(preview, rules=session.rules)
    reader = partial(_read_again, campaign.game)
    return campaign.write(lambda draft: propose(draft, log, entry, new, line, reader, words))


def _correction(line: str, game: Game, then: Position) -> Command:
    """Another answer to what was asked then, or a command in place of the whole action."""
    text, faces = split_faces(line)
    prompt = then.state.question or game.menu(then, gm=True)
    if prompt and prompt.options and (key := option_typed(text, prompt)):
        return (
            Command(ANSWER, {ANSWER: key}, faces) if then.pending else Command(CHOOSE, {"option": key}, faces)
        )
    if text.replace(" ", "").isdecimal():
        raise Refusal(f"That entry picked no option. Faces follow an @, such as: @ {text[:20]}")
    return parse_command(line, game, (then.pending.before if then.pending else then).state)


def _read_again(game: Game, deed: "Deed", state: State) -> Mapping[str, Json]:
    """No file is read again, nor a line that today would not mean what it meant then."""
    old, then, meant = deed.command, deed.steps[0].before, None
    verb = game.verbs.get(old.name)
    if verb and old.line and not any(isinstance(param, File) for param in verb.params):
        with suppress(Refusal):
            meant = parse_command(old.line, game, then.state).args
    return parse_command(old.line, game, state).args if meant == old.args else old.args


_PARAMS = (Number("entry", 0, 999_999_999, optional=True), Text("correction", optional=True))
QUERIES = [Query("amend", _amend, _PARAMS, gm_only=True, writes=True)]
