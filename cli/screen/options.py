"""The open question, as rows."""

from deadlog.cli.screen.guests import Asked
from deadlog.cli.screen.rows import Row, cells, fit
from deadlog.cli.terminal.output import wrap
from deadlog.events.classes import record

_ENTER = " [Enter]"


@record
class Box:
    rows: list[Row]
    options: list[list[int]]  # for each row, the options on it from left to right
    column: int  # the width of each

    @property
    def shown(self) -> int:
        return len({option for row in self.options for option in row})


def box(asked: Asked, picked: int | None, columns: int, height: int, *, in_full: bool = False) -> Box:
    """Short options go side by side when there are too many for `height`. Long ones scroll."""
    lines = asked.board if in_full and asked.board else asked.text
    text = [[("", " "), *row] for line in lines for row in wrap(line, max(4, columns - 1))]
    text = text[-max(1, height - min(len(asked.options), height // 2)) :]
    room, marked = max(1, height - len(text)), asked.default if picked is None else picked
    digits = len(str(len(asked.options)))

    def option(index: int, columns: int) -> list[Row]:
        style = "picked" if index == picked else ""
        key = ("key", f"{'▸' if index == marked else ' '}{index + 1:>{digits + 1}} ")
        enter = [("key", _ENTER)] * (index == marked and picked is None)
        # The mark keeps its room, so that picking moves no row from under the mouse.
        kept = [("unseen", _ENTER)] * (index == asked.default and picked is not None)
        rows = wrap([key, (style, asked.options[index]), *enter, *kept], max(8, columns))
        return [[span for span in row if span[0] != "unseen"] for row in rows]

    every = range(len(asked.options))
    rows = [(row, [index]) for index in every for row in option(index, columns)]
    widest = max(map(cells, asked.options), default=0) + digits + len(_ENTER) + 4
    across = columns // widest if len(rows) > room else 1
    if across > 1:
        groups = [list(every[first : first + across]) for first in every[::across]]
        rows = [
            ([s for one in group for s in fit(option(one, widest)[0], widest)], group) for group in groups
        ]
    if len(rows) > room:
        shown = max(1, room - 1)
        at = next((at for at, (_, group) in enumerate(rows) if marked in group), 0)
        first = max(0, min(at - shown // 2, len(rows) - shown))
        while first < at and first and rows[first - 1][1] == rows[first][1]:  # never half an option
            first += 1
        halved = [group for _, group in rows[first + shown :][:1] if marked not in group]
        rows = [row for row in rows[first : first + shown] if row[1] not in halved]
        rest = f"   {rows[0][1][0] + 1} to {rows[-1][1][-1] + 1} of {len(every)}: ↑ ↓"
        rows += [([("dim", rest)], [])] * (room > 1)
    return Box(
        [*text, *(row for row, _ in rows)],
        [*([] for _ in text), *(group for _, group in rows)],
        widest if across > 1 else columns,
    )
