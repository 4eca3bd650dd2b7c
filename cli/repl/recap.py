"""The first lines of a sitting: what this campaign is, and where it had got to."""

from collections.abc import Iterable

from deadlog.cli.library.tail import entries_with, last_entries
from deadlog.cli.render.narration import Line, styled, tell
from deadlog.cli.render.views.status import status_lines, title
from deadlog.cli.repl.session import Session
from deadlog.cli.terminal.output import Styled, plain
from deadlog.engine.core.timeline import Position, Step, advance
from deadlog.engine.storage.snapshots import LONGEST_TAIL
from deadlog.events.campaign import SessionEnded

_CHOICES, _LINES = 3, 5
_HAPPENINGS = 8  # of one game session
_PREVIOUSLY: Styled = [("dim", "Previously:")]


def opening(session: Session) -> list[Styled]:
    setup = session.view.setup
    if setup.scenario:
        return []  # it tells its own opening, which needs the whole screen
    advice = "Start with `add SHEET.toml`, `create NAME` or `random`. `help` lists the rest."
    return [[("heading", title(setup, session.rules))], [("dim", advice)]]


def recap(session: Session, *, beside_a_panel: bool = False) -> list[Styled]:
    view = session.view
    if not view.characters and session.campaign.timeline.entries == 1:
        return opening(session)
    lately = _lately(session)[-_LINES:]
    if session.gm and lately and isinstance(lately[-1].event, SessionEnded):
        lately = []  # only its awards, and the recap has the story
    story: list[Styled] = [styled(line) for line in lately]
    earlier, loose_ends = _since_last_time(session, story) if session.gm else ((), ())
    return [
        [("heading", title(view.setup, session.rules))],
        *earlier,
        *([_PREVIOUSLY, *story, ""] if story else []),
        *([] if beside_a_panel else _standing(session)),
        *loose_ends,
    ]


def _standing(session: Session) -> list[Styled]:
    campaign = session.campaign
    lines = status_lines(
        campaign.position, session.rules, gm=session.gm, stores=not session.view.setup.scenario
    )
    asked = campaign.prompt.text if campaign.prompt else ""  # a morning's menu has its own roll call
    return [line for line in lines if plain(line).strip() not in asked]


def _since_last_time(session: Session, told: list[Styled]) -> tuple[Iterable[Styled], Iterable[Styled]]:
    """What a table has forgotten in a week."""
    from deadlog.cli.render.story.recap import NOTABLE, Recap

    tags = [kind.tag for kind in NOTABLE]
    entries = list(entries_with(session.path, tags))[::-1] if session.path else session.log().entries()
    summary = Recap(entries, session.campaign.position, gm=True)
    return summary.story(_HAPPENINGS), summary.loose_ends(_LINES, list(map(plain, told)))


def _lately(session: Session) -> list[Line]:
    """The last few choices that stand, told from the positions kept for undo: no long log is read again."""
    starts, now = _last_choices(session), session.campaign.position
    lines: list[Line] = []
    position, choice = None, 0
    for entry in last_entries(session.path, min(starts)) if session.path and starts else ():
        if entry.aside:
            step = Step(entry, now, now, [event for event in entry.events if not event.secret])
        else:
            if entry.seq in starts:
                position, choice = starts[entry.seq], entry.seq
            elif position and entry.brings:  # what was told so far may no longer be so
                lines, position = tell(Step(entry, now, now, ()), session.rules, gm=session.gm), None
            elif entry.follows != choice or entry.withdraws is not None:
                position = None
            if position is None:
                continue
            step = advance(position, entry)
            position = step.after
        lines += tell(step, session.rules, gm=session.gm)
    return lines


def _last_choices(session: Session) -> dict[int, Position]:
    """Where each began. A secret one is not counted for a player, or a shorter recap would betray it."""
    timeline = session.campaign.timeline
    choices = (position.choice for position in (*dict(timeline.recent).values(), timeline.position))
    secret = {choice.seq for choice in choices if choice and choice.secret and not session.gm}
    latest = [start for start in timeline.recent if start[0] not in secret][-_CHOICES:] or [(0, Position())]
    return {seq: before for seq, before in latest if timeline.entries - seq <= LONGEST_TAIL}
