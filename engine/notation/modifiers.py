"""Reads one group of dice with what follows it: keep, drop, explode, reroll and count."""

from attrs import evolve

from deadlog.engine.notation.cursor import Cursor
from deadlog.engine.notation.syntax import MAX_DICE, MAX_SIDES, Compare, Dice

_NOT_A_WORD = r"(?![a-z]{3})"


def read_dice(cursor: Cursor, readings: list[str]) -> Dice:
    dice = _read_bare_dice(cursor, readings)
    seen: set[str] = set()
    while True:
        start = cursor.here()
        for read in (_explode, _reroll, _unique, _keep, _drop, _bound, _count, _decoration):
            if found := read(cursor, dice, readings):
                break
        else:
            return dice
        kind, dice = found
        if kind in seen:
            raise cursor.error(f"these dice already have {kind}.", start)
        seen.add(kind)
        if (dice.explode or dice.reroll) and (dice.at_least, dice.at_most) != (None, None):
            raise cursor.error("min and max do not combine with explosions or rerolls.", start)
        if dice.unique and (dice.explode or dice.reroll or dice.count > len(set(dice.values))):
            raise cursor.error("u needs a face for each die, and no explosion or reroll.", start)
        dice = evolve(dice, written=dice.written + cursor.plain[start : cursor.at].replace(" ", ""))


def _read_bare_dice(cursor: Cursor, readings: list[str]) -> Dice:
    start = cursor.here()
    typed_count = cursor.integer()
    count = 1 if typed_count is None else typed_count
    if not 1 <= count <= MAX_DICE:
        raise cursor.error(f"roll from 1 to {MAX_DICE:,} dice.", start)
    cursor.take("d")
    stem = "d" if typed_count is None else f"{count}d"
    if cursor.take(r"f\.1"):
        return Dice(count, 6, "fudge.1", written=f"{stem}F.1")
    if cursor.take(r"f(?:udge|ate|\.2)?"):
        return Dice(count, 3, "fudge", written=f"{stem}F")
    if cursor.take("%|00(?![0-9])"):
        return Dice(count, 100, written=f"{stem}%")
    start = cursor.here()
    sides = cursor.integer()
    if sides is None:
        raise cursor.error("the number of sides must follow d, as in d6, d% or dF.")
    if not 1 <= sides <= MAX_SIDES:
        raise cursor.error(f"a die has from 1 to {MAX_SIDES:,} sides.", start)
    if sides in (66, 666):
        digits = f"{'two' if sides == 66 else 'three'} d6 read as digits"
        if typed_count is None:
            readings.append(f"d{sides} is {digits}; 1d{sides} is one die of {sides} sides.")
            return Dice(1, sides, "digits", written=f"d{sides}")
        readings.append(f"{stem}{sides} has {sides} sides; d{sides} alone is {digits}.")
    return Dice(count, sides, written=f"{stem}{sides}")


_Found = tuple[str, Dice] | None


def _point(cursor: Cursor, readings: list[str], *, bare: str = "=") -> Compare | None:
    point = cursor.comparison(bare=bare)
    if point and point.sign in ("<", ">"):
        strict = f"{point.sign}{point.number}"
        readings.append(f"{strict} means {point}; Roll20's {strict} is written {point.sign}={point.number}.")
    return point


def _explode(cursor: Cursor, dice: Dice, readings: list[str]) -> _Found:
    start = cursor.here()
    # Foundry's x. Before a number it is the multiplication sign of printed books.
    mark = cursor.take(r"!(?: *!)?p?|x(?! *[0-9(])(?! *d[0-9%f])" + _NOT_A_WORD)
    if not mark:
        return None
    typed = _point(cursor, readings)
    point = typed or Compare("=", dice.values[-1])
    if point.count_in(dice.values) == len(dice.values):
        raise cursor.error("every face explodes, so the roll would never end.", start)
    if typed:
        readings.append(f"A die explodes on {point}; a comparison straight after ! counts no successes.")
    return "an explosion", evolve(dice, explode=point, compound="!!" in mark, penetrate="p" in mark)


