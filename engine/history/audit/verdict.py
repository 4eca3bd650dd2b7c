"""Verifying a log: its chain, its reducers, its dice, its sums and every decision in it."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from attrs import asdict

from deadlog.engine.core.timeline import Step, walk
from deadlog.engine.game import Automatic, Game
from deadlog.engine.history.audit import arithmetic
from deadlog.engine.history.audit.amendments import Amendments
from deadlog.engine.history.audit.deciding import Departure, departure
from deadlog.engine.history.audit.framing import Framing
from deadlog.engine.history.audit.kept import KeptDice
from deadlog.engine.storage.revisions import is_known
from deadlog.engine.text.names import counted
from deadlog.events.asides import Forked
from deadlog.events.base import DiceEvent
from deadlog.events.classes import record
from deadlog.events.entry import Entry
from deadlog.events.errors import DamagedLog, DeadlogError, NewerLog, Refusal
from deadlog.events.log import Log, LogFile
from deadlog.events.records import Setup
from deadlog.events.rolls import Rolled

# One early change can spoil every entry after it, and the first fault is the one that matters.
MAX_FINDINGS = 20
SHORTEST_SEAL = 12

_SEAL = re.compile(f"[0-9a-f]{{{SHORTEST_SEAL},64}}")


@record
class Finding:
    seq: int
    kind: str
    text: str
    reason: str = ""  # the part of the text that quotes the entry, and so may give a secret away


@record
class Verdict:
    faults: tuple[Finding, ...]  # the first few, in order
    notes: tuple[Finding, ...]
    entries: int  # that could be read
    seeded_dice: int
    typed_dice: int
    unconfirmed: int
    seal: str

    @property
    def ok(self) -> bool:
        return not self.faults

    def to_json(self) -> dict[str, Any]:
        findings = {"faults": list(map(_plain, self.faults)), "notes": list(map(_plain, self.notes))}
        return {"ok": self.ok, **asdict(self), **findings}


def _plain(finding: Finding) -> dict[str, Any]:
    return {"seq": finding.seq, "kind": finding.kind, "text": finding.text}


def audit(
    log: Log,
    game_for: Callable[[Setup], Game],
    *,
    seal: str | None = None,
    strict: bool = False,
    watch: Callable[[Step], None] | None = None,
) -> Verdict:
    """`watch` is shown each step until the first fault. A log from a later deadlog raises NewerLog."""
    auditor = _Auditor(log, game_for, _read_seal(seal), strict)
    for step in auditor.steps(log):
        auditor.check(step)
        if watch and not auditor.faults:
            watch(step)
    return auditor.verdict(log)


def _read_seal(seal: str | None) -> str:
    if seal is None:
        return ""
    digits = "".join(seal.split()).lower()
    if not _SEAL.fullmatch(digits):
        raise Refusal(
            f'"{seal[:70]}" is not a seal. A seal is 64 hexadecimal digits, or at least '
            f"the first {SHORTEST_SEAL}; play shows it when you leave."
        )
    return digits


class _Auditor:
    def __init__(self, log: Log, game_for: Callable[[Setup], Game], seal: str, strict: bool) -> None:
        self._game_for, self._seal, self._strict = game_for, seal, strict
        self._game: Game | None = None
        self._framing = Framing()
        self._kept, self._amendments = KeptDice(), Amendments(log)
        self._last: Step | None = None
        self._whole = False
        self._sealed_at: int | None = None
        self._revisions: dict[str, int] = {}  # the last entry to name each
        self._first_doubt = (0, "")
        self._entries = self._seeded = self._typed = self._unconfirmed = 0
        self.faults: list[Finding] = []
        self.notes: list[Finding] = []

    def steps(self, log: Log) -> Iterator[Step]:
        """As far as the log can be folded."""
        try:
            self._kept = KeptDice(log.undos())
            yield from walk(log)
            self._whole = True
        except DamagedLog as damage:
            self._fault(damage.seq, damage.kind, damage.reason)
        except NewerLog as error:
            if not self.faults:
                raise
            self._note(self._entries, "newer", str(error))
        except DeadlogError:
            raise
        except Exception as error:  # events of the right shape may still be nonsense to a reducer
            self._fault(self._entries, "state", f"its events make no sense together ({type(error).__name__})")

    def check(self, step: Step) -> None:
        entry = step.entry
        game = self._game = self._game or self._open(step.after.state.setup)
        self._entries, self._last = self._entries + 1, step
        if self._seal and entry.hash.startswith(self._seal):
            self._sealed_at = entry.seq
        self._follow_revisions(step)
        if entry.seq == 0 and game.director and (remark := game.director.provenance(step.after.state.setup)):
            self._note(0, "scenario", remark)
        if found := [*self._under_any_rules(step)]:
            self._fault(entry.seq, *found[0])
        elif departs := departure(game, step, self._amendments):
            self._weigh(departs, entry, same_rules=entry.revision == game.revision)
        elif entry.command is None and isinstance(forked := entry.events[0], Forked):
            self._note(entry.seq, "fork", forked.told())

    def _weigh(self, departs: Departure, entry: Entry, *, same_rules: bool) -> None:
        if departs.only_in_words:
            reason = f"what happened stands, but it is worded otherwise: {departs.reason}"
            if same_rules and self._strict:
                self._fault(entry.seq, "wording", reason)
            elif same_rules:
                self._note(entry.seq, "wording", f"Entry {entry.seq}: {reason}.", departs.reason)
        elif sums := next(filter(None, map(arithmetic.unexplained, entry.events)), ""):
            self._fault(entry.seq, "arithmetic", sums)
        elif same_rules:
            self._fault(entry.seq, "decision", departs.reason)
        else:
            self._doubt(entry.seq, departs.reason)

    def verdict(self, log: Log) -> Verdict:
        if self._unconfirmed:
            seq, reason = self._first_doubt
            self.notes.append(
                Finding(
                    seq,
                    "unconfirmed",
                    f"Today's rules do not confirm {counted(self._unconfirmed, 'entry', 'entries')} made "
                    "under another revision of them, as happens after any change to the rules. "
                    f"The first is entry {seq}: {reason}.",
                    reason,
                )
            )
        if self._whole:
            self._check_end(log)
        return Verdict(
            tuple(self.faults),
            tuple(sorted(self.notes, key=lambda note: note.seq)),
            self._entries,
            self._seeded,
            self._typed,
            self._unconfirmed,
            self._last.entry.hash if self._last else "",
        )

    def _open(self, setup: Setup) -> Game:
        try:
            return self._game_for(setup)
        except NewerLog:
            raise
        except Exception:  # without its scenario, each step of the scenario is refused in its turn
            return self._game_for(Setup(rules=setup.rules))

    def _under_any_rules(self, step: Step) -> Iterator[tuple[str, str]]:
        if not step.entry.revision:
            yield "shape", "the field 'revision' is missing"
        if reason := self._framing.fault(step):
            yield "frame", reason
        for event in step.entry.events:
            if isinstance(event, DiceEvent):
                self._typed += len({*event.typed} - {*event.kept})
                self._seeded += event.next_counter - event.counter
                if reason := arithmetic.forged_die(event, step.after.state.setup.seed):
                    yield "dice", reason
                if isinstance(event, Rolled) and (reason := arithmetic.wrong_sum(event)):
                    yield "arithmetic", reason
        if reason := self._kept.fault(step) or arithmetic.untyped_face(step):
            yield "dice", reason

    def _follow_revisions(self, step: Step) -> None:
        seq, revision = step.entry.seq, step.entry.revision
        if revision and revision not in self._revisions and not is_known(revision):
            text = f'Entry {seq} names the revision "{revision:.20}", which is unknown: no release that'
            self._note(seq, "revision", f"{text} this deadlog has heard of wrote it.")
        first = self._revisions.get(revision, seq - 1) + 1
        self._revisions[revision] = seq
        if first < seq:
            which = f"Entry {first} names" if first == seq - 1 else f"Entries {first} to {seq - 1} name"
            self._note(
                first,
                "revision",
                f"{which} a different revision of the rules from the entries on either side. Playing "
                "with two versions of deadlog leaves that mark, and so does relabelling an entry by hand.",
            )

    def _doubt(self, seq: int, reason: str) -> None:
        if not self._unconfirmed:
            self._first_doubt = (seq, reason)
        self._unconfirmed += 1
        if self._strict and len(self.faults) < MAX_FINDINGS:
            text = f"Entry {seq} was made under other rules, and today's do not confirm it: {reason}."
            self.faults.append(Finding(seq, "unconfirmed", text))

    def _check_end(self, log: Log) -> None:
        end = self._entries
        if isinstance(log, LogFile) and log.torn:
            text = "The last line is half written, as a crash leaves it. It is no part of the campaign."
            self.notes.append(Finding(end, "torn", text))
        if not self.faults and self._steps_are_due():
            text = "The log stops before the program has finished its own steps. Play will take them."
            self.notes.append(Finding(end, "unfinished", text))
        if self._sealed_at is not None:
            later = end - 1 - self._sealed_at
            rest = f"but not the {counted(later, 'entry', 'entries')} after it" if later else "the last"
            text = f"The seal vouches for everything up to entry {self._sealed_at}, {rest}."
            self.notes.append(Finding(self._sealed_at, "seal", text))
        elif self._seal:
            text = (
                f"No entry has that seal. The log was cut off after entry {end - 1} or rewritten "
                "since the seal was taken, or the seal is another campaign's."
            )
            self.faults.append(Finding(end, "seal", text))

    def _steps_are_due(self) -> bool:
        game, last = self._game, self._last
        if not (game and last and last.entry.command and last.entry.revision == game.revision):
            return False
        return isinstance(game.upcoming(last.after.state), Automatic)

    def _fault(self, seq: int, kind: str, reason: str) -> None:
        if len(self.faults) < MAX_FINDINGS:
            self.faults.append(Finding(seq, kind, f"Entry {seq}: {reason}.", reason))

    def _note(self, seq: int, kind: str, text: str, reason: str = "") -> None:
        if len(self.notes) < MAX_FINDINGS:
            self.notes.append(Finding(seq, kind, text, reason))
