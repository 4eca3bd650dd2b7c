"""House rules for the Unisystem: a d10, an attribute and a skill against 9, and damage that multiplies."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.core.verbs import Verb
from deadlog.engine.rulebook.reference import Rule, Switch, read_rules
from deadlog.engine.rulebook.ruleset import (
    Checks,
    Combat,
    Days,
    Equipment,
    Growth,
    Health,
    Initiative,
    Ruleset,
    Sheets,
    Tactics,
)
from deadlog.engine.rulebook.vocabulary import Attempt, Concept, Harm, Move, Night, Portrait, Task, Vitals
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
from deadlog.engine.text.catalogue import Peril
from deadlog.engine.text.words import verbatim
from deadlog.events.base import GM_WORD
from deadlog.events.characters import AttributeChanged, DamageTaken
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Condition, Item, Json, Modifier


@cache
def _reference() -> Sequence[Rule]:
    return read_rules(Path(__file__).with_name("rules.toml"))


def _the_reference() -> Sequence[Rule]:
    return _reference()


def _the_verbs() -> Sequence[Verb]:
    return commands.verbs()


def _the_read_sheet(play: Play, sheet: Json) -> Character:
    return sheets.read(sheet)


def _the_write_sheet(who: Character) -> dict[str, Any]:
    return sheets.write(who)


def _the_build_survivor(play: Play, name: str) -> Character:
    return sheets.build(play, name)


def _the_make_survivor(play: Play, concept: Concept) -> Character:
    return people.make_survivor(play, concept)


def _the_make_foe(play: Play, kind: str) -> Character:
    return people.make_foe(play, kind)


def _the_portray(state: State, who: Character) -> Portrait:
    return people.portray(who)


def _the_vitals(who: Character) -> Vitals:
    return people.vitals(who)


def _the_catalogue() -> Sequence[str]:
    return gear.catalogue()


def _the_make_item(kind: str) -> Item:
    return gear.make_item(kind)


def _the_benefit(state: State, who: Character, item: Item) -> float:
    return tactics.benefit(who, item)


def _the_wear_out(play: Play, who: Character) -> bool:
    return gear.wear_out(play, play[who])


def _the_chance(
    state: State, who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()
) -> float:
    return checks.chance(who, task, difficulty, helpers)


def _the_attempt(
    play: Play, who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()
) -> Attempt:
    return checks.attempt(play, play[who], task, difficulty, helpers)


def _the_check_odds(state: State, who: Character, what: str) -> tuple[float, str]:
    return checks.odds(who, what)


def _the_jobs(state: State, who: Character, company: Sequence[Character]) -> Sequence[Move]:
    return recovery.jobs(state, who, company)


def _the_initiative(play: Play, combatants: Sequence[Character], known: Initiative) -> Initiative:
    return combat.initiative(play, combatants, known)


def _the_moves(state: State, who: Character) -> Sequence[Move]:
    return tactics.moves(state, who)


def _the_foe_turn(play: Play, foe: Character) -> None:
    tactics.foe_turn(play, play[foe])


def _the_peril(state: State, who: Character) -> Peril | None:
    text = tactics.peril(state, who)
    mark = crc32("".join(c for c in text if not c.isdigit()).encode()) % 9973 + 1
    return Peril(verbatim(text), mark) if text else None


def _the_escape_chance(state: State, who: Character) -> float:
    return tactics.escape_chance(state, who)


def _the_escape(play: Play, who: Character) -> None:
    tactics.escape(play, play[who])


def _the_defend_wall(play: Play, who: Character, foe: Character, shoot: bool) -> None:
    tactics.defend_wall(play, play[who], play[foe], shoot=shoot)


def _the_patch_up(play: Play, team: Sequence[Character]) -> None:
    recovery.patch_up(play, team)


def _the_hurt(play: Play, who: Character, amount: int, location: str = "") -> None:
    health.wound(play, who, [Modifier("damage", amount)], "a wound", rule=GM_WORD)


def _the_heal(play: Play, who: Character, amount: int) -> None:
    health.heal(play, who, [Modifier("healing", amount)], "the GM's word", rule=GM_WORD)


def _the_harm(play: Play, who: Character, harm: Harm, cause: str) -> None:
    health.harm(play, play[who], harm, cause)


def _the_infect(play: Play, who: Character) -> None:
    health.infect(play, play[who])


def _the_kill(play: Play, who: Character, cause: str, killer: Character | None = None) -> None:
    health.die(play, who, cause, killer)


def _the_reward(play: Play, who: Character, feat: str) -> None:
    commands.award(play, [who], figure("feat_experience"), feat)


def _the_reconcile(play: Play, who: Character) -> None:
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


def _the_pass_night(play: Play, night: Night) -> None:
    recovery.pass_night(play, night)


def _the_condition_ran_out(play: Play, who: Character, condition: Condition) -> None:
    if condition.id == "infected" and who.in_play:
        health.fever_turns(play, who, condition)


def _the_dawn(play: Play) -> None:
    earned = play.state.solo and any(who.scores.get("experience") for who in play.state.survivors)
    if earned and play.first_time("", "told of experience", "campaign"):
        play.say("Tip: Spend experience at any time with `improve WHO SKILL`.", rule="uni.experience")


def _the_end_session(play: Play) -> None:
    commands.award(play, play.state.survivors, figure("session_experience"), "the session")


RULESET = Ruleset(
    id="unisystem",
    title="Unisystem house rules",
    labels={
        "life": "Life",
        "endurance": "Endurance",
        "essence": "Essence",
        "speed": "Speed",
    },
    switches=(
        Switch(health.BITES_INFECT, "uni.infection", "A deep bite may infect.", house=True),
        Switch(
            combat.CROWDS,
            "uni.crowd",
            "Zombies who gang up hit more often and are harder to dodge.",
            house=True,
        ),
    ),
    reference=_the_reference,
    verbs=_the_verbs(),
    health=Health(
        pool="life",
        vitals=_the_vitals,
        patch_up=_the_patch_up,
        hurt=_the_hurt,
        heal=_the_heal,
        harm=_the_harm,
        infect=_the_infect,
        kill=_the_kill,
    ),
    sheets=Sheets(
        foe_kinds=("zombie", "runner", "raider"),
        read=_the_read_sheet,
        write=_the_write_sheet,
        build=_the_build_survivor,
        make_survivor=_the_make_survivor,
        make_foe=_the_make_foe,
        portray=_the_portray,
        reconcile=_the_reconcile,
    ),
    equipment=Equipment(
        catalogue=_the_catalogue,
        make=_the_make_item,
        benefit=_the_benefit,
        wear_out=_the_wear_out,
    ),
    checks=Checks(
        chance=_the_chance,
        attempt=_the_attempt,
        odds=_the_check_odds,
    ),
    days=Days(
        jobs=_the_jobs,
        pass_night=_the_pass_night,
        condition_ran_out=_the_condition_ran_out,
        dawn=_the_dawn,
    ),
    combat=Combat(
        initiative=_the_initiative,
        escape_chance=_the_escape_chance,
        escape=_the_escape,
        defend_wall=_the_defend_wall,
        tactics=Tactics(
            ready=lambda state, who: True,
            urgency=lambda state, who, foe: (),
            options=lambda state, who, foe: _the_moves(state, who),
            foe_turn=_the_foe_turn,
            peril=_the_peril,
        ),
    ),
    growth=Growth(
        reward=_the_reward,
        end_session=_the_end_session,
    ),
)
