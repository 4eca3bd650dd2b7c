"""The `spend` command: what Karma, CP, a bond or the stores buy between rolls."""

from collections.abc import Callable

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.verbs import Verb, Who, Word
from deadlog.engine.gm.gear import items_of
from deadlog.engine.mechanics.changes import afflict, change_complications, change_item, change_store, refill
from deadlog.engine.mechanics.clock import next_dawn
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character import bonds, habits, prejudice
from deadlog.engine.rulesets.zombocalypse.character.body import senseless, spent
from deadlog.engine.rulesets.zombocalypse.checks import teamwork
from deadlog.engine.rulesets.zombocalypse.checks.checks import ENCOURAGING
from deadlog.engine.rulesets.zombocalypse.checks.moments import in_party, pay
from deadlog.engine.rulesets.zombocalypse.field import actions
from deadlog.engine.rulesets.zombocalypse.wording import because
from deadlog.events.characters import PointsGained
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Condition, Item

ENCOURAGEMENT = 2
# The number that each improvement changes, and by how much. "handier" drops a tag instead.
_BETTER = {"sturdier": (keys.DURABILITY, 1), "truer": (keys.ACCURACY, 1), "lighter": (keys.BULK, -1)}


def _someone(other: Character | None, who: Character, what: str) -> Character:
    if other is None or other.id == who.id:
        raise Refusal(f"That takes somebody else: spend {who.id} {what} for WHO")
    return other


def _encourage(play: Play, who: Character, other: Character | None) -> None:
    friend, rule = _someone(other, who, "encourage"), ENCOURAGING
    if why := teamwork.loner(who, friend):
        raise Refusal(why)
    if senseless(friend) or friend not in play.state.around(who):
        raise Refusal(f"{friend.name} cannot see and hear {who.name}.")
    if keys.ENCOURAGED.on(friend):
        raise Refusal(f"{friend.name} is already encouraged.")
    actions.take(play, who, "minor")
    pay(play, who, keys.KARMA, 1, rule=rule, cause=because("encouragement"))
    grudging = prejudice.against(who, friend)
    by = 1 if grudging else ENCOURAGEMENT + who.bonds.get(friend.id, 0)
    heartened = Condition(keys.ENCOURAGED, f"encouraged +{by}", by, until=next_dawn(play.state))
    afflict(play, friend, heartened, rule="zomb.prejudice.karma" if grudging else rule)


def _karma(play: Play, who: Character, other: Character | None) -> None:
    """From a bond when one is named, and otherwise for CP."""
    rule = "zomb.relationship.spend.karma" if other else "zomb.cp.karma"
    if spent(who, keys.KARMA) <= 0:
        raise Refusal(f"{who.name} has spent no Karma.")
    if other is None:
        pay(play, who, keys.CP, 4, rule=rule, cause=because("karma-bought"))
    elif (left := bonds.pool(play.state, who, other)) < 3:
        raise Refusal(f"That takes 3 points, and {who.name}'s bond with {other.name} has {left} today.")
    else:
        bonds.draw(play, who, other, 3, rule=rule)
    refill(play, PointsGained, who, keys.KARMA, 1, rule=rule, cause=because("karma-bought"))


def _complication(play: Play, who: Character, _: Character | None) -> None:
    rule = "zomb.cp.complication"
    pay(play, who, keys.CP, 5, rule=rule, cause=because("luck"))
    if not change_complications(play, -1, rule=rule, cause=because("luck")):
        raise Refusal("The GM has no Complication Points.")


def _bond(play: Play, who: Character, other: Character | None) -> None:
    friend, rule = _someone(other, who, "bond"), "zomb.cp.relationship"
    if not bonds.drawn(play.state, who, friend):
        raise Refusal(f"{who.name} and {friend.name} have drawn nothing from a bond today.")
    pay(play, who, keys.CP, 5, rule=rule, cause=because("bond-renewed"))
    bonds.draw(play, who, friend, -1, rule=rule)


def _dose(play: Play, who: Character, _: Character | None) -> None:
    if habits.ADDICTION not in who.traits:
        raise Refusal(f"{who.name} has no Addiction.")
    if not habits.take_dose(play, who, play.state.day):
        raise Refusal("There are no doses in the stores.")


def _improve(play: Play, who: Character, item: Item, how: str) -> None:
    rule, (stat, by) = "zomb.improvement", _BETTER.get(how, (None, 0))
    possible = stat.on(item) and stat.of(item) + by >= 1 if stat else "exhausting" in item.tags
    if how in item.tags or not possible:
        raise Refusal(f"The {item.name} cannot be made any {how}.")
    cause = because("item-to-improve", how=how, item=item)
    if not change_store(play, keys.IMPROVEMENTS, -1, rule=rule, cause=cause):
        raise Refusal("There are no item improvements to spend. They come from scavenging.")
    stats = {**item.stats, stat: stat.of(item) + by} if stat else item.stats
    tags = (*(tag for tag in item.tags if stat or tag != "exhausting"), how)
    change_item(
        play, who, evolve(item, stats=stats, tags=tags), rule=rule, cause=because("item-improved", how=how)
    )


_SPENDS: dict[str, Callable[[Play, Character, Character | None], None]] = {
    "encourage": _encourage,
    "karma": _karma,
    "complication": _complication,
    "bond": _bond,
    "dose": _dose,
}


def _spend(play: Play, who: Character, what: str, for_: Character | None = None, on: str = "") -> None:
    if what in _SPENDS:
        _SPENDS[what](play, who, for_)
    elif on:
        _improve(play, who, who.items[on], what)
    else:
        raise Refusal(f"Name the item to improve: spend {who.id} {what} on ITEM")


VERBS = (
    Verb(
        "spend",
        _spend,
        (
            Who("who", in_party),
            Word("what", (*_SPENDS, *_BETTER, "handier")),
            Who("for_", keyed=True),
            Word("on", items_of, keyed=True),
        ),
        where="anywhere",
    ),
)
