"""Gaining a capability, paying for one, and the hybrids that go off by themselves."""

import math

from deadlog.engine.core.dice import half_up
from deadlog.engine.core.play import Play
from deadlog.engine.mechanics.changes import drain, refill
from deadlog.engine.rulesets.undead_survival import keys
from deadlog.engine.rulesets.undead_survival.character.body import powers_of
from deadlog.engine.rulesets.undead_survival.figures import Capability, capabilities
from deadlog.engine.rulesets.undead_survival.wording import because, line, stake
from deadlog.engine.text.words import Cause, option
from deadlog.events.characters import AbilityUsed, PointsGained, PointsSpent, TraitGained
from deadlog.events.records import Character, Modifier

FIRST_SPARK, LEASHED = "first-spark", "leashed"
_GRAVE = ("exposed", "emptied")  # moments that are asked about every time


def affordable(who: Character, power: Capability) -> bool:
    """A random cost can be risked with a single point, and takes whatever there is."""
    return keys.SP.on(who) and keys.SP.now(who) >= (1 if power.cost.count else power.cost.plus)


def pay(play: Play, who: Character, power: Capability) -> None:
    if power.kind == "active" or not play.state.solo:  # a hybrid's SP line names it, and it goes off often
        play.emit(AbilityUsed(who=who.id, name=power.name, rule=power.rule))
    cost = power.cost.roll(play, who, "SP cost", power.rule)
    drain(play, PointsSpent, who, keys.SP, cost, rule=f"undead.capability.{power.kind}", cause=power.cause)


def recharge(play: Play, who: Character, cause: Cause, *, fully: bool = False) -> None:
    if keys.SP.on(who):
        back = keys.SP.top(who) if fully else half_up(keys.SP.top(who))
        refill(play, PointsGained, who, keys.SP, back, rule="undead.sp.rest", cause=cause)


def _allowed(play: Play, who: Character, power: Capability) -> bool:
    """One that goes off often is asked about once a day."""
    if not play.state.option(LEASHED):
        return True
    grave, answer = power.when in _GRAVE, keys.LET_LOOSE.of(who, power.id)
    if grave or not play.state.count(answer):
        cost = stake("sp" if grave else "sp-each", math.ceil(power.cost.mean), cost=power.cost)
        text = line("stirs", who=who, power=power.name, sp=keys.SP.now(who), does=power.text)
        allow = option("let", line("let-it" if grave else "let-it-today").noting(cost))
        play.set(answer, 1 if play.offer(text, [allow], who=who, urged="let") else -1)
    return play.state.count(answer) > 0


def react(play: Play, who: Character, when: str) -> Modifier | None:
    """Set off and pay for the hybrid that answers this moment. Gives its name and what its dice came to."""
    who = play[who]
    for power in powers_of(who):
        if power.when == when and who.in_play and affordable(who, power) and _allowed(play, who, power):
            pay(play, who, power)
            return Modifier(power.name, power.dice.roll(play, who, power.name, power.rule), power.rule)
    return None


def awaken(play: Play, who: Character, *, rule: str, chosen: str = "") -> None:
    """A D1000 that lands on one they have gives the next that they lack."""
    lacking = [row for key, row in capabilities().items() if key not in play[who].traits]
    if not lacking:
        return
    if chosen:
        power = capabilities()[chosen]
    else:
        face = play.roll(1000, who=who, purpose=because("capability"), rule="undead.miracle.capability").total
        power = next((row for row in lacking if face <= row.top), lacking[0])
    play.emit(TraitGained(who=who.id, trait=power.id, label=power.name, rule=rule))
    play.say(line("awakened", text=power.text, terms=power.terms), rule=power.rule)


def first_spark(play: Play, who: Character) -> None:
    if play.state.option(FIRST_SPARK) and who.side == "survivor" and not who.traits:
        with play.quietly(play.quiet or play.state.solo):
            awaken(play, who, rule="undead.first-spark")
