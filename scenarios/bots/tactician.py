"""The careful bot, with orders of its own. It weighs the odds and the stakes that each order shows."""

from collections.abc import Collection

from deadlog.engine.core.state import State
from deadlog.engine.game import Menu
from deadlog.engine.rulebook.keys import AMMO
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.events.records import Character, Question
from deadlog.scenarios.bots import careful
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.fight import orders

WORTH_CHANGING = 0.02
# What each stake adds to an order's worth, on the scale of `Move.worth`.
STAKES = {"breath": -0.02, "no-dodge": -0.08, "two-dodges": 0.03, "rounds": -0.2, "ground": 0.3, "aim": 0.6}
GUNFIRE, FIRST_SHOT = -0.05, -0.15
_CHANGE = "order:"


def _worth(view: State, move: Move) -> float:
    worth = move.worth + sum(STAKES.get(note.key, 0) for note in move.label.notes)
    if move.kind == "shoot" and not view.count(keys.GUNS):
        worth += GUNFIRE + FIRST_SHOT * (not view.gunfire) + GUNFIRE * (view.stock(AMMO) < 6)
    if any(facts.vitals(view, who).held for who in facts.present(view)):
        worth -= sum(STAKES[note.key] for note in move.label.notes if note.key in ("ground", "aim"))
    return worth


def better(view: State, who: Character) -> str:
    """The key of an order that beats the proposal, if there is one."""
    now = orders.standing(view, who)
    if now is None or now.given:
        return ""
    moves = [move for move in orders.open_to(view, who, now.foe) if move.kind != "aid" or facts.tending(view)]
    best = max(moves, key=lambda move: _worth(view, move), default=now.move)
    return best.key if _worth(view, best) > _worth(view, now.move) + WORTH_CHANGING else ""


def choose(view: State, prompt: Menu | Question, denied: Collection[str] = ()) -> str:
    if isinstance(prompt, Menu) and prompt.id == "order":
        who = next(who for who in view.combatants if view.count(keys.ORDERING.of(who)))
        return better(view, who) or prompt.default
    plan = careful.choose(view, prompt, denied)
    for option in prompt.options if plan == "go" else ():
        if option.key.startswith(_CHANGE) and better(view, view.characters[option.key.removeprefix(_CHANGE)]):
            return option.key
    return plan
