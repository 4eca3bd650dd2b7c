"""The console on a real terminal: editing, completion, history, a toolbar, and a pause when it is full."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from deadlog.cli import paths
from deadlog.cli.terminal import output
from deadlog.cli.terminal.output import Styled
from deadlog.cli.terminal.plain import Console, Listener, Suggestion

_MORE = "-- Enter for more, q to skip -- "
_KEPT_FREE = 2  # rows: the prompt and the toolbar


def _worth_recalling(line: str) -> bool:
    return len(line.strip()) > 2 and not line.strip().isdigit()


class History(FileHistory):
    """A convenience, so a folder that cannot be written stops nothing."""

    def load_history_strings(self) -> Iterable[str]:
        with suppress(OSError):
            return [output.neutralise(line) for line in super().load_history_strings()]
        return []

    def append_string(self, string: str) -> None:
        for line in filter(_worth_recalling, string.splitlines()):
            super().append_string(line)

    def store_string(self, string: str) -> None:
        """Not yet: only the game can tell whether a line gives a secret away."""

    def keep(self, line: str) -> None:
        if not _worth_recalling(line):
            return
        with suppress(OSError, UnicodeError):
            paths.data_folder().mkdir(parents=True, exist_ok=True)
            super().store_string(line)


class Suggester(Completer):
    def __init__(self, suggest: Callable[[str], Sequence[Suggestion]]) -> None:
        self._suggest = suggest

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        for found in self._suggest(document.text_before_cursor):
            yield Completion(output.neutralise(found.text), -found.replaces, display_meta=found.help)


class Terminal(Console):
    def __init__(self) -> None:
        super().__init__()
        self._start()
        self._unread = 0  # rows printed since a key was last pressed
        self._skipping = False
        self._typed_ahead: str | None = None

    def _start(self) -> None:
        self._history = History(paths.history_file())
        self._prompts: PromptSession[str] = PromptSession(
            history=self._history, complete_while_typing=False, reserve_space_for_menu=6, enable_suspend=True
        )

    def clear(self) -> None:
        self._prompts.app.renderer.clear()
        self._unread = 0
        self._start()

    def remember(self, line: str) -> None:
        self._history.keep(line)

    def show(self, line: Styled, hang: int | None = None) -> None:
        for row in output.rows_of(line, hang=hang):
            self._make_room(1)
            if not self._skipping:
                output.emit([row])
                self._unread += 1

    def show_together(self, lines: Sequence[Styled]) -> None:
        self._make_room(sum(len(output.rows_of(line)) for line in lines))
        self._skipping = False
        for line in lines:
            self.show(line)

    def complain(self, message: str) -> None:
        self._skipping = False
        self.show([("warning", message)])

    def read(self, prompt: str, listener: Listener | None = None) -> str | None:
        self._unread, self._skipping = 0, False
        if (line := self._typed_ahead) is not None:
            self._typed_ahead = None
            self.show(prompt + line)
            return line
        prompts = self._prompts
        prompts.completer = Suggester(listener.suggest) if listener else None
        prompts.bottom_toolbar = (lambda: self._toolbar(listener)) if listener else None
        while True:
            try:
                return prompts.prompt([("bold", output.neutralise(prompt))])
            except KeyboardInterrupt:
                if not prompts.default_buffer.text:
                    self.show([("dim", "Ctrl-D leaves.")])
            except EOFError:
                return None

    def _toolbar(self, listener: Listener) -> str:
        text = listener.toolbar(self._prompts.default_buffer.text)
        return output.shorten(output.neutralise(text), self._prompts.output.get_size().columns - 1)

    def _make_room(self, rows: int) -> None:
        full = self._unread and self._unread + rows > output.screen_size()[1] - _KEPT_FREE
        if not full or self._skipping or self._typed_ahead is not None:
            return
        self._unread = 0
        try:
            pause: PromptSession[str] = PromptSession(erase_when_done=True, key_bindings=_space_goes_on())
            typed = pause.prompt([("reverse", _MORE)]).strip()
        except (KeyboardInterrupt, EOFError):
            typed = "q"
        self._skipping = typed.casefold() == "q"
        if typed and not self._skipping:
            self._typed_ahead = typed  # a command is never swallowed by the pause


def _space_goes_on() -> KeyBindings:
    keys = KeyBindings()

    @keys.add(" ")
    def _(event: KeyPressEvent) -> None:
        if event.current_buffer.text:
            event.current_buffer.insert_text(" ")
        else:
            event.app.exit(result="")

    return keys
