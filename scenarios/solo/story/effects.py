"""What a scenario's effects do."""

from collections.abc import Iterable
from typing import Any

from deadlog.engine.core.keys import StoreKey, WorkKey
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.homebrew import lessons, making
from deadlog.engine.mechanics import changes, heart
from deadlog.engine.rulebook.keys import SCAR
from deadlog.engine.rulesets import ruleset
from deadlog.engine.text.catalogue import reason
from deadlog.engine.text.words import Cause
from deadlog.events.characters import LeftPlay
from deadlog.events.records import Character, Condition
from deadlog.events.world import Forgotten, PlaceScouted, Remembered
from deadlog.scenarios.prep.verbs import show
from deadlog.scenarios.script.language import (
    Clause,
    amount,
    effect,
    extremes,
    foe_kind,
)
from deadlog.scenarios.script.model import Scar
from deadlog.scenarios.solo import facts, keys, progress, scenes
from deadlog.scenarios.solo.conditions import Cast, somebody, targets
from deadlog.scenarios.solo.fight import encounters
from deadlog.scenarios.solo.people import bonds, fallen, party
from deadlog.scenarios.solo.telling import fill, roll_on, tell
from deadlog.scenarios.solo.town import finds, places
from deadlog.scenarios.solo.wording import because, line

RULE = "solo.story"


def can_pay(state: State, effects: Iterable[str], cast: Cast | None = None) -> bool:
    """An option needs the stores that it spends, room for whoever it brings, and a trait that it calls on."""
    script = facts.script_of(state)
    for clause in map(effect, effects):
        if (
            clause.form == "change"
            and script.is_spent(clause.words[0])
            and state.stores.get(clause.words[0], 0) + extremes(clause.words[1])[0] < 0
        ):
            return False
        if clause.form == "recruit" and not (party.has_room(state) and _recruits(state, clause.words[0])):
            return False
        if clause.form == "call" and not any(
            lessons.callable_on(state, ruleset(state.setup.rules), who, clause.words[1])
            for who in targets(state, clause.words[0], cast or {})
        ):
            return False
    return True


def apply(play: Play, effects: Iterable[str], cast: Cast, cause: Cause, rule: str = RULE) -> list[str]:
    """Gives the events that `then` calls for. An `end` waits until the scene is over."""
    follow = []
    for clause in map(effect, effects):
        if clause.form == "then":
            follow.append(clause.words[0])
        elif clause.kinds[:1] == ("target",):
            for who in targets(play.state, clause.words[0], cast):
                if play[who].in_play:
                    _to_somebody(play, clause, play[who], cast, cause)
        else:
            _to_the_world(play, clause, cast, cause, rule)
    return follow


def _to_somebody(play: Play, clause: Clause, who: Character, cast: Cast, cause: Cause) -> None:
    rules = play.rules
    # It was checked against its kind when the scenario was read.
    word: Any = clause.words[1] if clause.words[1:] else ""
    match clause.form:
        case "mark":
            progress.mark(play, who, word)
        case "hearten":
            heart.hearten(play, who, word)
        case "horrify":
            with play.quietly():
                heart.horrify(play, who, word)
        case "deed":
            heart.weigh_deed(play, who, word)
        case "harm":
            with play.quietly():
                rules.health.harm(play, who, word, because(word))
            if not play.state.fight:
                progress.patch_up(play)
        case "heal":
            if rules.health.vitals(who).health < 1 and (healed := amount(play, word, RULE)):
                rules.health.heal(play, who, healed)
        case "skill":
            lessons.teach(play, who, word, amount(play, clause.words[2], RULE), rule=RULE, cause=cause)
        case "scar":
            _scar(play, who, word, cause)
        case "trait":
            lessons.grant(play, who, word, rule=RULE)
        case "call":
            if call := lessons.callable_on(play.state, rules, who, word):
                rules.lore.call(play, who, call, somebody(play.state, "other", cast))
        case "tie":
            for other in targets(play.state, word, cast):
                if other.id != who.id and other.in_play:
                    bonds.name(play, who, other, clause.words[2])
        case "bond":
            for other in targets(play.state, word, cast):
                if other.id != who.id and other.in_play:
                    bonds.shift(play, play[who], other, amount(play, clause.words[2], RULE))
        case "reward":
            heart.reward(play, who, because("good-deed"))
        case "wear":
            rules.equipment.wear_out(play, who)
        case "infect":
            if not rules.health.vitals(who).infected:
                rules.health.infect(play, who)
        case "kill":
            rules.health.kill(play, who, reason(" ".join(clause.words[1:])), None)
        case "mercy":
            others = [one for one in facts.able(play.state) if one.id != who.id]
            killer = next(
                (one for one in others if one.id == cast.get("other")), others[0] if others else None
            )
            progress.mark(play, who, keys.WATCHED)
            rules.health.kill(play, who, because("mercy"), killer)
        case "vanish":
            fallen.die_alone(play, who, reason(" ".join(clause.words[1:])))
        case "leave":
            play.emit(LeftPlay(who=who.id, fate="gone", cause=because("walking-away"), rule=RULE))
        case form:
            raise AssertionError(f"the language has an effect, {form}, that nothing here does")


