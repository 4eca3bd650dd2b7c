"""How a fight is likely to go: trial runs on dice of their own, for the screen. Nothing here is logged."""

from collections.abc import Callable, Sequence

from attrs import evolve, frozen

from deadlog.engine.core.dice import half_up
from deadlog.engine.core.keys import PoolKey
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.game import Automatic
from deadlog.engine.homebrew import behaviours
from deadlog.engine.rulesets import ruleset
from deadlog.events.entry import Command
from deadlog.events.records import Character
from deadlog.scenarios.solo import facts
from deadlog.scenarios.solo.wording import line

MOST_TRIALS, FEWEST_TRIALS = 12, 2
TURNS = 90  # for all of them together, so that the prompt is not kept waiting
TELLING = 5  # trials. Fewer than this cannot say that a fight is safe
_Step = Callable[[State], Automatic | None]


@frozen
class Trial:
    costly: bool  # somebody was infected, went down or died
    lost: int  # of the team's health
    turns: int


def _is_lost(before: State, after: State, who: Character) -> bool:
    then, now = facts.vitals(before, who), after.characters[who.id]
    vitals = facts.vitals(after, now)
    return not now.in_play or vitals.infected > then.infected or vitals.down > then.down


def trial(state: State, number: int, step: _Step, first: Callable[[Play], None] | None = None) -> Trial:
    """It stops as soon as it has cost somebody."""
    rules, team = ruleset(state.setup.rules), facts.present(state)
    now = evolve(state, setup=evolve(state.setup, seed=f"forecast {number}", typed_dice=False))
    turns, costly, pool = 0, False, PoolKey(rules.health.pool)
    while not costly and (act := first if first and not turns else (coming := step(now)) and coming.act):
        play = Play(rules, now, Command("forecast"), assume_defaults=True)
        act(play)
        behaviours.react(play)
        now, turns = play.state, turns + 1
        costly = any(_is_lost(state, now, who) for who in team if now.characters[who.id] is not who)
    lost = sum(max(0, pool.now(who) - pool.now(now.characters[who.id])) for who in team if pool.on(who))
    return Trial(costly, lost, turns)


def _time_for_another(runs: Sequence[Trial]) -> bool:
    return len(runs) < MOST_TRIALS and sum(run.turns for run in runs) * (len(runs) + 1) <= TURNS * len(runs)


def forecast(state: State, step: _Step, first: Callable[[Play], None] | None = None) -> str:
    """`first` starts a fight that has not begun."""
    runs: list[Trial] = []
    while len(runs) < FEWEST_TRIALS or _time_for_another(runs):
        runs.append(trial(state, len(runs), step, first))
    rules = ruleset(state.setup.rules)
    bad, lost = sum(run.costly for run in runs), half_up(sum(run.lost for run in runs), len(runs))
    pool = rules.labels.get(rules.health.pool, rules.health.pool.title())
    key = "forecast" if bad else "forecast-clear" if lost else "forecast-unhurt"
    key = "forecast-thin" if not bad and len(runs) < TELLING else key
    return line(key, bad=bad, trials=len(runs), lost=lost, pool=pool)
