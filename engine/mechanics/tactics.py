"""The one fighting AI: whom to fight, the ways to spend a turn on them, and which of those is best."""

from collections.abc import Sequence

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.rulebook.ruleset import Tactics
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.text.catalogue import odds
from deadlog.engine.text.words import Odds
from deadlog.events.records import Character

MOST_MOVES = 4


def target(tactics: Tactics, state: State, who: Character) -> Character | None:
    ranked = [(tactics.urgency(state, who, foe), foe) for foe in state.enemies(who)]
    worth_it = [(rank, foe) for rank, foe in ranked if rank is not None]
    return min(worth_it, key=lambda pair: pair[0])[1] if worth_it else None


def moves(tactics: Tactics, state: State, who: Character) -> list[Move]:
    """None when they cannot act."""
    if not tactics.ready(state, who):
        return []
    return list(tactics.options(state, who, target(tactics, state, who)))[:MOST_MOVES]


def best(options: Sequence[Move], *, guns: bool | None = None, tending: bool = True) -> Move:
    """With `guns` they are favoured, or kept quiet. Otherwise they are weighed like anything else."""
    options = [move for move in options if move.kind != "aid" or tending] or options
    if guns and any(move.kind == "shoot" for move in options):
        loud = [move for move in options if move.kind != "melee"]
        return max(loud, key=lambda move: move.worth + (move.kind == "shoot") / 4)
    quiet = [move for move in options if move.kind != "shoot" or guns is None]
    return max(quiet or options, key=lambda move: move.worth)


def take_turn(play: Play, who: Character, *, guns: bool | None = None, tending: bool = True) -> None:
    tactics = play.rules.combat.tactics
    if who.hostile:
        tactics.foe_turn(play, play[who])
    elif options := moves(tactics, play.state, who):
        best(options, guns=guns, tending=tending).act(play)


def to_free(chance: float, who: Character, captive: Character) -> Odds:
    """The odds of a blow at a foe that has hold of somebody."""
    return odds("to-get-loose", chance) if captive.id == who.id else odds("to-free", chance, captive=captive)
