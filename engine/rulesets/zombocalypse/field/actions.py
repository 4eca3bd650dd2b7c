"""What a round allows: a Skill, a Move and a Minor Action, and the trades between them."""

from typing import Literal

from deadlog.engine.core.play import Play, Somebody
from deadlog.engine.core.state import State
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import hindrance
from deadlog.engine.rulesets.zombocalypse.character.modifiers import forbidden, granted
from deadlog.engine.rulesets.zombocalypse.field.ground import surprised
from deadlog.events.errors import Refusal
from deadlog.events.records import Character

Kind = Literal["skill", "move", "minor", "free"]


def _allowance(state: State, who: Character) -> tuple[int, int]:
    """Skill and Move Actions together, since either buys the other; and Minor Actions."""
    if surprised(state, who):
        return 0, 1 if granted(who, "minor-when-surprised") else 0
    return 2, 1


def left(state: State, who: Character) -> tuple[int, int]:
    majors, minors = _allowance(state, who)
    return majors - state.count(keys.MAJORS_TAKEN.of(who)), minors - state.count(keys.MINORS_TAKEN.of(who))


def _barred(who: Character, kind: Kind) -> str:
    """Why they cannot, to follow their name."""
    if why := hindrance(who):
        return f"is {why}"
    return forbidden(who, "skill-action") if kind == "skill" else ""


def has(state: State, who: Character, kind: Kind) -> bool:
    if _barred(who, kind):
        return False
    if state.fight is None or kind == "free":
        return True
    majors, minors = left(state, who)
    return majors > 0 or (kind == "minor" and minors > 0)


def take(play: Play, who: Somebody, kind: Kind) -> None:
    """Outside a fight nothing is counted. A Minor Action that is not there is bought with a larger one."""
    actor, state = play[who], play.state
    if why := _barred(actor, kind):
        raise Refusal(f"{actor.name} {why}.")
    if state.fight is None or kind == "free" or actor.id not in state.fight.initiative:
        return
    if not has(state, actor, kind):
        why = "is surprised and has" if surprised(state, actor) else "has"
        raise Refusal(
            f"{actor.name} {why} no {kind.title()} Action left this round. "
            "Type `next`, or add `free` to allow it anyway."
        )
    counter = keys.MINORS_TAKEN if kind == "minor" and left(state, actor)[1] > 0 else keys.MAJORS_TAKEN
    play.add(counter.of(actor))
