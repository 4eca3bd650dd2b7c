"""Take Charge: getting a friendly survivor of the ZM's to act when it is dangerous."""

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import DAWN, State
from deadlog.engine.mechanics.changes import afflict, relieve
from deadlog.engine.rulesets.zombieworld import keys
from deadlog.engine.rulesets.zombieworld.moves.ties import NOTHING_SAID, Table, make_move
from deadlog.engine.rulesets.zombieworld.people import standing
from deadlog.engine.rulesets.zombieworld.wording import line
from deadlog.events.records import Character, Condition

_RULE = "zw.take-charge"


def note_newcomer(play: Play, who: Character) -> None:
    """In solo play the first party is the player's, and whoever joins it later is the ZM's."""
    if play.state.solo and (play.state.clock > DAWN or play.state.mission):
        afflict(play, who, Condition(keys.FOLLOWER), rule="zw.followers")


def follows(who: Character) -> bool:
    return who.side == "npc" or keys.FOLLOWER in who.conditions


def leader(state: State, follower: Character) -> Character | None:
    able = [who for who in state.allies(follower) if standing(who) and not follows(who)]
    return max(able, key=keys.SWAY.of, default=None)


def is_frozen(state: State, who: Character) -> bool:
    """With nobody left to look to, they fight for themselves."""
    return bool(keys.FROZEN.on(who) and leader(state, who))


def take_charge(play: Play, who: Character, follower: Character, said: Table = NOTHING_SAID) -> None:
    outcome = make_move(play, who, keys.SWAY, purpose="Take Charge", rule=_RULE, said=said).outcome
    told = line(
        "balks" if outcome == "failure" else "wavers" if outcome == "partial" else "obeys",
        who=who,
        follower=follower,
    )
    with play.quietly(False):  # told even in a fight that is summed up
        play.detail(told, _RULE)
    if outcome != "failure":
        relieve(play, follower, keys.FROZEN, rule=_RULE)
    if outcome == "success":
        relieve(play, follower, keys.WAVERING, rule=_RULE)
    elif play.state.fight:
        key = keys.FROZEN if outcome == "failure" else keys.WAVERING
        afflict(play, follower, Condition(key, key, ends_with_fight=True), rule=_RULE)


def rally_followers(play: Play) -> None:
    """As a solo fight opens. With nobody to look to, they fight for themselves."""
    for who in play.state.combatants:
        if follows(who) and standing(who) and (chief := leader(play.state, who)):
            take_charge(play, chief, who)