def _scar(play: Play, who: Character, key: str, cause: Cause) -> None:
    scar = facts.script_of(play.state).scars.get(key, Scar())
    if not SCAR.about(key).on(who):
        label = line("scar", name=scar.name or key.replace("-", " "))
        changes.afflict(play, who, Condition(SCAR.about(key), label), rule=RULE)
        for task in scar.hinders:
            lessons.teach(play, play[who], task, -1, rule=RULE, cause=cause)


def _to_the_world(play: Play, clause: Clause, cast: Cast, cause: Cause, rule: str) -> None:
    state = play.state
    word = clause.words[0] if clause.words else ""
    match clause.form:
        case "change":
            _change(play, word, amount(play, clause.words[1], rule), cause, rule)
        case "spoil":
            changes.change_store(
                play, StoreKey(word), -state.stores.get(word, 0) // 3, rule=rule, cause=cause
            )
        case "remember":
            play.emit(Remembered(flag=word, day=state.day, who=cast.get("who", ""), rule=rule))
        case "forget":
            if word in state.memories:
                play.emit(Forgotten(flag=word, rule=rule))
        case "recruit":
            _recruit(play, word)
        case "gear":
            if state.survivors:
                item = making.make_item(play.rules, state, word)
                if state.mission:
                    finds.share_out(play, item)
                else:
                    party.hand_out(play, state.survivors, item)
        case "lead":
            _lead(play, word)
        case "scout":
            play.emit(PlaceScouted(place=places.learn(play, word).id, rule=rule))
        case "fight" | "ambush":
            if facts.able(state) and (number := amount(play, word, rule)):
                encounters.start(play, number, foe_kind(clause.words[1]), surprised=clause.form == "ambush")
        case "roll":
            play.say(
                line("turns-up", thing=fill(state, roll_on(play, word).removesuffix("."), {})), rule=rule
            )
        case "show":
            show(play, f"handouts.{word}", rule)
        case "retreat":
            if state.mission:
                progress.go_to(play, scenes.RETURN)
        case "hope":
            progress.hope(play)
        case "end":
            play.emit(Remembered(flag=keys.ENDING + word, day=state.day, rule=rule))
        case form:
            raise AssertionError(f"the language has an effect, {form}, that nothing here does")


def _change(play: Play, dial: str, by: int, cause: Cause, rule: str) -> None:
    script = facts.script_of(play.state)
    if dial in script.stores:
        if most := script.stores[dial].most:
            by = min(by, max(0, most - play.state.stores.get(dial, 0)))
        changes.change_store(play, StoreKey(dial), by, rule=rule, cause=cause)
    elif dial in script.works:
        room = max(0, script.works[dial].most - play.state.sanctuary.get(dial, 0))
        changes.change_sanctuary(play, WorkKey(dial), min(by, room), rule=rule, cause=cause)
    elif dial == "complications":
        changes.change_complications(play, by, rule=rule, cause=cause)
    elif dial == "drawn":
        changes.draw_zombies(play, by, rule=rule, cause=cause)
    elif dial == "haul":
        play.add(keys.HAUL, max(by, -play.state.count(keys.HAUL)))
    else:
        play.add({"threat": keys.THREAT, "horde": keys.HORDE}[dial], by)


def _recruits(state: State, word: str) -> list[str]:
    return party.strangers(state) if word == "stranger" else [] if facts.person_named(state, word) else [word]


def _recruit(play: Play, word: str) -> None:
    if (people := _recruits(play.state, word)) and party.has_room(play.state):
        person = play.pick(people, purpose="a stranger", rule=RULE)
        who = party.bring_in(play, person)
        if word == "stranger":
            tell(play, f"meet:{person}", facts.script_of(play.state).people[person].meet, {"who": who})


def _lead(play: Play, word: str) -> None:
    unknown = [place for place in places.worth_going(play.state) if not place.lead]
    if word != "any":
        place = places.learn(play, word)
    elif unknown:
        place = play.pick(unknown, purpose="a lead", rule=RULE)
    else:
        return
    if not place.lead:
        places.find_lead(play, place, free=True)
        play.say(line("a-lead", place=place.name))
