"""Where a number came from and where it went."""

from collections import Counter

from attrs import Factory, define

from deadlog.engine.core.state import State
from deadlog.engine.core.timeline import Step
from deadlog.engine.game import ANSWER, CHOOSE, STEP
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.events import characters, world
from deadlog.events.base import GM_WORD, Event
from deadlog.events.records import Character, Item

# A GM's reasons are free text, so there is no end to them.
MOST_CAUSES = 40
OTHER = "other"
LOADED = "loaded_ammo"  # what somebody's guns hold, where a rulebook counts that apart from the stores

# What GMs ask after even when nobody has spent any.
_ALWAYS = ("karma", "cp", LOADED)


@define
class Account:
    opening: int = 0
    gains: Counter[str] = Factory(Counter)
    losses: Counter[str] = Factory(Counter)
    changes: int = 0

    @property
    def closing(self) -> int:
        return self.opening + self.gains.total() - self.losses.total()

    def book(self, by: int, event: Event, step: Step) -> None:
        self.changes += 1
        self.add(by, _cause(event, step))

    def add(self, by: int, cause: str) -> None:
        side = self.gains if by > 0 else self.losses
        if by:
            side[cause if cause in side or len(side) < MOST_CAUSES else OTHER] += abs(by)


def _cause(event: Event, step: Step) -> str:
    if cause := getattr(event, "cause", ""):
        return str(cause)
    if isinstance(event, characters.ItemGained | characters.ItemLost):
        return f"the {event.item.name}"
    if event.rule:
        return "the GM's word" if event.rule == GM_WORD else f"rule {event.rule}"
    command = step.entry.command
    typed = command.name if command and command.name not in (ANSWER, CHOOSE, STEP) else ""
    return typed or event.tag.replace("_", " ")


class Ledgers:
    """The stores, the Complication Points, and whatever points each person earns and spends."""

    def __init__(self, rules: Ruleset, start: State) -> None:
        self._rules = rules
        self._names: dict[str, str] = {}
        self._friends: set[str] = set()  # a raider is followed too, and is listed once they change sides
        self._spendable = set(_ALWAYS)
        self._accounts = {("", store): Account(held) for store, held in start.stores.items()}
        self._accounts["", "complications"] = Account(start.complications)
        for who in start.characters.values():
            self._open(who)

    def take(self, step: Step) -> None:
        for event in step.entry.events:
            if isinstance(event, characters.Joined):
                self._open(event.character)
            elif isinstance(event, characters.ChangedSides):
                self._friends.add(event.who)
            elif (
                isinstance(event, characters.PointsGained | characters.PointsSpent) and event.rule != GM_WORD
            ):
                self._spendable.add(event.pool)
            who, key, by = movement(event, self._rules)
            if by and (not who or who in self._names):
                self._accounts.setdefault((who, key), Account()).book(by, event, step)

    def accounts(self) -> list[tuple[str, str, Account]]:
        """Each with its owner's name, if it has one, and its key."""
        vital = (self._rules.health.pool, self._rules.morale_pool)
        return [
            (self._names.get(who, ""), key, account)
            for (who, key), account in sorted(self._accounts.items(), key=lambda item: item[0][::-1])
            if (account.opening or account.changes)
            and (not who or (who in self._friends and key in self._spendable and key not in vital))
        ]

    def _open(self, who: Character) -> None:
        if who.side == "zombie":
            return
        if not who.hostile:
            self._friends.add(who.id)
        self._names[who.id] = who.name
        holdings = {key: pool.now for key, pool in who.pools.items()} | dict(who.scores)
        holdings = {key: 0 for owner, key in self._accounts if owner == who.id} | holdings
        for key, held in (
            holdings | {LOADED: sum(_loaded(item, self._rules) for item in who.items.values())}
        ).items():
            account = self._accounts.setdefault((who.id, key), Account(held))
            account.add(held - account.closing, "joining again")


def _loaded(item: Item, rules: Ruleset) -> int:
    return rules.equipment.loaded.of(item) if rules.equipment.loaded else 0


def movement(event: Event, rules: Ruleset) -> tuple[str, str, int]:
    """Whose number moved, which, and by how much."""
    match event:
        case world.StoreChange():
            return "", event.store, event.after - event.before
        case world.ComplicationsChanged():
            return "", "complications", event.after - event.before
        case characters.ScoreChanged(score=key) | characters.PoolChange(pool=key):
            return event.who, key, event.after - event.before
        case characters.ItemGained():
            return event.who, LOADED, _loaded(event.item, rules)
        case characters.ItemChanged():
            return event.who, LOADED, _loaded(event.after, rules) - _loaded(event.before, rules)
        case characters.ItemLost():
            return event.who, LOADED, -_loaded(event.item, rules)
    return "", "", 0
