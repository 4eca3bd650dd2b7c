"""The viewer's keys, and the application that listens for them."""

from asyncio import Task, sleep
from collections.abc import Callable
from functools import partial

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import ConditionalContainer, HSplit, Layout, Window
from prompt_toolkit.layout.controls import BufferControl
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output import Output

from deadlog.cli.screen import canvas
from deadlog.cli.screen.rows import Row, hints
from deadlog.cli.viewer.reel import Reel
from deadlog.cli.viewer.screen import Screen
from deadlog.events.errors import DeadlogError, Refusal

PACES = (0.25, 0.5, 1, 2, 4, 8, 16)
_PAUSE, _LETTERS_A_SECOND, _LONGEST_PAUSE = 0.6, 45, 12
_SEARCH, _GO = "Search: ", "Go to day: "
_HINTS = (
    ("Left/Right", "entry"), ("d", "day"), ("f", "fight"), ("g", "go to"), ("/", "search"), ("p", "play"),
    ("?", "keys"), ("q", "leave"),
)  # fmt: skip


class Viewer:
    def __init__(self, reel: Reel, *, input: Input | None = None, output: Output | None = None) -> None:
        self.reel = reel
        self.screen = Screen(reel, self._size)
        self.message = ""
        self.pace = PACES.index(1)
        self._player: Task[None] | None = None
        self._asking = ""
        self._line = Buffer(multiline=False)
        self._body = canvas.Canvas(
            lambda *_: self.screen.body(), wheel=self.screen.scroll, focusable=True
        ).window()
        asking = Condition(lambda: bool(self._asking))
        prompt = BufferControl(self._line, input_processors=[BeforeInput(lambda: self._asking)])
        parts = [
            canvas.Canvas(lambda *_: [self.screen.header()]).window(1),
            self._body,
            ConditionalContainer(canvas.Canvas(lambda *_: [self.footer()]).window(1), ~asking),
            ConditionalContainer(Window(prompt, height=1), asking),
        ]
        layout = Layout(HSplit(parts), focused_element=self._body)
        self.app = canvas.application(layout, self._bindings(asking), input=input, output=output)

    def run(self) -> None:
        canvas.run(self.app)

    def footer(self) -> Row:
        if self.screen.helping:
            return [("dim", " Any key goes back to the story.")]
        if self.message:
            return [("bold", f" {self.message}")]
        if self._player:
            return [("", f" Playing at {PACES[self.pace]:g}x.  + faster  - slower  p pause  q leave")]
        return (
            [("key", " More below: Space goes on.")] if self.screen.lift else hints(_HINTS, self._size()[0])
        )

    def _size(self) -> tuple[int, int]:
        size = self.app.output.get_size()
        return size.columns, size.rows

    def _bindings(self, asking: Condition) -> KeyBindings:
        reel, bindings = self.reel, KeyBindings()
        moves: dict[str, Callable[[], None]] = {
            "left h backspace": partial(reel.step, -1),
            "d pagedown": partial(reel.to_stop, "day", 1),
            "D pageup": partial(reel.to_stop, "day", -1),
            "f": partial(reel.to_stop, "fight", 1),
            "F": partial(reel.to_stop, "fight", -1),
            "x": partial(reel.to_stop, "loss", 1),
            "X": partial(reel.to_stop, "loss", -1),
            "home": lambda: reel.step(-reel.index),
            "end G": lambda: reel.step(reel.last - reel.index),
            "v": self._switch_detail,
        }
        acts: dict[str, Callable[[], None]] = {
            **{keys: partial(self._move, move) for keys, move in moves.items()},
            "right l space enter": self._forward,
            "down j": self._down,
            "up k": partial(self.screen.scroll, -1),
            "g": partial(self._ask, _GO),
            "/": partial(self._ask, _SEARCH),
            "n": partial(self._search, 1),
            "N": partial(self._search, -1),
            "tab": self._switch_panel,
            "?": lambda: setattr(self.screen, "helping", True),
            "q escape": self._leave,
            "<any>": lambda: None,
        }
        while_playing: dict[str, Callable[[], None]] = {
            "p": self._play_or_pause,
            "+ =": partial(self._change_pace, 1),
            "-": partial(self._change_pace, -1),
        }
        for keys, act in (acts | while_playing).items():
            for key in keys.split():
                bindings.add(key, filter=~asking)(partial(self._pressed, act, keys in while_playing))
        bindings.add("enter", filter=asking)(partial(self._pressed, self._answer, False))
        for key in ("escape", "c-c"):
            bindings.add(key, filter=asking, eager=True)(lambda _: self._ask(""))
        for key in ("c-c", "c-d"):
            bindings.add(key, filter=~asking)(lambda _: self._leave())
        return bindings

    def _pressed(self, act: Callable[[], None], plays_on: bool, _: KeyPressEvent) -> None:
        self.message = ""
        if not plays_on:
            self._pause()
        if self.screen.helping:
            self.screen.helping = False
            return
        try:
            act()
        except DeadlogError as error:
            self.message = str(error)

    def _leave(self) -> None:
        canvas.leave(self.app)

    def _move(self, move: Callable[[], None]) -> None:
        move()
        self.screen.arrive()

    def _forward(self) -> None:
        if self.screen.lift:
            self.screen.scroll(max(1, self.screen.height - 2))
        else:
            self._move(partial(self.reel.step, 1))

    def _down(self) -> None:
        if self.screen.lift:
            self.screen.scroll(1)
        else:
            self._forward()

    def _switch_detail(self) -> None:
        self.reel.switch_detail()
        self.message = "Every roll and change is shown." if self.reel.detail else "The story alone is shown."

    def _switch_panel(self) -> None:
        self.screen.panel_switched = not self.screen.panel_switched
        self.screen.arrive()

    def _ask(self, question: str) -> None:
        self._asking = question
        self._line.reset()
        self.app.layout.focus(self._line if question else self._body)

    def _answer(self) -> None:
        question, answer = self._asking, self._line.text.strip()
        self._ask("")
        if question == _SEARCH:
            self.screen.sought = answer
            if answer:
                self._search(1, here=True)
        elif answer:
            self._move(partial(self.reel.go_to, answer))

    def _search(self, by: int, *, here: bool = False) -> None:
        if not self.screen.sought:
            raise Refusal("Search with / first.")
        self.reel.search(self.screen.sought, by, here=here)
        self.screen.arrive(at_match=True)
        self.message = "n finds the next, N the one before."

    def _change_pace(self, by: int) -> None:
        self.pace = max(0, min(len(PACES) - 1, self.pace + by))
        if self._player:
            self._pause()
            self._play_or_pause()
        else:
            self.message = f"p plays at {PACES[self.pace]:g}x."

    def _play_or_pause(self) -> None:
        if self._player:
            self._pause()
        else:
            self._player = self.app.create_background_task(self._play())

    def _pause(self) -> None:
        if self._player:
            self._player.cancel()
            self._player = None

    def reading_time(self) -> float:
        letters = sum(len(line.text) for line in self.reel.frame.lines)
        return min(_LONGEST_PAUSE, _PAUSE + letters / _LETTERS_A_SECOND) / PACES[self.pace]

    async def _play(self) -> None:
        pause = _PAUSE / PACES[self.pace]
        while self.reel.index < self.reel.last or self.screen.lift:
            await sleep(pause)
            self._forward()
            self.app.invalidate()
            pause = self.reading_time()
        self._player, self.message = None, "This is the end of the story."
        self.app.invalidate()
