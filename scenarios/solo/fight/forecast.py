"""How a fight is likely to go: trial runs on dice of their own, for the screen. Nothing here is logged."""

from collections.abc import Callable

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.game import Automatic
from deadlog.engine.homebrew import behaviours
from deadlog.engine.rulesets import ruleset
from deadlog.events.entry import Command
from deadlog.events.records import Character
from deadlog.scenarios.solo import facts
from deadlog.scenarios.solo.wording import line

MOST_TRIALS, FEWEST_TRIALS = 12, 4
TURNS = 120  # for all of them together, so that the prompt is not kept waiting
_Step = Callable[[State], Automatic | None]


def _lost(before: State, after: State, who: Character) -> bool:
    then, now = facts.vitals(before, who), after.characters[who.id]
    vitals = facts.vitals(after, now)
    return not now.in_play or vitals.infected > then.infected or vitals.down > then.down


def _trial(state: State, number: int, step: _Step, first: Callable[[Play], None] | None) -> tuple[bool, int]:
    """Whether it costs somebody, and the turns that it took."""
    rules, team = ruleset(state.setup.rules), facts.present(state)
    now = evolve(state, setup=evolve(state.setup, seed=f"forecast {number}", typed_dice=False))
    turns = 0
    while act := first if first and not turns else (coming := step(now)) and coming.act:
        play = Play(rules, now, Command("forecast"), assume_defaults=True)
        act(play)
        behaviours.react(play)
        now, turns = play.state, turns + 1
        if any(_lost(state, now, who) for who in team):
            return True, turns
    return False, turns


def forecast(state: State, step: _Step, first: Callable[[Play], None] | None = None) -> str:
    """`first` starts a fight that has not begun."""
    bad = trials = spent = 0
    while trials < FEWEST_TRIALS or (trials < MOST_TRIALS and spent < TURNS):
        lost, turns = _trial(state, trials, step, first)
        bad, trials, spent = bad + lost, trials + 1, spent + turns
    return line("forecast" if bad else "forecast-clear", bad=bad, trials=trials)
