"""A dealt start: the party, the first leads, and one card from each of the scenario's piles."""

from collections.abc import Iterable

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.homebrew.model import homebrew_of
from deadlog.scenarios.script.model import Card, Script
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.conditions import holds
from deadlog.scenarios.solo.story import effects, stories
from deadlog.scenarios.solo.telling import tell
from deadlog.scenarios.solo.town import districts, places
from deadlog.scenarios.solo.wording import because, line

RULE = "solo.deal"


def founders(script: Script) -> list[str]:
    """Those who may start. A ward does not, nor does anyone whom the story keeps somewhere."""
    kept = {*script.start.companions, *(place.person for place in script.places.values())}
    return [
        key
        for key, person in script.people.items()
        if key in script.start.party or (person.meet and person.role != "ward" and key not in kept)
    ]


def company(play: Play) -> list[str]:
    """As many as the classic party, and in its roles, but for the last, who has any other."""
    setup, script, people = play.state.setup, facts.script_of(play.state), homebrew_of(play.state).people
    chosen, away = list(setup.company), [one.person for one in setup.returning]
    while len(chosen) < len(script.start.party):
        left = [key for key in founders(script) if key not in chosen]
        left = [key for key in left if key not in away] or left
        roles = {people[key].role for key in chosen}
        left = [key for key in left if people[key].role not in roles] or left
        wanted = [people[key].role for key in script.start.party[:-1] if people[key].role not in roles]
        left = [key for key in left if people[key].role in wanted[:1]] or left
        chosen.append(play.pick(facts.least_seen(play.state, "person", left), purpose="the party", rule=RULE))
    return chosen


def leads(play: Play) -> list[str]:
    """For each of the classic leads, some place of the same kind, not far from home."""
    specs, chosen = facts.script_of(play.state).places, list[str]()
    ways = districts.from_home(play.state)
    for classic in facts.script_of(play.state).start.leads:
        alike = [
            key
            for key, spec in specs.items()
            if spec.mission == specs[classic].mission and not (spec.key or spec.when or key in chosen)
        ]
        near = [key for key in alike if not ways.get(specs[key].district, districts.Way()).all_day]
        fresh = facts.least_seen(play.state, "place", near or alike) if classic in alike else [classic]
        chosen.append(play.pick(fresh, purpose="the first lead", rule=RULE))
    return chosen


def _deck(state: State) -> dict[str, Card]:
    script, dealt = facts.script_of(state), state.setup.start == "dealt"
    return {key: card for key, card in script.cards.items() if dealt or key in script.start.cards}


def _waiting(state: State, day: int) -> list[str]:
    piles, used = facts.script_of(state).piles, {card.pile for card in _deck(state).values()}
    return [
        pile
        for pile in piles
        if pile in used and piles[pile] <= day and not state.count(keys.DEALT.about(pile))
    ]


def due(state: State) -> bool:
    return bool(_waiting(state, state.day))


def draw(play: Play, day: int) -> list[str]:
    """From each pile that is due: the least seen, then the one with most conditions, then by chance."""
    cards, drawn = _deck(play.state), []
    for pile in _waiting(play.state, day):
        whole = [key for key, card in cards.items() if card.pile == pile]
        fitting = [key for key in whole if holds(play.state, cards[key].when)] or whole
        fresh = facts.least_seen(play.state, "card", fitting)
        most = max(len(cards[key].when) for key in fresh)
        key = play.pick([key for key in fresh if len(cards[key].when) == most], purpose=pile, rule=RULE)
        lay(play, key)
        drawn.append(key)
    return drawn


def lay(play: Play, key: str) -> None:
    play.add(keys.DEALT.about(facts.script_of(play.state).cards[key].pile))
    play.add(keys.DEALT.about(key))


def turn_over(play: Play, drawn: Iterable[str]) -> None:
    for key in drawn:
        card = facts.script_of(play.state).cards[key]
        tell(play, f"card:{key}", card.text, rule=RULE)
        for goal in card.goals:
            play.say(line("goal", goal=goal.text))
        stories.follow(
            play, effects.apply(play, card.effects, {}, because("story", name=card.name), RULE), {}
        )


def at_dawn(play: Play) -> None:
    turn_over(play, draw(play, play.state.day))
    places.hear_of_more(play)
