"""Starting a game at one event, for its author: what its conditions ask for is made so first."""

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import DAY
from deadlog.engine.mechanics import clock
from deadlog.events.world import PlaceSecured, Remembered
from deadlog.scenarios.script.language import COMPARISONS, Clause, condition
from deadlog.scenarios.script.model import AWAY, Story
from deadlog.scenarios.solo import facts, keys, progress, scenes
from deadlog.scenarios.solo.conditions import candidates, holds, reading
from deadlog.scenarios.solo.mission import missions
from deadlog.scenarios.solo.story import deal, effects, stories
from deadlog.scenarios.solo.town import places
from deadlog.scenarios.solo.wording import because, line

# Where the day goes on from, after an event of each moment.
_AFTER = {
    "dawn": scenes.MORNING,
    "road": scenes.ARRIVE,
    "arrive": scenes.ARRIVE,
    "search": scenes.SEARCH,
    "evening": scenes.SUPPER,
    "night": scenes.SLEEP,
}


def rehearse(play: Play) -> None:
    key = play.state.setup.rehearsal
    story = facts.script_of(play.state).events[key]
    play.once(keys.REHEARSED)
    wanted = [clause for text in story.when for clause in condition(text)[0]]
    for clause in sorted(wanted, key=lambda clause: clause.words[:1] != ("day",)):
        _arrange(play, clause)
    for word in f"{story.who} {story.other}".casefold().split():
        _bring(play, word)
    if story.at in AWAY:
        _go_out(play, wanted)
    progress.go_to(play, _AFTER.get(story.at, scenes.MORNING))
    cast = next(stories.casts(play.state, key, story), None) or _any_cast(play, story)
    play.say(line("rehearsal", event=key), "heading")
    if unmet := [text for text in story.when if not holds(play.state, [text], cast)]:
        play.say(line("unarranged", conditions=unmet), "warning")
    stories.follow(play, stories.scene(play, key, story, cast), cast, led_to=True)


def _least(clause: Clause, now: int) -> int:
    """The nearest number to `now` that passes its comparison."""
    sign, number = clause.words[-2], int(clause.words[-1])
    fitting = (
        n for n in (now, number, number + 1, number - 1) if COMPARISONS[sign](n, number) != clause.negated
    )
    return next(fitting, now)


def _arrange(play: Play, clause: Clause) -> None:
    state, word, script = play.state, "".join(clause.words[:1]), facts.script_of(play.state)
    if clause.form == "compare" and word == "day":
        with play.quietly(), play.hushed():
            clock.pass_time(play, max(0, _least(clause, state.day) - state.day) * DAY)
    elif clause.form == "compare" and word in (*script.stores, *script.works, "threat", "complications"):
        by = _least(clause, reading(state, word)) - reading(state, word)
        effects.apply(play, [f"change {word} {by:+}"], {}, because("start"))
    elif clause.negated:
        return
    elif clause.form in ("remembered", "since"):
        ago = _least(clause, 0) if clause.form == "since" else 0
        play.emit(Remembered(flag=word, day=state.day - ago, who=state.survivors[0].id, rule=effects.RULE))
    elif clause.form == "dealt" and not state.count(keys.DEALT.about(word)):
        card = next(key for key, card in script.cards.items() if word in (key, card.pile))
        deal.lay(play, card)
        deal.turn_over(play, [card])
    elif clause.form == "happened":
        play.add(keys.EVENT.about(word))
    elif clause.form == "secured":
        play.emit(PlaceSecured(place=places.learn(play, word).id, rule=effects.RULE))
    elif clause.form in ("met", "with", "who", "other"):
        _bring(play, word)


def _bring(play: Play, word: str) -> None:
    if word in facts.script_of(play.state).people:
        effects.apply(play, [f"recruit {word}"], {}, because("start"))


def _go_out(play: Play, wanted: list[Clause]) -> None:
    asked = {clause.form: clause.words[0] for clause in wanted if clause.words and not clause.negated}
    specs = facts.script_of(play.state).places

    def fit(key: str) -> tuple[bool, ...]:
        spec = specs[key]
        looted = spec.mission not in places.ERRANDS
        return (
            key == asked.get("here"),
            spec.mission == asked.get("mission"),
            asked.get("feature") in spec.features,
            looted,
        )

    place = places.learn(play, max(specs, key=fit))
    places.find_lead(play, place, free=True)
    missions.set_out(play, play.state.places[place.id], facts.able(play.state))


def _any_cast(play: Play, story: Story) -> dict[str, str]:
    cast: dict[str, str] = {}
    for role, selectors in (("who", story.who), ("other", story.other)):
        fitting = (*candidates(play.state, selectors.casefold().split()), *facts.present(play.state))
        cast[role] = next((who.id for who in fitting if who.id not in cast.values()), fitting[0].id)
    return cast
