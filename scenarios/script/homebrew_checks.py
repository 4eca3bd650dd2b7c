"""Faults in homebrew, whether a scenario or a prep file holds it. Each record is made once, to see."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, get_args

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.homebrew import lessons, making
from deadlog.engine.homebrew.model import FOE_WORDS, FoeSpec, GearSpec, Homebrew, Numbers, Person
from deadlog.engine.mechanics import cast
from deadlog.engine.rulebook.vocabulary import Gear, Task
from deadlog.engine.rulesets import RULESET_IDS, ruleset
from deadlog.engine.text.names import MAX_NAME, check_name, listed
from deadlog.events.entry import Command
from deadlog.events.errors import Faults, Refusal, did_you_mean
from deadlog.events.records import Character, Json, Setup
from deadlog.scenarios.script import language
from deadlog.scenarios.script.model import MAX_CROWD
from deadlog.scenarios.script.passages import named
from deadlog.scenarios.script.shape import MAX_NUMBER, to_id


def _nearest_word(name: str) -> str | None:
    """The shared word for what is most like a rulebook's own item. Empty when nothing is, as for a mine."""
    for rules in map(ruleset, RULESET_IDS):
        if found := making.first_known([name], rules.equipment.catalogue()):
            item, words = (
                rules.equipment.make(found),
                {word: rules.equipment.make(word) for word in get_args(Gear)},
            )
            gaps = {
                word: sum(
                    abs(value - other.stats.get(stat, 0))
                    for stat, value in item.stats.items()
                    if stat != "loaded"
                )
                + 9 * (other.kind != item.kind)
                for word, other in words.items()
                if other.slot == item.slot
            }
            return min(gaps, key=gaps.__getitem__, default="")
    return None


def _gear_named(plain: Json) -> Iterator[str]:
    holders = (*plain.get("people", {}).values(), *plain.get("foes", {}).values())
    yield from (name for holder in holders for name in holder.get("gear", ()))
    yield from (good["gear"] for good in plain.get("goods", {}).values() if good.get("gear"))
    events = list(plain.get("events", {}).values())
    parts = [
        plain.get("start", {}),
        *events,
        *(option for event in events for option in event.get("options", ())),
    ]
    parts += [*plain.get("places", {}).values(), *plain.get("works", {}).values()]
    yield from sorted(
        named(
            [one for part in parts for key in ("effects", "fail_effects") for one in part.get(key, ())],
            "gear",
        )
    )


def with_fallbacks(plain: Json) -> Json:
    """Gear from one rulebook's tables is given what it is like under the others, for the log to carry."""
    gear = dict(plain.get("gear", {}))
    for name in _gear_named(plain):
        if name not in (*gear, *get_args(Gear)) and _nearest_word(name) is not None:
            gear[name] = {"like": [name]}
    for key, spec in gear.items():
        if set(spec["like"]).isdisjoint(get_args(Gear)):
            gear[key] = {
                **spec,
                "like": [*spec["like"], *[*filter(None, map(_nearest_word, spec["like"]))][:1]],
            }
    return {**plain, "gear": gear} if gear else plain


