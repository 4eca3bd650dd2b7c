"""The diary as one Markdown note, with Obsidian's properties and callouts."""

from collections.abc import Iterable, Iterator, Sequence

from deadlog.cli.exports.diary import NUMBERS, Day, Diary, Passage, read_diary
from deadlog.cli.exports.escaping import escape, front_matter
from deadlog.cli.exports.lives import Life
from deadlog.cli.render.narration.rolls import capital
from deadlog.events.log import Log

_GM_ONLY = "GM only"
_LONGEST_OPEN_RUN = 6


def render(log: Log, *, gm: bool, session: int | None = None) -> str:
    return "\n\n".join(filter(None, _blocks(read_diary(log, gm=gm, session=session)))) + "\n"


def _blocks(diary: Diary) -> Iterator[str]:
    properties: dict[str, str | int | list[str]] = {
        "title": diary.title,
        "rules": diary.rules.title,
        "edition": "GM" if diary.gm else "player",
        "days": diary.view.day,
        "outcome": diary.outcome,
        "survivors": [life.name for life in diary.living],
        "dead": [life.name for life in diary.dead],
        "tags": ["deadlog"],
    }
    yield "\n".join(front_matter(properties))
    yield f"# {escape(diary.title)}"
    if diary.gm:
        yield _callout("warning", "The GM's edition", ["It holds what the players have not been shown."])
    yield escape(diary.summary)
    if diary.party:
        rows = ([life.name, life.who.kind, f"Day {life.joined}", life.outcome] for life in diary.party)
        yield "\n".join(_table(["Survivor", "Trade", "Joined", "Fate"], rows))
    for day in diary.days:
        yield f"## Day {day.number}"
        yield from map(_run, day.runs())
        yield _close(day, last=day.number == diary.view.day)
    if ending := diary.view.ending:
        yield "## Outcome"
        yield _callout(
            "success" if ending.won else "failure", capital(diary.outcome), [escape(capital(ending.reason))]
        )
    if diary.dead:
        yield "## In memoriam"
        for life in diary.dead:
            yield from _memorial(life)


def _run(run: Sequence[Passage]) -> str:
    first = run[0]
    if first.role in (*NUMBERS, "item"):
        items = [f"- {f'**{_GM_ONLY}:** ' * one.secret}{escape(one.text)}" for one in run]
        if len(items) > _LONGEST_OPEN_RUN and first.role != "item":
            return _callout("example", f"{len(items)} rolls and changes", items, folded=True)
        return "\n".join(items)
    rows = [escape(row) for row in first.text.split("\n")]
    if first.secret:
        return _callout("warning", f"{_GM_ONLY} (entry {first.seq})", _broken(rows))
    text = escape(first.text)
    match first.role:
        case "heading":
            return text and f"### {text}"
        case "round":
            return f"#### {text}"
        case "choice":
            return text and f"**→ {text}**"
        case "death":
            return _callout("danger", text, [])
        case "note":
            return _callout("note", "Note", _broken(rows))
        case "journal":
            return _callout("quote", "Journal", _broken(rows))
        case "aside":
            return _callout("info", rows[0], _broken(rows[1:]))
        case "undo":
            return _callout("caution", f"Undo (entry {first.seq})", [text])
    return "\n".join(_broken(rows))


def _broken(rows: Sequence[str]) -> list[str]:
    """Two spaces keep a line break."""
    return [row + "  " * bool(row and after) for row, after in zip(rows, [*rows[1:], ""], strict=False)]


def _callout(kind: str, title: str, rows: Sequence[str], *, folded: bool = False) -> str:
    # Outside Obsidian this is a plain quotation, and the blank line keeps its title apart.
    body = ["", *rows] if rows else []
    return "\n".join(f"> {row}" if row else ">" for row in (f"[!{kind}]{'-' * folded} {title}", *body))


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    lines = [f"| {' | '.join(map(escape, row))} |" for row in (head, *rows)]
    return [lines[0], "|" + "---|" * len(head), *lines[1:]]


def _close(day: Day, *, last: bool) -> str:
    rows: list[str] = []
    if day.party:
        cells = (
            [who.name, *(figures.get(column, "") for column in day.columns), who.state]
            for who in day.party
            for figures in [{gauge.label: gauge.figures for gauge in who.gauges}]
        )
        rows += _table(["Survivor", *day.columns, "State"], cells)
    if day.stores:
        rows += [""] * bool(rows) + [
            escape(" · ".join(f"{name} {held}" for name, held in day.stores.items()))
        ]
    title = "Where things stand" if last else f"At the end of day {day.number}"
    return _callout("abstract", title, rows, folded=True) if rows else ""


def _memorial(life: Life) -> Iterator[str]:
    yield f"### {escape(life.name)}"
    yield f"*{escape(life.dates)}*"
    yield escape(life.bio)
    yield escape(life.epitaph())
    if life.loss and life.loss.scene:
        yield f"> {escape(life.loss.scene)}"
    if life.written:
        yield _callout("quote", "From the player's notes", [escape(life.written[-1])])
