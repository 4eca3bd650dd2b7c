"""The console that fills the screen: its command line, its keys and the mouse."""

from collections.abc import Callable, Sequence
from functools import partial

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition, Filter, has_completions, has_focus
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import ConditionalContainer, Float, FloatContainer, HSplit, Layout, Window
from prompt_toolkit.layout.controls import BufferControl
from prompt_toolkit.layout.dimension import Dimension
from prompt_toolkit.layout.menus import CompletionsMenu
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.widgets import SearchToolbar

from deadlog.cli import paths
from deadlog.cli.screen import canvas, rows
from deadlog.cli.screen.guests import Asked, Guest
from deadlog.cli.screen.rows import Row
from deadlog.cli.screen.stage import Stage
from deadlog.cli.screen.story import Paragraph, Story
from deadlog.cli.terminal.keyboard import History, Suggester
from deadlog.cli.terminal.output import Styled, neutralise
from deadlog.cli.terminal.plain import Console, Listener

_SEARCHING = (("Enter ↑", "earlier"), ("↓", "later"), ("Esc", "done"))
_READING = (("Esc", "close"), ("↑↓ Space", "scroll"), ("/", "search"))


class FullScreen(Console):
    fills_the_screen = True

    def __init__(self) -> None:
        super().__init__()
        self.stage = Stage(Guest())
        self.told: list[Paragraph] = self.stage.story.paragraphs  # where `show` puts a line
        self.looking = False  # what is being told is a page, and no part of the story
        self.put_away: Story | None = None  # the GM's story, while the players look
        self._asked = Asked()
        self._aside: Callable[[], None] | None = None
        self._missed = False  # by the search
        self._history = History(paths.history_file())
        self._line = Buffer(
            history=self._history,
            completer=Suggester(lambda typed: self.stage.guest.suggest(typed)),
            multiline=False,
            on_text_changed=self._typed,
        )
        self._sought = Buffer(multiline=False, on_text_changed=self._seek)
        self.app = canvas.application(self._layout(), self._keys())

    def show(self, line: Styled, hang: int | None = None) -> None:
        self.told.append((line, hang))

    def offer(self, question: str, labels: Sequence[str], default: int) -> None:
        self._asked = Asked([[("bold", question)]], labels, default)

    def complain(self, message: str) -> None:
        self.stage.notice = [[("warning", message)]]

    def warn(self, message: str) -> None:
        self.show([("warning", message)])

    def read(self, prompt: str, listener: Listener | None = None) -> str | None:
        guest = Guest(prompt, self._asked)
        self.host(guest)
        return guest.line

    def answered(self, label: str) -> None:
        self.show([("dim", f"> {label.partition(':')[0]}")])
        self.stage.story.turn()
        self._asked = Asked()

    def remember(self, line: str) -> None:
        self._history.keep(line)

    def look(self) -> None:
        self.looking = True

    def step_aside(self, run: Callable[[], None]) -> None:
        self._aside = run

    def clear(self) -> None:
        self.put_away = self.put_away or self.stage.story
        self.stage.story = Story()
        self.told.clear()
        self._line.history = self._history = History(paths.history_file())
        self._line.reset()

    def host(self, guest: Guest) -> None:
        """Until it is done, or somebody leaves."""
        self.stage.guest = guest
        canvas.run(self.app)
        while aside := self._aside:
            self._aside = None
            aside()
            canvas.run(self.app)

    def busy(self) -> None:
        """Say so now, since nothing is drawn until the work is over."""
        self.stage.notice = [[("dim", "Working…")]]
        self.app.renderer.render(self.app, self.app.layout)
        self.stage.notice = ()

    def _layout(self) -> Layout:
        def label() -> list[tuple[str, str]]:
            return [("class:bold", f" {neutralise(self.stage.guest.label)}")]

        recall, searching = SearchToolbar(ignore_case=True), has_focus(self._sought)
        line = BufferControl(
            self._line,
            input_processors=[BeforeInput(label)],  # type: ignore[arg-type]
            search_buffer_control=recall.control,
            preview_search=True,
        )
        search = BufferControl(self._sought, input_processors=[BeforeInput(" Search: ", "class:bold")])
        typing = Window(line, height=Dimension(min=1, max=4), dont_extend_height=True, wrap_lines=True)
        parts = HSplit(
            [
                canvas.Canvas(self.stage.draw, self._click, lambda by: self.stage.text.scroll(by)).window(),
                ConditionalContainer(typing, ~searching),
                ConditionalContainer(Window(search, height=1), searching),
                recall,
                canvas.Canvas(self._footer).window(1),
            ]
        )
        menu = Float(CompletionsMenu(max_height=10), xcursor=True, ycursor=True)
        return Layout(FloatContainer(parts, [menu]), focused_element=typing)

    def _footer(self, columns: int, _: int) -> list[Row]:
        stage = self.stage
        if self.app.layout.has_focus(self._sought):
            return [[*[("warning", " Not found. ")] * self._missed, *rows.hints(_SEARCHING, columns)]]
        if stage.page and not self._line.text:
            return [rows.hints(_READING, columns)]
        if guide := stage.guest.guide(self._line.text):
            return [rows.cut([("dim", f" {guide}")], columns)]
        picking = [("↑↓", "pick")] * bool(stage.guest.asked.options)
        return [
            rows.hints([*[("Space", "read on")] * stage.story.more, *picking, *stage.guest.keys], columns)
        ]

    def _keys(self) -> KeyBindings:
        stage, line, keys = self.stage, self._line, KeyBindings()
        typing, searching = has_focus(line) & ~has_completions, has_focus(self._sought)
        blank = typing & Condition(lambda: not line.text)
        reading = blank & Condition(lambda: stage.page is not None)
        choosing = blank & ~reading & Condition(lambda: bool(stage.guest.asked.options))
        open_ = Condition(
            lambda: bool(stage.page or stage.notice or stage.text.more) or stage.picked is not None
        )

        def on(names: str, when: Filter, act: Callable[[], object]) -> None:
            def handle(_: object) -> None:
                if not self.app.is_done:
                    act()

            for name in names.split():
                keys.add(name, filter=when, eager=name == "escape")(handle)

        anywhere = has_focus(line) | searching
        on("enter", has_focus(line), self._enter)
        for name, by in (("up", -1), ("down", 1)):
            on(name, choosing, partial(stage.pick, by))
            on(name, reading, partial(self._scroll, by))
            on(name, searching, partial(self._seek_again, by))
            on(f"s-{name} c-{name}", anywhere, partial(self._scroll, by))
            on(f"page{name}", anywhere, partial(self._page, by))
        on("c-p", typing, line.history_backward)
        on("c-n", typing, line.history_forward)
        on("space", blank, partial(self._page, 1))
        on("c-f", blank, self._search)
        on("/", blank & Condition(lambda: bool(stage.page) or not stage.guest.free_text), self._search)
        on("enter c-f", searching, partial(self._seek_again, -1))
        on("escape c-c", searching, self._stop_searching)
        on("escape", typing & open_, self._close)
        on("escape", has_focus(line) & has_completions, line.cancel_completion)
        on("f1", has_focus(line), lambda: stage.guest.help("\n".join(stage.on_screen)))
        on("f2", anywhere, lambda: setattr(stage, "panel_switched", not stage.panel_switched))
        on("c-c", has_focus(line), self._drop)
        on("c-d", blank, lambda: canvas.leave(self.app))
        return keys

    def _scroll(self, by: int) -> None:
        self.stage.text.scroll(by)

    def _page(self, by: int) -> None:
        self.stage.notice, self.stage.picked = (), None
        self.stage.text.page(by)

    def _typed(self, line: Buffer) -> None:
        """A number picks its option, as an arrow does."""
        numbers = {str(index + 1): index for index in range(len(self.stage.guest.asked.options))}
        self.stage.picked = numbers.get(line.text.strip())

    def _enter(self) -> None:
        stage, text = self.stage, self._line.text
        if stage.page and not text.strip():
            stage.page = None
            return
        self._line.append_to_history()
        self._line.reset()
        self.give(text if text.strip() or stage.picked is None else str(stage.picked + 1))

    def give(self, text: str) -> None:
        stage = self.stage
        stage.page, stage.picked, stage.notice = None, None, ()
        stage.guest.take(text)
        if stage.guest.done or self._aside:
            canvas.leave(self.app)

    def _click(self, x: int, y: int) -> None:
        stage, shown = self.stage, self.stage.on_screen
        option, stage.notice = stage.option_at(x, y), ()
        if option is None:
            stage.guest.explain(shown[y] if y < len(shown) else "", x)
        elif option == stage.picked:
            self._line.reset()
            self.give(str(option + 1))
        else:
            stage.page, stage.picked = None, option

    def _close(self) -> None:
        stage = self.stage
        if not (stage.page or stage.notice or stage.picked is not None):
            stage.story.to_end()
        stage.page, stage.picked, stage.notice = None, None, ()

    def _drop(self) -> None:
        self.stage.page, self.stage.picked = None, None
        self.stage.notice = () if self._line.text else [[("dim", "Ctrl-D leaves.")]]
        self._line.reset()

    def _search(self) -> None:
        self.stage.notice, self.stage.picked, self._missed = (), None, False
        self._sought.reset()
        self.app.layout.focus(self._sought)

    def _seek(self, sought: Buffer) -> None:
        self._missed = not self.stage.text.seek(sought.text)

    def _seek_again(self, by: int) -> None:
        self._missed = bool(self._sought.text) and not self.stage.text.seek_again(by)

    def _stop_searching(self) -> None:
        self.stage.text.seek("")
        self.app.layout.focus(self._line)
