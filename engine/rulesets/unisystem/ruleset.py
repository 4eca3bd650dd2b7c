"""House rules for the Unisystem: a d10, an attribute and a skill against 9, and damage that multiplies."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

from deadlog.engine.play import Play
from deadlog.engine.rules import Rule, Switch, read_rules
from deadlog.engine.ruleset import Initiative, Ruleset
from deadlog.engine.rulesets.unisystem import (
    checks,
    combat,
    commands,
    gear,
    health,
    people,
    points,
    recovery,
    sheets,
    tactics,
)
from deadlog.engine.rulesets.unisystem.tables import figure
from deadlog.engine.state import State
from deadlog.engine.terms import Attempt, Concept, Harm, Move, Night, Portrait, Task, Vitals
from deadlog.engine.verbs import Verb
from deadlog.events.base import GM_WORD
from deadlog.events.characters import AttributeChanged, DamageTaken
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Condition, Item, Json, Modifier


@cache
def _reference() -> Sequence[Rule]:
    return read_rules(Path(__file__).with_name("rules.toml"))


class Unisystem(Ruleset):
    id = "unisystem"
    title = "Unisystem house rules"
    labels: ClassVar[Mapping[str, str]] = {
        "life": "Life",
        "endurance": "Endurance",
        "essence": "Essence",
        "speed": "Speed",
    }
    health_pool = "life"
    foe_kinds = ("zombie", "runner", "raider")
    switches = (
        Switch(health.BITES_INFECT, "uni.infection", "A deep bite may infect.", house=True),
        Switch(
            combat.CROWDS,
            "uni.crowd",
            "Zombies who gang up hit more often and are harder to dodge.",
            house=True,
        ),
    )

    def reference(self) -> Sequence[Rule]:
        return _reference()

    def verbs(self) -> Sequence[Verb]:
        return commands.verbs()

    def read_sheet(self, play: Play, sheet: Json) -> Character:
        return sheets.read(sheet)

    def write_sheet(self, who: Character) -> dict[str, Any]:
        return sheets.write(who)

    def build_survivor(self, play: Play, name: str) -> Character:
        return sheets.build(play, name)

    def make_survivor(self, play: Play, concept: Concept) -> Character:
        return people.make_survivor(play, concept)

    def make_foe(self, play: Play, kind: str) -> Character:
        return people.make_foe(play, kind)

    def portray(self, state: State, who: Character) -> Portrait:
        return people.portray(who)

    def vitals(self, who: Character) -> Vitals:
        return people.vitals(who)

    def catalogue(self) -> Sequence[str]:
        return gear.catalogue()

    def make_item(self, kind: str) -> Item:
        return gear.make_item(kind)

    def benefit(self, state: State, who: Character, item: Item) -> float:
        return tactics.benefit(who, item)

    def wear_out(self, play: Play, who: Character) -> bool:
        return gear.wear_out(play, play[who])

    def chance(
        self, state: State, who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()
    ) -> float:
        return checks.chance(who, task, difficulty, helpers)

    def attempt(
        self, play: Play, who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()
    ) -> Attempt:
        return checks.attempt(play, play[who], task, difficulty, helpers)

    def check_odds(self, state: State, who: Character, what: str) -> tuple[float, str]:
        return checks.odds(who, what)

    def jobs(self, state: State, who: Character, company: Sequence[Character]) -> Sequence[Move]:
        return recovery.jobs(state, who, company)

    def initiative(self, play: Play, combatants: Sequence[Character], known: Initiative) -> Initiative:
        return combat.initiative(play, combatants, known)

    def moves(self, state: State, who: Character) -> Sequence[Move]:
        return tactics.moves(state, who)

    def foe_turn(self, play: Play, foe: Character) -> None:
        tactics.foe_turn(play, play[foe])

    def peril(self, state: State, who: Character) -> str:
        return tactics.peril(state, who)

    def escape_chance(self, state: State, who: Character) -> float:
        return tactics.escape_chance(state, who)

    def escape(self, play: Play, who: Character) -> None:
        tactics.escape(play, play[who])

    def defend_wall(self, play: Play, who: Character, foe: Character, *, shoot: bool) -> None:
        tactics.defend_wall(play, play[who], play[foe], shoot=shoot)

    def patch_up(self, play: Play, team: Sequence[Character]) -> None:
        recovery.patch_up(play, team)

    def hurt(self, play: Play, who: Character, amount: int, location: str = "") -> None:
        health.wound(play, who, [Modifier("damage", amount)], "a wound", rule=GM_WORD)

    def heal(self, play: Play, who: Character, amount: int) -> None:
        health.heal(play, who, [Modifier("healing", amount)], "the GM's word", rule=GM_WORD)

    def harm(self, play: Play, who: Character, harm: Harm, cause: str) -> None:
        health.harm(play, play[who], harm, cause)

    def infect(self, play: Play, who: Character) -> None:
        health.infect(play, play[who])

    def kill(self, play: Play, who: Character, cause: str, killer: Character | None = None) -> None:
        health.die(play, who, cause, killer)

    def reward(self, play: Play, who: Character, feat: str) -> None:
        commands.award(play, [who], figure("feat_experience"), feat)

    def reconcile(self, play: Play, who: Character) -> None:
        if min(who.attributes.values()) < 1 or who.pools["life"].max < 1:
            raise Refusal("An attribute is at least 1, and so is the top of Life Points.")
        if min(
            0,
            *who.skills.values(),
            *who.scores.values(),
            who.pools["endurance"].now,
            who.pools["essence"].now,
        ):
            raise Refusal("Only Life Points go below 0.")
        for change in list(play.events):
            if isinstance(change, AttributeChanged):
                points.follow_attribute(play, who, change.attribute, change.before)
            elif isinstance(change, DamageTaken):
                health.settle(play, who, change.before, "a wound")

    def pass_night(self, play: Play, night: Night) -> None:
        recovery.pass_night(play, night)

    def condition_ran_out(self, play: Play, who: Character, condition: Condition) -> None:
        if condition.id == "infected" and who.in_play:
            health.fever_turns(play, who, condition)

    def dawn(self, play: Play) -> None:
        earned = play.state.solo and any(who.scores.get("experience") for who in play.state.survivors)
        if earned and play.first_time("", "told of experience", "campaign"):
            play.say("Tip: Spend experience at any time with `improve WHO SKILL`.", rule="uni.experience")

    def end_session(self, play: Play) -> None:
        commands.award(play, play.state.survivors, figure("session_experience"), "the session")


RULESET = Unisystem()