def _reroll(cursor: Cursor, dice: Dice, readings: list[str]) -> _Found:
    start = cursor.here()
    mark = cursor.take(r"r[or]?" + _NOT_A_WORD)
    if not mark:
        return None
    unequal = cursor.take("!=(?= *[0-9])")
    point = _point(cursor, readings, bare="<>" if unequal else "=") or Compare("=", dice.values[0])
    if mark != "ro" and point.count_in(dice.values) == len(dice.values):
        raise cursor.error("every face is rerolled, so the roll would never end. ro rerolls once.", start)
    if mark == "r":
        readings.append(f"r rerolls {point} as often as it comes; ro rerolls once.")
    return "a reroll; one comparison, such as r<=2, covers several faces", evolve(
        dice, reroll=point, reroll_once=mark == "ro"
    )


def _unique(cursor: Cursor, dice: Dice, readings: list[str]) -> _Found:
    return ("u", evolve(dice, unique=True)) if cursor.take(r"u(?!o)" + _NOT_A_WORD) else None


def _how_many(cursor: Cursor) -> int:
    start = cursor.here()
    number = cursor.integer()
    if number == 0:
        raise cursor.error("keep or drop at least one die.", start)
    return number or 1


def _keep(cursor: Cursor, dice: Dice, readings: list[str]) -> _Found:
    mark = cursor.take(r"k(?: *[hl])?" + _NOT_A_WORD)
    if not mark:
        return None
    number = _how_many(cursor)
    if number >= dice.count and not dice.explode:
        readings.append(f"{mark}{number} keeps every die of {dice.written}.")
    return "a keep", evolve(dice, keep_lowest=number) if mark == "kl" else evolve(dice, keep_highest=number)


def _drop(cursor: Cursor, dice: Dice, readings: list[str]) -> _Found:
    start = cursor.here()
    mark = cursor.take(r"d *[hl]|d(?= *[0-9])|- *[hl](?![a-z])")
    if not mark:
        return None
    number = _how_many(cursor)
    if mark == "d":
        if number >= dice.count:
            raise cursor.error(f"that would drop every die. To add a die, write + d{number}.", start)
        readings.append(f"d{number} after {dice.written} drops the lowest {number}.")
    if mark.endswith("h"):
        return "dh", evolve(dice, drop_highest=number)
    return "dl", evolve(dice, drop_lowest=number)


def _bound(cursor: Cursor, dice: Dice, readings: list[str]) -> _Found:
    mark = cursor.take(r"(?:min|max)(?= *[0-9])")
    if not mark:
        return None
    number = cursor.integer()
    return mark, evolve(dice, at_least=number) if mark == "min" else evolve(dice, at_most=number)


def _count(cursor: Cursor, dice: Dice, readings: list[str]) -> _Found:
    if dice.success and cursor.take(r"f(?= *[0-9<>=≥≤])"):
        return "a count of failures", evolve(dice, failure=_point(cursor, readings))
    point = _point(cursor, readings, bare="")
    if not point:
        return None
    versus = point.number if point.sign == ">=" else f"{point.sign}{point.number}"
    readings.append(f"Counts the dice that show {point}; to test their sum, write vs {versus}.")
    return "a count of successes", evolve(dice, success=point)


def _decoration(cursor: Cursor, dice: Dice, readings: list[str]) -> _Found:
    if mark := cursor.take(r"c[sf]" + _NOT_A_WORD):
        cursor.comparison(bare="=")
        readings.append(f"{mark} changes no total. Foundry's count 5d6cs>=5 is written 5d6>=5.")
        return mark, dice
    if cursor.take(r"s[ad]?(?![a-z])"):
        readings.append("Sorting changes no total; dice are shown as they fell.")
        return "a sort", dice
    return None


def average_throws(dice: Dice) -> float:
    """How many dice hit the table on average, counting explosions and rerolls."""
    values = dice.values
    throws = float(dice.count)
    if dice.explode:
        throws /= 1 - dice.explode.count_in(values) / len(values)
    if dice.unique:
        throws = sum(len(values) / (len(values) - taken) for taken in range(dice.count))
    if dice.reroll:
        chance = dice.reroll.count_in(values) / len(values)
        throws *= 1 + chance if dice.reroll_once else 1 / (1 - chance)
    return throws
