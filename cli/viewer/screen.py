"""What the viewer shows, as rows of styled text that fit a given size."""

from collections.abc import Callable, Iterator

from deadlog.cli.render.narration import styled
from deadlog.cli.screen.panels.parts import sight
from deadlog.cli.screen.panels.side import side_panel, whereabouts
from deadlog.cli.screen.rows import NARROWEST_WITH_PANEL, Row, bar, beside, lit, shares
from deadlog.cli.terminal.output import plain, wrap
from deadlog.cli.viewer.reel import Reel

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
    ("Tab", "hide or show the panel"),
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
    def _shares(self) -> tuple[int, int]:
        columns = self._size()[0]
        return shares(columns, panel=(columns >= NARROWEST_WITH_PANEL) != self.panel_switched)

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

    def header(self) -> Row:
        reel = self.reel
        place = f"{f'GM  #{reel.frame.seq}  ' * reel.gm}{reel.index + 1} of {len(reel.frames)}"
        return bar(whereabouts(reel.frame.view), [("", place)], self._size()[0])

    def body(self) -> list[Row]:
        if self.helping:
            return [[("", line)] for line in self._help()]
        reel, (left, right) = self.reel, self._shares
        story: list[Row] = [
            [("key", "▌" if current else " "), *lit(row, self.sought)]
            for current, row in self._tail(self.lift + self.height)[: self.height]
        ]
        if not right:
            return story
        moment = sight(reel.frame.position, reel.frames[max(0, reel.index - 1)].position, gm=reel.gm)
        story += [[]] * (self.height - len(story))
        return beside(story, side_panel(moment, right).rows(self.height), left, right)

    def _help(self) -> Iterator[str]:
        yield ""
        for keys, does in KEYS:
            yield f"  {keys:<21}{does}{', an entry (#41)' * (keys == 'g' and self.reel.gm)}"

    def _rows(self, index: int) -> list[Row]:
        frame = self.reel.frames[index]
        rows: list[Row] = [[("heading", f"== Day {frame.view.day} ==")]] if "day" in frame.opens else []
        for line in frame.lines:
            rows += wrap(
                styled(line), max(8, self._shares[0] - 1), 4 if line.kind in ("roll", "change") else None
            )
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
