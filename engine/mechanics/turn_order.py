"""Whose turn it is. The order copes with a death, a latecomer or a removal at any moment."""

from collections.abc import Iterable, Mapping, Sequence

from deadlog.engine.core.keys import ConditionKey
from deadlog.engine.core.play import Play, Somebody
from deadlog.engine.core.state import Fight, State
from deadlog.engine.mechanics.changes import relieve
from deadlog.engine.mechanics.clock import pass_time
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.events.errors import Refusal
from deadlog.events.fights import FightBegan, FightEnded, InitiativeSet, LeftFight, RoundBegan, TurnBegan
from deadlog.events.records import Character, Pool, Range


def current(state: State) -> Fight:
    if state.fight is None:
        raise Refusal("There is no fight going on. Start one with `fight`.")
    return state.fight


def acting(state: State) -> Character | None:
    """None when whoever had the turn has since died or left."""
    fight = state.fight
    who = state.characters.get(fight.acting) if fight and fight.acting in fight.initiative else None
    return who if who and who.in_play else None


def begin(
    play: Play,
    combatants: Sequence[Character],
    *,
    opening: Range = "close",
    surprised: Iterable[Character] = (),
) -> None:
    play.emit(FightBegan(range=opening, surprised=tuple(who.id for who in surprised)))
    join(play, combatants)
    play.rules.combat.began(play)
    play.emit(RoundBegan(round=1))
    next_turn(play)


def join(play: Play, latecomers: Sequence[Character] = ()) -> None:
    """Rank everyone again. A latecomer acts this round, after whoever has the turn."""
    known = current(play.state).initiative
    ids = dict.fromkeys([*known, *(who.id for who in latecomers)])
    standing = [play[who] for who in ids if play[who].in_play]
    # The fallen keep their rank, so that the fight remembers who was in it.
    ranks = {**known, **play.rules.combat.initiative(play, standing, known)}
    if ranks != known:
        play.emit(InitiativeSet(initiative=ranks))


def leave(play: Play, who: Somebody) -> None:
    fight, leaver = play.state.fight, play[who]
    play.rules.combat.left(play, leaver)
    if fight and leaver.id in fight.initiative:
        _shed_conditions(play, leaver)
        play.emit(LeftFight(who=leaver.id))


def move_on(play: Play) -> None:
    """Begin the next turn if whoever had this one has gone."""
    if play.state.fight and not acting(play.state):
        next_turn(play)


def next_turn(play: Play) -> None:
    waiting = [who for who in _waiting(play.state) if not play.rules.combat.spent(play.state, who)]
    if not waiting:
        play.rules.combat.round_ended(play)
        pass_time(play, play.rules.combat.round_seconds)
        play.emit(RoundBegan(round=current(play.state).round + 1))
        join(play)
        waiting = _waiting(play.state)
    if waiting:
        begin_turn(play, waiting[0])


def begin_turn(play: Play, who: Character) -> None:
    play.emit(TurnBegan(who=who.id))
    play.rules.combat.turn_began(play, who)


def actions_left(rules: Ruleset, state: State, who: Character) -> Mapping[str, Pool]:
    """None for those who are down, or whose turn is over."""
    fight, left = current(state), rules.combat.tracking.actions(state, who)
    over = who.id in fight.done and who.id != fight.acting
    # Where there are several kinds, what was saved may still pay for a reaction.
    return {} if rules.health.vitals(who).down or (over and len(left) == 1) else left


def _main_actions(play: Play, who: Character) -> Pool:
    return next(iter(actions_left(play.rules, play.state, play[who]).values()), Pool(0, 0))


def has_acted(play: Play, who: Character) -> bool:
    """Or cannot."""
    left = _main_actions(play, who)
    return left.now < left.max or not left.now


def pass_on(play: Play) -> None:
    """To the next who has yet to act, or else to the next round."""
    round_now = current(play.state).round
    next_turn(play)
    while current(play.state).round == round_now and (who := acting(play.state)) and has_acted(play, who):
        next_turn(play)


def end_spent_turns(play: Play) -> None:
    """A turn is spent with its actions, or when one is taken and somebody later has acted since."""
    round_now = current(play.state).round
    while current(play.state).round == round_now and _is_spent(play):
        next_turn(play)


def _is_spent(play: Play) -> bool:
    if len({who.hostile for who in play.state.combatants}) < 2:
        return False  # no more rounds should pass than the GM wants
    who = acting(play.state)
    if who is None or not _main_actions(play, who).now:
        return True
    attackers = current(play.state).attackers
    overtaken = attackers and attackers[-1] in (one.id for one in _waiting(play.state))
    return bool(overtaken) and has_acted(play, who)


def _waiting(state: State) -> list[Character]:
    done = current(state).done
    return [who for who in state.combatants if who.id not in done]


def end(play: Play, outcome: str) -> None:
    current(play.state)
    play.rules.combat.ended(play)
    for who in play.state.characters.values():
        _shed_conditions(play, who)
    play.emit(FightEnded(outcome=outcome))


def _shed_conditions(play: Play, who: Character) -> None:
    for condition in play[who].conditions.values():
        if condition.ends_with_fight:
            relieve(play, who, ConditionKey(condition.id))
