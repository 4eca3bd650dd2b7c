"""What an option is worth to the careful bot, from its chance and its stakes and nothing else."""

from deadlog.engine.core.state import State
from deadlog.engine.rulebook.keys import FOOD, WALL
from deadlog.engine.text.words import points
from deadlog.events.records import Option
from deadlog.scenarios.solo import facts
from deadlog.scenarios.solo.conditions import LOW
from deadlog.scenarios.solo.day import jobs
from deadlog.scenarios.solo.story.foresight import FAILING

# For one of each, in about a Scavenging Point.
PRICES = {
    "threat": -3, "complications": -1, "drawn": -1, "haul": 0.7, "humanity": 0.4, "bond": 0.3, "heal": 0.7,
    "harm": -3, "grave": -24, "leaves": -15, "gear": 3, "lead": 2, "wear": -1, "scar": -2, "retreat": -3,
    "goal": 15, "skill": 2, "karma": 1, "end": 100,
}  # fmt: skip
FULL_PARTY = 5


def odds_of(option: Option | None) -> float:
    """To the whole percent that a player is shown."""
    return points(option.chance) / 100 if option and option.chance is not None else 0.0


def strength(view: State) -> float:
    """About how many of the dead the team can take on without much risk."""
    return sum(0.5 + facts.vitals(view, who).health / 2 for who in facts.able(view))


def worth(view: State, option: Option) -> float:
    passes = 1.0 if option.chance is None else odds_of(option)
    return sum(
        _value(view, one.id.removeprefix(FAILING), one.amount)
        * (1 - passes if one.id.startswith(FAILING) else passes)
        for one in option.stakes
    )


def _value(view: State, stake: str, amount: int) -> float:
    kind, _, name = stake.partition(":")
    match kind:
        case "store":
            return amount * _store(view, name, amount)
        case "work":
            return amount * _work(view, name)
        case "horde":
            return -amount * (2 if _exposed(view) else 1.2)
        case "fight":
            return -1.5 * amount - 4 * max(0, amount - strength(view))
        case "spirit":
            low = any(facts.vitals(view, who).morale <= LOW for who in facts.present(view))
            return amount * (1.2 if low else 0.5)
        case "recruit":
            room = facts.script_of(view).pressure.most_survivors
            wanted = room if room > FULL_PARTY + 1 else FULL_PARTY  # a large group is there to be kept large
            return amount * (9 if len(view.survivors) < wanted else -1)
    return amount * PRICES.get(kind, 0)


def _exposed(view: State) -> bool:
    horde = facts.next_horde(view)
    return horde is not None and horde[0] - view.day <= 1 and view.built(WALL) < jobs.wall_wanted(view)


def _store(view: State, key: str, amount: int) -> float:
    """Its price as a find, and more when little would be left. A gauge is taken to measure trouble."""
    script, held = facts.script_of(view), view.stores.get(key, 0)
    if most := script.stores[key].most:
        return -(3 + 5 * held / most)
    price = min(
        (good.price / good.amount for good in script.goods.values() if good.store == key), default=0.6
    )
    left = held + min(0, amount)
    if key == FOOD:
        days = left / max(1, facts.meals_needed(view))
        return 0.8 if days < 2 else 0.4 if days < 5 else 0.2
    if any(kind.wants == key and left < kind.enough for kind in script.missions.values()):
        return 2 * price
    return price * (1 if left < 3 else 0.5)


def _work(view: State, key: str) -> float:
    cost = facts.script_of(view).works[key].cost
    return cost * (1 if key == WALL and _exposed(view) else 0.7)
