"""Everything above the command line: what is on show, and where it goes at a given size."""

from collections.abc import Iterable, Sequence

from deadlog.cli.screen import rows
from deadlog.cli.screen.guests import Guest
from deadlog.cli.screen.options import Box, box
from deadlog.cli.screen.rows import Row
from deadlog.cli.screen.story import Paragraph, Story
from deadlog.cli.terminal.output import Styled, plain, wrap

_LEAST_STORY = 4  # rows, however long the question
_CRAMPED = 12  # with fewer rows of story, a question spreads out under the panel
_WIDE_PAGE = 80  # sheets and tables are made for this many columns


class Stage:
    def __init__(self, guest: Guest) -> None:
        self.guest = guest
        self.story = Story()
        self.page: Story | None = None  # open over the story
        self.title = ""  # of the page
        self.picked: int | None = None
        self.notice: Sequence[Styled] = ()  # over the foot of the story, until the next line is typed
        self.panel_switched = False
        self._drawn: list[Row] = []
        self._box = Box([], [], 1)  # at the foot of what was drawn

    @property
    def text(self) -> Story:
        """What scrolls now."""
        return self.page or self.story

    @property
    def on_screen(self) -> list[str]:
        return [plain(row) for row in self._drawn]

    def open(self, title: str, paragraphs: Iterable[Paragraph]) -> None:
        self.page, self.title = Story(paragraphs), title

    def pick(self, by: int) -> None:
        """The first press goes from the marked option."""
        asked = self.guest.asked
        start = self.picked if self.picked is not None else asked.default if asked.default >= 0 else -(by > 0)
        self.picked, self.notice = (start + by) % len(asked.options), ()

    def option_at(self, x: int, y: int) -> int | None:
        at = y - len(self._drawn) + len(self._box.rows)
        group = self._box.options[at] if 0 <= at < len(self._box.rows) else []
        return group[x // self._box.column] if x // self._box.column < len(group) else None

    def draw(self, columns: int, height: int) -> list[Row]:
        self._drawn = [rows.bar(*self.guest.heading(), columns), *self._body(columns, max(1, height - 1))]
        return self._drawn

    def _body(self, columns: int, height: int) -> list[Row]:
        wanted = (columns >= rows.NARROWEST_WITH_PANEL) != self.panel_switched
        left, right = rows.shares(columns, panel=wanted)
        panel = self.guest.panel(right) if right else None
        if panel is None or (self.page and left < _WIDE_PAGE):
            left = rows.shares(columns, panel=False)[0]
            return self._column(left, height, self._asked(left, height, in_full=not wanted))
        asked = self._asked(left, height)
        if height - len(asked.rows) < _CRAMPED:
            wide = self._asked(columns, height)
            above = height - len(wide.rows) - 1
            if (len(wide.rows) < len(asked.rows) and panel.least <= above) or wide.shown > asked.shown:
                *told, line = self._column(left, above + 1, Box([], [], 1))
                self._box = wide
                foot: Row = [*line, ("dim", "─┴" + "─" * (right + 1))]
                return [*rows.beside(told, panel.rows(above), left, right), foot, *wide.rows]
        return rows.beside(self._column(left, height, asked), panel.rows(height), left, right)

    def _asked(self, columns: int, height: int, *, in_full: bool = False) -> Box:
        return box(self.guest.asked, self.picked, columns, max(2, height - _LEAST_STORY - 1), in_full=in_full)

    def _column(self, columns: int, height: int, asked: Box) -> list[Row]:
        """The story or a page, a line across, and the question."""
        if self.page:
            self.page.rows(columns, max(1, height - len(asked.rows) - 2))
            if self.page.more or len(self.page.paragraphs) > height - len(asked.rows) - 2:
                asked = Box([], [], 1)
        self._box = asked
        room = max(0, height - len(asked.rows) - 1)
        told = self._page(self.page, columns, room) if self.page else self.story.rows(columns, room)
        told = [*self._poster(columns, room - len(told)), *told]
        if note := self._note(columns)[:room]:
            told = [*(told[: -len(note)] if self.text.more else told[len(note) :]), *note]
        more: Row = [("key changed", "▼ more: Space")] * self.text.more
        return [*told, rows.rule(columns, right=more), *asked.rows][-height:]

    def _poster(self, columns: int, spare: int) -> list[Row]:
        """For the rows that the story has not yet filled."""
        poster = self.guest.poster if spare >= len(self.guest.poster) + 2 else ()
        centred = [[("", " " * ((columns - rows.length(row)) // 2)), *row] for row in poster]
        above = (spare - len(centred)) // 2
        return [*[Row()] * above, *centred, *[Row()] * (spare - len(centred) - above)]

    def _page(self, page: Story, columns: int, room: int) -> list[Row]:
        top = rows.rule(columns, [("heading", f" {self.title}")], [("key", "Esc"), ("dim", " closes")])
        shown = [top, *page.rows(columns, max(1, room - 1))][:room]
        return [*shown, *([[]] * (room - len(shown)))]

    def _note(self, columns: int) -> list[Row]:
        about = self.guest.about_option(self.picked) if self.picked is not None and not self.page else ()
        wrapped = [
            [("", " "), *row] for line in self.notice or about for row in wrap(line, max(4, columns - 1))
        ]
        return [rows.rule(columns), *wrapped] if wrapped else []
