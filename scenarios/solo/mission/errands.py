"""What waits at the end of a rescue or a clearance, once the dead are dealt with."""

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.homebrew.making import details_of
from deadlog.engine.mechanics import cast, heart
from deadlog.engine.mechanics.changes import change_store
from deadlog.engine.rulebook.keys import (
    FOOD,
)
from deadlog.engine.text.names import fold_name
from deadlog.engine.text.words import option
from deadlog.events.records import Character
from deadlog.events.world import PlaceSecured
from deadlog.scenarios.solo import facts, keys, progress, scenes
from deadlog.scenarios.solo.mission.missions import place_of
from deadlog.scenarios.solo.people import party
from deadlog.scenarios.solo.story import effects, stories
from deadlog.scenarios.solo.telling import passage, stock_line, tell
from deadlog.scenarios.solo.wording import because, line, stake

RECRUITS_MEALS = 12


def _arrive(play: Play) -> None:
    place = place_of(play.state)
    spec = facts.spec_of(play.state, place)
    progress.go_to(play, scenes.RETURN)
    tell(play, f"cleared:{facts.pattern_of(place)}", spec.text)
    stories.follow(play, effects.apply(play, spec.effects, {}, because("errand", place=place.name)), {})


def secure(play: Play) -> None:
    if not any(place.secured for place in play.state.places.values()):
        stock_line(play, "secured")
    play.emit(PlaceSecured(place=place_of(play.state).id, rule="solo.secure"))
    progress.feat(play, because("secured"))
    _arrive(play)


def rescue(play: Play) -> None:
    named = facts.spec_of(play.state, place_of(play.state)).person
    _arrive(play)
    free = named and not facts.person_named(play.state, named)
    newcomer = None if free else _old_friend(play)
    if newcomer is None:
        people = [named] if free else party.strangers(play.state)
        if not people:
            stock_line(play, "nobody-there")
            return
        newcomer = _meet(play, play.pick(people, purpose="who is there", rule="solo.rescue"))
    if newcomer:
        change_store(play, FOOD, RECRUITS_MEALS, rule="solo.rescue", cause=because("share", who=newcomer))
        progress.feat(play, because("rescue"))
        for who in facts.able(play.state)[:1]:
            heart.weigh_deed(play, who, "rescue")


def _old_friend(play: Play) -> Character | None:
    friend = play.rules.sheets.old_friend(play)
    if friend is None:
        return None
    taken = {fold_name(who.name) for who in play.state.characters.values()}
    while fold_name(friend.name) in taken:
        friend = evolve(friend, name=f"Old {friend.name}")
    friend = cast.admit(play, evolve(friend, side="survivor"))
    stock_line(play, "old-friend", who=friend)
    party.hand_out(play, [friend], play.rules.equipment.make("club"))
    progress.mark(play, friend, keys.NEWCOMER)
    return friend


def _meet(play: Play, key: str) -> Character | None:
    person = facts.script_of(play.state).people[key]
    details = details_of(key, person)
    stranger = Character(key, person.name, kind=person.trade, pronoun=person.pronoun, details=details)
    text = passage(play, f"meet:{key}", person.meet, {"who": stranger}) or line("alive", who=stranger)
    options = [
        option(
            "take",
            line("take-in", who=stranger).noting(
                stake("trade", what=person.trade or person.role), stake("another-mouth")
            ),
        ),
        option("pass", line("leave-there", who=stranger), "idle"),
    ]
    if play.ask(text, options, topic="story") == "take":
        return party.bring_in(play, key)
    play.add(keys.PASSED.about(key))
    stock_line(play, "turned-away", who=stranger)
    return None
