"""Work that yields points, and what they buy: the `work` and `buy` commands, repairs and brewing."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from attrs import evolve

from deadlog.engine.core.keys import StoreKey, WorkKey
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.core.verbs import Flag, Number, Verb, Who, Word
from deadlog.engine.gm.gear import items_of
from deadlog.engine.mechanics import cast
from deadlog.engine.mechanics.changes import change_item, change_sanctuary, change_store
from deadlog.engine.rulebook.keys import DRINK, FOOD, MATERIALS, RUMOR
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character import skills
from deadlog.engine.rulesets.zombocalypse.character.body import can_act, senseless
from deadlog.engine.rulesets.zombocalypse.checks import checks, points, tasks
from deadlog.engine.rulesets.zombocalypse.checks.checks import Check
from deadlog.engine.rulesets.zombocalypse.checks.moments import party
from deadlog.engine.rulesets.zombocalypse.economy import advancement, cooking
from deadlog.engine.rulesets.zombocalypse.field import weapons
from deadlog.engine.rulesets.zombocalypse.figures import table
from deadlog.engine.rulesets.zombocalypse.morale import comforts, spirit
from deadlog.engine.rulesets.zombocalypse.wording import because, line, odds
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Item, Json

# Each store of points: the kind that `points.produce` knows, and its rule.
_POINTS: dict[str, tuple[str, str]] = {
    keys.SCAVENGING_POINTS: ("scavenging", "zomb.points.scavenge"),
    keys.BUILD_POINTS: ("build", "zomb.points.build"),
    RUMOR: ("rumor", "zomb.points.rumor"),
}
_BUILD = "zomb.points.build"
_REPAIRING, _BREWING = Check("metallurgy", rule=_BUILD), Check(keys.BREWING, rule=_BUILD)


def _yields(key: str) -> str:
    skill = skills.skill(key)
    if key in ("search", "area_knowledge", "cooking"):
        return {"search": keys.SCAVENGING_POINTS, "area_knowledge": RUMOR, "cooking": "meal"}[key]
    if "craft" in skill.groups or key in ("mechanics", "electronics"):
        return keys.BUILD_POINTS
    return "show" if "entertainment" in skill.groups else ""


def _work(
    play: Play,
    who: Character,
    skill: str,
    how: Sequence[str] = (),
    for_: Sequence[Character] = (),
    poor: bool = False,
    **terms: Any,
) -> None:
    if play.state.fight:
        raise Refusal("There is no time for that in a fight.")
    if not can_act(who):
        raise Refusal(f"{who.name} is in no state to work.")
    store = _yields(skill)
    there = {one.id: one for one in (who, *terms.get("with_", ()), *(for_ or party(play.state)))}
    company = [one for one in there.values() if not senseless(one)]
    if store == "show":
        comforts.perform(play, who, tasks.as_called(who, comforts.performance(skill), how, **terms), company)
    elif store == "meal":
        cooking.cook(play, who, tasks.as_called(who, cooking.COOKING, how, **terms), company, poor=poor)
    else:
        kind, rule = _POINTS[store]
        if checks.roll(play, who, tasks.as_called(who, Check(skill, rule=rule), how, **terms)).passed:
            made, cause = points.produce(play, who, skill, kind), because("work", skill=skills.label(skill))
            change_store(play, StoreKey(store), made, rule=rule, cause=cause)


def _worn(item: Item) -> int:
    """The Durability that it has lost."""
    if not keys.DURABILITY.on(item) or not weapons.is_weapon(item):
        return 0
    new: int = weapons.rows()[item.kind]["stats"].get(keys.DURABILITY, 0) + ("sturdier" in item.tags)
    return max(0, new - keys.DURABILITY.of(item))


def _mend(play: Play, who: Character, item: Item, by: int) -> None:
    mended = evolve(item, stats={**item.stats, keys.DURABILITY: keys.DURABILITY.of(item) + by})
    change_item(play, who, mended, rule=_BUILD, cause=because("repaired"))


def _deliver(play: Play, who: Character, thing: str, row: Json, number: int, rule: str, on: str) -> None:
    cause = because("purchase", thing=thing)
    if "store" in row:
        change_store(play, StoreKey(row["store"]), number * row.get("each", 1), rule=rule, cause=cause)
    elif "gear" in row:
        for _ in range(number):
            cast.equip(play, who, weapons.make(row["gear"]))
    elif "work" in row:
        if play.state.built(work := WorkKey(row["work"])) + number > row["most"]:
            raise Refusal(f"The sanctuary has room for {row['most']} of that in all.")
        change_sanctuary(play, work, number, rule=rule, cause=cause)
    elif thing != "repair":
        play.say(line("has-a-lead", who=who, thing=thing.replace("-", " ")), rule=rule)
    elif not on:
        raise Refusal(f"Name the weapon: buy {who.id} repair on ITEM")
    elif number > (worn := _worn(who.items[on])):
        raise Refusal(f"The {who.items[on].name} has lost {worn} Durability.")
    else:
        _mend(play, who, who.items[on], number)


def _price_list() -> dict[str, StoreKey]:
    return {thing: StoreKey(store) for store, rows in table("prices").items() for thing in rows}


def _wares(state: State, store: str) -> str:
    prices = ", ".join(f"{thing} {row['price']}" for thing, row in table("prices")[store].items())
    return f"{_POINTS[store][0].title()} Points ({state.stock(StoreKey(store))} held): {prices}."


def _buy(play: Play, who: Character, thing: str = "", number: int = 1, on: str = "") -> None:
    if not thing:
        raise Refusal("\n".join(["Buy what?", *(_wares(play.state, store) for store in _POINTS)]))
    store = _price_list()[thing]
    row, (kind, rule) = table("prices")[store][thing], _POINTS[store]
    price = points.outlay(who, row["price"] * number) if kind == "build" else row["price"] * number
    if price > (held := play.state.stock(store)):
        raise Refusal(f"That takes {price} {kind.title()} Points, and there are {held}. `work` earns them.")
    change_store(play, store, -price, rule=rule, cause=because("purchase", thing=thing))
    _deliver(play, who, thing, row, number, rule, on)


def _units(play: Play, who: Character, check: Check, thing: str) -> int:
    made = points.produce(play, who, check.what, "build") if checks.roll(play, who, check).passed else 0
    return int(made // table("prices")[keys.BUILD_POINTS][thing]["price"])


def _repair(who: Character, owner: Character, item: Item, play: Play) -> None:
    by = min(_units(play, who, _REPAIRING, "repair"), _worn(item))
    if not by:
        play.say(line("item-no-better", who=who, item=item))
        return
    change_store(play, MATERIALS, -1, rule=_BUILD, cause=because("repair"), quiet=True)
    play.say(line("item-mended", who=who, item=item))
    _mend(play, owner, item, by)


def _brew(who: Character, play: Play) -> None:
    if batches := _units(play, who, _BREWING, "brew"):
        change_store(play, FOOD, -1, rule=_BUILD, cause=because("brewing"))
        change_store(play, DRINK, batches, rule=_BUILD, cause=because("brewing"))
    else:
        play.say(line("brew-spoilt", who=who))


def jobs(state: State, who: Character, company: Sequence[Character]) -> Iterator[Move]:
    if not can_act(who):
        return
    held = [(one, item) for one in (who, *company) if (item := one.readied("melee")) and _worn(item) > 1]
    if held and state.stock(MATERIALS):
        owner, item = min(held, key=lambda pair: keys.DURABILITY.of(pair[1]))
        chance = checks.odds(state, who, _REPAIRING)
        label = line("mends-item", who=who, item=item).noting(odds("plain", chance))
        worth = chance / max(1, keys.DURABILITY.of(item))
        yield Move("mend", label, partial(_repair, who, owner, item), worth=worth)
    if keys.BREWING.of(who) and state.stock(FOOD):
        chance = checks.odds(state, who, _BREWING)
        wanted = any(map(spirit.stressed, state.survivors)) and not state.stock(DRINK)
        label = line("brews", who=who).noting(odds("plain", chance))
        yield Move("brew", label, partial(_brew, who), worth=chance * (0.6 if wanted else 0.02))


def _trades(state: State, args: Json) -> dict[str, str]:
    return {name: key for name, key in advancement.skills_of(state, args).items() if _yields(key)}


VERBS = (
    Verb(
        "work",
        _work,
        (
            Who("who", each=True),
            Word("skill", _trades),
            tasks.HOW,
            *tasks.TERMS,
            Who("for_", spirit.feels, many=True, keyed=True),
            Flag("poor", ruling=True),
        ),
    ),
    Verb(
        "buy",
        _buy,
        (
            Who("who"),
            Word("thing", lambda state, args: list(_price_list()), optional=True),
            Number("number", 1, 40, optional=True),
            Word("on", items_of, keyed=True),
        ),
    ),
)
