"""What the viewer shows, as rows of styled text that fit a given size."""

import re
from collections.abc import Callable, Iterator
from itertools import zip_longest

from prompt_toolkit.formatted_text import StyleAndTextTuples

from deadlog.cli.render.narration import styled
from deadlog.cli.render.story.standing import title
from deadlog.cli.terminal.output import neutralise, plain, shorten, width, wrap
from deadlog.cli.viewer.panel import COLUMNS, Row, panel
from deadlog.cli.viewer.reel import Reel
from deadlog.engine.mechanics.clock import time_of_day
from deadlog.engine.rulesets import ruleset

_NARROWEST_WITH_PANEL = 60
_WIDEST_STORY = 100
_MARK, _RULE = "| ", " : "

KEYS = (
    ("Right, Space, Enter", "the next entry"),
    ("Left, Backspace", "the one before"),
    ("Up, Down", "scroll by a line"),
    ("d, D, PgDn, PgUp", "the next day, the one before"),
    ("f, F", "the next fight, the one before"),
    ("x, X", "the next loss, the one before"),
    ("Home, End", "the beginning, the end"),
    ("g", "go to a day (5), a game session (s2)"),
    ("/", "search; then n for the next, N for the one before"),
    ("p", "play by itself, or pause; + and - set the pace"),
    ("v", "every roll and change, or the story alone"),
    ("Tab", "hide or show the party"),
    ("q", "leave"),
)


class Screen:
    def __init__(self, reel: Reel, size: Callable[[], tuple[int, int]]) -> None:
        self.reel = reel
        self._size = size
        self.sought = ""
        self.helping = False
        self.panel_switched = False
        self._lift: int | None = None  # rows of the story below the pane's foot; None until it is known

    @property
    def height(self) -> int:
        return max(1, self._size()[1] - 2)

    @property
    def _panel_shown(self) -> bool:
        return (self._size()[0] >= _NARROWEST_WITH_PANEL) != self.panel_switched

    @property
    def _story_columns(self) -> int:
        beside = COLUMNS + len(_RULE) if self._panel_shown else 0
        return max(8, min(self._size()[0] - beside, _WIDEST_STORY) - len(_MARK))

    @property
    def lift(self) -> int:
        """A frame that is taller than the pane starts from its top."""
        if self._lift is None:
            return max(0, len(self._rows(self.reel.index)) - self.height)
        return self._lift

    def arrive(self, *, at_match: bool = False) -> None:
        self._lift = None
        if at_match and self.lift:
            rows = [plain(row).casefold() for row in self._rows(self.reel.index)]
            first = next((at for at, row in enumerate(rows) if self.sought.casefold() in row), 0)
            self._lift = max(0, self.lift - first)

    def scroll(self, down: int) -> None:
        lift = max(0, self.lift - down)
        self._lift = min(lift, max(0, len(self._tail(lift + self.height)) - self.height))

    def header(self) -> str:
        reel, columns = self.reel, self._size()[0]
        frame, view = reel.frame, reel.frame.view
        when = f"Day {view.day}, {time_of_day(view.clock)}"
        place = f"{'GM  ' * reel.gm}{f'#{frame.seq}  ' * reel.gm}{reel.index + 1} of {len(reel.frames)}"
        room = columns - len(when) - len(place) - 6
        name = shorten(neutralise(title(view, ruleset(view.setup.rules))), room) + "  " if room > 8 else ""
        left = f" {name}{when}"
        return left + " " * max(1, columns - width(left) - len(place) - 1) + place

    def body(self) -> StyleAndTextTuples:
        if self.helping:
            return [("", "\n".join(self._help()))]
        reel, view = self.reel, self.reel.frame.view
        story = self._tail(self.lift + self.height)[: self.height]
        side: list[Row] = []
        if self._panel_shown:
            before = reel.frames[max(0, reel.index - 1)].view
            side = panel(view, before, ruleset(view.setup.rules), self.height)
            side += [[]] * (self.height - len(side))
        fragments: StyleAndTextTuples = []
        for told, beside in zip_longest(story, side):
            current, row = told or (False, [])
            fragments += [("class:key", _MARK if current else " " * len(_MARK)), *self._painted(row)]
            if beside is not None:
                fragments.append(("class:dim", " " * (self._story_columns - width(plain(row))) + _RULE))
                fragments += [(f"class:{style}", neutralise(text)) for style, text in beside]
            fragments.append(("", "\n"))
        return fragments[:-1]

    def _help(self) -> Iterator[str]:
        yield ""
        for keys, does in KEYS:
            yield f"  {keys:<21}{does}{', an entry (#41)' * (keys == 'g' and self.reel.gm)}"

    def _rows(self, index: int) -> list[Row]:
        frame = self.reel.frames[index]
        rows: list[Row] = [[("heading", f"== Day {frame.view.day} ==")]] if "day" in frame.opens else []
        for line in frame.lines:
            rows += wrap(styled(line), self._story_columns, 4 if line.kind in ("roll", "change") else None)
        return rows

    def _tail(self, wanted: int) -> list[tuple[bool, Row]]:
        """The last rows up to the end of this frame, each with whether it is this frame's."""
        rows: list[tuple[bool, Row]] = []
        for index in range(self.reel.index, -1, -1):
            gap: list[Row] = [[]] if index and "day" in self.reel.frames[index].opens else []
            rows[:0] = [(index == self.reel.index and bool(row), row) for row in (*gap, *self._rows(index))]
            if len(rows) >= wanted:
                break
        return rows[-wanted:]

    def _painted(self, row: Row) -> StyleAndTextTuples:
        if not self.sought:
            return [(f"class:{style}", text) for style, text in row]
        matches = re.finditer(re.escape(self.sought), plain(row), re.IGNORECASE)
        lit = {at for found in matches for at in range(*found.span())}
        letters = ((style, letter) for style, text in row for letter in text)
        return [
            ("reverse" if at in lit else f"class:{style}", text) for at, (style, text) in enumerate(letters)
        ]
