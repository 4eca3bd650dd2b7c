"""Cook Points, and what they make of a meal."""

from collections.abc import Iterator, Sequence
from functools import partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import afflict
from deadlog.engine.mechanics.clock import next_dawn
from deadlog.engine.rulebook.keys import FOOD
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import breath_cap, can_act, now
from deadlog.engine.rulesets.zombocalypse.character.modifiers import adjustments
from deadlog.engine.rulesets.zombocalypse.checks import breath, checks, points
from deadlog.engine.rulesets.zombocalypse.checks.checks import Check
from deadlog.engine.rulesets.zombocalypse.health import healing
from deadlog.engine.rulesets.zombocalypse.morale import spirit
from deadlog.engine.rulesets.zombocalypse.wording import because, line, odds, stake
from deadlog.engine.text.words import option
from deadlog.events.records import Character, Condition

_RULE = "zomb.points.cook"
COOKING = Check(keys.COOKING, rule=_RULE)
# In the order that a cook would choose them unasked, each with its price and its line.
DISHES = {
    "palatable": (2, "dish-palatable"),
    "filling": (5, "dish-filling"),
    "spirit": (4, "dish-spirit"),
    "blood": (6, "dish-blood"),
    "breath": (3, "dish-breath"),
}


def _wanted(dish: str, who: Character) -> bool:
    return {
        "filling": not adjustments(who, "meals"),
        "spirit": spirit.missing(who) > 0,
        "blood": healing.mendable(who) > 0,
        "breath": now(who, keys.BREATH) < breath_cap(who),
    }[dish]


def _serve(play: Play, dish: str, who: Character) -> None:
    if dish == "filling":
        label = "" if play.state.solo else "well fed"
        afflict(play, who, Condition(keys.WELL_FED, label, until=next_dawn(play.state)), rule=_RULE)
    elif dish == "spirit":
        spirit.restore(play, who, 1, rule=_RULE, cause=because("good-meal"))
    elif dish == "blood":
        healing.mend(play, who, 1, rule=_RULE, cause=because("good-meal"))
    elif dish == "breath":
        breath.regain(play, who, 1, rule=_RULE, cause=because("good-meal"))


def cook(play: Play, who: Character, check: Check, diners: Sequence[Character], *, poor: bool) -> list[str]:
    """Each dish once to a meal. `poor` food is barely edible."""
    left = points.produce(play, who, keys.COOKING, "cook") if checks.roll(play, who, check).passed else 0
    served: list[str] = []
    while options := [
        option(dish, line(text).noting(stake("cook-points", price)))
        for dish, (price, text) in DISHES.items()
        if price <= left and dish not in served
        if (poor if dish == "palatable" else any(_wanted(dish, play[one]) for one in diners))
    ]:
        question = line("which-dish", left=left)
        enough = sum(DISHES[one.key][0] for one in options) <= left
        dish = options[0].key if play.state.solo or enough else play.ask(question, options, who=who)
        left -= DISHES[dish][0]
        served.append(dish)
        for one in diners:
            _serve(play, dish, one)
    for one in diners if poor and "palatable" not in served else ():
        spirit.lose(play, one, 1, rule=_RULE, cause=because("foul-food"))
    return served


def _shift(who: Character, play: Play) -> None:
    play.add(keys.COOKED)
    served = cook(play, who, COOKING, play.state.survivors, poor=False)
    if "filling" in served:
        play.say(line("meal-stretched", who=who))
    elif not served:
        play.say(line("meal-plain", who=who))


def jobs(state: State, who: Character, company: Sequence[Character]) -> Iterator[Move]:
    food, mouths = state.stock(FOOD), len(state.survivors)
    if keys.COOKING.of(who) and food and can_act(who) and not state.count(keys.COOKED):
        chance = checks.odds(state, who, COOKING)
        worth = chance * (0.6 if food < 9 * mouths else 0.3)
        label = line("cooks", who=who).noting(odds("plain", chance))
        yield Move("cook", label, partial(_shift, who), worth=worth)
