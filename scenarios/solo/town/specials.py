"""The special dead: which of them is at a place or in a wave, and what is seen of it."""

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.events.records import Place
from deadlog.scenarios.solo import facts, keys, scenes

RULE = "solo.special-dead"
_NONE = -1  # a place has been looked at, and has none


def kind_of(state: State, number: int) -> str:
    """A counter holds one by its place among the scenario's, from 1."""
    return list(facts.script_of(state).specials)[number - 1] if number > 0 else ""


def name_of(state: State, kind: str) -> str:
    name = facts.script_of(state).foes[kind].name or kind.replace("-", " ")
    return name if name.startswith("the ") else f"the {name}"


def draw(play: Play, likelier: int = 0) -> int:
    """The number of one whose day has come, or 0."""
    script = facts.script_of(play.state)
    due = [n for n, special in enumerate(script.specials.values(), 1) if special.day <= play.state.day]
    if not due:
        return 0
    with play.quietly():
        face = play.roll(6, purpose="whether one is special", rule=RULE).total
    return play.pick(due, purpose="which", rule=RULE) if face <= script.pressure.specials + likelier else 0


def look_over(play: Play, place: Place) -> None:
    """Settled the first time that anybody sees the place."""
    script, spec = facts.script_of(play.state), facts.spec_of(play.state, place)
    counter, every = keys.SPECIAL.of(place.id), script.pressure.specials_every
    if not script.specials or play.state.count(counter):
        return
    if spec.special:
        play.set(counter, list(script.specials).index(spec.special) + 1)
    elif not spec.foe:
        play.set(counter, draw(play, every and play.state.day // every) or _NONE)


def at(state: State, place: Place) -> str:
    if state.count(keys.CLEARED.of(place.id)):
        return ""
    return kind_of(state, state.count(keys.SPECIAL.of(place.id)))


def sign(state: State, place: Place) -> str:
    kind = at(state, place)
    return facts.script_of(state).specials[kind].seen if kind else ""


def creeping(state: State, place: Place) -> int:
    kind = at(state, place)
    return facts.script_of(state).specials[kind].sneak if kind else 0


def company(state: State, place: Place) -> int:
    """A place's own special one is already counted in its figures."""
    kind = at(state, place)
    return (
        facts.script_of(state).specials[kind].brings
        if kind and not facts.spec_of(state, place).special
        else 0
    )


def roused(play: Play) -> str:
    """The kind that joins the first fight indoors, unless the team has already met it today."""
    place = facts.here(play.state)
    if not place or play.state.scene not in (scenes.CLEARED, scenes.SEARCHED):
        return ""
    kind = at(play.state, place)
    return kind if kind and play.once(keys.ROUSED.of(place.id)) else ""


def settle(play: Play, place: Place) -> None:
    """One that was fought today, by a team that did not run, is gone."""
    if play.state.count(keys.ROUSED.of(place.id)) and not play.state.count(keys.STIRRED.of(place.id)):
        play.set(keys.SPECIAL.of(place.id), _NONE)
