"""Looking at the game, and steering the sitting."""

import re
from collections.abc import Sequence
from pathlib import Path

from deadlog.cli.render.views.rules import index_lines, matching, rule_lines, search
from deadlog.cli.render.views.sheets import sheet_lines
from deadlog.cli.render.views.status import status_lines
from deadlog.cli.render.views.tracker import tracker_lines
from deadlog.cli.repl.queries.help import show_help, subjects
from deadlog.cli.repl.session import Query, Session
from deadlog.engine.core.timeline import Step
from deadlog.engine.core.verbs import File, Flag, Number, Text, Who, Word, anyone
from deadlog.engine.game import CHOOSE, STEP
from deadlog.engine.gm.gear import items_of
from deadlog.engine.rulebook.reference import SOLO_SWITCHES
from deadlog.events.campaign import QuestionAsked
from deadlog.events.errors import Refusal
from deadlog.events.records import Character
from deadlog.scenarios.games import reference

MOST_UNDOS = 50


def _status(session: Session) -> None:
    session.show(*status_lines(session.campaign.position, session.rules, gm=session.gm), hang=4)


def _players(session: Session, who: Character | None = None) -> None:
    position = session.campaign.position
    if who and who.id not in position.seen.characters:
        session.show(f"The players know nothing of {who.name}.")
        return
    session.turn_to_the_players()
    if who is None:
        session.show([("dim", "What the players know:")], *status_lines(position, session.rules, gm=False))
    else:
        _show_sheet(session, position.seen.characters[who.id], gm=False)


def _tracker(session: Session, players: bool = False) -> None:
    lines = tracker_lines(session.campaign.position, session.rules, gm=not players)
    if players:
        session.turn_to_the_players()
    session.show(*lines)


def _sheet(session: Session, who: Character | None = None) -> None:
    party = [who] if who else session.view.survivors
    if not party:
        raise Refusal("Nobody is in the party yet.")
    for one in party:
        _show_sheet(session, one, gm=session.gm)


def _show_sheet(session: Session, who: Character, *, gm: bool) -> None:
    if who.hostile and not gm:
        session.show(f"{who.name} ({who.breed or who.side}). Only a GM sees a foe's numbers.")
    else:
        session.show(*sheet_lines(session.campaign.position.view(gm=gm), session.rules, who), hang=4)


def _save(session: Session, who: Character, file: Path, item: str = "") -> None:
    from deadlog.cli.library.sheet_files import save_sheet, save_toml
    from deadlog.engine.homebrew.saving import foe_as_prep, item_as_prep

    if who.hostile and not session.gm:
        raise Refusal("Only a GM sees a foe's numbers.")
    if item:
        save_toml(item_as_prep(session.rules, session.view, who.items[item]), file)
    elif who.hostile and who.kind in session.rules.sheets.foe_kinds:
        save_toml(foe_as_prep(session.rules, session.view, who), file)
    else:
        save_sheet(session.rules, who, file)
        session.show(f"{who.name}'s sheet is saved as {file}.")
        return
    session.show(f"Saved as {file}. `prep` reads it into any campaign.")


def _rule(session: Session, word: str) -> None:
    rules = reference(session.rules)
    if word.casefold() in session.commands() and not matching(rules, word):
        show_help(session, word)
    else:
        session.show(*rule_lines(search(rules, word)))


def _rules(session: Session, word: str = "") -> None:
    if word:
        _rule(session, word)
    else:
        session.show(*index_lines(reference(session.rules)), "Read about one with `rule WORD`.", hang=2)


def _rule_words(session: Session) -> list[str]:
    return sorted({part for rule in reference(session.rules) for part in rule.id.split(".")[1:]})


def _options(session: Session) -> None:
    switches = (*session.rules.switches, *SOLO_SWITCHES * bool(session.view.setup.scenario))
    for switch in switches:
        on = session.view.option(switch.id)
        setting = "on " if on else "off"
        session.show(
            [("good" if on else "dim", setting), ("key", f" {switch.id}"), ("", f": {switch.text}")], hang=4
        )
    if switches:
        session.show("Switch one with `option NAME on` or `option NAME off`.")
    else:
        session.show(f"{session.rules.title} has no options.")


def _detail(session: Session, setting: str = "") -> None:
    session.detail = setting == "on" if setting else not session.detail
    session.show(
        "Every roll and change is now shown." if session.detail else "Bookkeeping is now passed over."
    )


def _undo(session: Session, reason: str = "") -> Sequence[Step]:
    count, _, rest = reason.partition(" ")
    if not re.fullmatch(r"[-+]?[0-9]+", count):
        return session.campaign.undo(reason)
    if not 1 <= int(count) <= MOST_UNDOS:
        raise Refusal(f"Undo 1 to {MOST_UNDOS} choices at a time. `fork` goes back further.")
    return session.campaign.undo(rest.strip(), int(count))


def _redo(session: Session, count: int = 1) -> Sequence[Step]:
    return session.campaign.redo(count)


def _back(session: Session) -> Sequence[Step]:
    """At a table `undo` withdraws a command with all its answers, so this gives all but the last again."""
    campaign = session.campaign
    pending = campaign.position.pending
    if pending is None or pending.command.name in (CHOOSE, STEP):
        raise Refusal("No command is asking questions. `undo` withdraws the last choice.")
    asked = [event.question for event in pending.events if isinstance(event, QuestionAsked)]
    chosen = [index for index, question in enumerate(asked[:-1]) if question.kind != "dice"]
    if not chosen:
        raise Refusal("This is the first question. `undo` withdraws the whole command.")
    steps = campaign.undo("back one question")
    for command in (pending.command, *pending.answers[: chosen[-1]]):
        steps = campaign.submit(command)
    return steps


def _quit(session: Session) -> None:
    session.leaving = True


def _can_be_saved(who: Character) -> bool:
    return who.side != "animal"


_SOMEBODY = Who("who", anyone, optional=True)

QUERIES = [
    Query("status", _status),
    Query("sheet", _sheet, (_SOMEBODY,)),
    Query("players", _players, (_SOMEBODY,), gm_only=True),
    Query("tracker", _tracker, (Flag("players"),), gm_only=True),
    Query("rule", _rule, (Text("word"),), words=_rule_words),
    Query("rules", _rules, (Text("word", optional=True),), words=_rule_words),
    Query("options", _options),
    Query("detail", _detail, (Word("setting", ("on", "off"), optional=True),)),
    Query("help", show_help, (Text("subject", optional=True),), words=subjects),
    Query("undo", _undo, (Text("reason", optional=True),), writes=True),
    Query("redo", _redo, (Number("count", 1, MOST_UNDOS, optional=True),), writes=True),
    Query("back", _back, gm_only=True, writes=True),
    Query(
        "save",
        _save,
        (Who("who", _can_be_saved), Word("item", items_of, optional=True), File("file", Path)),
        writes=True,
    ),
    Query("quit", _quit),
]
