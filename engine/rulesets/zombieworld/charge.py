"""Take Charge: getting a friendly survivor of the ZM's to act when it is dangerous."""

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import DAWN, State
from deadlog.engine.mechanics.changes import afflict, relieve
from deadlog.engine.rulesets.zombieworld.people import standing
from deadlog.engine.rulesets.zombieworld.ties import NOTHING_SAID, Table, make_move
from deadlog.events.campaign import Narrated
from deadlog.events.records import Character, Condition

_RULE = "zw.take-charge"


def note_newcomer(play: Play, who: Character) -> None:
    """In solo play the first party is the player's, and whoever joins it later is the ZM's."""
    if play.state.solo and (play.state.clock > DAWN or play.state.mission):
        afflict(play, who, Condition("follower"), rule="zw.followers")


def follows(who: Character) -> bool:
    return who.side == "npc" or "follower" in who.conditions


def leader(state: State, follower: Character) -> Character | None:
    able = [who for who in state.allies(follower) if standing(who) and not follows(who)]
    return max(able, key=lambda who: who.attributes.get("sway", 0), default=None)


def take_charge(play: Play, who: Character, follower: Character, said: Table = NOTHING_SAID) -> None:
    outcome = make_move(play, who, "sway", purpose="Take Charge", rule=_RULE, said=said).outcome
    name, their = follower.name, follower.their
    if outcome == "failure":
        told = (f"{name} stares at {who.name} and does not move.", f'"I can\'t," {name} says. "I can\'t."')
    elif outcome == "partial":
        told = (f"{name} does it, a beat late.", f"{name} goes, with one eye on the way out.")
    else:
        told = (
            f"{name} nods once and sets {their} feet.",
            f"{name} is moving before {who.name} has finished.",
        )
    play.emit(Narrated(text=play.flavour(told), rule=_RULE))
    if outcome != "failure":
        relieve(play, follower, "frozen", rule=_RULE)
    if play.state.fight and outcome != "success":
        state = "frozen" if outcome == "failure" else "wavering"
        afflict(play, follower, Condition(state, state, ends_with_fight=True), rule=_RULE)


def rally_followers(play: Play) -> None:
    """As a solo fight opens. With nobody to look to, they fight for themselves."""
    for who in play.state.combatants:
        if follows(who) and standing(who) and (chief := leader(play.state, who)):
            take_charge(play, chief, who)
