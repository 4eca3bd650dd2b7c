"""What the full screen is given to show. It knows nothing of the game, so the first menu comes up at once."""

from collections.abc import Sequence

from deadlog.cli.screen.panels.fitting import Panel
from deadlog.cli.screen.rows import Row
from deadlog.cli.terminal.output import Styled
from deadlog.cli.terminal.plain import Suggestion
from deadlog.events.classes import record

_POSTER: Sequence[Row] = (
    [("bad", "█▀▄ █▀▀ ▄▀▄ █▀▄"), ("", " █   ▄▀▄ ▄▀▀")],
    [("bad", "█ █ █▀  █▀█ █ █"), ("", " █   █ █ █ █")],
    [("bad", "▀▀  ▀▀▀ ▀ ▀ ▀▀ "), ("", " ▀▀▀  ▀   ▀▀")],
)


@record
class Asked:
    text: Sequence[Styled] = ()
    options: Sequence[str] = ()
    default: int = -1  # the index of the one that Enter takes
    board: Sequence[Styled] = ()  # the text in full, for a screen with no panel to say the rest


class Guest:
    """Whatever the typed lines are for. This one asks for a single line, outside any campaign."""

    def __init__(self, label: str = "> ", asked: Asked | None = None) -> None:
        self.label = label
        self.asked = asked or Asked()
        self.poster = _POSTER
        self.done = False
        self.line: str | None = None
        self.free_text = not self.asked.options  # so "/" is a letter
        self.keys = [("Enter", "choose"), ("Ctrl-D", "leave")]

    def take(self, line: str) -> None:
        self.line, self.done = line, True

    def heading(self) -> tuple[Row, Row]:
        return [("bold", "deadlog")], []

    def panel(self, columns: int) -> Panel | None:
        return None

    def about_option(self, index: int) -> Sequence[Styled]:
        return ()

    def explain(self, row: str, at: int) -> None:
        """Somebody clicked on that letter."""

    def help(self, on_screen: str) -> None:
        """F1."""

    def guide(self, typed: str) -> str:
        return ""

    def suggest(self, typed: str) -> Sequence[Suggestion]:
        return ()
