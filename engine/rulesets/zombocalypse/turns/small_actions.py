"""The `act` and `move` commands: everything in a round that is not an attack."""

from collections.abc import Callable
from functools import cache
from typing import Literal

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.core.verbs import Flag, Number, Verb, Who, Word
from deadlog.engine.gm.gear import items_of
from deadlog.engine.mechanics import cast, turn_order
from deadlog.engine.mechanics.changes import afflict, change_item, relieve, take_item
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import breath_cap, now, senseless
from deadlog.engine.rulesets.zombocalypse.character.modifiers import granted
from deadlog.engine.rulesets.zombocalypse.checks import breath, checks
from deadlog.engine.rulesets.zombocalypse.checks.checks import Check
from deadlog.engine.rulesets.zombocalypse.checks.moments import pay
from deadlog.engine.rulesets.zombocalypse.combat import attacks, movement, shooting, zombies
from deadlog.engine.rulesets.zombocalypse.field import actions, ground, weapons
from deadlog.engine.rulesets.zombocalypse.field.actions import Kind
from deadlog.engine.rulesets.zombocalypse.figures import table
from deadlog.engine.rulesets.zombocalypse.health import wounds
from deadlog.engine.rulesets.zombocalypse.wording import because, line
from deadlog.events.classes import record
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Condition, Item, Json

_RULE = "zomb.actions"
_WITH_AN_ITEM = ("draw", "sheathe", "drop", "hand", "reload", "retrieve", "take")
_BOUGHT_WITH_KARMA = ("dash", "second-wind")
_Told = Literal["boards", "mounts", "changes-grip", "drives", "works-door", "speaks", "takes", "gets-out"]


@record
class Deed:
    """One use of `act`."""

    who: Character
    word: str
    item: Item | None = None
    other: Character | None = None
    number: int = 0
    away: bool = False
    hurry: bool = False
    free: bool = False

    def needs_item(self) -> Item:
        if self.item is None:
            raise Refusal(f"Name the item: act {self.who.id} {self.word} ITEM")
        return self.item

    def needs_other(self) -> Character:
        if self.other is None or self.other.id == self.who.id:
            raise Refusal(f"Name somebody else: act {self.who.id} {self.word} {'ITEM ' * bool(self.item)}WHO")
        return self.other


@cache
def costs() -> dict[str, Kind]:
    return {word: row["cost"] for row in table("actions").values() for word in row.get("words", ())}


def _waived(play: Play, who: Character, word: str) -> bool:
    """Use up the Key Benefit that makes this action free, if one does."""
    waivers = ground.subject(play[who], keys.FREE_ACTION).split(",")
    left = [waiver for waiver in waivers if word not in waiver.split()]
    if left != waivers and (had := relieve(play, who, keys.FREE_ACTION)) and left:
        afflict(play, who, evolve(had, subject=",".join(left)), rule=_RULE)
    return left != waivers


def _pay(play: Play, who: Character, word: str, kind: Kind, *, free: bool) -> None:
    free = free or bool(granted(who, "free", word)) or _waived(play, who, word)
    actions.take(play, who, "free" if free else kind)


def _needs_a_hand(who: Character) -> None:
    if not wounds.working_arms(who):
        raise Refusal(f"{who.name} cannot use either arm.")


def _wield(play: Play, who: Character, item: Item) -> None:
    """With one working arm, whatever else was in hand is put away."""
    if item.slot not in ("melee", "gun") or item.ready:
        raise Refusal(f"The {item.name} is {'already in hand' if item.ready else 'not a weapon to draw'}.")
    _needs_a_hand(who)
    slots = ("melee", "gun") if wounds.working_arms(who) == 1 else (item.slot,)
    for held in who.items.values():
        if held.ready and held.slot in slots:
            change_item(play, who, evolve(held, ready=False), rule=_RULE)
    change_item(play, who, evolve(item, ready=True), rule=_RULE)
    play.say(line("draws-weapon", who=who, item=item), rule=_RULE)


def draw(play: Play, who: Character, item: Item, *, free: bool = False) -> None:
    _pay(play, who, "draw", "minor", free=free)
    _wield(play, who, item)


def _sheathe(play: Play, deed: Deed) -> None:
    item = deed.item or deed.who.readied("melee") or deed.who.readied("gun")
    if item is None or not item.ready:
        raise Refusal(f"{deed.who.name} has no such thing in hand.")
    change_item(play, deed.who, evolve(item, ready=False), rule=_RULE)
    play.say(line("puts-away", who=deed.who, item=item), rule=_RULE)


