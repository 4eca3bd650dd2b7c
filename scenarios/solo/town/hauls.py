"""Turning Scavenging Points into a few sensible bundles to choose from."""

from collections import Counter
from collections.abc import Sequence

from deadlog.engine.core.keys import StoreKey
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.homebrew.making import make_item
from deadlog.engine.mechanics.changes import change_store
from deadlog.engine.rulesets import ruleset
from deadlog.engine.text.names import counted, listed
from deadlog.events.records import Place
from deadlog.scenarios.script.model import Good
from deadlog.scenarios.solo import facts, progress
from deadlog.scenarios.solo.people import party
from deadlog.scenarios.solo.town import finds
from deadlog.scenarios.solo.wording import because

BIG_HAUL = 12

# How many of each good.
Bundle = Counter[str]


def _wanted(state: State, good: Good) -> bool:
    if not good.gear:
        return True
    item = make_item(ruleset(state.setup.rules), state, good.gear)
    return any(party.gain_from(state, who, item) > 0 for who in state.survivors)


def _shop(state: State, shopping: Sequence[str], points: int) -> Bundle:
    goods = facts.script_of(state).goods
    bundle: Bundle = Counter()
    for index, key in enumerate(shopping):
        good = goods[key]
        number = points // good.price if _wanted(state, good) else 0
        if good.gear or index < len(shopping) - 1:
            number = min(1, number)
        bundle[key] += number
        points -= number * good.price
    return +bundle


def bundles(state: State, place: Place, points: int) -> list[Bundle]:
    lists = facts.spec_of(state, place).bundles or facts.script_of(state).missions[place.mission].bundles
    needs = {store for who in state.survivors for store in ruleset(state.setup.rules).days.needs(who)}
    needed = [key for key, good in facts.script_of(state).goods.items() if good.store in needs]
    found: list[Bundle] = []
    for shopping in (*lists, *((key, key, *usual) for key in needed for usual in lists[:1])):
        if (bundle := _shop(state, shopping, points)) and bundle not in found:
            found.append(bundle)
    return [bundle for bundle in found if not any(bundle < other for other in found)]


def _several(good: Good, number: int) -> str:
    if good.gear and not good.plural:
        return f"{good.name} for {number}"
    return counted(number, good.name, good.plural)


def describe(state: State, bundle: Bundle) -> str:
    goods = facts.script_of(state).goods
    named = [(goods[key], number) for key, number in bundle.items()]
    return listed(
        good.name if good.gear and number == 1 else _several(good, number) for good, number in named
    )


def carry_home(play: Play, place: Place, bundle: Bundle) -> None:
    goods = facts.script_of(play.state).goods
    for key, number in bundle.items():
        good = goods[key]
        if good.gear:
            for _ in range(number):
                finds.share_out(play, make_item(play.rules, play.state, good.gear))
        else:
            change_store(
                play,
                StoreKey(good.store),
                number * good.amount,
                rule="solo.prices",
                cause=because("haul", place=place.name),
                quiet=True,
            )
    if sum(goods[key].price * number for key, number in bundle.items()) >= BIG_HAUL:
        progress.hope(play)
    elif bundle:
        progress.gain(play)
