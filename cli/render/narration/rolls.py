"""A roll in a few characters, with every part of its sum."""

from itertools import groupby

from deadlog.events.records import Modifier
from deadlog.events.rolls import Checked, Rolled


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def word_roll(roll: Rolled, *, labels: bool = False) -> str:
    """Such as `[Stealth d12:9 +2 = 11, needed 7]`. A dropped face is in parentheses."""
    amended = not roll.faces  # points were spent after the dice fell, and the first part is the old total
    text = f"{capital(roll.purpose)}{' again' * (roll.reroll and not amended)} {_faces(roll)}".strip()
    under = isinstance(roll, Checked) and roll.under
    added = () if under else roll.modifiers
    if added and amended:
        text += f" {word_parts(added).removeprefix('+')}"
    elif added:
        text += f" {word_parts(added)}" if labels else f" {sum(part.amount for part in added):+}"
    if added or len(roll.faces) > 1:
        text += f" = {roll.total}"
    if isinstance(roll, Checked):
        text += f", needed {roll.target}{' or less' * under}"
        if under and labels and len(roll.modifiers) > 1:
            text += f" ({word_parts(roll.modifiers).removeprefix('+')})"
    return f"[{text}]"


def word_parts(parts: tuple[Modifier, ...]) -> str:
    return " ".join(f"{part.amount:+} {part.label}".strip() for part in parts)


def dice_of(roll: Rolled) -> list[tuple[str, list[int]]]:
    """Each run of like dice, such as `2d6!`, with the indexes of its faces. An explosion adds no die."""
    groups = []
    for sides, run in groupby(range(min(len(roll.sides), len(roll.faces))), key=roll.sides.__getitem__):
        indexes = list(run)
        count = sum(index not in roll.exploded for index in indexes)
        groups.append((f"{count if count > 1 else ''}d{sides}{'!' * (count < len(indexes))}", indexes))
    return groups


def _faces(roll: Rolled) -> str:
    shown = [f"({face})" if index in roll.dropped else str(face) for index, face in enumerate(roll.faces)]
    return " ".join(f"{dice}:{','.join(shown[at] for at in indexes)}" for dice, indexes in dice_of(roll))
