"""A fight, one row for each who is still in it."""

from deadlog.cli.render.narration.numbers import label
from deadlog.cli.render.views.status import condition_spans, word_turn
from deadlog.cli.terminal import output
from deadlog.cli.terminal.output import Styled
from deadlog.engine.core.state import State
from deadlog.engine.core.timeline import Position
from deadlog.engine.mechanics import turn_order
from deadlog.engine.rulebook.keys import AMMO
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.events.records import Character

COLUMNS = 80
_NAME = 16
_HEADINGS = ("", "", "Health", "Nearest", "Actions left", "Ammo")


def tracker_lines(position: Position, rules: Ruleset, *, gm: bool) -> list[Styled]:
    view = position.view(gm=gm)
    fight, cast = turn_order.current(view), view.combatants
    rows = [
        (f"{'>' if who.id == fight.acting else ' '} {place}", _name(who), *figures(view, rules, who, gm))
        for place, who in enumerate(cast, 1)
    ]
    shown = [at for at, heading in enumerate(_HEADINGS) if not heading or any(row[at] for row in rows)]
    headings, *table = output.aligned([[row[at] for at in shown] for row in (_HEADINGS, *rows)])
    width = max(map(output.width, (headings, *table)))
    lines: list[Styled] = [[("bold", word_turn(view))], [("dim", headings)]]
    for who, row in zip(cast, table, strict=True):
        style = "bold" if who.id == fight.acting else ""
        notes = condition_spans(position, rules, who, gm, grips(view, rules, who))
        if not (room := output.width(output.plain(notes))):
            lines.append([(style, row)])
        elif width + room <= COLUMNS:
            lines.append([(style, output.pad(row, width)), *notes])
        else:
            lines += [[(style, row)], *output.wrap([("", " " * 5), *notes], COLUMNS, 7)]
    return lines


def _name(who: Character) -> str:
    """Groups such as z1-z4 go by a foe's id."""
    return output.shorten(f"{who.id} {who.name}" if who.hostile and who.name != who.id else who.name, _NAME)


def figures(view: State, rules: Ruleset, who: Character, gm: bool) -> tuple[str, str, str, str]:
    """Health, the nearest enemy, actions left and ammunition. Only a GM sees a foe's numbers."""
    known = gm or not who.hostile
    left = turn_order.actions_left(rules, view, who)
    actions = ", ".join(
        f"{pool.now} {kind}" if len(left) > 1 else f"{pool.now}" for kind, pool in left.items()
    )
    return (
        _health(rules, who) * known,
        _nearest(view, rules, who),
        actions or "0",
        _ammo(view, rules, who) * known,
    )


def _health(rules: Ruleset, who: Character) -> str:
    """A zombie may have nothing but a head to lose."""
    name = rules.health.pool if rules.health.pool in who.pools else next(iter(who.pools), "")
    return f"{label(rules, name)} {who.pools[name].now}/{who.pools[name].max}" if name else ""


def _nearest(view: State, rules: Ruleset, who: Character) -> str:
    tracking = rules.combat.tracking
    gaps = [gap for foe in view.enemies(who) if (gap := tracking.gap(view, who, foe)) is not None]
    return f"{min(gaps)} {tracking.unit}" if gaps else ""


def _ammo(view: State, rules: Ruleset, who: Character) -> str:
    if not (gun := who.readied("gun")):
        return ""
    if (rounds := rules.combat.tracking.rounds(view, who, gun)) is not None:
        return str(rounds)
    return f"{view.stock(AMMO)} shared" if who.side == "survivor" and AMMO in view.stores else "plenty"


def grips(view: State, rules: Ruleset, who: Character) -> list[str]:
    holders = rules.combat.tracking.holders
    held = (one for one in view.combatants if any(foe.id == who.id for foe in holders(view, one)))
    return [f"holds {one.name}" for one in held]
