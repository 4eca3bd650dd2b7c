"""The sum behind an option's odds, found by trying it. Nothing is logged, and no face is given out."""

from collections.abc import Sequence

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.timeline import Position
from deadlog.engine.game import ANSWER, Game, Menu
from deadlog.engine.text.words import Words
from deadlog.events.base import Event
from deadlog.events.classes import record
from deadlog.events.entry import Command
from deadlog.events.errors import Refusal
from deadlog.events.records import Modifier, Option
from deadlog.events.rolls import Checked

_NO_CHECK = ("heard", "heard-by-sleepers", "breach")  # odds of what the dead do


@record
class Sum:
    who: str
    purpose: str
    dice: tuple[int, ...]  # the sides of each
    parts: tuple[Modifier, ...]
    target: int
    under: bool
    chance: float | None  # of this roll alone


def sum_of(game: Game, position: Position, option: Option) -> Sum | None:
    """None where the odds are not those of one survivor's check, or a secret could be part of it."""
    state = position.state
    if option.chance is None or (state.solo and position.seen is not state):
        return None
    if isinstance(option.label, Words) and any(note.key in _NO_CHECK for note in option.label.notes):
        return None
    try:
        events = _tried(game, position, option)
    except Refusal:
        return None
    friends = {who.id: who.name for who in state.characters.values() if not who.hostile}
    checks = [one for one in events if isinstance(one, Checked) and one.who in friends and not one.secret]
    first = checks[0] if checks else None
    if first is None or not first.faces or first.who != (option.who or first.who):
        return None
    dice = tuple(sides for at, sides in enumerate(first.sides) if at not in first.exploded)
    chance = None if first.exploded else first.chance
    return Sum(friends[first.who], first.purpose, dice, first.modifiers, first.target, first.under, chance)


def _tried(game: Game, position: Position, option: Option) -> Sequence[Event]:
    state = position.state
    if not isinstance(menu := game.upcoming(state), Menu):
        return game.decide(position, Command(ANSWER, {ANSWER: option.key}, seeded=True))
    other_dice = evolve(state, setup=evolve(state.setup, seed="sum", typed_dice=False))
    play = Play(game.rules, other_dice, Command("forecast"), assume_defaults=True)
    next(pick for pick in menu.picks if pick.key == option.key).act(play)
    # An order rolls nothing until the round is played.
    waiting = play.state.fight and option.who and not any(isinstance(one, Checked) for one in play.events)
    if waiting:
        from deadlog.scenarios.solo.fight import orders

        if order := orders.standing(play.state, play[option.who]):
            order.move.act(play)
    return play.events
