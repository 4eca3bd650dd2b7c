"""Faults in a scenario that has the right shape: dangling names, impossible figures, unreachable events."""

from collections.abc import Callable, Collection, Sequence
from typing import get_args

from deadlog.engine.rulebook.vocabulary import Comfort, Deed, Gear, Harm, Horror, Role
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.engine.text.names import listed
from deadlog.events.errors import Faults, Refusal, did_you_mean
from deadlog.scenarios.script import language
from deadlog.scenarios.script.language import Clause
from deadlog.scenarios.script.model import DIFFICULTIES, MAX_CROWD, Moment, Script
from deadlog.scenarios.script.passages import named, parsed, passages
from deadlog.scenarios.script.reachability import unreachable

# What the day loop gives the stock lines, beside the usual placeholders.
_LINE_PLACEHOLDERS = ("who", "other", "n", "thing")


class _Checker:
    def __init__(self, script: Script, stock_lines: Collection[str]) -> None:
        self.script, self.stock_lines = script, stock_lines
        self.faults: list[str] = []
        effects = [text for _, _, texts, _, _ in passages(script) for text in texts]
        counted = [*script.stores, *script.works]
        self.tables = {str(table.get("name", "")).casefold() for table in script.tables}
        self.known: dict[str, Collection[str]] = {
            "reading": [*language.READINGS, *counted],
            "dial": [*language.DIALS, *counted],
            "flag": sorted(named(effects, "new-flag")),
            "mark": sorted(named(effects, "new-mark")),
            "target": [*language.TARGETS, *script.people],
            "selector": [*language.STATES, *get_args(Role), *get_args(Gear), *script.people],
            "recruit": ["stranger", *script.people],
            "lead": ["any", *script.places],
            "foe": ("zombie", "zombies", "raider", "raiders"),
            "store": script.stores, "work": script.works, "good": script.goods, "event": script.events,
            "place": script.places, "mission": script.missions, "feature": script.features,
            "person": script.people, "ending": script.endings, "rulebook": RULESET_IDS,
            "comfort": get_args(Comfort), "horror": get_args(Horror), "deed": get_args(Deed),
            "harm": get_args(Harm), "gear": get_args(Gear), "moment": get_args(Moment),
            "difficulty or rulebook": [*DIFFICULTIES, *RULESET_IDS], "line": stock_lines,
        }  # fmt: skip

    def fault(self, place: str, problem: str) -> None:
        self.faults.append(f"{place}: {problem}")

    def name(self, place: str, word: str, kind: str) -> None:
        if kind == "selector":
            prefix, colon, rest = word.removeprefix("not:").partition(":")
            if colon and prefix in language.PREFIXES:
                return self.name(place, rest, {"marked": "mark", "remembered": "flag"}.get(prefix, "text"))
            word = word.removeprefix("not:")
        known = self.known.get(kind)
        if known is not None and word not in known:
            hint = did_you_mean(word, known) or (
                f" There is {listed(known)}." if 0 < len(known) <= 12 else ""
            )
            made = {"flag": "remembers", "mark": "marks anybody"}.get(kind)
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
            for parse, clauses in ((language.condition, conditions), (language.effect, effects)):
                for text in clauses:
                    self.clause(f'{place}: "{text}"', text, parse, cast)
            for text in texts:
                self.text(place, text, cast)
        for key, variants in self.script.lines.items():
            self.name("lines", key, "line")
            if not variants:
                self.fault(f"lines.{key}", "it needs at least one line")
            for text in variants:
                self.text(f"lines.{key}", text, _LINE_PLACEHOLDERS)

    def clause(self, place: str, text: str, parse: Callable[[str], Clause], cast: Collection[str]) -> None:
        try:
            clause = parse(text)
        except Refusal as refusal:
            self.fault(place, str(refusal))
            return
        for word, kind in zip(clause.words, clause.kinds, strict=True):
            self.name(place, word, kind)
        for role in ("who", "other"):
            used = clause.form == role or (role, "target") in zip(clause.words, clause.kinds, strict=True)
            if used and role not in cast:
                self.fault(
                    place, f'nobody is cast as "{role}" here. Give the event a line such as {role} = "any".'
                )
        if clause.form in ("fight", "ambush") and not 1 <= int(clause.words[0]) <= MAX_CROWD:
            self.fault(place, f"a fight brings 1 to {MAX_CROWD} foes")

    def text(self, place: str, text: str, cast: Collection[str]) -> None:
        parts = [
            f"{role}.{part}" for role in ("who", "other") if role in cast for part in language.PERSON_PARTS
        ]
        known = [*language.PLAIN_PLACEHOLDERS, *cast, *parts, *self.script.stores]
        for placeholder in language.PLACEHOLDER.findall(text):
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
        self.names("tuning", script.tuning, "difficulty or rulebook")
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
        for night, size in pressure.hordes.items():
            if not (night.isascii() and night.isdigit() and 1 <= int(night) <= (script.days or int(night))):
                self.fault(f"pressure.hordes.{night}", "that is not a night of this scenario")
            elif not 0 <= size <= MAX_CROWD:
                self.fault(f"pressure.hordes.{night}", f"a horde is at most {MAX_CROWD}")
        taken = {*script.works, *language.READINGS, *language.DIALS, *language.EFFECTS}
        for key in filter(taken.__contains__, script.stores):
            self.fault(f"stores.{key}", "that name is taken")
        if script.days and not any(ending.won for ending in script.endings.values()):
            self.fault("endings", "none is a win. Add one with won = true.")
        if script.tables:
            from deadlog.scenarios.random_tables.embedded import tables_from_dicts

            try:
                tables_from_dicts([dict(table) for table in script.tables])
            except Faults as error:
                self.faults += error.faults

    def world(self) -> None:
        script = self.script
        for key, store in script.stores.items():
            self.at_least(f"stores.{key}", 0, most=store.most)
        for key, good in script.goods.items():
            self.at_least(f"goods.{key}", 1, price=good.price, amount=good.amount)
            if not good.gear:
                self.name(f"goods.{key}.store", good.store, "store")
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
            if place.mission == "scout":
                self.fault(f"places.{key}.mission", "any place can be scouted; say what else it is for")
        for key, person in script.people.items():
            if not person.name or "\n" in person.name or len(person.name) > 40:
                self.fault(f"people.{key}.name", "a name is 1 to 40 characters on one line")
            for text in person.meet:
                self.text(f"people.{key}.meet", text, ("who",))
        for key, story in script.events.items():
            self.names(f"events.{key}", f"{story.who} {story.other}".casefold().split(), "selector")
            self.at_least(f"events.{key}", 1, weight=story.weight)
            if story.at == "shift" and not story.label:
                self.fault(f"events.{key}.label", "an event at a shift needs a label for the menu")
            if story.options and all(
                branch.when or _costs(script, branch.effects) for branch in story.options
            ):
                self.fault(
                    f"events.{key}.options", "one must have no conditions and no cost, or none may be open"
                )

    def reachability(self) -> None:
        for place, obstacle in unreachable(self.script):
            # A misspelt name in an event would otherwise be reported twice.
            told = place.startswith("events.") and any(fault.startswith(f"{place}:") for fault in self.faults)
            if not told:
                self.fault(place, f"it can never happen: {obstacle}")


def _costs(script: Script, effects: Sequence[str]) -> bool:
    changes = (clause.words for clause in parsed(effects, language.effect) if clause.form == "change")
    return any(script.is_spent(store) and int(by) < 0 for store, by in changes)


def faults_in(script: Script, stock_lines: Collection[str]) -> list[str]:
    checker = _Checker(script, stock_lines)
    checker.setting()
    checker.world()
    checker.wording()
    checker.reachability()
    return checker.faults
