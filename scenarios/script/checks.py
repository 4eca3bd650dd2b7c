"""Faults in a scenario that has the right shape: dangling names, impossible figures, unreachable events."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import get_args

from deadlog.engine.homebrew.making import first_known, gear_names
from deadlog.engine.homebrew.model import Homebrew, Site
from deadlog.engine.rulebook.reference import SOLO_SWITCHES
from deadlog.engine.rulebook.vocabulary import Comfort, Deed, Gear, Harm, Horror, Role, Task
from deadlog.engine.rulesets import RULESET_IDS, ruleset
from deadlog.engine.text.names import listed
from deadlog.events.errors import Refusal, did_you_mean
from deadlog.scenarios.script import language
from deadlog.scenarios.script.forms import EFFECTS
from deadlog.scenarios.script.homebrew_checks import HomebrewChecker, call_names, trait_names, ungrantable
from deadlog.scenarios.script.language import Clause
from deadlog.scenarios.script.model import (
    DIFFICULTIES,
    MAP_COLUMNS,
    MAP_ROWS,
    MAX_CROWD,
    STARTS,
    Moment,
    Script,
)
from deadlog.scenarios.script.passages import named, parsed, passages
from deadlog.scenarios.script.reachability import unreachable
from deadlog.scenarios.script.shape import to_id

# What the day loop gives the stock lines, beside the usual placeholders.
_LINE_PLACEHOLDERS = ("who", "other", "n", "thing")
_STARTS_TUNED = (*STARTS, *(f"{rules}-{start}" for rules in RULESET_IDS for start in STARTS))
_AFTER_A_PREFIX = {
    "practised": "task",
    "marked": "mark",
    "remembered": "flag",
    "scarred": "scar",
    "trait": "trait",
}


class _Checker:
    def __init__(self, script: Script, stock_lines: Collection[str]) -> None:
        self.script, self.stock_lines = script, stock_lines
        self.faults: list[str] = []
        effects = [text for _, _, texts, _, _ in passages(script) for text in texts]
        counted = [*script.stores, *script.works]
        self.tables = [str(table.get("name", "")).casefold() for table in script.tables]
        places = {key: Site(place.name) for key, place in script.places.items()}
        own = Homebrew(
            (),
            script.foes,
            script.gear,
            script.people,
            places,
            script.encounters,
            script.handouts,
            script.tables,
        )
        homebrew = HomebrewChecker(own, script.rules or RULESET_IDS)
        homebrew.check(own)
        self.faults += homebrew.faults
        gear = [*get_args(Gear), *script.gear]
        self.known: dict[str, Collection[str]] = {
            "reading": [*language.READINGS, *counted],
            "dial": [*language.DIALS, *counted],
            "flag": sorted(named(effects, "new-flag")),
            "mark": sorted(named(effects, "new-mark")),
            "target": [*language.TARGETS, *script.people],
            "selector": [*language.STATES, *get_args(Role), *gear, *script.people],
            "tie": language.TIES,
            "option": [switch.id for switch in SOLO_SWITCHES],
            "one": ["who", "other", *script.people],
            "scar": sorted(named(effects, "new-scar")),
            "table": list(map(to_id, self.tables)), "task": get_args(Task), "handout": script.handouts,
            "recruit": ["stranger", *script.people],
            "lead": ["any", *script.places],
            "foe": [*homebrew.foe_kinds(), "zombies", "raiders"],
            "store": script.stores, "work": script.works, "good": script.goods, "event": script.events,
            "place": script.places, "mission": script.missions, "feature": script.features,
            "person": script.people, "ending": script.endings, "rulebook": RULESET_IDS,
            "comfort": get_args(Comfort), "horror": get_args(Horror), "deed": get_args(Deed),
            "harm": get_args(Harm), "gear": gear, "moment": get_args(Moment),
            "difficulty or rulebook": [*DIFFICULTIES, *RULESET_IDS], "line": stock_lines,
            "card": [*script.cards, *script.piles], "pile": script.piles, "district": script.districts,
        }  # fmt: skip

    def fault(self, place: str, problem: str) -> None:
        self.faults.append(f"{place}: {problem}")

    def name(self, place: str, word: str, kind: str) -> None:
        if kind == "selector":
            prefix, colon, rest = word.removeprefix("not:").partition(":")
            if colon and prefix in language.PREFIXES:
                return self.name(place, rest, _AFTER_A_PREFIX.get(prefix, "text"))
            word = word.removeprefix("not:")
        known = trait_names() if kind == "trait" else call_names() if kind == "call" else self.known.get(kind)
        if known is not None and word not in known:
            hint = did_you_mean(word, known) or (
                f" There is {listed(known)}." if 0 < len(known) <= 12 else ""
            )
            made = {"flag": "remembers", "mark": "marks anybody", "scar": "gives the scar"}.get(kind)
            problem = f'no effect {made} "{word}".' if made else f'there is no {kind} called "{word}".'
            self.fault(place, problem + hint)
        return None

    def names(self, place: str, words: Collection[str], kind: str) -> None:
        for word in words:
            self.name(place, word, kind)

    def at_least(self, place: str, low: int, **numbers: int) -> None:
        for field, number in numbers.items():
            if number < low:
                self.fault(f"{place}.{field}".lstrip("."), f"it should be {low} or more")

    def wording(self) -> None:
        for place, conditions, effects, texts, story in passages(self.script):
            cast = [
                role for role in ("who", "other") if story and (getattr(story, role) or story.at == "then")
            ]
            for text in conditions:
                self.clauses(place, text, _tests, cast)
            for text in effects:
                self.clauses(place, text, lambda text: [language.effect(text)], cast)
            for text in texts:
                self.text(place, text, cast)
        for key, variants in self.script.lines.items():
            self.name("lines", key, "line")
            if not variants:
                self.fault(f"lines.{key}", "it needs at least one line")
            for text in variants:
                self.text(f"lines.{key}", text, _LINE_PLACEHOLDERS)

    def clauses(
        self, place: str, text: str, parse: Callable[[str], list[Clause]], cast: Collection[str]
    ) -> None:
        try:
            for clause in parse(text):
                self.clause(f'{place}: "{text}"', clause, cast)
        except Refusal as refusal:
            self.fault(f'{place}: "{text}"', str(refusal))

    def clause(self, place: str, clause: Clause, cast: Collection[str]) -> None:
        for word, kind in zip(clause.words, clause.kinds, strict=True):
            self.name(place, word, kind)
        for role in ("who", "other"):
            used = clause.form == role or not {(role, "target"), (role, "one")}.isdisjoint(
                zip(clause.words, clause.kinds, strict=True)
            )
            if used and role not in cast:
                self.fault(
                    place, f'nobody is cast as "{role}" here. Give the event a line such as {role} = "any".'
                )
        if clause.form == "trait" and (why := ungrantable(clause.words[1])):
            self.fault(place, why)
        if clause.kinds[1:] == ("foe",) and not 1 <= language.extremes(clause.words[0])[1] <= MAX_CROWD:
            self.fault(place, f"a fight brings 1 to {MAX_CROWD} foes")

    def text(self, place: str, text: str, cast: Collection[str]) -> None:
        try:
            language.chosen(text, bool)
        except Refusal as refusal:
            self.fault(place, str(refusal))
        for condition in language.conditions_in(text):
            self.clauses(place, condition, _tests, cast)
        for placeholder in language.PLACEHOLDER.findall(language.unbranched(text)):
            people = [*(role for role in ("who", "other") if role in cast), *self.script.people]
            whose = [one for one in people if placeholder.casefold().startswith(f"{one}.")]
            parts = [f"{one}.{part}" for one in whose for part in language.PERSON_PARTS]
            known = [*language.PLAIN_PLACEHOLDERS, *cast, *people, *parts, *self.script.stores]
            if placeholder.casefold() not in known:
                uncast = placeholder.split(".")[0] in {"who", "other"} - set(cast)
                hint = " Nobody is cast as that here." if uncast else did_you_mean(placeholder, known)
                self.fault(place, f"there is no placeholder {{{placeholder}}}.{hint}")
        for table in language.TABLE_CALL.findall(text):
            if table.strip().casefold() not in self.tables:
                self.fault(place, f'there is no table called "{table}".{did_you_mean(table, self.tables)}')

    def setting(self) -> None:
        script, start, pressure = self.script, self.script.start, self.script.pressure
        if not script.title:
            self.fault("title", "it is missing")
        self.names("rules", script.rules, "rulebook")
        self.names("switches", script.switches, "option")
        tuned = [name for name in script.tuning if name not in _STARTS_TUNED]
        self.names("tuning", tuned, "difficulty or rulebook")
        self.names("start.party", (*start.party, *start.companions), "person")
        self.names("start.leads", start.leads, "place")
        self.names("start.sanctuary", start.sanctuary, "work")
        self.names("pressure.stories", pressure.stories, "moment")
        self.at_least("", 0, days=script.days)
        self.at_least("pressure", 0, threat_every=pressure.threat_every, horde_every=pressure.horde_every)
        if not start.party:
            self.fault("start.party", 'it names nobody. Try party = ["mara", "dev", "june"].')
        if len({*start.party, *start.companions}) < len(start.party) + len(start.companions):
            self.fault("start.party", "it names somebody twice")
        self.hordes("pressure.hordes", pressure.hordes)
        taken = {*script.works, *language.READINGS, *language.DIALS, *EFFECTS}
        for key in filter(taken.__contains__, script.stores):
            self.fault(f"stores.{key}", "that name is taken")
        if script.days and not any(ending.won for ending in script.endings.values()):
            self.fault("endings", "none is a win. Add one with won = true.")

    def hordes(self, place: str, hordes: Mapping[str, int], first: int = 1) -> None:
        for night, size in hordes.items():
            number = int(night) if night.isascii() and night.isdigit() else 0
            if not 1 <= number <= (self.script.days or number):
                self.fault(f"{place}.{night}", "that is not a night of this scenario")
            elif number < first:
                self.fault(f"{place}.{night}", f"that night is over when the card is dealt, on day {first}")
            elif not 0 <= size <= MAX_CROWD:
                self.fault(f"{place}.{night}", f"a horde is at most {MAX_CROWD}")

    def deal(self) -> None:
        script = self.script
        for pile, day in script.piles.items():
            if not 0 <= day <= (script.days or abs(day)):
                self.fault(f"piles.{pile}", "that is not a day of this scenario")
            if not any(card.pile == pile and not card.when for card in script.cards.values()):
                self.fault(f"piles.{pile}", "it needs a card with no conditions, or none may be dealt")
        self.names("start.cards", script.start.cards, "card")
        for key, card in script.cards.items():
            self.name(f"cards.{key}.pile", card.pile, "pile")
            self.hordes(f"cards.{key}.hordes", card.hordes, script.piles.get(card.pile, 0))
            if key in script.piles:
                self.fault(f"cards.{key}", "a pile has that name")

    def town(self) -> None:
        script, spots = self.script, dict[tuple[int, int], str]()
        self.at_least(
            "pressure", 0, swarm=script.pressure.swarm, news=script.pressure.news, stale=script.pressure.stale
        )
        for key, district in script.districts.items():
            if not (0 <= district.row < MAP_ROWS and 0 <= district.column < MAP_COLUMNS):
                self.fault(
                    f"districts.{key}",
                    f"the map has rows 0 to {MAP_ROWS - 1} and columns 0 to {MAP_COLUMNS - 1}",
                )
            elif (first := spots.setdefault((district.row, district.column), key)) != key:
                self.fault(f"districts.{key}", f"{first} has the same row and column")
            if script.districts.keys() - {key} and all(
                key not in route.between for route in script.routes.values()
            ):
                self.fault(f"districts.{key}", "no route leads there")
        for key, route in script.routes.items():
            self.names(f"routes.{key}.between", route.between, "district")
            self.at_least(f"routes.{key}", 0, blocked=route.blocked)
            if len(route.between) != 2 or route.between[0] == route.between[1]:
                self.fault(f"routes.{key}.between", "it should name two districts")
        for key, place in script.places.items():
            self.names(f"places.{key}.district", [place.district] if place.district else [], "district")
            self.names(f"places.{key}.wants", [place.wants] if place.wants else [], "store")
            self.names(f"places.{key}.sells", place.sells, "store")
            if bool(place.wants) != bool(place.sells):
                self.fault(f"places.{key}", "`wants` and `sells` go together")

    def world(self) -> None:
        script = self.script
        for key, store in script.stores.items():
            self.at_least(f"stores.{key}", 0, most=store.most)
        for key, good in script.goods.items():
            self.at_least(f"goods.{key}", 1, price=good.price, amount=good.amount)
            sold = "gear" if good.gear else "store"
            self.name(f"goods.{key}.{sold}", good.gear or good.store, sold)
        for key, work in script.works.items():
            self.at_least(f"works.{key}", 1, cost=work.cost)
        for key, kind in script.missions.items():
            self.at_least(f"missions.{key}", 1, die=kind.die)
            self.at_least(f"missions.{key}", 0, rumor=kind.rumor, stock=kind.stock)
            self.at_least(f"missions.{key}", 1, enough=kind.enough)
            self.names(f"missions.{key}.wants", [kind.wants] if kind.wants else [], "store")
            self.names(
                f"missions.{key}.bundles", [good for bundle in kind.bundles for good in bundle], "good"
            )
        for key, place in script.places.items():
            self.name(f"places.{key}.mission", place.mission, "mission")
            self.names(f"places.{key}.features", place.features, "feature")
            self.names(f"places.{key}.bundles", [good for bundle in place.bundles for good in bundle], "good")
            self.names(f"places.{key}.person", [place.person] if place.person else [], "person")
            self.names(f"places.{key}.foe", [place.foe] if place.foe else [], "foe")
            if place.special and place.special not in script.specials:
                self.fault(f"places.{key}.special", f"there is no [specials.{place.special}]")
            if place.mission == "scout":
                self.fault(f"places.{key}.mission", "any place can be scouted; say what else it is for")
        for key, person in script.people.items():
            for text in person.meet:
                self.text(f"people.{key}.meet", text, ("who",))
        for key, story in script.events.items():
            self.names(f"events.{key}", f"{story.who} {story.other}".casefold().split(), "selector")
            self.at_least(f"events.{key}", 1, weight=story.weight)
            if story.at in ("shift", "pastime", "growth") and not story.label:
                self.fault(f"events.{key}.label", "an event at a shift needs a label for the menu")
            if story.options and all(
                branch.when or self.names_somebody(branch.label) or _costs(script, branch.effects)
                for branch in story.options
            ):
                self.fault(
                    f"events.{key}.options", "one must have no conditions and no cost, or none may be open"
                )

    def sieges_and_finds(self) -> None:
        script = self.script
        for key, post in script.posts.items():
            self.at_least(f"posts.{key}", 0, share=post.share, inner=post.inner)
        if "reserve" in script.posts:
            self.fault("posts.reserve", "that name is taken")
        for key, defence in script.defences.items():
            self.at_least(f"defences.{key}", 0, destroys=defence.destroys, later=defence.later)
            self.text(f"defences.{key}.label", defence.label, ("thing",))
            for text in defence.text:
                self.text(f"defences.{key}.text", text, ("thing", "n"))
        for key in script.specials.keys() - script.foes.keys():
            self.fault(f"specials.{key}", f"it needs a [foes.{key}] to say what it is")
        for key, find in script.finds.items():
            self.at_least(f"finds.{key}", 1, weight=find.weight)
            self.names(f"finds.{key}.missions", find.missions, "mission")
            if not any(first_known(find.like, gear_names(ruleset(one))) for one in RULESET_IDS):
                self.fault(f"finds.{key}.like", "no rulebook has such an item")

    def names_somebody(self, text: str) -> bool:
        return any(one.casefold() in self.script.people for one in language.PLACEHOLDER.findall(text))

    def reachability(self) -> None:
        for place, obstacle in unreachable(self.script):
            # A misspelt name in an event would otherwise be reported twice.
            told = place.startswith("events.") and any(fault.startswith(f"{place}:") for fault in self.faults)
            if not told:
                self.fault(place, f"it can never happen: {obstacle}")


def _tests(text: str) -> list[Clause]:
    return [clause for alternative in language.condition(text) for clause in alternative]


def _costs(script: Script, effects: Sequence[str]) -> bool:
    changes = (clause.words for clause in parsed(effects, language.effect) if clause.form == "change")
    return any(script.is_spent(store) and language.extremes(by)[1] < 0 for store, by in changes)


def faults_in(script: Script, stock_lines: Collection[str]) -> list[str]:
    checker = _Checker(script, stock_lines)
    checker.setting()
    checker.deal()
    checker.town()
    checker.world()
    checker.sieges_and_finds()
    checker.wording()
    checker.reachability()
    return checker.faults
