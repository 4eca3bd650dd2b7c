"""Reads plain lists, and numbered tables pasted from a book with their wrapped lines."""

import re

from deadlog.events.classes import record
from deadlog.scenarios.random_tables.draft import Draft, tidy
from deadlog.scenarios.random_tables.formats.columns import names_a_column
from deadlog.scenarios.random_tables.formats.markup import from_markdown
from deadlog.scenarios.random_tables.ranges import (
    RANGE,
    Span,
    date_refusal,
    dice_in_heading,
    is_date,
    spans_in,
)

BLOCK_ID = re.compile(r"\^([\w-]+)")
_BULLET = re.compile(r"(?:[-*+–—] |[•◦▪‣·●■] ?)(?:\[[ x]\] )?")
_NUMBERED = re.compile(rf"\(?({RANGE})(?:([.):,;|](?![0-9])| [-–—|=](?= ))| |$) ?(.*)")
_LOOK_AHEAD = 40
_FIRST_ROLLS = (0, 1, 2, 3, 11)  # of the usual dice


@record
class _Line:
    number: int
    text: str
    after_gap: bool
    bullet: bool = False
    heading: bool = False
    spans: tuple[Span, ...] = ()
    rest: str = ""
    plainly_a_row: bool = False
    """It starts with a range, or with a number that is set off from its text."""

    @property
    def low(self) -> int:
        return self.spans[0][0] or 0


def _lines(text: str, markdown: bool) -> list[_Line]:
    if markdown and (front := re.match(r"(?s)---\n.*?\n---\n", text)):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    lines: list[_Line] = []
    for number, raw in enumerate(text.split("\n"), 1):
        line = tidy(raw.replace("\u00ad", ""))
        if not line.strip("-=_*~` "):
            continue
        gap = bool(lines) and lines[-1].number < number - 1
        marked = re.match(r"#{1,6} (.*)|#$|\*\*([^*]+)\*\*:?$", line)
        if marked and not spans_in(marked[2] or ""):
            lines.append(_Line(number, from_markdown(marked[1] or marked[2] or ""), gap, heading=True))
            continue
        bullet = _BULLET.match(line)
        line = line[bullet.end() :] if bullet else line
        line = from_markdown(line) if markdown else line
        found = _NUMBERED.fullmatch(line)
        spans = spans_in(found[1]) if found else None
        plain = bool(found and (found[2] or not found[3] or "\t" in raw.strip() or not found[1].isdigit()))
        if found and spans and (not bullet or found[2]):
            lines.append(_Line(number, line, gap, bool(bullet), False, tuple(spans), found[3], plain))
        else:
            lines.append(_Line(number, line, gap, bool(bullet)))
    return lines


def read_prose(text: str, *, markdown: bool = False, lists_only: bool = False) -> list[Draft]:
    drafts = []
    for section in _sections(_lines(text, markdown)):
        ids = [found[1] for line in section if (found := BLOCK_ID.fullmatch(line.text))]
        section = [line for line in section if not BLOCK_ID.fullmatch(line.text)]
        if not section:
            continue
        draft = _numbered(section) if _is_numbered(section) else _listed(section)
        draft.aliases += [f"^{each}" for each in ids]
        is_list = any(line.bullet or line.spans for line in section)
        drafts.append((draft, is_list))
    # In a note that has lists, the paragraphs between them are not tables.
    lists = [draft for draft, is_list in drafts if is_list]
    return lists if lists_only or (markdown and lists) else [draft for draft, _ in drafts]


def _sections(lines: list[_Line]) -> list[list[_Line]]:
    """A table ends at a marked heading, or where the numbers start again below a title."""
    sections: list[list[_Line]] = [[]]
    numbered = 0
    for line in lines:
        section = sections[-1]
        last = section[-1] if section else None
        titled = len(section) == 1 and last and not last.heading and dice_in_heading(last.text)[0]
        if (line.heading and not (titled and not section[0].spans)) or (
            line.text.endswith(":")
            and not line.spans
            and (
                line.after_gap or (last and (last.bullet or (not numbered and section[0].text.endswith(":"))))
            )
        ):
            if len(section) != 1 or line.heading:
                sections.append([])
                numbered = 0
        elif line.spans and last and numbered > 1 and not last.spans and _starts_again(line, section):
            titles = [section.pop()]
            header = all(map(names_a_column, titles[0].text.split()))
            if (
                header
                and not section[-1].spans
                and not titles[0].after_gap
                and section[-1].text[:1].isupper()
            ):
                titles.insert(0, section.pop())
            sections.append(titles)
            numbered = 0
        sections[-1].append(line)
        numbered += bool(line.spans)
    return [section for section in sections if section]


def _starts_again(line: _Line, section: list[_Line]) -> bool:
    title = section[-1]
    previous = next(each for each in reversed(section) if each.spans)
    if line.low > previous.low or (previous is section[-2] and not previous.rest):
        return False
    dice, _ = dice_in_heading(title.text)
    return bool(dice and line.low in _FIRST_ROLLS) or (line.low == 1 and not title.text[:1].islower())


def _is_numbered(lines: list[_Line]) -> bool:
    """A list of `2 candles` and `1 rope` is not numbered; one whose numbers follow on is."""
    rows = [line for line in lines if line.spans]
    if not rows:
        return False
    if len(rows) > 1 and all(row.spans == ((1, 1),) for row in rows):
        return False
    above = lines[: lines.index(rows[0])]
    headed = any(dice_in_heading(line.text)[0] for line in above)
    if sum(row.plainly_a_row for row in rows) * 2 > len(rows) and (headed or len(rows) * 3 > len(lines)):
        return True
    lows = [row.low for row in rows]
    if headed and lows[0] in _FIRST_ROLLS and len(above) + len(rows) == len(lines) and lows == sorted(lows):
        return True
    following = rows[:1]
    for row in rows[1:]:
        if 0 < row.low - (following[-1].spans[-1][1] or 0) <= (5 if row.low % 10 == 1 else 2):
            following.append(row)
    needed = 2 if rows[0].low <= 1 else 3 if headed else 6
    return len(following) >= max(needed, len(rows) / 2)


