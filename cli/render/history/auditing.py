"""An audit's verdict and the GM's report, as lines to read or as JSON."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from attrs import asdict

from deadlog.cli.render.history.wording import MOST_CAUSES, flow, plain_roll, thing_label
from deadlog.cli.render.narration import tell, word_roll
from deadlog.cli.terminal.output import Styled, progress
from deadlog.engine.core.timeline import Step
from deadlog.engine.history.audit.fairness import FEWEST_DICE, Test
from deadlog.engine.history.audit.report import (
    Amendment,
    Infection,
    Latest,
    Report,
    Reporter,
    Reroll,
    Roll,
    Undo,
)
from deadlog.engine.history.audit.rulings import Ruling
from deadlog.engine.history.audit.verdict import Verdict, audit
from deadlog.engine.rulesets import ruleset
from deadlog.engine.text.names import counted, listed
from deadlog.events.asides import Aside
from deadlog.events.errors import Refusal
from deadlog.events.log import Log, LogFile
from deadlog.events.rolls import Checked, Rolled
from deadlog.scenarios.games import game_for

LATEST = 8

_T = TypeVar("_T")


def examine(
    log: Log,
    *,
    seal: str | None = None,
    strict: bool = False,
    session: int | None = None,
    whole: bool = False,
) -> tuple[Verdict, Report | None]:
    """Unless `whole`, each of the report's lists keeps only its latest few."""
    reporter = Reporter(game_for, _rolls_shown, session, None if whole else LATEST)
    with progress("Auditing", sum(1 for _ in log.lines()) if isinstance(log, LogFile) else 0) as update:

        def watch(step: Step) -> None:
            reporter.take(step)
            update(step.entry.seq)

        verdict = audit(log, game_for, seal=seal, strict=strict, watch=watch)
    if verdict.ok and session is not None and not 1 <= session <= reporter.sessions:
        raise Refusal(f"There is no game session {session}. This campaign is in number {reporter.sessions}.")
    return verdict, reporter.report()


def _rolls_shown(step: Step) -> list[Rolled]:
    setup = step.before.state.setup
    lines = tell(step, ruleset(setup.rules), gm=setup.gm)
    return [line.event for line in lines if isinstance(line.event, Rolled)]


def verdict_lines(verdict: Verdict, *, secrets: bool = True) -> Iterator[Styled]:
    entries = counted(verdict.entries, "entry", "entries")
    if not verdict.ok:
        yield [("bad", "The log fails its audit.")]
        yield from (f"  {fault.text}" for fault in verdict.faults)
    elif verdict.unconfirmed:
        yield [("good", "The log passes its audit."), ("", f" The chain, dice and sums of {entries} hold.")]
    else:
        yield [("good", "The log passes its audit."), ("", f" Today's rules confirm its {entries}.")]
    if secrets and verdict.ok:
        seeded = counted(verdict.seeded_dice, "die", "dice")
        yield f"  {seeded} derived again from the seed; {verdict.typed_dice} typed and taken on trust."
    for note in verdict.notes:
        told = note.text if secrets or not note.reason else note.text.replace(f": {note.reason}", "")
        yield [("warning", "  Note: "), ("", told)]
    if verdict.ok and verdict.seal:
        yield f"  Seal: {verdict.seal}"


def report_lines(report: Report, *, whole: bool = False) -> Iterator[Styled]:
    if report.session is not None:
        yield [("bold", f"\nGame session {report.session}")]
    after_rolls = f", {report.undos_after_rolls} after seeing a roll" * bool(report.undos_after_rolls)
    sections = {
        f"Undone{_count(report.undos)}{after_rolls}": _latest(report.undos, _undo),
        **(
            {f"Amended{_count(report.amendments)}": _latest(report.amendments, _amendment)}
            if report.amendments.count
            else {}
        ),
        f"Overridden{_count(report.overrides)}": _latest(report.overrides, _override),
        f"Set up{_count(report.set_up)}": _latest(report.set_up, _override),
        f"Rerolled{_count(report.rerolls)}": _latest(report.rerolls, _reroll),
        f"Typed rolls{_count(report.typed)}": [*_latest(report.typed, _typed), *_fairness(report)],
        "Ledgers": list(_ledgers(report, None if whole else MOST_CAUSES)),
        "Infections": [row for infection in report.infections for row in _infection(infection)],
        "Still open": [f"{end.kind.capitalize()}: {end.text}" for end in report.loose_ends],
    }
    for title, rows in sections.items():
        if rows:
            yield [("heading", f"\n{title}")]
            yield from (f"  {row}" for row in rows)
    if empty := [title.lower() for title, rows in sections.items() if not rows]:
        yield [("dim", f"\nNothing under: {', '.join(empty)}.")]


def _count(latest: Latest[_T]) -> str:
    return f": {latest.count}" if latest.count else ""


def _latest(latest: Latest[_T], word: Callable[[_T], Iterable[str]]) -> list[str]:
    left_out = latest.count - len(latest.kept)
    rows = [row for item in latest.kept for row in word(item)]
    return [f"({left_out} earlier; `all` lists them)", *rows] if left_out else rows


def _when(seq: int, day: int) -> str:
    return f"Day {day}, entry {seq}"


def _rolled(roll: Roll) -> str:
    event = roll.event
    if isinstance(event, Rolled):
        outcome = event.outcome if isinstance(event, Checked) else ""
        return f"{roll.who} {word_roll(event)} {outcome}".strip()
    return event.told().partition("\n")[0] if isinstance(event, Aside) else event.tag


def _undo(undo: Undo) -> Iterator[str]:
    event = undo.event
    reason = "the rules had changed" if event.lapsed else event.reason or "no reason given"
    reason = f"brought back: the undo at entry {event.first} no longer counts" if event.redo else reason
    yield f'{_when(undo.seq, undo.day)}: "{event.what}" ({reason})'
    if undo.seen:
        yield f"  after seeing a roll: {_rolled(undo.seen)}"


