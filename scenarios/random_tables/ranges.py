"""The cells that say which rolls pick a row, and the headings that say which dice."""

import re

from deadlog.engine.notation.parser import is_dice, parse
from deadlog.events.errors import Refusal

Span = tuple[int | None, int | None]
"""Lowest and highest roll. None is an open end, as in `12+`."""

_NUMBER = r"[-−]?[0-9]{1,7}"
_TO = r"(?:[-−–—‐‑‒~]{1,2}|\.\.\.?|…|to)"
_UP = r"(?:\+|or (?:more|higher|above|over)|and (?:up|above|over))"
_DOWN = r"(?:or (?:less|lower|below|under|fewer)|and (?:below|under))"
_ONE = rf"(?:(?:[<>]=?|[≤≥]) ?{_NUMBER}|{_NUMBER}(?: ?{_TO} ?{_NUMBER}| ?{_UP}| {_DOWN})?)"
RANGE = rf"(?i:{_ONE}(?:(?:, ?| or ){_ONE})*)"

_MONTH = r"(?:jan|f[eé][bv]|m[aä]r|mrz|a[pvb]r|ma[yi]|ju[nil]|a[ou][gûu]|sep|o[ck]t|nov|d[eéi][cz])[a-z]*\.?"
_DATE = re.compile(
    rf"[0-9]{{1,2}}[-. /]+{_MONTH}(?:[-. /]+[0-9]{{2,4}})?|{_MONTH}[-. /]+[0-9]{{1,4}}(?:,? [0-9]{{4}})?"
    r"|[0-9]{1,4}([-./])[0-9]{1,2}\1[0-9]{1,4}(?:[ T][0-9:.]+Z?)?|[0-9]{1,2}/[0-9]{1,2}",
    re.IGNORECASE,
)
_DICE_IN_HEADING = re.compile(
    r"(?<![\w'’])[0-9]*d(?:[0-9]+|%)(?: ?[-+] ?(?:[0-9]*d)?[0-9]+)*(?![\w'’])", re.I
)


def spans_in(cell: str) -> list[Span] | None:
    """`1-3` with any dash, `51-00`, `12+`, `2 or less`, `1, 3`; None for anything else."""
    cell = re.sub(r"""^=?["']|"$|[.,]0+$(?<![,]00)|[.):%]$""", "", " ".join(cell.split()))
    if len(cell) > 200 or not re.fullmatch(RANGE, cell):
        return None
    spans: list[Span] = []
    for part in re.findall(_ONE, cell.lower()):
        low, high = _span(part.replace("−", "-"))
        if spans and low is not None and spans[-1][1] == low - 1:
            low = spans.pop()[0]
        spans.append((low, high))
    return spans


def _span(part: str) -> Span:
    # Two hyphens are a dash in `1--3`, and a dash and a minus in `-3--1`.
    dash = "-" if re.fullmatch(r"-[0-9]+--[0-9]+", part) else _TO
    if ends := re.fullmatch(rf"({_NUMBER}) ?{dash} ?({_NUMBER})", part):
        low, high = int(ends[1]), int(ends[2])
        # A percentile 00 is 100, and the 0 of a d10 is 10.
        return low, 10 ** len(ends[2]) if high == 0 < low else high
    digits = re.findall(_NUMBER, part)[0]
    number = 10 ** len(digits) if digits in ("00", "000") else int(digits)
    if part.startswith(("<=", "≤")) or re.search(_DOWN, part):
        return None, number
    if part.startswith((">=", "≥")) or re.search(_UP, part):
        return number, None
    return (
        (None, number - 1) if part[0] == "<" else (number + 1, None) if part[0] == ">" else (number, number)
    )


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell.strip()))


def date_refusal(place: str, cell: str) -> Refusal:
    return Refusal(
        f'{place}: "{cell}" looks like a range that a spreadsheet turned into a date, and which range it was '
        "cannot be told. Format the column as text and type the ranges again, or write them as 1 to 2."
    )


def dice_in_heading(heading: str) -> tuple[str, str]:
    """The dice that a heading names, or nothing, and the rest of the heading."""
    whole = re.sub(r"(?i)^dice\s*:\s*", "", heading.strip("` "))
    whole = re.sub(r"^([0-9]*)[Ww](?=[0-9]+$)", r"\1d", whole)  # the German W6
    if all(map(is_dice, whole.split(";"))) and re.match(r"(?i)[0-9( ]*d ?[0-9%f]", whole):
        return ";".join(parse(part).text.replace(" ", "") for part in whole.split(";")), ""
    found = _DICE_IN_HEADING.search(heading)
    if not found or not is_dice(found[0]):
        return "", heading
    before = re.sub(r"(?i)\b(?:roll|dice:)\s*(?:an? )?$|\($", "", heading[: found.start()].rstrip())
    before = re.sub(r"(?i)\(roll$|\($", "", before)
    rest = f"{before} {heading[found.end() :].lstrip(' )')}"
    return parse(found[0]).text.replace(" ", ""), " ".join(rest.split()).strip(" :,;-–—")
