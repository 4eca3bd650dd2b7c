"""How much of a haul the team can carry, and what they could put down to carry more."""

from functools import partial

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.game import Pick
from deadlog.engine.mechanics.changes import take_item
from deadlog.engine.rulesets import ruleset
from deadlog.events.records import Character, Place
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.wording import because, line, stake

RULE = "solo.burdens"


def _free(state: State, who: Character) -> int | None:
    load = ruleset(state.setup.rules).equipment.load(who)
    return load and max(0, load[1] - load[0])


def room(state: State, place: Place) -> int:
    """For how much of what is still there."""
    free = [_free(state, who) for who in facts.able(state)]
    if None in free or not facts.script_of(state).missions[place.mission].heavy:
        return place.stock
    return max(0, min(place.stock, sum(filter(None, free)) - state.count(keys.HAUL)))


def lightening(state: State) -> list[Pick]:
    """Each piece of gear that somebody carries and is not using."""
    picks = []
    for who in facts.able(state):
        for key, item in who.items.items():
            without = evolve(who, items={other: one for other, one in who.items.items() if other != key})
            if (
                item.kind
                and not item.ready
                and (gain := (_free(state, without) or 0) - (_free(state, who) or 0))
            ):
                label = line("put-down", who=who, item=item).noting(stake("room", gain))
                picks.append(Pick(f"put-down:{who.id}:{key}", label, partial(_put_down, who, key)))
    return picks


def _put_down(who: Character, item: str, play: Play) -> None:
    take_item(play, who, item, rule=RULE, cause=because("too-heavy"))
