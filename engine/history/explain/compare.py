"""What differs between two moments of a campaign."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from deadlog.engine.core.state import State
from deadlog.engine.history.moments import Moment, moment
from deadlog.events.classes import record
from deadlog.events.errors import Refusal
from deadlog.events.log import Log
from deadlog.events.records import Character

Value = int | str | None

_MOMENT = re.compile(
    r"\s*(?:to\s+|and\s+)?(?:(?:day|d)\s*([0-9]{1,9})|(?:entry\s*|#)?([0-9]{1,18})"
    r"|(?:session|s)\s*([0-9]{1,9})|now)(?![^\s])",
    re.IGNORECASE,
)


@record
class Difference:
    """None is for something that was not there."""

    owner: str  # a name; nobody's for the stores and the world
    kind: str
    what: str
    before: Value
    after: Value


def two_moments(log: Log, text: str) -> tuple[Moment, Moment]:
    """Each is `day N`, `session N`, an entry's number or `now`. One alone is compared with now."""
    wanted, rest = [], text.strip()
    while found := _MOMENT.match(rest):
        wanted.append([None if number is None else int(number) for number in found.groups()])
        rest = rest[found.end() :]
    if rest or len(wanted) not in (1, 2):
        raise Refusal(
            "Name one or two moments, each a day, a game session or an entry's number: "
            "`day 2 day 5`, `session 1 session 2`, or `41`."
        )
    wanted.append([None, None, None])
    first, second = (moment(log, day=day, at=at, session=session) for day, at, session in wanted[:2])
    return first, second


def differences(before: State, after: State) -> list[Difference]:
    found = sorted(
        _between("", _world(before), _world(after)), key=lambda one: one.kind in ("place", "ending")
    )
    for key, who in {**before.characters, **after.characters}.items():
        old, new = before.characters.get(key), after.characters.get(key)
        if old and new and old.name == new.name:
            found += _between(who.name, _sheet(old, before), _sheet(new, after))
            continue
        if old and not (old.hostile and old.fate):
            found.append(Difference(old.name, "status", "", _status(old), None))
        if new and not (new.hostile and new.fate):
            found.append(Difference(new.name, "status", "", None, _status(new)))
    return found


_Facts = Mapping[tuple[str, str], Value]


def _between(owner: str, old: _Facts, new: _Facts) -> Iterator[Difference]:
    for key in {**old, **new}:
        before, after = old.get(key), new.get(key)
        if isinstance(before, int) or isinstance(after, int):
            before, after = before or 0, after or 0
        if before != after:
            yield Difference(owner, *key, before, after)


def _world(state: State) -> _Facts:
    facts: dict[tuple[str, str], Value] = {("complications", "complications"): state.complications}
    facts |= {("store", key): held for key, held in state.stores.items()}
    facts |= {("work", key): held for key, held in state.sanctuary.items()}
    for place in state.places.values():
        stages = (place.secured, place.visits, place.scouted, place.lead, True)
        names = ("secured", "visited", "scouted", "a lead", None)
        facts["place", place.name] = next(name for stage, name in zip(stages, names, strict=True) if stage)
    if state.ending:
        facts["ending", "campaign"] = f"{'won' if state.ending.won else 'lost'} ({state.ending.reason})"
    return facts


def _status(who: Character) -> str:
    return f"{who.fate}, {who.cause}" if who.fate and who.cause else who.fate or who.side


def _sheet(who: Character, state: State) -> _Facts:
    facts: dict[tuple[str, str], Value] = {("status", ""): _status(who)}
    facts |= {("pool", key): pool.now for key, pool in who.pools.items()}
    facts |= {("max", key): pool.max for key, pool in who.pools.items()}
    facts |= {("score", key): score for key, score in who.scores.items()}
    facts |= {("attribute", key): rank for key, rank in who.attributes.items()}
    facts |= {("skill", key): rank for key, rank in who.skills.items()}
    others = {key: other.name for key, other in state.characters.items()}
    facts |= {("bond", others[key]): bond for key, bond in who.bonds.items() if key in others}
    facts |= {("condition", held.label): "yes" for held in who.conditions.values() if held.label}
    facts["condition", "absent"] = "yes" if who.absent else None
    facts |= {("trait", key): "yes" for key in who.traits}
    gear = Counter[str]()
    for item in who.items.values():
        gear[item.name] += item.count
    return facts | {("item", name): count for name, count in gear.items()}