def _title(draft: Draft, lines: list[_Line]) -> None:
    for line in lines:
        dice, name = dice_in_heading(line.text.rstrip(":"))
        draft.dice = draft.dice or dice
        if line.heading or not all(map(names_a_column, name.split())):
            draft.name = draft.name or name


def _listed(lines: list[_Line]) -> Draft:
    draft = Draft()
    counted = all(line.plainly_a_row for line in lines if line.spans)
    items = [line.bullet or bool(line.spans and counted) for line in lines]
    if sum(items) * 2 >= len(lines) or any(line.bullet for line in lines):
        first = items.index(True)
        _title(draft, lines[:first])
        for line, is_item in zip(lines[first:], items[first:], strict=True):
            if is_item:
                draft.append(line.rest if line.spans and counted else line.text)
            else:
                _carry_on(draft, line)
        return draft
    first = 0
    for index, line in enumerate(lines[:3]):
        dice, _ = dice_in_heading(line.text)
        fits = dice.removeprefix("1") == f"d{sum(not below.heading for below in lines[index + 1 :])}"
        if fits and not first and line.text[0].isdigit():
            draft.warnings.append(f'"{line.text[:60]}" was read as the title, not as a row.')
        if index == first and (
            line.heading or line.text.endswith(":") or names_a_column(line.text) or (fits and not first)
        ):
            first += 1
    if not first and len(lines) > 2 and lines[1].after_gap and not any(line.after_gap for line in lines[2:]):
        first = 1
        draft.warnings.append(f'"{lines[0].text[:60]}" stands apart and was read as the title, not as a row.')
    _title(draft, lines[:first])
    for line in lines[first:]:
        draft.append(line.text)
    lows = [line.low for line in lines[first:] if line.spans]
    if lows and len(lows) == len(draft.rows) and lows == sorted(set(lows)):
        draft.warnings.append(
            "Each line starts with a number, read as text. If they are rolls, write 1. or 1-2."
        )
    return draft


def _carry_on(draft: Draft, line: _Line) -> None:
    shown = line.text[:60]
    if not draft.rows[-1][1]:
        draft.extend_last(line.text)
    elif line.after_gap and not line.text[:1].islower():
        draft.warnings.append(f'Line {line.number} belongs to no row and was left out: "{shown}".')
    else:
        draft.extend_last(line.text)
        if not line.text[:1].islower():
            draft.warnings.append(f'Line {line.number} was joined to the row above: "{shown}".')


def _numbered(lines: list[_Line]) -> Draft:
    draft = Draft()
    first = next(index for index, line in enumerate(lines) if line.spans)
    for line in lines:
        word = line.text.split(" ")[0]
        if not line.spans and is_date(word) and not line.text[:1].islower():
            raise date_refusal(f"line {line.number}", word)
    _title(draft, lines[:first])
    for index, line in enumerate(lines[first:], first):
        if line.spans and _starts_a_row(line, draft, lines[index + 1 : index + _LOOK_AHEAD]):
            draft.add(line.spans, line.rest)
        else:
            _carry_on(draft, line)
    _split_columns(draft)
    return draft


def _starts_a_row(line: _Line, draft: Draft, below: list[_Line]) -> bool:
    """A wrapped line may start with a number too. The rows around it tell the two apart."""
    if not draft.rows:
        return True
    (_, high), text = draft.rows[-1]
    expected = (high or 0) + 1
    later = [each for each in below if each.spans]
    if line.low == expected:
        twin = (
            later and later[0].low == expected and (later[0].plainly_a_row or not later[0].rest[:1].islower())
        )
        return not (twin and not line.plainly_a_row and line.rest[:1].islower())
    if not text and line.rest:
        return line.plainly_a_row and line.rest[:1].isupper()
    if line.plainly_a_row and line.rest:
        return True
    if later and later[0].low == expected:
        return line.rest[:1].isupper()
    sides = re.fullmatch(r"1?d([0-9]+)", draft.dice)
    in_reach = line.low <= (int(sides[1]) if sides else expected + 10)
    return line.rest[:1].isupper() or (line.low > expected and in_reach) or (line.low, expected) == (0, 10)


def _split_columns(draft: Draft) -> None:
    """Copying a page of two columns, or one paragraph, leaves several rows on a line."""
    sides = re.fullmatch(r"1?d([0-9]{1,3})", draft.dice.replace("%", "100"))
    top = int(sides[1]) if sides else None
    rows = list(draft.rows)
    searched = 0
    while searched < len(rows) <= 1000:
        high = max(end or 0 for (_, end), _ in rows)
        rolls, text = rows[searched]
        searched += 1
        for found in re.finditer(rf"[,;]? ({RANGE})[.):]? (?=\S)", text):
            spans = spans_in(found[1])
            if spans and len(spans) == 1 and spans[0][0] == high + 1:
                rows[searched - 1] = (rolls, text[: found.start()])
                rows.append((spans[0], text[found.end() :]))
                break
    added = len(rows) - len(draft.rows)
    if added and (rows[-1][0][1] == top if top else added >= max(3, len(draft.rows) - 1)):
        draft.rows = rows
        draft.warnings.append("Several rows shared a line and were split at their numbers.")
