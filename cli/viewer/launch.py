"""Choosing between the viewer and plain text."""

from collections.abc import Callable

from deadlog.cli.render.story.filters import Sieve, sifted
from deadlog.cli.render.story.text import as_text, why_empty
from deadlog.cli.screen.launch import can_fill
from deadlog.cli.terminal import output
from deadlog.cli.viewer.reel import Frame, Reel, frames_of
from deadlog.events.log import Log


def reel_of(log: Log, sieve: Sieve, *, gm: bool, detail: bool) -> Reel:
    def load(detail: bool) -> list[Frame]:
        return frames_of(sifted(log, sieve, gm=gm, detail=detail), whole=sieve == Sieve())

    return Reel(load, gm=gm, detail=detail)


def replay(
    log: Log,
    sieve: Sieve,
    show: Callable[[output.Styled], None],
    *,
    gm: bool,
    detail: bool,
    text: bool,
    hand_over: Callable[[Callable[[], None]], None] = lambda run: run(),
) -> None:
    if text or not can_fill():
        for line in as_text(log, sieve, gm=gm, detail=detail):
            show(line)
        return
    reel = reel_of(log, sieve, gm=gm, detail=detail)
    if not reel.frames:
        show(why_empty(sieve))
        return
    from deadlog.cli.viewer.app import Viewer

    hand_over(Viewer(reel).run)
