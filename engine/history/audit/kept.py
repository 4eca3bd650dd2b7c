"""A die that an amendment kept was rolled in the stretch that it withdrew, and is used only once."""

from collections import Counter
from collections.abc import Sequence

from deadlog.engine.amend.keeping import thrown
from deadlog.engine.core.timeline import Step
from deadlog.events.base import DiceEvent
from deadlog.events.entry import Kept


class KeptDice:
    """Given every step of a log in order."""

    def __init__(self, undos: Sequence[tuple[int, int]] = ()) -> None:
        self._reach, self._until = dict(undos), 0
        self._rolled = Counter[tuple[int, Kept]]()  # with its sides, each die that is ever withdrawn
        self._free = Counter[tuple[int, Kept]]()

    def fault(self, step: Step) -> str:
        entry = step.entry
        self._until = max(self._until, self._reach.get(entry.seq, 0))
        if entry.brings:
            first = entry.withdraws or 0
            self._free = Counter({die: n for die, n in self._rolled.items() if die[1].entry >= first})
        sources = (die.entry for die in (entry.command.kept if entry.command else ()) if die.face)
        for roll in entry.events:
            if not isinstance(roll, DiceEvent) or not (roll.kept or entry.seq < self._until):
                continue
            for index, (sides, face) in enumerate(zip(roll.sides, roll.faces, strict=False)):
                typed = index in roll.typed
                if index in roll.kept:
                    self._free[die := (sides, Kept(face, next(sources, 0), typed))] -= 1
                    if self._free[die] < 0:
                        return f"it keeps a {face} on a d{sides}, which the amended entries did not roll"
                if entry.seq < self._until and not entry.aside:
                    self._rolled[sides, Kept(face, entry.seq, typed)] += 1
        if entry.seq < self._until:
            self._rolled |= Counter((die.sides, face) for die, face in thrown(step))
        return ""
