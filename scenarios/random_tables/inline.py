"""Finds the dice and the calls to other tables inside a row's text."""

import re
from collections.abc import Iterator, Mapping

from deadlog.engine.notation.parser import is_dice
from deadlog.events.classes import record
from deadlog.scenarios.random_tables.model import Table, key


@record
class Throw:
    dice: str
    bare: bool = False
    """Unmarked, as in `2d6 rats` or `1d8 damage`: the words stay, and the roll is put beside them."""


@record
class Call:
    label: str
    names: tuple[str, ...]
    times: str = "1"
    link: bool = False
    """A plain link, which is only text unless it names a table."""

    def target(self, known: Mapping[str, Table]) -> Table | None:
        return next((known[key(name)] for name in self.names if key(name) in known), None)


@record
class Unreadable:
    text: str


Piece = str | Throw | Call | Unreadable

_LIVE = re.compile(
    r"`\s*dice(?:-mod|[-+])?\s*:(?P<code>[^`]{1,300})`"
    r"|\[\[\s*(?P<times>[0-9]*)t\[(?P<roll20>[^\[\]]{1,200})\]\s*\]\]"
    r"|\[\[(?P<brackets>(?:[^\[\]]|\[[^\[\]]{0,60}\]){1,300})\]\](?:\{[^{}]{0,200}\})?"
    r"|@(?P<kind>\w{1,20})\[(?P<id>[^\[\]]{1,200})\](?:\{(?P<label>[^{}]{0,200})\})?"
    r"|\[(?P<oracle>[^\[\]]{1,200})\]\((?:oracle|datasworn|id:)(?P<path>[^()]{0,200})\)"
    r"|\{(?P<braces>[^{}]{1,60})\}"
    r"|(?<![\w.-])(?P<bare>[0-9]{1,3}d[0-9]{1,4}(?:[-+x×*][0-9]+)?|(?-i:d)(?:4|6|8|10|12|20|100)(?:[-+][0-9]+)?)\b",
    re.IGNORECASE,
)
_CODE_CALL = re.compile(r"(.*?)(?:\[\[([^\[\]]+)\]\]|\[[^\[\]]*\]\(([^()]+)\))(?:\|(.*))?.*")
_DISPLAY_FLAGS = ("", "nodice", "noform", "form", "render", "norender", "avg", "none", "xy")


def pieces(text: str) -> Iterator[Piece]:
    at = 0
    for found in _LIVE.finditer(text):
        yield text[at : found.start()]
        yield _piece(found)
        at = found.end()
    yield text[at:]


def _piece(found: re.Match[str]) -> Piece:
    if code := found["code"]:
        if call := _CODE_CALL.fullmatch(code):
            times = call[1].strip().removesuffix("d") or "1"
            sound = re.fullmatch(r"[0-9]{1,9}", times) or is_dice(times)
            whole, column = _link(call[2] or call[3].replace("%20", " "), times), (call[4] or "").strip()
            if column.casefold() not in _DISPLAY_FLAGS:
                names = tuple(f"{name}|{column}" for name in whole.names)
                whole = Call(f"{whole.label}|{column}", (*names, column), times)
            return whole if sound else Unreadable(found[0])
        dice = code.partition("|")[0].strip()
        return Throw(dice) if is_dice(dice) else Unreadable(found[0])
    if inside := found["brackets"]:
        dice = re.sub(r"^\s*/[a-z]+ ", "", inside)
        if is_dice(dice) and re.search(r"[0-9%]", dice):
            return Throw(dice)
        looks_like_dice = re.match(r"(?i)\s*(?:/|[0-9]*d[0-9]+\s*(?:[^\w\s]|$)|[0-9]+d\s*$)", inside)
        return Unreadable(found[0]) if looks_like_dice else _link(inside, link_only=True)
    if name := found["roll20"]:
        return Call(name, (name,), found["times"][:9] or "1")
    if found["kind"]:
        last = found["id"].rpartition(".")[2]
        label = found["label"] or last
        rolls = "rolltable" in f"{found['kind']}{found['id']}".lower()
        return Call(label, (last, label), link=not rolls) if rolls or found["kind"] == "Compendium" else label
    if label := found["oracle"]:
        return Call(
            label,
            (path := found["path"].rpartition(":")[2], label, path.rpartition("/")[2]),
            link="oracle" not in found[0] or "collection" in path,
        )
    dice = found["braces"] or found["bare"]
    return Throw(dice, bare=not found["braces"]) if is_dice(dice) and re.search("[0-9%]", dice) else found[0]


def _link(link: str, times: str = "1", *, link_only: bool = False) -> Call:
    target, _, shown = link.partition("|")
    note, anchor = re.split(r"#?\^|#|$", target.strip(), maxsplit=1)
    note = note.rpartition("/")[2].removesuffix(".md")
    names = (f"{note}^{anchor}", f"^{anchor}", anchor) if anchor else (target, note)
    return Call(shown.strip() or anchor or target.strip(), names, times, link_only)
