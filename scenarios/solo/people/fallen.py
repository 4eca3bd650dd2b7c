"""The party's dead: those who are buried, and those who come back in what they died in."""

from deadlog.engine.core.keys import ConditionKey
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import cast, heart
from deadlog.engine.mechanics.changes import relieve, take_item
from deadlog.engine.rulebook.keys import (
    WAS,
)
from deadlog.engine.text.names import listed
from deadlog.engine.text.words import Cause
from deadlog.events.characters import Rose
from deadlog.events.records import Character
from deadlog.scenarios.solo import facts, keys, progress
from deadlog.scenarios.solo.people import party
from deadlog.scenarios.solo.telling import stock_line

RULE = "solo.the-dead"
WANDERING_DAYS = 2


def unmourned(state: State) -> Character | None:
    lost = (who for who in state.characters.values() if who.fate and who.side == "survivor")
    return next((who for who in lost if not state.count(keys.MOURNED.of(who))), None)


def die_alone(play: Play, who: Character, cause: Cause) -> None:
    if play[who].in_play:
        play.rules.health.kill(play, play[who], cause, None)
    leave_behind(play, who)


def leave_behind(play: Play, who: Character) -> None:
    """Nobody can bury them."""
    if play.once(keys.MOURNED.of(who)):
        play.set(keys.WANDERING.of(who), play.state.day)
        _lie_still(play, who)


def _lie_still(play: Play, who: Character) -> None:
    for condition in play[who].conditions.values():
        if condition.until is not None:
            relieve(play, who, ConditionKey(condition.id), rule=RULE)


def will_rise_indoors(state: State, who: Character) -> bool:
    """Nobody keeps watch over a bite that nobody was told of."""
    if state.mission or facts.marked(state, who, keys.WATCHED):
        return False
    return who.fate in ("risen", "turned") or (who.fate == "dead" and facts.marked(state, who, keys.HIDING))


def mourn(play: Play, who: Character) -> None:
    mourners = facts.able(play.state)
    if who.fate in ("gone", "broken"):
        play.once(keys.MOURNED.of(who))
        stock_line(play, "gave-up" if who.fate == "broken" else "walked-away", who=who)
        if who.fate == "broken":
            pass_on_gear(play, who)
    elif not mourners or (who.fate != "dead" and not facts.marked(play.state, who, keys.WATCHED)):
        leave_behind(play, who)
    else:
        play.once(keys.MOURNED.of(who))
        _lie_still(play, who)
        stock_line(play, "burial", who=who, other=mourners[0])
        heart.weigh_deed(play, mourners[0], "burial", who)
        pass_on_gear(play, who)


def pass_on_gear(play: Play, who: Character) -> None:
    for item in play[who].items.values() if play.state.survivors else ():
        party.hand_out(play, play.state.survivors, take_item(play, who, item.id, rule=RULE, quiet=True))


def wanderer(state: State) -> Character | None:
    """One of the party's dead who has had time to find their way back."""
    for who in state.characters.values():
        since = state.count(keys.WANDERING.of(who))
        if since and state.day >= since + WANDERING_DAYS:
            return who
    return None


def come_back(play: Play, who: Character) -> Character:
    play.set(keys.WANDERING.of(who), 0)
    if who.fate == "dead":
        play.emit(Rose(who=who.id, rule=RULE))
    foe = cast.spawn(play, name=f"the dead {who.name}", was=who.id)
    carried = listed(f"the {item.name}" for item in who.items.values() if item.ready)
    stock_line(play, "returned-armed" if carried else "returned", who=who, thing=carried)
    for witness in facts.able(play.state):
        if play[witness].in_play:
            heart.horrify(play, play[witness], "friend-risen", play[who])
    return foe


def clear_the_field(play: Play) -> None:
    """Take every foe off the table. A friend among the destroyed is at rest; one still walking wanders on."""
    for foe in [who for who in play.state.characters.values() if who.hostile and not who.hidden]:
        friend = play.state.characters.get(WAS.of(foe))
        witnesses = facts.able(play.state)
        if friend:  # they may have turned in this very fight
            play.once(keys.MOURNED.of(friend))
        if friend and foe.fate and witnesses:
            stock_line(play, "laid-to-rest", who=friend, other=witnesses[0])
            heart.weigh_deed(play, witnesses[0], "lay-to-rest", friend)
            progress.mark(play, friend, keys.AT_REST)
            pass_on_gear(play, friend)
        elif friend:
            play.set(keys.WANDERING.of(friend), play.state.day)
        cast.remove(play, foe, quiet=True)
