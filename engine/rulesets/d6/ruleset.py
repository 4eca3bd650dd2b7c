"""The d6 game: one die, four tables, and a bite that always kills."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

from deadlog.engine.names import match
from deadlog.engine.play import Play
from deadlog.engine.rules import Rule, Switch, read_rules
from deadlog.engine.ruleset import Initiative, Ruleset
from deadlog.engine.rulesets.d6 import blows, commands, gear, karma, people, tables, tactics, tasks, wounds
from deadlog.engine.state import State
from deadlog.engine.terms import Attempt, Concept, Deed, Gear, Harm, Move, Night, Portrait, Task, Vitals
from deadlog.engine.verbs import Verb
from deadlog.events.base import GM_WORD
from deadlog.events.characters import AttributeChanged
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Condition, Item, Json, Modifier

# The program cannot judge acting, so in solo play it takes a survivor to be a decent person.
_DEEDS = {
    "rescue": 1, "sharing": 1, "burial": 1, "lay-to-rest": 1, "guardian": 1,
    "robbery": -1, "abandon": -2, "murder": -3, "cannibalism": -3, "vile": -3,
}  # fmt: skip
_HOUSE = {
    tables.GRAPPLE_FIRST: "A zombie must have hold of you before it can bite.",
    tables.THICK_SLEEVES: "Clothing stops a third of all bites.",
    tables.SECOND_BLOW: "A blow kills a zombie that is already slowed or dismembered.",
    tables.STARTING_KARMA: "Every survivor starts with 2 Karma.",
}


@cache
def _reference() -> list[Rule]:
    return read_rules(Path(__file__).with_name("rules.toml"))


class D6(Ruleset):
    id = "d6"
    title = "The d6 game"
    conscience_word = "Karma"
    labels: ClassVar[Mapping[str, str]] = {
        name: name.capitalize() for name in (*tables.STATS, tables.KARMA, tables.TOUGHNESS)
    }
    health_pool = tables.TOUGHNESS
    foe_kinds = ("zombie", *tables.ZOMBIES, "raider")
    switches = tuple(Switch(name, f"d6.{name}", text, house=True) for name, text in _HOUSE.items())
    round_seconds = tables.TURN

    def reference(self) -> Sequence[Rule]:
        return _reference()

    def verbs(self) -> Sequence[Verb]:
        return commands.verbs()

    def read_sheet(self, play: Play, sheet: Json) -> Character:
        return people.read(play, sheet)

    def write_sheet(self, who: Character) -> dict[str, Any]:
        return people.write(who)

    def build_survivor(self, play: Play, name: str) -> Character:
        return people.build(play, name)

    def make_survivor(self, play: Play, concept: Concept) -> Character:
        return people.make(play, concept)

    def make_foe(self, play: Play, kind: str) -> Character:
        return people.make_foe(play, kind)

    def portray(self, state: State, who: Character) -> Portrait:
        return people.portray(state, who)

    def vitals(self, who: Character) -> Vitals:
        return people.vitals(who)

    def joined(self, play: Play, who: Character) -> None:
        people.welcome(play, who)

    def catalogue(self) -> Sequence[str]:
        return list(gear.catalogue())

    def make_item(self, kind: Gear | str) -> Item:
        return gear.make_item(kind)

    def benefit(self, state: State, who: Character, item: Item) -> float:
        return gear.benefit(item)

    def wear_out(self, play: Play, who: Character) -> bool:
        return gear.wear_out(play, play[who])

    def chance(
        self, state: State, who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()
    ) -> float:
        return tasks.task_odds(who, task, difficulty, helpers).chance("success")

    def attempt(
        self, play: Play, who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()
    ) -> Attempt:
        return tasks.attempt(play, who, task, difficulty, helpers)

    def check_odds(self, state: State, who: Character, what: str) -> tuple[float, str]:
        odds = tasks.odds(who, match(what, tasks.CHECKS, "stat or task"))
        added = "".join(f" {part.amount:+} {part.label}" for part in odds.parts)
        return odds.chance("success"), f"d6{added}, needs {tables.NEEDED}"

    def jobs(self, state: State, who: Character, company: Sequence[Character]) -> Sequence[Move]:
        return tasks.jobs(state, who, company)

    def initiative(self, play: Play, combatants: Sequence[Character], known: Initiative) -> Initiative:
        return tactics.initiative(combatants)

    def moves(self, state: State, who: Character) -> Sequence[Move]:
        return tactics.moves(state, who)

    def foe_turn(self, play: Play, foe: Character) -> None:
        tactics.foe_turn(play, foe)

    def peril(self, state: State, who: Character) -> str:
        return tactics.peril(state, who)

    def escape_chance(self, state: State, who: Character) -> float:
        return tactics.getaway(state, who).chance("success")

    def escape(self, play: Play, who: Character) -> None:
        tactics.escape(play, who)

    def defend_wall(self, play: Play, who: Character, foe: Character, *, shoot: bool) -> None:
        tactics.defend_wall(play, who, foe, shoot=shoot)

    def left_fight(self, play: Play, who: Character) -> None:
        wounds.let_go(play, who)

    def patch_up(self, play: Play, team: Sequence[Character]) -> None:
        tactics.patch_up(play, team)

    def hurt(self, play: Play, who: Character, amount: int, location: str = "") -> None:
        if who.side == "zombie":
            blows.maul(play, None, who, blows.HITS[min(amount, 3)])
        else:
            wounds.wound(play, who, amount, "wounds", rule=GM_WORD)

    def heal(self, play: Play, who: Character, amount: int) -> None:
        if who.side == "zombie":
            raise Refusal("A zombie has nothing to heal. `clear` ends one of its conditions.")
        wounds.mend(play, who, [Modifier("the GM's word", amount, GM_WORD)], "the GM's word", rule=GM_WORD)

    def harm(self, play: Play, who: Character, harm: Harm, cause: str) -> None:
        wounds.mishap(play, play[who], harm, cause)

    def infect(self, play: Play, who: Character) -> None:
        wounds.infect(play, play[who])

    def kill(self, play: Play, who: Character, cause: str, killer: Character | None = None) -> None:
        wounds.kill(play, who, cause, killer)

    def weigh_deed(self, play: Play, who: Character, deed: Deed, victim: Character | None = None) -> None:
        points = _DEEDS.get(deed, 0)
        karma.award(play, who, points, "a decent thing done" if points > 0 else "not who they were")

    def reward(self, play: Play, who: Character, feat: str) -> None:
        karma.award(play, who, 1, feat)

    def reconcile(self, play: Play, who: Character) -> None:
        people.keep_possible(who)
        change = play.events[-1]
        if isinstance(change, AttributeChanged) and change.attribute == "endurance":
            people.follow_endurance(play, who, "Endurance")
        if people.vitals(play[who]).down:
            wounds.kill(play, who, "wounds")

    def pass_night(self, play: Play, night: Night) -> None:
        wounds.pass_night(play, night)

    def condition_ran_out(self, play: Play, who: Character, condition: Condition) -> None:
        wounds.time_is_up(play, who, condition)

    def campaign_ending(self, play: Play) -> None:
        for who in play.state.characters.values():
            karma.bequeath(play, who)


RULESET = D6()
