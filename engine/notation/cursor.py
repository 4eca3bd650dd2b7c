"""A place in a typed expression, and errors that point at it."""

import re
import unicodedata

from deadlog.engine.notation.syntax import MAX_NUMBER, Compare
from deadlog.events.errors import Refusal

_ALIKE = {"×": "*", "∙": "*", "·": "*", "÷": "/", "∕": "/", "\u200b": " ", "\ufeff": " "}
_ALIKE |= dict.fromkeys("−–—‐‑‒﹣", "-")
_SIGNS = {"≥": ">=", "≤": "<=", "=>": ">=", "=<": "<=", "==": "=", "≠": "<>"}
_SHOWN = 70


class NotationError(Refusal):
    """An expression cannot be rolled. `position` counts characters from 0."""

    def __init__(self, text: str, position: int, problem: str) -> None:
        start = max(0, position - _SHOWN + 10)
        line = "".join(char if char.isprintable() else " " for char in text[start : start + _SHOWN])
        width = sum(map(_cells, line[: position - start]))
        super().__init__(
            f"Cannot read the dice at character {position + 1}: {problem}\n  {line}\n  {' ' * width}^"
        )
        self.position = position
        self.problem = problem


def _cells(char: str) -> int:
    return 0 if unicodedata.combining(char) else 2 if unicodedata.east_asian_width(char) in "WF" else 1


def _plain(char: str) -> str:
    """One character for one, so that positions hold."""
    if "！" <= char <= "～":
        char = chr(ord(char) - 0xFEE0)
    return " " if char.isspace() else char.lower() if char.isascii() else _ALIKE.get(char, char)


class Cursor:
    """Matches patterns in lower case, stepping over spaces before each."""

    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.plain = "".join(map(_plain, typed))
        self.at = 0

    def here(self) -> int:
        while self.plain.startswith(" ", self.at):
            self.at += 1
        return self.at

    def sees(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern).match(self.plain, self.here())

    def take(self, pattern: str) -> str:
        """The matching text without its spaces, or nothing."""
        found = self.sees(pattern)
        if not found:
            return ""
        self.at = found.end()
        return found[0].replace(" ", "")

    def error(self, problem: str, at: int | None = None) -> NotationError:
        return NotationError(self.typed, self.here() if at is None else at, problem)

    def integer(self, *, signed: bool = False) -> int | None:
        start = self.here()
        digits = self.take(r"(?:[-+] *)?[0-9]+" if signed else r"[0-9]+")
        if digits and abs(int(digits)) > MAX_NUMBER:
            raise self.error(f"the limit for a number is {MAX_NUMBER:,}.", start)
        return int(digits) if digits else None

    def comparison(self, *, bare: str = "") -> Compare | None:
        """A sign and a number. With `bare`, a number alone takes that sign."""
        sign = self.take(r"[<>=] *=|< *>|=[<>]|[<>=≥≤≠]")
        if not sign and not bare:
            return None
        number = self.integer(signed=bool(sign) or bare == ">=")
        if number is None and sign:
            raise self.error(f"a number must follow {sign}.")
        return None if number is None else Compare(_SIGNS.get(sign, sign) or bare, number)
