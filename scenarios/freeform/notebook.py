"""Notes, the journal, clocks and threads."""

import re
from collections.abc import Iterable

from deadlog.engine.core.asides import Notebook
from deadlog.engine.core.play import Play
from deadlog.engine.text.names import find, fold_name, match
from deadlog.events.asides import (
    ClockRemoved,
    ClockStarted,
    ClockTicked,
    Imagined,
    JournalWritten,
    Noted,
    ThreadClosed,
    ThreadOpened,
)
from deadlog.events.errors import Refusal

CLOCK_ACTIONS = ("add", "tick", "remove", "reveal")
THREAD_ACTIONS = ("add", "close", "pick", "reveal")
MAX_SEGMENTS = 24
MAX_NAME = 200
MAX_KEPT = 100


def notebook(play: Play) -> Notebook:
    return play.asides.hidden if play.secret else play.asides.shared


def note(play: Play, text: str) -> None:
    play.emit(Noted(text=_something(text)))


def journal(play: Play, text: str) -> None:
    play.emit(JournalWritten(text=_something(text)))


def _something(text: str) -> str:
    if not text.strip():
        raise Refusal("There is nothing to write.")
    return text


def _name(text: str, usage: str) -> str:
    name = " ".join(re.sub(r'^["“]([^"”]*)["”]$', r"\1", text.strip()).split())
    if not fold_name(name):
        raise Refusal(f"The name is missing. Usage: {usage}")
    if len(name) > MAX_NAME:
        raise Refusal(f"A name has at most {MAX_NAME} characters.")
    return name


def _fresh(name: str, taken: Iterable[str], what: str) -> str:
    folded = [fold_name(each) for each in taken]
    if fold_name(name) in folded:
        raise Refusal(f'There is already a {what} called "{name}".')
    if len(folded) >= MAX_KEPT:
        raise Refusal(f"The limit is {MAX_KEPT} {what}s at once.")
    return name


def _among(text: str, names: Iterable[str]) -> str | None:
    """By the start of the name or, failing that, by the start of any word in it."""
    names = list(names)
    inside = [name for name in names if f" {fold_name(text)}" in fold_name(name)]
    return find(text, {name: name for name in names}) or (inside[0] if len(inside) == 1 else None)


def _existing(play: Play, text: str, what: str, *, secret: bool) -> str:
    def names(book: Notebook) -> Iterable[str]:
        return book.clocks if what == "clock" else book.threads

    book = play.asides.hidden if secret else play.asides.shared
    if found := _among(text, names(book)):
        return found
    if not secret and play.state.setup.gm and _among(text, names(play.asides.hidden)):
        raise Refusal(f"That {what} is secret. Put `secret` before the command, or `{what} reveal` it.")
    return match(text, names(book), f"secret {what}" if secret else what)


def _revealed(play: Play, text: str, what: str) -> str:
    if play.secret:
        raise Refusal(f"Leave out `secret` to reveal a {what}.")
    return _existing(play, _name(text, f"{what} reveal NAME"), what, secret=True)


def _ending_in_a_number(text: str) -> tuple[str, int | None]:
    found = re.fullmatch(r"(.*\S)\s+([-+−]?[0-9]{1,6})", text)
    return (found[1], int(found[2].replace("−", "-"))) if found else (text, None)


def clock(play: Play, action: str, name: str = "") -> None:
    if action == "add":
        name, segments = _ending_in_a_number(name)
        name = _fresh(_name(name, "clock add NAME [SEGMENTS]"), notebook(play).clocks, "clock")
        if segments is not None and not 2 <= segments <= MAX_SEGMENTS:
            raise Refusal(f"A clock has 2 to {MAX_SEGMENTS} segments, not {segments}.")
        play.emit(ClockStarted(name=name, segments=segments or 6))
    elif action == "tick":
        _tick(play, name)
    elif action == "remove":
        play.emit(
            ClockRemoved(name=_existing(play, _name(name, "clock remove NAME"), "clock", secret=play.secret))
        )
    else:
        name = _fresh(_revealed(play, name, "clock"), play.asides.shared.clocks, "clock")
        hands = play.asides.hidden.clocks[name]
        play.emit(ClockRemoved(name=name, secret=True))
        play.emit(ClockStarted(name=name, segments=hands.max, filled=hands.now))


def _tick(play: Play, text: str) -> None:
    clocks = notebook(play).clocks
    # A clock may be called "Ward 3".
    whole = fold_name(text) in map(fold_name, clocks)
    name, by = (text, None) if whole else _ending_in_a_number(text)
    name = _existing(play, _name(name, "clock tick NAME [N]"), "clock", secret=play.secret)
    hands = clocks[name]
    after = max(0, min(hands.max, hands.now + (1 if by is None else by)))
    if after == hands.now:
        raise Refusal(f"{name} already stands at {hands.now} of {hands.max}.")
    play.emit(ClockTicked(name=name, before=hands.now, after=after, segments=hands.max))


def thread(play: Play, action: str, name: str = "") -> None:
    threads = notebook(play).threads
    if action == "add":
        play.emit(ThreadOpened(name=_fresh(_name(name, "thread add TEXT"), threads, "thread")))
    elif action == "close":
        name, _, how = (name, "", "") if _among(name, threads) else name.partition(":")
        name = _existing(play, _name(name, "thread close NAME[: HOW]"), "thread", secret=play.secret)
        play.emit(ThreadClosed(name=name, how=how.strip()))
    elif action == "reveal":
        name = _fresh(_revealed(play, name, "thread"), play.asides.shared.threads, "thread")
        play.emit(ThreadClosed(name=name, how="revealed", secret=True))
        play.emit(ThreadOpened(name=name))
    elif name:
        raise Refusal("`thread pick` takes no name: it draws one of the open threads.")
    elif threads:
        cup = play.cup("a thread", own=True)
        picked = threads[cup.draw(len(threads)) - 1]
        play.emit(Imagined(kind="thread", text=picked, **cup.fields()))
    else:
        raise Refusal("No thread is open. Start one with: thread add Find the school bus")
