"""What gear is worth to somebody, what bad luck does to it, and what can be fitted to it."""

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.core.verbs import Verb, Who, Word
from deadlog.engine.gm.gear import items_of
from deadlog.engine.mechanics.changes import change_item
from deadlog.engine.rulebook.keys import ARMOUR
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character import body
from deadlog.engine.rulesets.zombocalypse.checks import checks
from deadlog.engine.rulesets.zombocalypse.checks.checks import Check
from deadlog.engine.rulesets.zombocalypse.field import weapons
from deadlog.engine.rulesets.zombocalypse.wording import because, line
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Item, Json

_BAD_LUCK = 3  # points of Durability
_QUIVER = 8  # arrows that are found with a bow
# The tags that bring no number of their own.
_TAGS = (
    "agile", "burst", "exhausting", "exploding-die", "martial-arts", "reach", "recoil", "spread", "stacks",
    "stopping-power", "thrown", "tool", "wraps",
)  # fmt: skip


def benefit(state: State, who: Character, item: Item) -> float:
    """The damage that an attack can expect, or that armour stops."""
    if not weapons.is_weapon(item) or weapons.broken(item):
        return ARMOUR.of(item)
    use = weapons.swung(item) if weapons.is_melee(item) else weapons.launched(item)
    mean = use.stat(keys.BONUS) + use.stat(keys.DICE) * (use.stat(keys.SIDES) + 1) / 2
    mean += (keys.MEAT.of(who) + 1) / 2 if use.meat else 0
    return mean * max(0.05, checks.odds(state, who, Check(use.skill, " ".join(use.tags))))


def wear_out(play: Play, who: Character) -> bool:
    from deadlog.engine.rulesets.zombocalypse.combat import melee

    item = play[who].readied("melee")
    if item is None:
        return False
    melee.wear(play, who, item, _BAD_LUCK)
    return True


def _fittings(state: State, args: Json) -> list[str]:
    return [*weapons.mods(), *_TAGS]


def _takes(item: Item, name: str) -> bool:
    return bool({weapons.family(item), item.kind} & set(weapons.mods()[name]["fits"]))


def _fitted(item: Item, name: str) -> Item:
    mod = weapons.mods()[name]
    stats = {**item.stats, **mod.get("set", {})}
    stats |= {stat: stats[stat] + by for stat, by in mod.get("add", {}).items()}
    return evolve(item, stats=stats, tags=(*item.tags, *([mod["tag"]] if "tag" in mod else []), name))


def as_found(play: Play, item: Item) -> Item:
    """Worn or nearly empty, and half the time with a modification or one of its optional tags."""
    if not weapons.is_weapon(item):
        return item
    rule, stats = "solo.finds", dict(item.stats)
    if keys.DURABILITY.on(item):
        stats[keys.DURABILITY] = play.roll(stats[keys.DURABILITY], purpose="Durability left", rule=rule).total
    if keys.LOADED.on(item):
        stats[keys.LOADED] = min(stats[keys.CAPACITY], play.roll(4, purpose="rounds left", rule=rule).total)
    if weapons.family(item) in ("bow", "crossbow"):
        stats[keys.CAPACITY] = stats[keys.LOADED] = _QUIVER
    item = evolve(item, stats=stats)
    kinds = [_fitted(item, name) for name in weapons.mods() if _takes(item, name)]
    kinds += [evolve(item, tags=(*item.tags, tag)) for tag in weapons.rows()[item.kind].get("optional", ())]
    weights = [len(kinds) or 1, *[1] * len(kinds)]
    return play.pick([item, *kinds], purpose="what sort it is", rule=rule, weights=weights)


def describe_in_full(item: Item) -> str:
    """With the tags that its row in the tables gives it."""
    short, usual = weapons.describe(item), weapons.rows().get(item.kind, {}).get("tags", ())
    return f"{short.removesuffix(')')}, {', '.join(usual)})" if usual else short


def load(who: Character) -> tuple[int, int]:
    return body.load(who), body.encumbrance(who)


def modify(play: Play, who: Character, item: Item, name: str) -> None:
    """Fit one of the five modifications."""
    rule = f"zomb.mod.{name}"
    if not _takes(item, name):
        raise Refusal(f"The {item.name} does not take that. `rule {rule}` says what does.")
    if name in item.tags:
        raise Refusal(f"The {item.name} already has that.")
    cause = because("fitting", name=name.replace("-", " "))
    change_item(play, who, _fitted(item, name), rule=rule, cause=cause)


def _fit(play: Play, who: Character, item: str, fitting: str) -> None:
    held = who.items[item]
    if not weapons.is_weapon(held):
        raise Refusal(f"The {held.name} is not a weapon.")
    if fitting in weapons.mods():
        modify(play, who, held, fitting)
        play.say(line("fitted", who=who, weapon=weapons.describe(play[who].items[item])))
        return
    had = fitting in held.tags
    tags = tuple(tag for tag in (*held.tags, fitting) if tag != fitting or not had)
    change_item(play, who, evolve(held, tags=tags), rule="zomb.weapon-variants", cause=because("gm"))
    play.say(line("tag-lost" if had else "tag-gained", item=held, tag=fitting.replace("-", " ").title()))


VERBS = (Verb("fit", _fit, (Who("who"), Word("item", items_of), Word("fitting", _fittings)), word="ruling"),)
