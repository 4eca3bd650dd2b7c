"""Survivors of the player's earlier campaigns, who come to the gate alive or risen."""

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.homebrew.model import Person, homebrew_of
from deadlog.engine.mechanics import cast, heart
from deadlog.engine.text.words import option
from deadlog.events.records import Character, Returner
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.fight import encounters
from deadlog.scenarios.solo.people import party
from deadlog.scenarios.solo.story import effects
from deadlog.scenarios.solo.wording import because, line, stake

RULE = "solo.returning"
RISEN_DAY, LIVING_DAY = 3, 7


def due(state: State) -> Returner | None:
    for one in state.setup.returning:
        come = state.count(keys.RETURNED.about(one.person)) or facts.person_named(state, one.person)
        ready = state.day >= LIVING_DAY and party.has_room(state) if one.alive else state.day >= RISEN_DAY
        if ready and not come and facts.able(state):
            return one
    return None


def arrive(one: Returner, play: Play) -> None:
    play.add(keys.RETURNED.about(one.person))
    person = homebrew_of(play.state).people[one.person]
    who = Character(one.person, person.name, kind=person.trade, pronoun=person.pronoun)
    (_alive if one.alive else _risen)(play, one, person, who)


def _alive(play: Play, one: Returner, person: Person, who: Character) -> None:
    trade = stake("trade", what=person.trade or person.role)
    options = [
        option("take", line("take-in", who=who).noting(trade, stake("another-mouth"))),
        option("pass", line("ask-the-way", who=who).noting(stake("lead", 1))),
    ]
    if play.ask(line("back-alive", who=who, home=one.home), options, topic="story") == "take":
        friend = party.bring_in(play, one.person)
        play.say(line("back-to-stay", who=friend), rule=RULE)
    else:
        play.say(line("back-on-the-road", who=who), rule=RULE)
        effects.apply(play, ["lead any"], {}, because("start"), RULE)


def _risen(play: Play, one: Returner, person: Person, who: Character) -> None:
    options = [
        option("leave", line("let-it-stand").noting(stake("horde", 1))),
        option("rest", line("go-out-to", who=who).noting(stake("fight", 1)), "bold"),
    ]
    text = line("back-risen", who=who, home=one.home, wears=person.wears or "a coat that you know")
    witnesses = facts.able(play.state)
    if play.ask(text, options, topic="story") == "leave":
        play.say(line("stands-all-day"), rule=RULE)
        heart.horrify(play, witnesses[0], "bad-news")
        play.add(keys.HORDE)
        return
    heart.weigh_deed(play, witnesses[0], "lay-to-rest")
    cast.spawn(play, name=f"the dead {who.name}")
    encounters.start(play, 0)
