"""Orders as a player types them: `attack WHO FOE` and `tell WHO ORDER`."""

from collections.abc import Sequence

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import turn_order
from deadlog.engine.text.names import listed
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Json
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.fight import grips, orders, turns

# These may be said of somebody, as in "june frees mara". Any other order goes by its key.
_VERBS = (
    "attack",
    "shoot",
    "free",
    "drag",
    "aim",
    "wait",
    "guard",
    "shove",
    "flank",
    "throw",
    "reload",
    "bar",
)
_AS_SHOWN = {
    ("fall", "back"): "fall-back",
    ("let", "them come"): "wait",
    ("keep", "back"): "wait",
    ("bar", "the way"): "bar",
    ("step", "in"): "step-in",
    ("get", "behind"): "hang-back",
    ("get", "behind the others"): "hang-back",
    ("hang", "back"): "hang-back",
    ("take", "cover"): "cover",
    ("fight", "back"): "fight-back",
}
_SPELLINGS = {
    **{verb + ending: verb for verb in _VERBS for ending in ("", "s")},
    **{f"{verb}{ending} {rest}": key for (verb, rest), key in _AS_SHOWN.items() for ending in ("", "s")},
    **{f"{go} all out": "all-out" for go in ("go", "goes")},  # "all" alone means everybody
}


def _keys(state: State, who: Character) -> list[str]:
    foe = next(iter(orders.foes_for(state, who)), None)
    return [move.key for move in orders.open_to(state, who, foe)]


def words(state: State, args: Json) -> dict[str, str]:
    own = [key for who in args["who"] for key in _keys(state, state.characters[who])] if state.fight else []
    return {**{key.replace("-", " "): key for key in own if key not in _VERBS}, **_SPELLINGS}


def _check(state: State, who: Character, foe: Character | None) -> None:
    if not state.fight:
        raise Refusal("There is no fight going on, and an order is for a round of one.")
    if who not in orders.yet_to_act(state):
        raise Refusal(f"{who.name} can do no more in this round.")
    if foe and foe not in orders.foes_for(state, who):
        raise Refusal(f"{who.name} cannot get at {foe.name}.")


def _order(play: Play, who: Character, key: str, foe: Character | None) -> None:
    """Where turns are chosen one at a time, it is carried out at once if the turn is theirs."""
    orders.give(play, who, key, foe)
    for one in orders.yet_to_act(play.state):
        play.set(keys.ORDERING.of(one), 0)
    if not facts.gives_orders(play.state) and who == turn_order.acting(play.state):
        turns.obey_now(play, who)


def attack(play: Play, who: Character, foe: Character, at: str = "") -> None:
    state = play.state
    _check(state, who, foe)
    book = orders.tactics_of(state)
    move = book.called(state, who, foe, at) if at else orders.plain_attack(state, who, foe)
    if move is None:
        raise Refusal(f"{who.name} cannot {'aim a blow at' if at else 'attack'} {foe.name} from there.")
    _order(play, who, orders.AT + at if at else move.key, foe)


def tell(play: Play, who: Sequence[Character], order: str, target: Character | None = None) -> None:
    for one in who:
        _tell(play, play[one], order, target and play[target])


def _tell(play: Play, who: Character, order: str, target: Character | None) -> None:
    state = play.state
    foe = target if target and target.hostile else None
    _check(state, who, foe)
    if order == "free":
        holders = grips.holders(state, target)
        if not holders:
            raise Refusal(f"Nothing has hold of {target.name if target else 'anybody'}.")
        order, foe = "attack", holders[0]
    elif target and not foe:
        if order != "drag":
            raise Refusal(f"{target.name} is on your side. Name a foe, or nobody.")
        order = f"drag-{target.id}"
    now = orders.standing(state, who)
    foe = foe or (now.foe if now else None)
    open_to = [move.key for move in orders.open_to(state, who, foe)]
    meant = (key for key in open_to if key.startswith(f"{order}-") or (order, key) == ("attack", "close"))
    key = order if order in open_to else next(meant, "")
    if not key:
        can = listed((key.replace("-", " ") for key in open_to), "or")
        raise Refusal(f"{who.name} cannot do that now. The orders open to {who.them} are {can}.")
    _order(play, who, key, foe)
