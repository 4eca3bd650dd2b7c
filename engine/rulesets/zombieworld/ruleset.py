"""Zombieworld: seven moves, each 2d6 and a stat."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

from deadlog.engine.dice import percent
from deadlog.engine.names import match
from deadlog.engine.play import Play
from deadlog.engine.rules import Rule, Switch, read_rules
from deadlog.engine.ruleset import Initiative, Ruleset
from deadlog.engine.rulesets.zombieworld import (
    charge,
    commands,
    gear,
    people,
    rolls,
    tactics,
    tasks,
    ties,
    wounds,
)
from deadlog.engine.rulesets.zombieworld.combat import CLEAN_KILLS
from deadlog.engine.rulesets.zombieworld.tables import FOES, FULL, GEAR, HEALTH, STATS
from deadlog.engine.state import State
from deadlog.engine.terms import (
    Attempt,
    Comfort,
    Concept,
    Deed,
    Gear,
    Harm,
    Horror,
    Move,
    Night,
    Portrait,
    Task,
    Vitals,
)
from deadlog.engine.verbs import Verb
from deadlog.events.base import GM_WORD
from deadlog.events.records import Character, Condition, Item, Json, Modifier

_BETRAYALS = ("murder", "robbery", "vile", "cannibalism", "abandon")


@cache
def _reference() -> list[Rule]:
    return read_rules(Path(__file__).with_name("rules.toml"))


class Zombieworld(Ruleset):
    id = "zombieworld"
    title = "Zombieworld"
    conscience_word = "ties"
    labels: ClassVar[Mapping[str, str]] = {
        "bond": "ties",
        **{name: name.capitalize() for name in (HEALTH, *STATS)},
    }
    health_pool = HEALTH
    foe_kinds = tuple(FOES)
    switches = (
        Switch(CLEAN_KILLS, "zw.clean-kills", "A 10+ to Fight or Shoot destroys a zombie.", house=True),
    )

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
        return people.make_foe(kind)

    def portray(self, state: State, who: Character) -> Portrait:
        return people.portray(state, who)

    def vitals(self, who: Character) -> Vitals:
        return people.vitals(who)

    def joined(self, play: Play, who: Character) -> None:
        charge.note_newcomer(play, who)

    def catalogue(self) -> Sequence[str]:
        return list(GEAR)

    def make_item(self, kind: Gear | str) -> Item:
        return gear.make_item(kind)

    def benefit(self, state: State, who: Character, item: Item) -> float:
        return gear.benefit(item) + (who.attributes.get("body", 0) if item.slot == "gun" else 0)

    def wear_out(self, play: Play, who: Character) -> bool:
        return gear.wear_out(play, play[who])

    def chance(
        self, state: State, who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()
    ) -> float:
        return tasks.chance(who, task, difficulty, helpers)

    def attempt(
        self, play: Play, who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()
    ) -> Attempt:
        return tasks.attempt(play, who, task, difficulty, helpers)

    def check_odds(self, state: State, who: Character, what: str) -> tuple[float, str]:
        stat = match(what, STATS, "stat")
        parts = [rolls.stat_part(who, stat), *rolls.circumstances(who)]
        added = " ".join(f"{part.amount:+} {part.label}" for part in parts)
        clean = percent(rolls.at_least(FULL - rolls.bonus(who, stat)))
        return rolls.hit_chance(who, stat), f"2d6 {added}, needs 7; {clean} for a 10+"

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
        return rolls.hit_chance(who, "body")

    def escape(self, play: Play, who: Character) -> None:
        tactics.escape(play, who)

    def defend_wall(self, play: Play, who: Character, foe: Character, *, shoot: bool) -> None:
        tactics.defend_wall(play, who, foe, shoot=shoot)

    def fight_began(self, play: Play) -> None:
        tactics.open_fight(play)

    def left_fight(self, play: Play, who: Character) -> None:
        wounds.let_go(play, who)

    def patch_up(self, play: Play, team: Sequence[Character]) -> None:
        tasks.patch_up(play, team)

    def hurt(self, play: Play, who: Character, amount: int, location: str = "") -> None:
        wounds.wound(play, who, [Modifier("the ZM's word", amount, GM_WORD)], "wounds", rule=GM_WORD)

    def heal(self, play: Play, who: Character, amount: int) -> None:
        wounds.mend(play, who, [Modifier("the ZM's word", amount, GM_WORD)], "the ZM's word", rule=GM_WORD)

    def harm(self, play: Play, who: Character, harm: Harm, cause: str) -> None:
        wounds.mishap(play, play[who], harm, cause)

    def infect(self, play: Play, who: Character) -> None:
        if "infected" not in play[who].conditions:
            wounds.infect(play, who)

    def kill(self, play: Play, who: Character, cause: str, killer: Character | None = None) -> None:
        wounds.kill(play, who, cause, killer)

    def horrify(self, play: Play, who: Character, horror: Horror, about: Character | None = None) -> None:
        tasks.keep_nerve(play, play[who])

    def hearten(self, play: Play, who: Character, comfort: Comfort) -> None:
        tasks.take_heart(play, play[who])

    def weigh_deed(self, play: Play, who: Character, deed: Deed, victim: Character | None = None) -> None:
        for witness in play.state.allies(who):
            if witness.side == "survivor" and deed != "kill-infected":
                self.shift_bond(play, witness, who, -1 if deed in _BETRAYALS else 1)

    def shift_bond(self, play: Play, who: Character, other: Character, by: int) -> None:
        ties.set_ties(play, who, other, ties.ties(play[who], other) + by)

    def reward(self, play: Play, who: Character, feat: str) -> None:
        tasks.take_heart(play, play[who])

    def reconcile(self, play: Play, who: Character) -> None:
        people.keep_possible(who)
        people.follow_brawn(play, who)
        wounds.settle(play, play[who], "wounds")

    def pass_night(self, play: Play, night: Night) -> None:
        wounds.pass_night(play, night)

    def condition_ran_out(self, play: Play, who: Character, condition: Condition) -> None:
        wounds.time_is_up(play, who, condition)


RULESET = Zombieworld()
