"""What a scenario's effects do."""

from collections.abc import Iterable
from typing import Any

from deadlog.engine.core.keys import StoreKey, WorkKey
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import changes, heart
from deadlog.engine.text.catalogue import reason
from deadlog.engine.text.words import Cause
from deadlog.events.characters import LeftPlay
from deadlog.events.records import Character
from deadlog.events.world import Forgotten, PlaceScouted, Remembered
from deadlog.scenarios.script.language import Clause, effect
from deadlog.scenarios.solo import facts, keys, progress, scenes
from deadlog.scenarios.solo.conditions import Cast
from deadlog.scenarios.solo.fight import encounters
from deadlog.scenarios.solo.people import fallen, party
from deadlog.scenarios.solo.telling import tell
from deadlog.scenarios.solo.town import places
from deadlog.scenarios.solo.wording import because, line

RULE = "solo.story"


def can_pay(state: State, effects: Iterable[str]) -> bool:
    """An option is open only when the stores can cover it and there is room for whoever it brings."""
    script = facts.script_of(state)
    for clause in map(effect, effects):
        if (
            clause.form == "change"
            and script.is_spent(clause.words[0])
            and state.stores.get(clause.words[0], 0) + int(clause.words[1]) < 0
        ):
            return False
        if clause.form == "recruit" and not (party.has_room(state) and _recruits(state, clause.words[0])):
            return False
    return True


def apply(play: Play, effects: Iterable[str], cast: Cast, cause: Cause, rule: str = RULE) -> list[str]:
    """Gives the events that `then` calls for. An `end` waits until the scene is over."""
    follow = []
    for clause in map(effect, effects):
        if clause.form == "then":
            follow.append(clause.words[0])
        elif clause.kinds[:1] == ("target",):
            for who in _targets(play.state, clause.words[0], cast):
                if play[who].in_play:
                    _to_somebody(play, clause, play[who], cast)
        else:
            _to_the_world(play, clause, cast, cause, rule)
    return follow


def _targets(state: State, word: str, cast: Cast) -> list[Character]:
    if word in ("all", "rest"):
        return [who for who in facts.present(state) if word == "all" or who.id != cast.get("who")]
    found = (
        state.characters.get(cast.get(word, ""))
        if word in ("who", "other")
        else facts.person_named(state, word)
    )
    return [found] if found else []


def _to_somebody(play: Play, clause: Clause, who: Character, cast: Cast) -> None:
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
            if rules.health.vitals(who).health < 1 and int(word):
                rules.health.heal(play, who, int(word))
        case "bond":
            for other in _targets(play.state, word, cast):
                if other.id != who.id and other.in_play:
                    heart.shift_bond(play, play[who], other, int(clause.words[2]))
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


def _to_the_world(play: Play, clause: Clause, cast: Cast, cause: Cause, rule: str) -> None:
    state = play.state
    word = clause.words[0] if clause.words else ""
    match clause.form:
        case "change":
            _change(play, word, int(clause.words[1]), cause, rule)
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
                party.hand_out(play, state.survivors, play.rules.equipment.make(word))
        case "lead":
            _lead(play, word)
        case "scout":
            play.emit(PlaceScouted(place=places.learn(play, word).id, rule=rule))
        case "fight" | "ambush":
            if facts.able(state):
                encounters.start(
                    play, int(word), clause.words[1].removesuffix("s"), surprised=clause.form == "ambush"
                )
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
