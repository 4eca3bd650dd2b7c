"""The players' live screen."""

from asyncio import sleep
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial

from attrs import evolve
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import Layout
from prompt_toolkit.output import Output

from deadlog.cli.render.views.status import word_turn
from deadlog.cli.screen import canvas, rows
from deadlog.cli.screen.panels.fitting import Panel
from deadlog.cli.screen.panels.parts import sight
from deadlog.cli.screen.panels.side import side_panel, whereabouts
from deadlog.cli.screen.rows import Row
from deadlog.cli.screen.story import Paragraph, Story
from deadlog.cli.terminal.output import Styled
from deadlog.cli.viewer.following import PAUSE, Follower, Telling, told
from deadlog.engine.core.state import State


class Watch:
    def __init__(
        self, follower: Follower, *, input: Input | None = None, output: Output | None = None
    ) -> None:
        self.follower = follower
        self.handouts: Story | None = None  # open over the story
        self.panel_switched = False
        self._position = self._before = follower.position
        self._panel = cache(self._draw_panel)
        self._retell([])
        surface = canvas.Canvas(self.draw, wheel=lambda by: self._text.scroll(by))
        self.app = canvas.application(Layout(surface.window()), self._keys(), input=input, output=output)

    def run(self) -> None:
        canvas.run(self.app, lambda: self.app.create_background_task(self._follow()))

    async def _follow(self) -> None:
        while True:
            await sleep(PAUSE)
            if self.catch_up():
                self.app.invalidate()

    def catch_up(self) -> bool:
        """A secret entry moves nothing on the screen, or the players would know that there was one."""
        news = self.follower.poll()
        if news is None:
            return False
        if news or self._shown != self._as_it_stands():
            self._before, self._position = self._position, self.follower.position
            self._panel = cache(self._draw_panel)
            self._retell(news)
        return True

    def _as_it_stands(self) -> tuple[State, list[Styled]]:
        view = evolve(self.follower.position.seen, dice=0, secret_dice=0)
        return view, list(told(self.follower.standing()))

    def _retell(self, news: list[Telling]) -> None:
        standing, seqs = self.follower.standing(), {telling.step.entry.seq for telling in news}
        undos = [line for one in news if one.step.entry.withdraws is not None for line in told([one])]
        self.story = Story()
        for telling in standing:
            self.story.add(_paragraphs([telling]), news=telling.step.entry.seq in seqs)
        self.story.add(((line, None) for line in undos), news=True)
        self.story.to_end()
        self.handouts, self._shown = None, self._as_it_stands()

    @property
    def _text(self) -> Story:
        return self.handouts or self.story

    def _draw_panel(self, columns: int) -> Panel:
        return side_panel(sight(self._position, self._before, gm=False), columns)

    def draw(self, columns: int, height: int) -> list[Row]:
        view, room = self._position.seen, max(1, height - 2)
        left, right = rows.shares(
            columns, panel=(columns >= rows.NARROWEST_WITH_PANEL) != self.panel_switched
        )
        story = self._text.rows(left, room) or [[("dim", " Nothing has happened yet.")]]
        body = rows.beside(
            [*story, *[[]] * (room - len(story))], self._panel(right).rows(room) if right else [], left, right
        )
        turn = word_turn(view) if view.fight and not view.solo else "watching"
        return [
            rows.bar(whereabouts(view), [("bold" * bool(view.fight), turn)], columns),
            *body,
            self._footer(columns),
        ]

    def _footer(self, columns: int) -> Row:
        if self.follower.trouble:
            return rows.cut([("warning", f" {self.follower.trouble}")], columns)
        if self.handouts:
            return rows.hints([("↑↓", "scroll"), ("Esc", "back to the story")], columns)
        hints = [*[("End", "the latest")] * self.story.more, ("↑↓", "scroll")]
        hints += [("h", "handouts")] * bool(self._position.seen.shown)
        return rows.hints([*hints, ("Tab", "panel"), ("q", "leave")], columns)

    def _keys(self) -> KeyBindings:
        acts: dict[str, Callable[[], object]] = {
            "up k": lambda: self._text.scroll(-1),
            "down j": lambda: self._text.scroll(1),
            "pageup": lambda: self._text.page(-1),
            "pagedown space": lambda: self._text.page(1),
            "end escape": self._to_the_latest,
            "h": self._open_handouts,
            "tab f2": lambda: setattr(self, "panel_switched", not self.panel_switched),
            "q c-c c-d": lambda: canvas.leave(self.app),
        }
        keys = KeyBindings()
        for names, act in acts.items():
            for name in names.split():
                keys.add(name, eager=True)(partial(lambda act, _: act(), act))
        return keys

    def _to_the_latest(self) -> None:
        self.handouts = None
        self.story.to_end()

    def _open_handouts(self) -> None:
        texts = reversed(list(self._position.seen.shown.values()))
        lines: list[Paragraph] = [(line, None) for text in texts for line in ("", text)]
        self.handouts = (
            Story([([("heading", "Handouts")], None), *lines]) if lines and not self.handouts else None
        )


def _paragraphs(tellings: Iterable[Telling]) -> Iterator[Paragraph]:
    return ((line, None) for line in told(tellings))
