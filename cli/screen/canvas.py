"""Putting rows on a terminal, and giving the terminal back whatever happens."""

import os
from asyncio import AbstractEventLoop, get_running_loop
from collections.abc import Callable, Sequence
from typing import Any

from prompt_toolkit.application import Application, get_app
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import Layout, UIContent, UIControl, Window
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth, Output
from prompt_toolkit.styles import Style

from deadlog.cli.screen.rows import Row
from deadlog.cli.terminal.output import neutralise

# No background is ever set, and these middle tones can be read on black and on white.
THEME = {
    "bold": "bold",
    "dim": "dim",
    "heading": "bold #0087af",
    "key": "bold #0087af",
    "good": "#00875f",
    "bad": "#d75f5f",
    "warning": "#d75f00",
    "secret": "#af5fd7",
    "changed": "bold",
    "bar": "reverse",
    "found": "reverse",
    "picked": "reverse",
    "completion-menu": "reverse fg:default bg:default",
    "completion-menu.completion.current": "noreverse bold fg:default bg:default",
    "completion-menu.meta.completion": "fg:default bg:default",
    "completion-menu.meta.completion.current": "noreverse fg:default bg:default",
}
_DRAWN, _ASCII = "─│┴■·▲▼▸▌…✓○↑↓█▀▄", "-|+#.^v>|~xo^v   "
_WHEEL = {MouseEventType.SCROLL_UP: -3, MouseEventType.SCROLL_DOWN: 3}


class Canvas(UIControl):
    """`draw` is given the columns and the rows that there are."""

    def __init__(
        self,
        draw: Callable[[int, int], Sequence[Row]],
        click: Callable[[int, int], None] | None = None,
        wheel: Callable[[int], None] | None = None,
        *,
        focusable: bool = False,
    ) -> None:
        self._draw, self._click, self._wheel, self._focusable = draw, click, wheel, focusable

    def is_focusable(self) -> bool:
        return self._focusable

    def create_content(self, width: int, height: int) -> UIContent:
        unicode = get_app().output.encoding().casefold().startswith("utf")
        table = {} if unicode else str.maketrans(_DRAWN, _ASCII)
        lines: list[StyleAndTextTuples] = [
            [(f"class:{','.join(style.split())}", neutralise(text).translate(table)) for style, text in row]
            for row in self._draw(width, height)[:height]
        ] or [[]]
        return UIContent(lines.__getitem__, len(lines), show_cursor=False)

    def mouse_handler(self, mouse_event: MouseEvent) -> Any:
        if self._wheel and mouse_event.event_type in _WHEEL:
            return self._wheel(_WHEEL[mouse_event.event_type])
        if self._click and mouse_event.event_type == MouseEventType.MOUSE_UP:
            return self._click(mouse_event.position.x, mouse_event.position.y)
        return NotImplemented

    def window(self, height: int | None = None) -> Window:
        return Window(self, height=height)


def application(
    layout: Layout, keys: KeyBindings, *, input: Input | None = None, output: Output | None = None
) -> Application[None]:
    keys.add("c-z")(lambda event: event.app.suspend_to_background())
    app: Application[None] = Application(
        layout,
        key_bindings=keys,
        style=Style.from_dict(THEME),
        include_default_pygments_style=False,
        full_screen=True,
        mouse_support=True,
        color_depth=ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None,
        input=input,
        output=output,
    )
    app.ttimeoutlen = 0.05  # or Escape would wait to see whether it begins an arrow key
    return app


def leave(app: Application[None]) -> None:
    if app.is_running and not app.is_done:
        app.exit()


def run(app: Application[None], begin: Callable[[], object] = bool) -> None:
    """A fault in a key's work or in drawing is raised here, once the terminal is as it was."""

    def fail(_: AbstractEventLoop, context: dict[str, Any]) -> None:
        if app.is_running and not app.is_done:
            app.exit(exception=context.get("exception") or RuntimeError(context["message"]))

    def start() -> None:
        get_running_loop().set_exception_handler(fail)
        begin()

    try:
        app.run(pre_run=start, set_exception_handler=False)
    except EOFError:  # the terminal has gone
        raise SystemExit("Stopped. Every finished action is saved.") from None
    finally:
        app.renderer.reset()
