"""How things stand, in a few lines."""

from collections.abc import Sequence

from deadlog.cli.render.narration.rolls import capital
from deadlog.cli.render.narration.wording import CROWD, word_foes, word_order
from deadlog.cli.terminal import output
from deadlog.cli.terminal.output import Span, Styled
from deadlog.engine.core.state import Ending, State
from deadlog.engine.core.timeline import Position
from deadlog.engine.mechanics.turn_order import acting
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.engine.text.names import counted
from deadlog.events.records import Character, Setup
from deadlog.scenarios.solo.day.status import briefing, headline

_RATION = 3  # meals


def title(setup: Setup, rules: Ruleset) -> str:
    difficulty = f", {setup.difficulty}" if setup.scenario and setup.difficulty != "normal" else ""
    return f"{setup.title or setup.scenario or 'A table'} ({rules.title}{difficulty})"


def word_ending(ending: Ending) -> str:
    return f"{'Won' if ending.won else 'Lost'}: {ending.reason}"


def toolbar(view: State) -> str:
    if view.fight and view.setup.gm:
        return f"{word_turn(view)}   {headline(view)}"
    return headline(view)


def word_turn(view: State) -> str:
    who = acting(view)
    return f"Round {view.fight.round if view.fight else 0}" + (f", {who.name}'s turn" if who else "")


def status_lines(position: Position, rules: Ruleset, *, gm: bool, stores: bool = True) -> list[Styled]:
    view = position.view(gm=gm)
    cast = list(view.characters.values())
    friends = [who for who in cast if who.in_play and not who.hostile]
    lines: list[Styled] = [[("bold", headline(view))]]
    lines += _roster(position, rules, friends, gm)
    for hidden in (False, True):
        foes = [who for who in view.foes if who.hidden == hidden]
        if gm and len(foes) <= CROWD:
            lines += _roster(position, rules, foes, gm)
        elif foes:
            lines.append([("secret" if hidden else "", f"  {'GM ONLY: ' * hidden}{_horde(foes, rules, gm)}")])
    if away := [who.name for who in cast if who.absent]:
        lines.append([("dim", f"  Absent: {', '.join(away)}")])
    if lost := [who for who in cast if who.fate and not who.hostile]:
        fates = (f"{who.name} ({', '.join(filter(None, (who.fate, who.cause)))})" for who in lost)
        lines.append([("dim", f"  Lost: {', '.join(fates)}")])
    if not cast:
        lines.append("  Nobody is here yet.")
    if view.fight:
        order = word_order([who.name for who in view.combatants], [who.hostile for who in view.combatants])
        lines.append(f"{word_turn(view)}. Order: {order}")
    counts = {**view.stores, **view.sanctuary, "complications": view.complications}
    if stores and (stock := [_stock(name, count) for name, count in counts.items() if count]):
        lines.append(f"Stores: {', '.join(stock)}")
    lines += briefing(view)
    if view.ending:
        lines.append([("bold", word_ending(view.ending))])
    return lines


def _stock(name: str, count: int) -> str:
    if name == "food":
        return (
            f"Food {counted(count // _RATION, 'ration')}"
            + f" and {counted(count % _RATION, 'meal')}" * bool(count % _RATION)
        )
    return f"{capital(name)} {count}"


def _roster(position: Position, rules: Ruleset, cast: Sequence[Character], gm: bool) -> list[Styled]:
    view = position.view(gm=gm)
    portraits = [rules.sheets.portray(view, who) for who in cast]
    cells = [(who.name, _calling(who), shown.headline) for who, shown in zip(cast, portraits, strict=True)]
    rows = zip(cast, output.aligned(cells, "  "), strict=True)
    return [[("", row), *condition_spans(position, rules, who, gm)] for who, row in rows]


def condition_spans(
    position: Position, rules: Ruleset, who: Character, gm: bool, more: Sequence[str] = ()
) -> list[Span]:
    """To follow their row, with those that the players do not know of marked."""
    conditions = rules.sheets.portray(position.view(gm=gm), who).conditions
    seen = position.seen.characters.get(who.id)
    known = rules.sheets.portray(position.seen, seen).conditions if seen and seen is not who else None
    public = [*(name for name in conditions if known is None or name in known), *more]
    secret = ["hidden"] * who.hidden + [name for name in conditions if name not in public]
    return [
        ("warning", f"  {', '.join(public)}" * bool(public)),
        ("secret", f"  GM ONLY: {', '.join(secret)}" * bool(secret)),
    ]


def _calling(who: Character) -> str:
    weapon = who.readied("gun") or who.readied("melee")
    kind = who.breed or ("" if who.side == "survivor" else who.side)
    words = (kind, "NPC" * (who.side == "npc" and kind != "npc"), weapon.name if weapon else "")
    return output.shorten(", ".join(filter(None, words)), 28)


def _horde(foes: Sequence[Character], rules: Ruleset, gm: bool) -> str:
    hurt = [who.name for who in foes if gm and rules.health.vitals(who).health < 1]
    return f"Foes: {word_foes(foes)}" + f". Hurt: {', '.join(hurt)}" * bool(hurt)
