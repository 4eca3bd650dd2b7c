"""How a fight is likely to go on the proposals: a formula fitted to played fights."""

from collections.abc import Callable, Mapping
from functools import cache
from math import exp, log
from pathlib import Path
from statistics import fmean

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import turn_order
from deadlog.engine.rulebook.keys import LIKE
from deadlog.engine.rulesets import ruleset
from deadlog.engine.text.data import read_data
from deadlog.events.entry import Command
from deadlog.events.records import Character
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.wording import line

WEIGHTS = Path(__file__).with_name("forecast.toml")
ONE_IN = (20, 10, 6, 4, 3, 2)  # the fit is no finer than this
SLIGHT, LIKELY = 1 / 30, 0.6


@cache
def weights(rules: str) -> dict[str, dict[str, float]]:
    return dict(read_data(WEIGHTS)[rules])


def signs(state: State) -> dict[str, float]:
    """What the formula goes by. The player can see all of it."""
    rules, fight = ruleset(state.setup.rules), turn_order.current(state)
    team, able = facts.present(state), facts.able(state)
    foes = [foe for foe in state.combatants if foe.hostile and not foe.hidden]
    vitals = [facts.vitals(state, who) for who in team]
    pools = [who.pools[pool] for who in able for pool in rules.combat.tactics.reserves if pool in who.pools]

    def blow(who: Character) -> float:
        weapon = who.readied("melee")
        return max(0, rules.equipment.benefit(state, who, weapon)) if weapon else 0

    def armoured(who: Character) -> bool:
        return any(item.ready and item.slot not in ("melee", "gun") for item in who.items.values())

    def upon_them(foe: Character) -> bool:
        return any((rules.combat.tracking.gap(state, who, foe) or 0) <= 1 for who in able)

    each = 1 / len(able)
    return {
        "base": 1,
        "by_the_book": fmean(
            [not state.option(switch.id) for switch in rules.switches if switch.house] or [0]
        ),
        "crowd": log(max(1, len(foes)) * each),
        "behind": log(1 + state.count(keys.WAITING) * each),
        "upon": log(1 + sum(map(upon_them, foes)) * each),
        "special": any(LIKE.of(foe) for foe in foes),
        "living": any(foe.side != "zombie" for foe in foes),
        "team": log(len(able)),
        "relief": sum(state.count(keys.ELSEWHERE.of(who)) for who in state.survivors) * each,
        "hurt": 1 - fmean(one.health for one in vitals),
        "worst": 1 - min(one.health for one in vitals),
        "held": sum(one.held for one in vitals) * each,
        "tired": 1 - fmean([pool.now / max(1, pool.max) for pool in pools] or [1]),
        "caught": fight.round <= 1 and any(who.id in fight.surprised for who in team),
        "arms": log(1 + fmean(map(blow, able))),
        "armour": fmean(map(armoured, able)),
        "guns": state.count(keys.GUNS) and facts.can_shoot(state),
    }


def share(fitted: Mapping[str, float], seen: Mapping[str, float]) -> float:
    return 1 / (1 + exp(-sum(weight * seen[sign] for sign, weight in fitted.items())))


def _expected(state: State, what: str) -> float:
    """The very sight of the dead may leave nobody able to fight."""
    return share(weights(state.setup.rules)[what], signs(state)) if facts.able(state) else 1.0


def risk(state: State) -> float:
    return _expected(state, "risk")


def health_of(state: State) -> int:
    pool = ruleset(state.setup.rules).health.pool
    return sum(max(0, who.pools[pool].now) for who in facts.present(state) if pool in who.pools)


def begun(state: State, start: Callable[[Play], None]) -> State:
    """The fight that `start` would begin, which it does on dice of its own."""
    other_dice = evolve(state, setup=evolve(state.setup, seed="forecast", typed_dice=False))
    start(play := Play(ruleset(state.setup.rules), other_dice, Command("forecast"), assume_defaults=True))
    return play.state


def forecast(state: State, key: str = "forecast") -> str:
    rules = ruleset(state.setup.rules)
    risk, lost = (_expected(state, what) for what in ("risk", "lost"))
    nearest = min(ONE_IN, key=lambda n: abs(log(n * risk)))
    band = "slight" if risk < SLIGHT else "likely" if risk > LIKELY else "one-in"
    pool = rules.labels.get(rules.health.pool, rules.health.pool.title())
    cost = line("forecast-cost", lost=max(1, round(lost * health_of(state))), pool=pool)
    return line(key, risk=line(f"forecast-{band}", n=nearest), cost=cost)
