"""Active capabilities: whom each is good for, and what it does to them."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import HOUR, State
from deadlog.engine.mechanics.changes import afflict, refill, relieve
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets.undead_survival import keys
from deadlog.engine.rulesets.undead_survival.character import body, sync
from deadlog.engine.rulesets.undead_survival.combat import attacks
from deadlog.engine.rulesets.undead_survival.figures import ROUND, Capability
from deadlog.engine.rulesets.undead_survival.health import wounds
from deadlog.engine.rulesets.undead_survival.wording import because, line, stake
from deadlog.events.characters import SpiritRestored
from deadlog.events.records import Character, Condition, Modifier

_AT_FOES = ("strike", "lull")


def _rolled(play: Play, who: Character, power: Capability) -> list[Modifier]:
    return [Modifier(power.name, power.dice.roll(play, who, power.name, power.rule), power.rule)]


def _strike(play: Play, who: Character, power: Capability, target: Character) -> None:
    parts = wounds.softened(play, target, _rolled(play, who, power))
    attacks.strike(play, who, target, parts, because("capability"), rule=power.rule)
    play.say(line("staggers" if play[target].in_play else "drops", who=target))


def _lull(play: Play, who: Character, power: Capability, target: Character) -> None:
    until = body.after_turns(play.state, target, power.seconds // ROUND)
    afflict(play, target, Condition(keys.LULLED, "lulled", until=until), rule=power.rule)
    play.say(line("lulled", target=target))


def _heal(play: Play, who: Character, power: Capability, target: Character) -> None:
    wounds.heal(play, target, _rolled(play, who, power), power.cause, rule=power.rule)


def _soothe(play: Play, who: Character, power: Capability, target: Character) -> None:
    (calm,) = _rolled(play, who, power)
    refill(play, SpiritRestored, target, keys.SAN, calm.amount, rule=power.rule, cause=power.cause)
    relieve(play, target, keys.CRISIS, rule=power.rule)


def _mend(play: Play, who: Character, power: Capability, target: Character) -> None:
    for sequela in body.sequelae(target):
        relieve(play, target, sequela, rule=power.rule)
    _heal(play, who, power, target)


def _halt(play: Play, who: Character, power: Capability, target: Character) -> None:
    chilled = Condition(keys.HALTED, "infection chilled", until=play.state.clock + power.seconds)
    afflict(play, target, chilled, rule=power.rule)


def _boost(play: Play, who: Character, power: Capability, target: Character) -> None:
    brief = power.seconds < HOUR and bool(play.state.fight)
    surge = Condition(
        keys.SURGE.about(power.id), power.name, until=play.state.clock + power.seconds, ends_with_fight=brief
    )
    afflict(play, target, surge, rule=power.rule)


_DEEDS: dict[str, Callable[[Play, Character, Capability, Character], None]] = {
    "strike": _strike,
    "lull": _lull,
    "heal": _heal,
    "soothe": _soothe,
    "mend": _mend,
    "halt": _halt,
    "boost": _boost,
}


def need(who: Character, power: Capability, target: Character) -> float:
    """From 0, when it would do nothing to them, to 1."""
    hurt = body.lost(target, keys.HP) / max(1, keys.HP.top(target))
    match power.deed:
        case "strike":
            return float(target.id != who.id) * min(1, power.dice.mean / max(1, keys.HP.now(target)))
        case "lull":
            return 0.7 * (target.side == "zombie" and not keys.LULLED.on(target))
        case "heal":
            return hurt
        case "mend":
            return 1 if body.sequelae(target) else hurt / 2
        case "soothe":
            return 1 if keys.CRISIS.on(target) else min(1, body.lost(target, keys.SAN) / 40)
        case "halt":
            return float(body.known_infected(target) and not keys.HALTED.on(target))
        case _:
            return 0.6 * (target.id == who.id and not keys.SURGE.about(power.id).on(target))


def best_targets(
    who: Character, power: Capability, friends: Sequence[Character], foes: Sequence[Character]
) -> list[Character]:
    among = foes if power.deed in _AT_FOES else (who, *friends)
    wanted = [one for one in among if need(who, power, one)]
    return sorted(wanted, key=lambda one: -need(who, power, one))[: power.targets]


def use(play: Play, who: Character, power: Capability, targets: Sequence[Character]) -> None:
    if not sync.affordable(play[who], power) or body.is_down(play[who]):
        return
    sync.pay(play, who, power)
    for target in targets:
        if play[target].in_play:
            _DEEDS[power.deed](play, who, power, play[target])


def moves(state: State, who: Character, friends: Sequence[Character]) -> list[Move]:
    """The best use of each capability that suits a fight's turn, or else a shift at home."""
    found, foes = [], state.enemies(who) if state.fight else []
    for power in body.powers_of(who):
        brief = power.seconds < HOUR
        if power.kind != "active" or not sync.affordable(who, power):
            continue
        if power.deed == "boost" and brief != bool(state.fight):
            continue
        if not (targets := best_targets(who, power, friends, foes)):
            continue
        worth = sum(need(who, power, one) for one in targets) / power.targets
        if state.fight and power.deed == "boost":
            worth *= min(1.5, len(foes) / 2)
        label = line(
            "use-power" if power.deed == "boost" else "use-power-on",
            who=who,
            power=power.name,
            targets=targets,
        )
        label = label.noting(stake("sp", math.ceil(power.cost.mean), cost=power.cost))
        act = partial(use, who=who, power=power, targets=targets)
        found.append(Move(f"use-{power.id}", label, act, "other" if power.deed in _AT_FOES else "aid", worth))
    return sorted(found, key=lambda move: -move.worth)
