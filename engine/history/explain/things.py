"""What `why` can be asked about, and how it is named."""

import re
from collections.abc import Iterator

from deadlog.engine.core.state import State
from deadlog.engine.rulebook.keys import STORES, WORKS
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.engine.text.names import find, listed
from deadlog.events import characters, world
from deadlog.events.base import Event
from deadlog.events.classes import record
from deadlog.events.errors import Refusal, did_you_mean
from deadlog.events.records import Character

_JOINTS = re.compile(r"['’]s\s+|[.\s]+")
_NUMBERS = ("pool", "score", "max", "attribute", "skill", "bond")
EXPOSURE = "infection"  # somebody's last check against it, whatever came of it


@record
class Thing:
    """A number, a condition or an item; or with a `kind` of "person", all of somebody."""

    kind: str
    key: str = ""
    who: str = ""

    @property
    def is_number(self) -> bool:
        return self.kind in (*_NUMBERS, "store", "work", "complications")

    def on_sheet(self, who: Character) -> int:
        if self.kind in ("pool", "max"):
            pool = who.pools.get(self.key)
            return 0 if pool is None else pool.max if self.kind == "max" else pool.now
        numbers = {"score": who.scores, "attribute": who.attributes, "skill": who.skills, "bond": who.bonds}
        return numbers[self.kind].get(self.key, 0)

    def number(self, state: State) -> int:
        if self.who:
            return self.on_sheet(state.characters[self.who])
        if self.kind == "complications":
            return state.complications
        return (state.stores if self.kind == "store" else state.sanctuary).get(self.key, 0)

    def moved_by(self, event: Event) -> bool:
        kinds, key = _subject(event)
        return self.kind in kinds and key == self.key and getattr(event, "who", "") == self.who


def _subject(event: Event) -> tuple[tuple[str, ...], str]:
    match event:
        case characters.PoolChange():
            return ("pool", "score"), event.pool
        case characters.ScoreChanged():
            return ("score",), event.score
        case characters.MaximumChanged():
            return ("max",), event.pool
        case characters.AttributeChanged():
            return ("attribute",), event.attribute
        case characters.SkillChanged():
            return ("skill",), event.skill
        case characters.BondChanged():
            return ("bond",), event.other
        case characters.ConditionGained():
            return ("condition",), event.condition.id
        case characters.TraitGained():
            return ("trait",), event.trait
        case characters.ItemGained():
            return ("item",), event.item.id
        case characters.ItemChanged():
            return ("item",), event.after.id
        case world.StoreChange():
            return ("store",), event.store
        case world.SanctuaryChange():
            return ("work",), event.work
        case world.ComplicationsChanged():
            return ("complications",), ""
    return (), ""


def of_world(view: State) -> dict[str, Thing]:
    return {
        **{name: Thing("store", name) for name in (*STORES, *view.stores)},
        **{name: Thing("work", name) for name in (*WORKS, *view.sanctuary)},
        **dict.fromkeys(("complications", "complication points"), Thing("complications")),
        "meals": Thing("store", "food"),
        "ammunition": Thing("store", "ammo"),
    }


def of_person(view: State, rules: Ruleset, who: Character) -> dict[str, Thing]:
    """Where two share a name, the later wins."""
    labelled = [held for held in who.conditions.values() if held.label]
    others = [view.characters[other] for other in who.bonds if other in view.characters]
    derived = [key for key in rules.sheets.portray(view, who).scores if key not in who.scores]
    named = [
        *((item.name, "item", item.id) for item in who.items.values()),
        *((trait, "trait", trait) for trait in who.traits),
        *((name, "condition", held.id) for held in labelled for name in (held.id, held.label)),
        *((f"bond {other.name}", "bond", other.id) for other in others),
        *((f"max {key}", "max", key) for key in who.pools),
    ]
    for kind, keys in (
        ("derived", derived),
        ("skill", who.skills),
        ("attribute", who.attributes),
        ("pool", who.pools),
        ("score", who.scores),
    ):
        named += [(name, kind, key) for key in keys for name in (key, rules.labels.get(key, key))]
    common = (("health", rules.health.pool), ("morale", rules.morale_pool))
    named[:0] = [(name, "pool", key) for name, key in common if key in who.pools]
    return {name.casefold(): Thing(kind, key, who.id) for name, kind, key in named}


def _pick(text: str, things: dict[str, Thing], *, exact: bool = False) -> Thing | None:
    """Two spellings of one thing are no ambiguity."""
    by_value = {repr(thing): thing for thing in things.values()}
    found = find(text, {name: repr(thing) for name, thing in things.items()}, exact=exact)
    return None if found is None else by_value[found]


def _splits(text: str) -> Iterator[tuple[str, str]]:
    """A name may hold spaces and dots too, so the longest is tried first."""
    for joint in reversed(list(_JOINTS.finditer(text))):
        yield text[: joint.start()], text[joint.end() :].replace(".", " ")


def resolve(text: str, view: State, rules: Ruleset) -> Thing:
    """`food`, `mara`, `mara.blood` or `mara blood`, in any case and by unique prefix."""
    cast = view.characters.values()
    people = {name.casefold(): Thing("person", who=who.id) for who in cast for name in (who.id, who.name)}
    stores = of_world(view)
    everything = {**stores, **{f"stores.{name}": thing for name, thing in stores.items()}, **people}
    if whole := _pick(text, everything, exact=True) or _pick(text, {**stores, **people}):
        return whole
    for name, part in _splits(text):
        if person := _pick(name, people):
            who = view.characters[person.who]
            return _part(part, who, of_person(view, rules, who)) if part else person
    hint = did_you_mean(_JOINTS.split(text)[0], [*(who.name for who in cast), *stores])
    raise Refusal(
        f'There is nobody and nothing called "{text[:60]}".{hint} '
        "Ask about somebody, one of their numbers (NAME.VALUE), a store such as food, or an entry's number."
    )


def _part(part: str, who: Character, things: dict[str, Thing]) -> Thing:
    if found := _pick(part, things):
        return found
    if part.casefold() in (EXPOSURE, f"{EXPOSURE} roll", f"{EXPOSURE} check"):
        return Thing(EXPOSURE, who=who.id)
    examples = listed([*who.pools, *who.scores, *who.attributes][:3], "or")
    hint = did_you_mean(part, things) or (examples and f" Try {examples}.")
    raise Refusal(f'{who.name} has nothing called "{part[:60]}".{hint}')
