"""`deadlog odds`: the exact distribution of an expression."""

from collections.abc import Sequence

import click

from deadlog.cli.commands.roll import DICE_ARGUMENTS, expression_in
from deadlog.cli.render.views.odds import histogram
from deadlog.cli.terminal import output
from deadlog.engine.notation.odds import odds
from deadlog.engine.notation.parser import parse


@click.command(context_settings=DICE_ARGUMENTS)
@click.argument("words", metavar="EXPR", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with every total.")
def command(words: Sequence[str], as_json: bool) -> None:
    """Show the exact odds of a roll.

    EXPR is anything that `deadlog roll` takes. Add a target for the chance of reaching it: '2d6+1 vs 8'.
    """
    expression = parse(expression_in(words))
    if not as_json:
        output.show(*histogram(expression))
        return
    found = odds(expression)
    output.show_json(
        {
            "distribution": {str(total): float(chance) for total, chance in found.chances.items()},
            "mean": found.mean,
            "chance": float(found.chance_of(expression.target)) if expression.target else None,
            "explosions": found.explosions,
            "readings": expression.readings,
        }
    )