def _amendment(amendment: Amendment) -> Iterator[str]:
    outcome = f"made at entry {amendment.made}" if amendment.made else "looked at, and not made"
    if dropped := amendment.event.dropped:
        outcome += f"; it drops {counted(len(dropped), 'command')} ({', '.join(map(str, dropped))})"
    yield f"{_when(amendment.seq, amendment.day)}: {outcome}. The GM was shown:"
    yield from (f"  {row}" for row in amendment.preview.splitlines())


def _override(override: Ruling) -> Iterator[str]:
    said = override.reason and not override.what.endswith(override.reason)
    yield f"{_when(override.seq, override.day)}: {override.what}" + (f" ({override.reason})" if said else "")


def _reroll(reroll: Reroll) -> Iterator[str]:
    roll, was = reroll.roll, reroll.was
    yield f"{_when(roll.seq, roll.day)}: {_rolled(roll)}"
    old = f"in place of {was.total}{f', a {was.outcome}' if isinstance(was, Checked) else ''}" if was else ""
    yield f"  {old} ({reroll.reason})" if old else f"  {reroll.reason}"


def _typed(roll: Roll) -> Iterator[str]:
    yield f"{_when(roll.seq, roll.day)}: {_rolled(roll)}"


def _fairness(report: Report) -> Iterator[str]:
    for who, dice in report.typed_by.items():
        kinds = listed(f"{faces.total()} d{sides}" for sides, faces in sorted(dice.items()))
        tests = [test for test in report.tests if test.who == who]
        unusual = [test for test in tests if test.unusual]
        yield f"{who}: {kinds}.{' They look like fair dice.' * bool(tests and not unusual)}"
        yield from (f"  {_surprise(test)}" for test in unusual)
    if any(test.unusual for test in report.tests):
        yield "Luck, a worn die or typing only some rolls can each do this. It proves nothing about anyone."
    elif report.typed_by and not report.tests:
        yield f"Fairness is tested from {FEWEST_DICE} typed dice a person."


def _surprise(test: Test) -> str:
    odds = "less than once in 1,000 audits" if test.p < 0.001 else f"about once in {1 / test.p:.0f} audits"
    if not test.sides:
        low, high = test.counts
        return f"{high} fell high and {low} low, which fair dice do {odds}."
    run = test.sides // len(test.counts)
    faces = [f"{low}-{low + run - 1}" if run > 1 else str(low) for low in range(1, test.sides + 1, run)]
    shown = ", ".join(f"{face} x{count}" for face, count in zip(faces, test.counts, strict=True))
    return f"The d{test.sides} showed {shown}, as uneven as a fair one is {odds}."


def _ledgers(report: Report, most: int | None) -> Iterator[str]:
    for owner, key, account in report.accounts:
        name = thing_label(report.rules, "pool" if owner else key if key == "complications" else "store", key)
        title = f"{owner}'s {name}" if owner else name
        if not account.changes:
            yield f"{title}: {account.opening}, unchanged"
            continue
        yield (
            f"{title}: {account.opening} + {account.gains.total()} - {account.losses.total()}"
            f" = {account.closing}"
        )
        yield from flow(account, "  ", most)


def _infection(infection: Infection) -> Iterator[str]:
    cause = f" ({infection.cause})" if infection.cause else ""
    end = f"; {infection.end} at entry {infection.ended}" if infection.end else ""
    yield f"{_when(infection.seq, infection.day)}: {infection.who}{cause}{end}"
    if infection.known == infection.seq:
        yield "  The players knew at once."
        return
    told = "were never told" if infection.end else "have not been told"
    told = told if infection.known is None else f"were told at entry {infection.known}"
    signs = f"Meanwhile they saw: {'; '.join(infection.signs)}." if infection.signs else "They saw no sign."
    yield f"  The players {told}. {signs}"


def _roll_json(roll: Roll) -> dict[str, Any]:
    return {"seq": roll.seq, "day": roll.day, "who": roll.who, **plain_roll(roll.event)}


def report_json(report: Report) -> dict[str, Any]:
    return {
        "session": report.session,
        "undos": [
            {
                "seq": undo.seq,
                "day": undo.day,
                "first": undo.event.first,
                "what": undo.event.what,
                "reason": undo.event.reason,
                "lapsed": undo.event.lapsed,
                **({"redo": True} if undo.event.redo else {}),
                "after_roll": undo.seen and _roll_json(undo.seen),
            }
            for undo in report.undos.kept
        ],
        "amendments": [
            {"seq": one.seq, "day": one.day, "made": one.made, "preview": one.preview}
            | {key: getattr(one.event, key) for key in ("first", "was", "now", "dropped", "new_dice")}
            for one in report.amendments.kept
        ],
        "overrides": list(map(asdict, report.overrides.kept)),
        "set_up": list(map(asdict, report.set_up.kept)),
        "rerolls": [
            {**_roll_json(reroll.roll), "was": reroll.was and plain_roll(reroll.was), "reason": reroll.reason}
            for reroll in report.rerolls.kept
        ],
        "typed": list(map(_roll_json, report.typed.kept)),
        "fairness": [{**asdict(test), "unusual": test.unusual} for test in report.tests],
        "ledgers": [
            {
                "who": owner,
                "what": key,
                "opening": account.opening,
                "gains": dict(account.gains),
                "losses": dict(account.losses),
                "closing": account.closing,
            }
            for owner, key, account in report.accounts
        ],
        "infections": list(map(asdict, report.infections)),
        "open": list(map(asdict, report.loose_ends)),
    }
