"""Cook Points, and what they make of a meal."""

from collections.abc import Iterator, Sequence
from functools import partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import afflict
from deadlog.engine.mechanics.clock import next_dawn
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets.zombocalypse.character.body import breath_cap, can_act, now
from deadlog.engine.rulesets.zombocalypse.checks import breath, checks, points
from deadlog.engine.rulesets.zombocalypse.checks.checks import Check
from deadlog.engine.rulesets.zombocalypse.health import healing
from deadlog.engine.rulesets.zombocalypse.morale import spirit
from deadlog.engine.text.words import percent
from deadlog.events.records import Character, Condition, Option

_RULE, _CAUSE = "zomb.points.cook", "a good meal"
COOKING = Check("cooking", rule=_RULE)
# In the order that a cook would choose them unasked.
DISHES = {
    "palatable": (2, "Fit to eat, so that it costs no Spirit"),
    "filling": (5, "Filling enough to skip a meal"),
    "spirit": (4, "1 Spirit each"),
    "blood": (6, "1 Blood each"),
    "breath": (3, "1 Breath each"),
}


def _wanted(dish: str, who: Character) -> bool:
    return {
        "filling": "well-fed" not in who.conditions,
        "spirit": spirit.missing(who) > 0,
        "blood": healing.mendable(who) > 0,
        "breath": now(who, "breath") < breath_cap(who),
    }[dish]


def _serve(play: Play, dish: str, who: Character) -> None:
    if dish == "filling":
        label = "" if play.state.solo else "well fed"
        afflict(play, who, Condition("well-fed", label, until=next_dawn(play.state)), rule=_RULE)
    elif dish == "spirit":
        spirit.restore(play, who, 1, rule=_RULE, cause=_CAUSE)
    elif dish == "blood":
        healing.mend(play, who, 1, rule=_RULE, cause=_CAUSE)
    elif dish == "breath":
        breath.regain(play, who, 1, rule=_RULE, cause=_CAUSE)


def cook(play: Play, who: Character, check: Check, diners: Sequence[Character], *, poor: bool) -> list[str]:
    """Each dish once to a meal. `poor` food is barely edible."""
    left = points.produce(play, who, "cooking", "cook") if checks.roll(play, who, check).passed else 0
    served: list[str] = []
    while options := [
        Option(dish, f"{text} ({price})")
        for dish, (price, text) in DISHES.items()
        if price <= left and dish not in served
        if (poor if dish == "palatable" else any(_wanted(dish, play[one]) for one in diners))
    ]:
        question = f"{left} Cook Points left. What does the meal give?"
        enough = sum(DISHES[option.key][0] for option in options) <= left
        dish = options[0].key if play.state.solo or enough else play.ask(question, options, who=who)
        left -= DISHES[dish][0]
        served.append(dish)
        for one in diners:
            _serve(play, dish, one)
    for one in diners if poor and "palatable" not in served else ():
        spirit.lose(play, one, 1, rule=_RULE, cause="foul food")
    return served


def _shift(who: Character, play: Play) -> None:
    play.tally("", "cooked", "day")
    served = cook(play, who, COOKING, play.state.survivors, poor=False)
    if "filling" in served:
        play.say(f"{who.name} makes two meals go as far as three.")
    elif not served:
        play.say(f"{who.name} does what can be done with tins. It is still tins.")


def jobs(state: State, who: Character, company: Sequence[Character]) -> Iterator[Move]:
    food, mouths = state.stores.get("food", 0), len(state.survivors)
    if who.skills.get("cooking") and food and can_act(who) and not state.tally("", "cooked", "day"):
        chance = checks.odds(state, who, COOKING)
        worth = chance * (0.6 if food < 9 * mouths else 0.3)
        yield Move("cook", f"{who.name} cooks ({percent(chance)})", partial(_shift, who), worth=worth)
