"""The first lines of a sitting: what this campaign is, and where it had got to."""

from deadlog.cli.narration import Line, styled, tell
from deadlog.cli.output import Styled, plain
from deadlog.cli.repl.session import Session
from deadlog.cli.tail import last_entries
from deadlog.cli.views.status import status_lines, title
from deadlog.engine.snapshots import LONGEST_TAIL
from deadlog.engine.timeline import Position, advance

_CHOICES, _LINES = 3, 5


def opening(session: Session) -> list[Styled]:
    setup = session.view.setup
    if setup.scenario:
        advice = "Type a number to choose; Enter takes the marked one. `help` lists the rest."
    else:
        advice = "Start with `add SHEET.toml`, `create NAME` or `random`. `help` lists the rest."
    return [[("heading", title(setup, session.rules))], [("dim", advice)]]


def recap(session: Session) -> list[Styled]:
    view = session.view
    if not view.characters and session.campaign.timeline.entries == 1:
        return opening(session)
    story = [styled(line) for line in _lately(session)[-_LINES:]]
    standing = status_lines(
        session.campaign.position, session.rules, gm=session.gm, stores=not view.setup.scenario
    )
    prompt = session.campaign.prompt
    asked = prompt.text if prompt else ""  # a morning's menu has its own roll call
    return [
        [("heading", title(view.setup, session.rules))],
        *([[("dim", "Previously:")], *story, ""] if story else []),
        *(line for line in standing if plain(line).strip() not in asked),
    ]


def _lately(session: Session) -> list[Line]:
    """The last few choices that stand, told from the positions kept for undo: no long log is read again."""
    timeline = session.campaign.timeline
    latest = list(timeline.recent)[-_CHOICES:] or [(0, Position())]
    starts = {seq: before for seq, before in latest if timeline.entries - seq <= LONGEST_TAIL}
    lines: list[Line] = []
    position, choice = None, 0
    for entry in last_entries(session.path, min(starts)) if session.path and starts else ():
        if entry.seq in starts:
            position, choice = starts[entry.seq], entry.seq
        elif not entry.aside and (entry.follows != choice or entry.withdraws is not None):
            position = None
        if position:
            step = advance(position, entry)
            position = step.after
            lines += tell(step, session.rules, gm=session.gm)
    return lines
