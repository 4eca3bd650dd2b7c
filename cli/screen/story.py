"""Text that scrolls and can be searched. Only what is on show is ever wrapped, so length costs nothing."""

from collections.abc import Callable, Iterable

from deadlog.cli.screen.rows import Row, lit
from deadlog.cli.terminal.output import Styled, plain, wrap

Paragraph = tuple[Styled, int | None]  # a line, and how far to indent the rows that it wraps onto
_Place = tuple[int, int]  # a paragraph, and a row of it


class Story:
    def __init__(self, paragraphs: Iterable[Paragraph] = ()) -> None:
        self.paragraphs = list(paragraphs)
        self.fresh = len(self.paragraphs)  # the first paragraph of the latest news
        self.sought = ""
        self.more = False  # below what was last drawn
        # What came before the first paragraph. It is fetched when somebody looks that far back.
        self.earlier: Callable[[], Iterable[Paragraph]] | None = None
        self._top: _Place | None = (0, 0)  # None follows the end
        self._marked: set[int] = set()
        self._match: int | None = None
        self._columns, self._height = 80, 24
        self._wrapped: dict[int, list[Row]] = {}

    def turn(self) -> None:
        """What is added from now on is news, to be read from its top."""
        self.fresh = len(self.paragraphs)
        self._top = (self.fresh, 0)

    def tell(self, paragraphs: Iterable[Paragraph]) -> None:
        """Add the news. A gap before it is not worth the top row."""
        self.turn()
        self.paragraphs += paragraphs
        if self.paragraphs[self.fresh : self.fresh + 1] == [("", None)]:
            self.fresh += 1
            self._top = (self.fresh, 0)

    def add(self, paragraphs: Iterable[Paragraph], *, news: bool) -> None:
        """For a story whose news may be anywhere in it."""
        start = len(self.paragraphs)
        self.paragraphs += paragraphs
        self._marked.update(range(start, len(self.paragraphs)) if news else ())
        self.fresh = len(self.paragraphs)

    def to_end(self) -> None:
        self._top = None

    def rows(self, columns: int, height: int) -> list[Row]:
        """Each has a margin of one column, which marks the news."""
        if columns != self._columns:
            self._wrapped = {}
        self._columns, self._height = columns, height
        (index, skip), rows = self._start(), list[Row]()
        while index < len(self.paragraphs) and len(rows) <= height:
            margin = ("key", "▌" if index >= self.fresh or index in self._marked else " ")
            rows += ([margin, *lit(row, self.sought)] for row in self._rows(index)[skip:])
            index, skip = index + 1, 0
        self.more = len(rows) > height
        return rows[:height]

    def scroll(self, down: int) -> None:
        if down < 0 and self._start() == (0, 0):
            self._fetch_earlier()
        top = self._moved(self._start(), down)
        self._top = None if top >= self._last_top() else top

    def page(self, down: int) -> None:
        self.scroll(down * max(1, self._height - 1))

    def seek(self, words: str) -> bool:
        """Go to the latest mention."""
        self.sought, self._match = words, None
        return not words or self.seek_again(-1)

    def seek_again(self, by: int) -> bool:
        """It goes round past either end."""
        wanted = self.sought.casefold()
        above = self.paragraphs[: self._match] if by < 0 else ()
        if not any(wanted in plain(line).casefold() for line, _ in reversed(above)):
            self._fetch_earlier()
        count = len(self.paragraphs)
        start = count if self._match is None else self._match
        for index in ((start + by * step) % count for step in range(1, count + 1)):
            if wanted in plain(self.paragraphs[index][0]).casefold():
                rows = (at for at, row in enumerate(self._rows(index)) if wanted in plain(row).casefold())
                self._match, self._top = index, self._moved((index, next(rows, 0)), -(self._height // 2))
                return True
        return False

    def _fetch_earlier(self) -> None:
        if self.earlier:
            (index, row), before, self.earlier = self._start(), list(self.earlier()), None
            self.paragraphs[:0] = before
            self._match = None if self._match is None else self._match + len(before)
            self.fresh, self._top, self._wrapped = self.fresh + len(before), (index + len(before), row), {}

    def _rows(self, index: int) -> list[Row]:
        if index not in self._wrapped:
            line, hang = self.paragraphs[index]
            self._wrapped[index] = wrap(line, max(4, self._columns - 1), hang)
        return self._wrapped[index]

    def _last_top(self) -> _Place:
        return self._moved((len(self.paragraphs), 0), -self._height)

    def _start(self) -> _Place:
        return self._last_top() if self._top is None else min(self._top, self._last_top())

    def _moved(self, place: _Place, down: int) -> _Place:
        index, row = place[0], place[1] + down
        while row < 0 < index:
            index -= 1
            row += len(self._rows(index))
        while index < len(self.paragraphs) and row >= len(self._rows(index)):
            row -= len(self._rows(index))
            index += 1
        return index, max(0, row)
