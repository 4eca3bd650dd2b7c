"""Making a foe, an item or a person: the rulebook's own, or homebrew that is like one of those."""

from collections.abc import Iterable
from typing import get_args

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.homebrew import lessons
from deadlog.engine.homebrew.model import FoeSpec, GearSpec, Person, homebrew_of
from deadlog.engine.mechanics import cast
from deadlog.engine.rulebook.keys import BEHAVIOURS, BREED, GROUPS, GRUDGE, LIKE, PERSON, ROLE, WANT, WEARS
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.engine.rulebook.vocabulary import Concept, Gear
from deadlog.engine.text.names import find, fold_name, fresh_id, match
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Item, Json, Pool, Side


def first_known(like: Iterable[str], names: Iterable[str]) -> str:
    known = {fold_name(name): name for name in names}
    return next((known[fold_name(word)] for word in like if fold_name(word) in known), "")


def gear_names(rules: Ruleset) -> list[str]:
    """A shared word comes last, and so stands for itself where a rulebook has an item of that name."""
    return [*rules.equipment.catalogue(), *get_args(Gear)]


def numbers_of(who: Character) -> dict[str, str]:
    """Every number on a character, from what it is typed as to where it is kept."""
    return {
        **{name: f"skill:{name}" for name in who.skills},
        **{name: f"attribute:{name}" for name in who.attributes},
        **{name: f"score:{name}" for name in who.scores},
        **{name: f"pool:{name}" for name in who.pools},
        **{f"max {name}": f"max:{name}" for name in who.pools},
    }


def with_numbers(who: Character, numbers: Json) -> Character:
    """Somebody new has a full pool, so its top moves with it."""
    for typed, value in numbers.items():
        if not numbers_of(who):
            raise Refusal("It has no numbers under that rulebook. Make it `like` another kind.")
        part, name = match(typed, numbers_of(who), "number").split(":", 1)
        if part in ("pool", "max"):
            who = evolve(who, pools={**who.pools, name: Pool(value, value)})
        else:
            who = lessons.with_value(who, f"{part}s", name, value)
    return who


def item_from(rules: Ruleset, key: str, spec: GearSpec) -> Item:
    base = rules.equipment.make(first_known(spec.like, gear_names(rules)) or key)
    numbers = spec.set.get(rules.id, {})
    stats = {match(stat, list(base.stats), "number"): value for stat, value in numbers.items()}
    return evolve(base, name=spec.name or key.replace("-", " "), stats={**base.stats, **stats})


def own_gear(state: State) -> dict[str, str]:
    gear = homebrew_of(state).gear
    return {**{key: key for key in gear}, **{spec.name: key for key, spec in gear.items() if spec.name}}


def make_item(rules: Ruleset, state: State, name: str) -> Item:
    """Homebrew comes first. A name that nobody knows gives a plain item."""
    gear = homebrew_of(state).gear
    if gear and (key := find(name, own_gear(state), exact=True)):
        return item_from(rules, key, gear[key])
    return rules.equipment.make(name)


def foe_from(play: Play, key: str, spec: FoeSpec) -> Character:
    like = first_known(spec.like, play.rules.sheets.foe_kinds)
    foe = with_numbers(play.rules.sheets.make_foe(play, like), spec.set.get(play.rules.id, {}))
    items: dict[str, Item] = {}
    for item in (make_item(play.rules, play.state, name) for name in spec.gear):
        ready = bool(item.slot) and all(other.slot != item.slot for other in items.values())
        item_id = fresh_id(item.name, items)
        items[item_id] = evolve(item, id=item_id, ready=ready)
    own: dict[str, str] = {
        BREED: spec.name or key.replace("-", " "),
        LIKE: key,
        BEHAVIOURS: " ".join(spec.behaviours),
    }
    details = {**foe.details, **{name: text for name, text in own.items() if text}}
    return evolve(foe, items=items or foe.items, details=details)


def spawn(play: Play, kind: str, *, name: str = "") -> Character:
    """At a table, one that lurks is hidden until the GM reveals it."""
    spec = homebrew_of(play.state).foes.get(kind)
    if spec is None:
        return cast.spawn(play, kind, name=name)
    with play.secretly("lurks" in spec.behaviours and not play.state.setup.scenario):
        with play.offstage():
            foe = foe_from(play, kind, spec)
        return cast.enlist(play, foe, name=name)


def details_of(key: str, person: Person) -> dict[str, str]:
    story = {PERSON: key, ROLE: person.role, WANT: person.want, GRUDGE: person.grudge, WEARS: person.wears}
    story[GROUPS] = "; ".join(person.groups)
    return {name: text for name, text in story.items() if text}


def sheet_from(play: Play, key: str, person: Person, *, ready_made: bool) -> Character:
    concept = Concept(
        person.name, person.role, person.trade, person.pronoun, person.grudge, ready_made, person.gear
    )
    with play.offstage():
        who = play.rules.sheets.make_survivor(play, concept)
    for task, level in person.skills.items():
        who = lessons.at_level(play.rules, who, task, level)
    who = with_numbers(who, person.set.get(play.rules.id, {}))
    details = {**who.details, **details_of(key, person)}
    return evolve(
        who, name=person.name, kind=person.trade or who.kind, pronoun=person.pronoun, details=details
    )


def traits_of(state: State, person: Person) -> tuple[str, ...]:
    return (*person.traits, *person.dealt * (state.setup.start == "dealt"))


def bring_in(play: Play, key: str, *, ready_made: bool = False, side: Side = "survivor") -> Character:
    person = homebrew_of(play.state).people[key]
    name, taken = person.name, {fold_name(who.name) for who in play.state.characters.values()}
    while fold_name(name) in taken:
        name = f"Other {name}"
    who = cast.admit(play, evolve(sheet_from(play, key, person, ready_made=ready_made), name=name, side=side))
    with play.quietly():
        for trait in traits_of(play.state, person):
            lessons.grant(play, play[who], trait, rule="")
    for gear in person.gear:
        cast.equip(play, who, make_item(play.rules, play.state, gear), quiet=True)
    return play[who]