def _hand(play: Play, deed: Deed) -> None:
    item, other = deed.needs_item(), deed.needs_other()
    if not ground.adjacent(play.state, deed.who, other):
        raise Refusal(f"{other.name} is out of arm's reach.")
    _needs_a_hand(deed.who)
    _needs_a_hand(other)
    cast.equip(play, other, take_item(play, deed.who, item.id, rule=_RULE, quiet=True))


def _reload(play: Play, deed: Deed) -> None:
    shooting.reload(play, deed.who, deed.item or deed.who.readied("gun") or deed.needs_item())


def _aim(play: Play, deed: Deed) -> None:
    for _ in range(deed.number - 1):
        _pay(play, deed.who, "aim", "minor", free=deed.free)
    afflict(play, deed.who, attacks.aiming(deed.who, max(1, deed.number)), rule="zomb.aim")


def _prone(play: Play, deed: Deed) -> None:
    if keys.PRONE.on(deed.who):
        raise Refusal(f"{deed.who.name} is already down.")
    wounds.knock_down(play, deed.who, rule="zomb.prone")


def _stand(play: Play, deed: Deed) -> None:
    if granted(deed.who, "crawling"):
        raise Refusal(f"{deed.who.name} cannot stand on that leg.")
    if not [key for key in (keys.PRONE, keys.KNEELING) if relieve(play, deed.who, key, rule="zomb.prone")]:
        raise Refusal(f"{deed.who.name} is already standing.")


def _harry(play: Play, deed: Deed) -> None:
    target = deed.needs_other()
    turn_order.current(play.state)
    if ground.distance(play.state, deed.who, target) > weapons.in_hand(deed.who).reach:
        raise Refusal(f"{target.name} is out of {deed.who.name}'s reach.")
    play.add(keys.HARRYING.of(deed.who, target.id))
    play.say(line("flanks", who=deed.who, target=target), rule="zomb.flank")


def flank(play: Play, who: Character, target: Character) -> None:
    _pay(play, who, "harry", "minor", free=False)
    _harry(play, Deed(who, "harry", other=target))


def _look(play: Play, deed: Deed) -> None:
    """It lasts the round, or outside a fight until they stop."""
    rule = "zomb.look-around"
    if play.state.fight or not relieve(play, deed.who, keys.LOOKING_AROUND, rule=rule):
        until = play.state.clock + play.rules.combat.round_seconds if play.state.fight else None
        looking = Condition(keys.LOOKING_AROUND, "looking all around", until=until)
        afflict(play, deed.who, looking, rule=rule, sooner=True)


def _shove(play: Play, deed: Deed) -> None:
    if ground.holders(play.state, deed.who):
        zombies.shove(play, deed.who)
        return
    if deed.other is None:
        raise Refusal(f"Nothing has hold of {deed.who.name}. To push somebody, name them.")
    push(play, deed.who, deed.needs_other())


def push(play: Play, who: Character, target: Character) -> bool:
    if not ground.adjacent(play.state, who, target):
        raise Refusal(f"{target.name} is out of arm's reach.")
    won = checks.contest(play, who, Check("meat", rule=_RULE), target, Check("meat", rule=_RULE, save=True))
    if won:
        play.say(line("shoves-back", who=who, target=target), rule=_RULE)
        ground.release(play, target)
        ground.move(play, target, who, -movement.STEP)
    return won


def _roll(what: str) -> Callable[[Play, Deed], None]:
    def run(play: Play, deed: Deed) -> None:
        checks.roll(play, deed.who, Check(what, rule=_RULE))

    return run


def _tell(told: _Told, *, hand: bool = False) -> Callable[[Play, Deed], None]:
    """An action that only takes time."""

    def run(play: Play, deed: Deed) -> None:
        if hand:
            _needs_a_hand(deed.who)
        thing = line("the-item" if deed.item else "something", item=deed.item)
        play.say(line(told, who=deed.who, thing=thing), rule=_RULE)

    return run


def _retrieve(play: Play, deed: Deed) -> None:
    """What they threw, or else something from a pack."""
    item = deed.item or next((one for one in deed.who.items.values() if keys.THROWN.of(one)), None)
    if item is None or not keys.THROWN.of(item):
        _tell("gets-out", hand=True)(play, deed)
        return
    _needs_a_hand(deed.who)
    stats = {stat: value for stat, value in item.stats.items() if stat != keys.THROWN}
    ready = item.ready or (bool(item.slot) and not deed.who.readied(item.slot))
    back = evolve(item, stats=stats, ready=ready)
    change_item(play, deed.who, back, rule="zomb.tag.thrown", cause=because("picked-up"))