class HomebrewChecker:
    def __init__(self, known: Homebrew, played_under: Sequence[str]) -> None:
        self._known, self._books = known, [one for one in played_under if one in RULESET_IDS]
        self.faults: list[str] = []

    def check(self, own: Homebrew) -> None:
        for key, gear in own.gear.items():
            self._gear(f"gear.{key}", key, gear)
        for key, foe in own.foes.items():
            self._foe(f"foes.{key}", key, foe)
        for key, person in own.people.items():
            self._person(f"people.{key}", key, person)
        self.faults += [
            f"places.{key}.name: it is empty" for key, site in own.places.items() if not site.name
        ]
        for key, encounter in own.encounters.items():
            self._among(
                f"encounters.{key}.place", filter(None, [encounter.place]), self._known.places, "place"
            )
            most = 0
            for text in encounter.foes or [""]:
                with self._at(f"encounters.{key}.foes"):
                    number, kind = language.crowd(text)
                    self._among(f"encounters.{key}.foes", [kind], self.foe_kinds(), "foe")
                    most += (these := language.extremes(number)[1])
                    if these < 1 or most > MAX_CROWD:
                        raise Refusal(f"a fight brings 1 to {MAX_CROWD} foes")
        if own.tables:
            self._tables(own)

    def foe_kinds(self) -> list[str]:
        """Those that every rulebook of the game has."""
        if not (self._known.foes or self._known.encounters):
            return list(FOE_WORDS)
        kinds = [ruleset(one).sheets.foe_kinds for one in self._books] or [FOE_WORDS]
        return [*(kind for kind in kinds[0] if all(kind in others for others in kinds)), *self._known.foes]

    def _tables(self, own: Homebrew) -> None:
        from deadlog.scenarios.random_tables.embedded import latest, tables_from_dicts

        names = {str(table.get("name")).casefold() for table in own.tables}
        others = [
            table for table in latest(self._known.tables) if str(table.get("name")).casefold() not in names
        ]
        try:
            tables_from_dicts([*own.tables, *others])
        except Faults as error:
            self.faults += error.faults

    @contextmanager
    def _at(self, place: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.faults.append(f"{place}: {str(refusal)[:1].lower()}{str(refusal)[1:]}")

    def _among(self, place: str, words: Any, known: Collection[str], what: str) -> bool:
        strays = [word for word in words if to_id(word) not in map(to_id, known)]
        for word in strays:
            hint = did_you_mean(word, known) or f" There is {listed(known)}." * (0 < len(known) <= 17)
            self.faults.append(f'{place}: there is no {what} called "{word}".{hint}')
        return not strays

    def _each_number(self, place: str, numbers: Numbers) -> Iterator[tuple[str, Play, Numbers]]:
        self._among(f"{place}.set", numbers, RULESET_IDS, "rulebook")
        for book in filter(RULESET_IDS.__contains__, numbers):
            for name, value in numbers[book].items():
                at = f"{place}.set.{book}.{name}"
                if type(value) is not int or abs(value) > MAX_NUMBER:
                    self.faults.append(f"{at}: it should be a whole number, at most {MAX_NUMBER}")
                else:
                    play = Play(ruleset(book), State(Setup(rules=book, gm=True)), Command("check"))
                    yield at, play, {book: {name: value}}

    def _name(self, place: str, name: str) -> None:
        if "\n" in name or len(name) > MAX_NAME:
            self.faults.append(f"{place}.name: a name is at most {MAX_NAME} characters, on one line")

    def _gear(self, place: str, key: str, spec: GearSpec) -> None:
        self._name(place, spec.name)
        everything = dict.fromkeys(name for one in RULESET_IDS for name in making.gear_names(ruleset(one)))
        if self._among(f"{place}.like", spec.like, everything, "item"):
            for at, play, one in self._each_number(place, spec.set):
                with self._at(at):
                    making.item_from(play.rules, key, evolve(spec, set=one))

    def _foe(self, place: str, key: str, spec: FoeSpec) -> None:
        self._name(place, spec.name)
        self._carried(place, spec.gear)
        kinds = {one: ruleset(one).sheets.foe_kinds for one in RULESET_IDS}
        if not self._among(
            f"{place}.like", spec.like, dict.fromkeys(k for one in kinds.values() for k in one), "foe"
        ):
            return
        asked = [one for one in RULESET_IDS if one in (*self._books, *spec.set)]
        if lacking := [one for one in asked if not making.first_known(spec.like, kinds[one])]:
            hint = f"End the list with one that all five have: {listed(FOE_WORDS, 'or')}."
            self.faults.append(f"{place}.like: there is no such foe under {listed(lacking, 'or')}. {hint}")
            return
        for at, play, one in self._each_number(place, spec.set):
            with self._at(at):
                _keep_possible(play, making.foe_from(play, key, evolve(spec, set=one, gear=())))

    def _carried(self, place: str, gear: Sequence[str]) -> None:
        self._among(f"{place}.gear", gear, [*get_args(Gear), *self._known.gear], "gear")

    def _person(self, place: str, key: str, person: Person) -> None:
        with self._at(f"{place}.name"):
            check_name(person.name)
        self._carried(place, person.gear)
        self._among(f"{place}.skills", person.skills, get_args(Task), "task")
        for task, level in person.skills.items():
            if not 0 <= level <= lessons.TOP_LEVEL:
                self.faults.append(f"{place}.skills.{task}: a level is from 0 to {lessons.TOP_LEVEL}")
        for field, traits in (("traits", person.traits), ("dealt", person.dealt)):
            names = [lessons.split(one)[0] for one in traits]
            if traits and self._among(f"{place}.{field}", names, trait_names(), "trait"):
                self.faults += [f"{place}.{field}: {why}" for why in map(ungrantable, traits) if why]
        for at, play, one in self._each_number(place, person.set):
            with self._at(at):
                _keep_possible(
                    play, making.sheet_from(play, key, evolve(person, set=one, skills={}), ready_made=True)
                )


def trait_names() -> list[str]:
    return [to_id(name) for one in RULESET_IDS for name in ruleset(one).lore.traits()]


def call_names() -> list[str]:
    return [to_id(name) for one in RULESET_IDS for name in ruleset(one).lore.uses()]


def ungrantable(trait: str) -> str:
    """What is wrong with the choice that it needs, in brackets after its name."""
    try:
        for one in RULESET_IDS:
            lessons.read(ruleset(one), trait)
    except Refusal as refusal:
        return str(refusal)
    return ""


def _keep_possible(play: Play, who: Character) -> None:
    """The rulebook refuses what it would refuse of `set`."""
    if any(pool.max < 1 for name, pool in who.pools.items() if name in (play.rules.health.pool, "head")):
        raise Refusal("It should be 1 or more.")
    play.rules.sheets.reconcile(play, cast.enlist(play, who))
