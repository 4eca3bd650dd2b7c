"""The keys under which state keeps things. They reach the log, so each is permanent and is declared once.

tests/test_keys.py holds them to a snapshot. A key is a `str` that knows where it is kept, so a rule
reads `BLOOD.now(who)` and a misspelling is a NameError.
"""

from functools import lru_cache

from attrs import Factory, field

from deadlog.events.classes import record
from deadlog.events.records import Character, Condition, Item, Scope


@record(slots=True)
class Counter:
    """A count that goes back to zero with its scope. Each `{}` in its name is filled by `of` or `about`."""

    name: str
    scope: Scope
    owner: str = field(default="", kw_only=True)  # the campaign's own counts belong to ""
    tally: str = field(  # as state keeps it
        default=Factory(lambda self: f"{self.owner} {self.name}", takes_self=True), init=False, repr=False
    )

    def of(self, who: Character | str, *subjects: str | int) -> "Counter":
        return _filled(self.name, self.scope, who if isinstance(who, str) else who.id, subjects)

    def about(self, *subjects: str | int) -> "Counter":
        return _filled(self.name, self.scope, self.owner, subjects)


@lru_cache(maxsize=8192)
def _filled(name: str, scope: Scope, owner: str, subjects: tuple[str | int, ...]) -> Counter:
    return Counter(name.format(*subjects), scope, owner=owner)


class Key(str):
    __slots__ = ()


class PoolKey(Key):
    __slots__ = ()

    def on(self, who: Character) -> bool:
        return self in who.pools

    def now(self, who: Character) -> int:
        return who.pools[self].now

    def top(self, who: Character) -> int:
        return who.pools[self].max


class ScoreKey(Key):
    __slots__ = ()

    def of(self, who: Character) -> int:
        return who.scores.get(self, 0)


class AttributeKey(Key):
    __slots__ = ()

    def of(self, who: Character) -> int:
        return who.attributes.get(self, 0)


class SkillKey(Key):
    __slots__ = ()

    def of(self, who: Character) -> int:
        return who.skills.get(self, 0)


class DetailKey(Key):
    __slots__ = ()

    def of(self, who: Character) -> str:
        return who.details.get(self, "")


class ConditionKey(Key):
    __slots__ = ()

    def on(self, who: Character) -> Condition | None:
        return who.conditions.get(self)

    def level(self, who: Character) -> int:
        return who.conditions[self].level if self in who.conditions else 0

    def about(self, subject: str) -> "ConditionKey":
        """One of a family, such as "lost:{}"."""
        return ConditionKey(self.format(subject))


class StatKey(Key):
    """A number on an item."""

    __slots__ = ()

    def on(self, item: Item) -> bool:
        return self in item.stats

    def of(self, item: Item) -> int:
        return item.stats.get(self, 0)


class StoreKey(Key):
    """Read it with `state.stock`."""

    __slots__ = ()


class WorkKey(Key):
    """Part of the sanctuary. Read it with `state.built`."""

    __slots__ = ()


class SceneKey(Key):
    """Where the day loop stands."""

    __slots__ = ()
