"""The real program on a pseudo-terminal, with an emulator to read its screen."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import sys
import termios
from time import monotonic

import pyte

UP, DOWN, PAGE_UP, PAGE_DOWN, END = "\x1b[A", "\x1b[B", "\x1b[5~", "\x1b[6~", "\x1b[F"
ESCAPE, F1, F2, LEAVE = "\x1b", "\x1bOP", "\x1bOQ", "\x04"
PATIENCE = 60  # seconds. Nothing waits for a set time, so only a failure takes this long
_START = """
import fcntl, os, termios
os.setsid()
fcntl.ioctl(0, termios.TIOCSCTTY, 0)
{prelude}
from deadlog.cli.main import main
main()
"""


class Emulator(pyte.Screen):
    """pyte has no second screen and no faint text. It keeps the faint as blinking."""

    def __init__(self, columns, rows):
        super().__init__(columns, rows)
        self.private = set()  # the modes that are switched on

    def set_mode(self, *modes, **kwargs):
        self._switch(modes, kwargs, self.private.add)
        super().set_mode(*modes, **kwargs)

    def reset_mode(self, *modes, **kwargs):
        self._switch(modes, kwargs, self.private.discard)
        super().reset_mode(*modes, **kwargs)

    def _switch(self, modes, kwargs, switch):
        for mode in modes if kwargs.get("private") else ():
            switch(mode)
            if mode == 1049:
                self.erase_in_display(2)
                self.cursor_position()

    def select_graphic_rendition(self, *attrs, **_):
        codes = [5 if code == 2 and attrs[at - 1 : at] != (5,) else code for at, code in enumerate(attrs)]
        super().select_graphic_rendition(*codes)


class Terminal:
    def __init__(self, *arguments, size=(80, 24), env=None, prelude=""):
        self.screen = Emulator(*size)
        self.raw = b""
        self._stream = pyte.ByteStream(self.screen)
        self._ours, self._theirs = os.openpty()
        self._set_size(*size)
        self.settings = termios.tcgetattr(self._theirs)
        outer = {
            key: value for key, value in os.environ.items() if key not in ("NO_COLOR", "LINES", "COLUMNS")
        }
        self.process = subprocess.Popen(
            [sys.executable, "-c", _START.format(prelude=prelude), *map(str, arguments)],
            stdin=self._theirs,
            stdout=self._theirs,
            stderr=self._theirs,
            env={
                **outer,
                "TERM": "xterm-256color",
                "PYTHONUTF8": "1",
                "PROMPT_TOOLKIT_NO_CPR": "1",
                **(env or {}),
            },
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)
        os.close(self._theirs)

    @property
    def rows(self):
        """The cell after a wide letter is empty."""
        screen = self.screen
        return ["".join(screen.buffer[y][x].data for x in range(screen.columns)) for y in range(screen.lines)]

    @property
    def text(self):
        return "\n".join(self.rows)

    @property
    def restored(self):
        return termios.tcgetattr(self._theirs) == self.settings and not self.screen.private & {
            1000,
            1003,
            1049,
            2004,
        }

    def find(self, words):
        """The column and the row of their last appearance."""
        y = max(y for y, row in enumerate(self.rows) if words in row)
        return self.rows[y].rindex(words), y

    def cell(self, words):
        x, y = self.find(words)
        return self.screen.buffer[y][x]

    def press(self, keys, *awaited, gone=()):
        os.write(self._ours, keys.encode())
        return self.shows(*awaited, gone=gone)

    def click(self, words, *awaited, gone=()):
        x, y = self.find(words)
        return self.press(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m", *awaited, gone=gone)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.screen.erase_in_display(2)
        self._set_size(columns, rows)
        self.process.send_signal(signal.SIGWINCH)

    def shows(self, *awaited, gone=()):
        """Wait until all of one lot of words are on the screen, and none of the other."""

        def ready():
            text = self.text
            return all(words in text for words in awaited) and not any(words in text for words in gone)

        return self.until(ready, f"{awaited} without {gone}")

    def ends(self):
        self.until(lambda: self.process.poll() is not None, "the end")
        while self.read(0):
            pass
        return self.process.returncode

    def until(self, ready, what=""):
        deadline = monotonic() + PATIENCE
        while self.read(0) or not ready():
            assert monotonic() < deadline, f"Waited for {what}:\n{self.text}"
            if not self.read(0.05) and self.process.poll() is not None and not self.read(0):
                assert ready(), f"It ended before {what}:\n{self.text}"
        return self.text

    def read(self, seconds):
        if not select.select([self._ours], [], [], seconds)[0]:
            return False
        data = os.read(self._ours, 1 << 16)
        self.raw += data
        self._stream.feed(data)
        return True

    def _set_size(self, columns, rows):
        fcntl.ioctl(self._ours, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
