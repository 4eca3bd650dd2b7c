"""The faces that a person typed or an amendment kept, waiting for the dice that they belong to."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence

from deadlog.engine.core.dice import is_percentile_pair
from deadlog.engine.text.names import counted
from deadlog.events.entry import Command
from deadlog.events.errors import Refusal
from deadlog.events.records import Die

# What a die is for, in the words of a refusal.
Naming = Callable[[Die], str]


class FacesWanted(Refusal):
    """An aside needs a physical die. Give the same command again with one more face."""


class BadFace(Refusal):
    pass


class Tray:
    def __init__(self, command: Command, *, pairs: bool, instead: Mapping[int, int]) -> None:
        self.faces = deque(command.faces)
        self.again, self.kept = command.again, deque(command.kept)
        self.pairs = pairs  # 40 and 7 are one d100
        self._instead = instead  # to try another outcome: faces in place of those typed, by their order
        self._taken = 0
        self._thrown: dict[Die, list[int]] = {}  # ahead of need, for this attack
        self._left_to_us: set[str] = set()  # whose dice, for this attack

    @property
    def empty(self) -> bool:
        return not (self.faces or self._thrown)

    def lacks(self, die: Die) -> bool:
        """Whether there is no face for it, and nobody has left it to the program."""
        return not (self.faces or self._thrown.get(die) or self.again or die.who in self._left_to_us)

    def take(self, die: Die, naming: Naming) -> int | None:
        if self._thrown.get(die):
            return self._thrown[die].pop(0)
        return self._next_face(die, naming) if self.faces else None

    def _next_face(self, die: Die, naming: Naming) -> int:
        face, sides = self.faces.popleft(), die.sides
        if self.pairs and sides == 100 and self.faces and is_percentile_pair(face, self.faces[0]):
            face += self.faces.popleft()
        face = self._instead.get(self._taken, face)
        self._taken += 1
        if face == 0 and sides == 100:
            return 100
        if not 1 <= face <= sides:
            raise BadFace(f"A d{sides} shows 1 to {sides}, not {face} ({naming(die)}).")
        return face

    def share_out(self, faces: Sequence[int], dice: Sequence[Die], naming: Naming) -> None:
        """Each face goes to the die that it was asked for, so one that is not needed shifts no other."""
        self.faces.extend(faces)
        if not self.faces:
            self._left_to_us.add(dice[0].who)
        for die in dice:
            if self.faces:
                self._thrown.setdefault(die, []).append(self._next_face(die, naming))
        if self.faces:
            raise BadFace(f"That is more than the {counted(len(dice), 'die', 'dice')} asked for.")

    def new_throw(self) -> None:
        self._thrown, self._left_to_us = {}, set()

    def change_course(self) -> None:
        """What is left was typed for the usual course of things."""
        self.faces.clear()
        self._left_to_us.clear()

    def take_up(self, answer: Command) -> None:
        """What an amendment gave this answer. One that begins here has no use for earlier faces."""
        self.again = answer.again
        self.kept.clear()
        self.kept.extend(answer.kept)
        if answer.counters:
            self.faces.clear()
