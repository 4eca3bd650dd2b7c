"""`deadlog roll`: dice outside a campaign."""

import re
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import SystemRandom
from typing import TypeVar

import click

from deadlog.cli.terminal import output
from deadlog.cli.terminal.output import beneath
from deadlog.engine.core.dice import is_percentile_pair
from deadlog.engine.notation.parser import repeated
from deadlog.engine.notation.roller import roll
from deadlog.events.errors import Refusal

# An expression may start with a minus sign, and -1d6kh1 must not be taken for -h.
DICE_ARGUMENTS = {"ignore_unknown_options": True, "help_option_names": ["--help"]}
_T = TypeVar("_T")
_FUDGE = {"-": -1, "-1": -1, "0": 0, "+": 1, "1": 1, "+1": 1}


def expression_in(words: Sequence[str]) -> str:
    context = click.get_current_context()
    if list(words) == ["-h"]:
        click.echo(context.get_help())
        context.exit()
    for word in words:
        if re.match(r"--[a-z]{2}", word):
            raise click.NoSuchOption(word[:40], ctx=context)
    return " ".join(words)


class Hand:
    """The faces of physical dice, in order. When they run out the program rolls."""

    def __init__(self, typed: str | None, *, pairs: bool = False) -> None:
        self._pairs = pairs
        self._faces = deque((typed or "").replace("−", "-").replace(",", " ").split())
        self._given = len(self._faces)
        self._rolled = 0
        if typed is not None and not self._faces:
            raise Refusal("--faces needs the faces of the dice, such as: --faces 4,17")

    def draw(self, sides: int) -> int:
        if not self._faces:
            self._rolled += 1
            return SystemRandom().randint(1, sides)
        typed = self._faces.popleft()
        face = int(typed) if re.fullmatch(r"[0-9]{1,9}", typed) else -1
        units = self._faces[0] if self._faces and self._pairs and sides == 100 else ""
        if re.fullmatch("[0-9]", units) and is_percentile_pair(face, int(units)):
            face += int(self._faces.popleft())
        if face == 0 and sides in (10, 100):
            return sides
        if not 1 <= face <= sides:
            raise Refusal(f"A d{sides} shows 1 to {sides}, not {typed[:20]}.")
        return face

    def fudge(self) -> int:
        if not self._faces:
            return self.draw(3) - 2
        typed = self._faces.popleft()
        if typed not in _FUDGE:
            raise Refusal(f"A Fudge die shows -1, 0 or 1, not {typed[:20]}.")
        return _FUDGE[typed]

    def finish(self) -> list[str]:
        """Refuses spare faces, and gives a remark if there were too few."""
        if self._faces:
            spare = " ".join(self._faces)[:60]
            raise Refusal(f"That is more faces than the roll has dice: {spare} would be left over.")
        short = self._given and self._rolled
        return [f"The typed faces ran out, so deadlog rolled the last {self._rolled}."] if short else []


def by_hand(faces: str | None, throw: Callable[[Hand], _T]) -> tuple[_T, list[str]]:
    """Two faces are a pair of percentile dice where they would not fit one by one."""

    def thrown(hand: Hand) -> tuple[_T, list[str]]:
        return throw(hand), hand.finish()

    try:
        return thrown(Hand(faces))
    except Refusal:
        with suppress(Refusal):
            return thrown(Hand(faces, pairs=True))
        raise


@click.command(context_settings=DICE_ARGUMENTS)
@click.argument("words", metavar="EXPR", nargs=-1, required=True)
@click.option("--faces", metavar="4,17", help="Use these faces, in the order that the dice are thrown.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(words: Sequence[str], faces: str | None, as_json: bool) -> None:
    """Roll dice outside a campaign.

    \b
      2d6+3   d%   4dF   d66       floor(1d6/2)
      4d6kh3  2d20kl  4d6dl1       keep or drop
      d20+5 adv vs 15              advantage, and a target
      3d6!  3d6!!  2d6r1  2d6ro<3  explode or reroll
      5d6>=5                       count successes
      3#d20+2   6 4d6kh3           several rolls
      1d8[axe] + 2 # the door      a label and a comment

    Put the expression in single quotes, since shells act on * ! > ( and #.
    """
    expressions = repeated(expression_in(words))
    rolls, remarks = by_hand(faces, lambda hand: [roll(one, hand.draw, hand.fudge) for one in expressions])
    readings = [*expressions[0].readings, *remarks]
    if not as_json:
        output.show(*map(str, rolls), *map(beneath, readings))
        return
    each = [
        {
            "total": rolled.total,
            "faces": rolled.faces,
            "expression": rolled.expression.text,
            "working": rolled.working,
            "outcome": None if rolled.met is None else "success" if rolled.met else "failure",
        }
        for rolled in rolls
    ]
    output.show_json({**each[0], "readings": readings, **({"rolls": each} if each[1:] else {})})