def _drop(play: Play, deed: Deed) -> None:
    take_item(play, deed.who, deed.needs_item().id, rule=_RULE, cause=because("dropped"))


def _struggle(play: Play, deed: Deed) -> None:
    movement.struggle(play, deed.who, deed.other, deed.number, deed.away, how=deed.word, hurry=deed.hurry)


_DOES: dict[str, Callable[[Play, Deed], None]] = {
    "aim": _aim,
    "board": _tell("boards"),
    "mount": _tell("mounts"),
    "climb": _struggle,
    "crawl": _struggle,
    "swim": _struggle,
    "grip": _tell("changes-grip", hand=True),
    "draw": lambda play, deed: _wield(play, deed.who, deed.needs_item()),
    "sheathe": _sheathe,
    "drive": _tell("drives"),
    "drop": _drop,
    "prone": _prone,
    "kneel": lambda play, deed: afflict(
        play, deed.who, Condition(keys.KNEELING, "kneeling", ends_with_fight=True), rule=_RULE
    ),
    "hand": _hand,
    "harry": _harry,
    "jump": lambda play, deed: movement.jump(play, deed.who, deed.other, deed.number, deed.away),
    "lift": _roll("athletics"),
    "shove": _shove,
    "look": _look,
    "step": lambda play, deed: movement.step(play, deed.who, deed.other, deed.number, deed.away),
    "door": _tell("works-door"),
    "pick": _roll("lock_picking"),
    "disarm": _roll("traps"),
    "reload": _reload,
    "retrieve": _retrieve,
    "speak": _tell("speaks"),
    "stand": _stand,
    "take": _tell("takes", hand=True),
}


def _spend_karma(play: Play, who: Character, word: str) -> None:
    """Neither is an action, so somebody out of Breath may do it."""
    if senseless(who) or not keys.KARMA.on(who):
        raise Refusal(f"{who.name} cannot spend Karma.")
    if word == "second-wind":
        if now(who, keys.BREATH) >= breath_cap(who):
            raise Refusal(f"{who.name} has no Breath to get back.")
        breath.second_wind(play, who)
        return
    turn_order.current(play.state)
    if keys.QUICKENED.on(who):
        raise Refusal(f"{who.name} is already dashing this round.")
    pay(play, who, keys.KARMA, 1, rule="zomb.karma.speed", cause=because("dash"))
    until = play.state.clock + play.rules.combat.round_seconds
    dashing = Condition(keys.QUICKENED, "dashing", until=until, ends_with_fight=True)
    afflict(play, who, dashing, rule="zomb.karma.speed")
    turn_order.join(play)


def _act(
    play: Play,
    who: Character,
    action: str,
    item: str = "",
    other: Character | None = None,
    number: int = 0,
    away: bool = False,
    hurry: bool = False,
    free: bool = False,
) -> None:
    if action in _BOUGHT_WITH_KARMA:
        _spend_karma(play, who, action)
        return
    if who.side == "zombie" and action not in ("climb", "crawl", "step", "door"):
        raise Refusal("A zombie only moves, grabs and bites.")
    kind = costs()[action]
    if hurry and action in ("board", "mount"):
        if not (free or actions.has(play.state, who, kind)):
            actions.take(play, who, kind)  # refused now, before any die is thrown
        check = Check("riding" if action == "mount" else "acrobatics", rule="zomb.action.mount")
        kind = "minor" if checks.roll(play, who, check).passed else kind
    _pay(play, who, action, kind, free=free)
    _DOES[action](play, Deed(play[who], action, who.items.get(item), other, number, away, hurry, free))


def _move(
    play: Play,
    who: Character,
    other: Character | None = None,
    metres: int = 0,
    away: bool = False,
    free: bool = False,
) -> None:
    actions.take(play, who, "free" if free else "move")
    movement.walk(play, who, other, metres, away)


def _items(state: State, args: Json) -> dict[str, str]:
    return items_of(state, args) if args["action"] in _WITH_AN_ITEM else {}


def _words(state: State, args: Json) -> list[str]:
    return [*costs(), *_BOUGHT_WITH_KARMA]


VERBS = (
    Verb(
        "act",
        _act,
        (
            Who("who"),
            Word("action", _words),
            Word("item", _items, optional=True),
            Who("other", optional=True),
            Number("number", 1, 99, optional=True),
            *map(Flag, ("away", "hurry")),
            Flag("free", ruling=True),
        ),
    ),
    Verb(
        "move",
        _move,
        (
            Who("who"),
            Who("other", optional=True),
            Number("metres", 1, 99, optional=True),
            Flag("away"),
            Flag("free", ruling=True),
        ),
    ),
)
