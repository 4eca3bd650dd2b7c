"""Free rolls, and the random tables of a campaign.

The notation and the table readers are imported where they are used, to keep start-up quick.
"""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from attrs import evolve

from deadlog.engine.core.asides import Asides
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.homebrew.model import homebrew_of
from deadlog.events.asides import DiceRolled, Table, TableImported, TableRolled
from deadlog.events.codec import from_plain, to_plain
from deadlog.events.errors import Refusal
from deadlog.events.records import Json
from deadlog.scenarios.random_tables.model import MAX_TABLES, key

if TYPE_CHECKING:
    from deadlog.engine.notation.syntax import Expression


def free_roll(play: Play, dice: str) -> None:
    from deadlog.engine.notation.parser import repeated

    for expression in repeated(dice):
        _roll_once(play, expression)


def _roll_once(play: Play, dice: "Expression") -> None:
    from deadlog.engine.notation.roller import roll
    from deadlog.engine.notation.syntax import dice_in

    cup = play.cup("a free roll")
    rolled = roll(dice, cup.draw)
    expression, fields = rolled.expression, cup.fields()
    readings = expression.readings
    if fields["typed"] and any(each.kind == "fudge" for each in dice_in(expression.root)):
        readings = (*readings, "A typed Fudge die is 1 for minus, 2 for blank and 3 for plus.")
    play.emit(
        DiceRolled(
            expression=expression.text,
            working=rolled.working,
            total=math.floor(rolled.total),
            fraction="" if isinstance(rolled.total, int) else str(rolled.total),
            needs=str(expression.target or ""),
            outcome="" if rolled.met is None else "success" if rolled.met else "failure",
            comment=expression.comment,
            readings=readings,
            **fields,
        )
    )


def load_tables(path: Path) -> list[Json]:
    from deadlog.scenarios.random_tables.reading import read_unchecked

    return [to_plain(table) for table in read_unchecked(path)]


def tables_at_hand(state: State, asides: Asides, *, secret: bool) -> list[Table]:
    """The tables of a scenario or of prep would spoil it, so only a GM has them."""
    tables = [*asides.shared.tables.values(), *(asides.hidden.tables.values() if secret else ())]
    if state.setup.gm and (records := homebrew_of(state).tables):
        from deadlog.scenarios.random_tables.embedded import latest, tables_from_dicts

        tables = [*tables_from_dicts(latest(records)), *tables]
    return list({key(table.name): table for table in tables}.values())


def import_tables(play: Play, file: Sequence[Json]) -> None:
    from deadlog.scenarios.random_tables.calls import with_calls_checked

    held = (play.asides.hidden if play.secret else play.asides.shared).tables
    spelled = {key(name): name for name in held}
    try:
        tables = [from_plain(record, Table) for record in file]
    except ValueError as error:
        raise Refusal(f"That is not a table: {error}.") from None
    tables = [evolve(table, name=spelled.get(key(table.name), table.name)) for table in tables]
    if len({*held, *(table.name for table in tables)}) > MAX_TABLES:
        raise Refusal(f"A campaign holds at most {MAX_TABLES:,} tables.")
    for table in with_calls_checked(tables, tables_at_hand(play.state, play.asides, secret=play.secret)):
        play.emit(TableImported(table=table, replaces=table.name in held))


def table_roll(play: Play, name: str) -> None:
    from deadlog.scenarios.random_tables.rolling import roll_table

    tables = tables_at_hand(play.state, play.asides, secret=play.secret)
    if not tables:
        secret = " Put `secret` before the command for a secret one." * bool(
            play.state.setup.gm and play.asides.hidden.tables
        )
        raise Refusal(f"There are no tables to roll on. `import FILE` copies some into the campaign.{secret}")
    cup = play.cup(name)
    drawn = roll_table(name, tables, cup.draw)
    play.emit(TableRolled(table=drawn.table, text=drawn.text, steps=drawn.steps, **cup.fields()))
