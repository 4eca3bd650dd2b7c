"""The careful bot, with orders of its own. It weighs the odds and the stakes that each order shows."""

from collections.abc import Collection, Iterator

from deadlog.engine.core.keys import PoolKey
from deadlog.engine.core.state import State
from deadlog.engine.game import Menu
from deadlog.engine.homebrew import behaviours
from deadlog.engine.homebrew.model import Behaviour
from deadlog.engine.rulebook.keys import AMMO
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.events.records import Character, Question
from deadlog.scenarios.bots import careful
from deadlog.scenarios.bots.stakes import strength
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.fight import barring, grips, orders, rounds
from deadlog.scenarios.solo.fight.orders import Order

# All on the scale of `Move.worth`.
WORTH_CHANGING = 0.01
STAKES = {
    "two-dodges": 0.03,
    "rounds": -0.2,
    "sp": -0.1,
    "complication-up": -0.1,
    "karma": -0.3,
}
NO_DODGE = -0.02  # for each foe to a survivor
SPARE_BREATH, LAST_BREATH = -0.02, -0.15
GUNFIRE, FIRST_SHOT = -0.05, -0.15
# For dropping one of these, on top of what any foe is worth.
TARGETS: dict[Behaviour, float] = {"screams": 0.6, "leads": 1, "spits": 0.4, "lurks": 0.2, "armoured": -0.3}
FEW_ROUNDS = 6
WORTH_A_BOMB = 6  # foes in its blast
WORTH_BARRING = 2  # foes to a fit survivor
BURSTING = -0.3
HARMLESS = -0.15  # what is only shoved off a friend will grab again
FRAIL = 0.3  # of their health, at which they leave the fighting to the others
# The foes that a round of blows would leave standing, at which to fall back: with a parting blow, or without.
LEFT_STANDING, UNOPPOSED = 1, 3
_CHANGE, _BACK = "order:", "all-fall-back"


def _worth(view: State, who: Character, order: Order) -> float:
    move, foe = order.move, order.foe
    foes, team = len(view.enemies(who)) + view.count(keys.WAITING), len(facts.able(view))
    worth = move.worth + sum(STAKES.get(note.key, 0) for note in move.label.notes)
    worth += NO_DODGE * foes / team * orders.has_stake(move, ["no-dodge"])
    for spent in (note.values["amount"] for note in move.label.notes if note.key == "breath"):
        left = PoolKey(orders.tactics_of(view).reserves[0]).now(who) - spent
        worth += SPARE_BREATH if left > 4 + 2 * foes / team else LAST_BREATH
    caught = sum(note.values["amount"] for note in move.label.notes if note.key == "blast")
    worth += caught >= WORTH_A_BOMB
    if move.kind == "shoot" and not view.count(keys.GUNS):
        worth += GUNFIRE * (1 + (view.stock(AMMO) < FEW_ROUNDS)) + FIRST_SHOT * (
            not view.gunfire and foes <= team + 1
        )
    worth += HARMLESS * (move.key == "shove" and not facts.vitals(view, who).held)
    if orders.has_stake(move, ["room"]) and team > 1 and facts.vitals(view, who).health <= FRAIL:
        worth += 1
    if foe and move.kind in ("melee", "shoot") and not grips.holders(view):
        prize = sum(by for way, by in TARGETS.items() if behaviours.has(foe, way))
        worth += prize * (orders.chance_of(move) or 0)
        worth += BURSTING * (move.kind == "melee" and behaviours.has(foe, "bursts"))
    return worth


def better(view: State, who: Character) -> str:
    """The key of an option on their own menu that beats the proposal, if there is one."""
    if view.count(keys.ORDERED.of(who)) or not (now := orders.standing(view, who)):
        return ""
    worths = {
        key: _worth(view, who, order)
        for key, order in rounds.choices(view, who, now).items()
        if order.move.kind != "aid" or facts.tending(view)
    }
    best = max(worths, key=worths.__getitem__, default="")
    return best if best and worths[best] > _worth(view, who, now) + WORTH_CHANGING else ""


def _should_fall_back(view: State, prompt: Menu | Question) -> bool:
    """Not with a friend in their hands, nor while time is on the other side."""
    team, foes = orders.yet_to_act(view), [foe for foe in view.combatants if foe.hostile]
    if orders.is_hurried(view) or any(view.count(keys.ORDERED.of(who)) for who in team):
        return False
    moves = [move for who in team for move in _moves(view, who) if move.key == "fall-back"]
    if not any(orders.has_stake(move, ["room"]) for move in moves):
        return False  # where the room has no end, neither has the fight
    enough = LEFT_STANDING if any(move.worth for move in moves) else UNOPPOSED
    dropped = sum(option.chance or 0 for option in prompt.options if option.key.startswith(_CHANGE))
    return len(foes) - dropped >= enough


def _foes(view: State) -> int:
    return sum(foe.hostile for foe in view.combatants)


def _moves(view: State, who: Character) -> Iterator[Move]:
    return orders.open_to(view, who, next(iter(orders.foes_for(view, who)), None))


def change(view: State, prompt: Menu | Question) -> str:
    """The first thing about the round that it would change."""
    offered = [option.key for option in prompt.options]
    if barring.KEY in offered and _foes(view) >= WORTH_BARRING * strength(view):
        return barring.KEY
    if _BACK in offered and _should_fall_back(view, prompt):
        return _BACK
    team = [key.removeprefix(_CHANGE) for key in offered if key.startswith(_CHANGE)]
    # It works down the list, so those before the last one ordered have been thought about.
    done = max((n for n, who in enumerate(team, 1) if view.count(keys.ORDERED.of(who))), default=0)
    return next((_CHANGE + who for who in team[done:] if better(view, view.characters[who])), "")


def choose(view: State, prompt: Menu | Question, denied: Collection[str] = ()) -> str:
    if isinstance(prompt, Menu) and prompt.id == "order":
        who = next(who for who in view.combatants if view.count(keys.ORDERING.of(who)))
        return better(view, who) or prompt.default
    plan = careful.choose(view, prompt, denied)
    return (plan == "go" and change(view, prompt)) or plan
