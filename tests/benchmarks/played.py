"""One bot's game, boiled down to what the tables of docs/balance.md count."""

import gc
from collections import Counter

from attrs import evolve, frozen

from deadlog.cli.library.chronicle import page_of
from deadlog.engine.rulesets import ruleset
from deadlog.events.characters import AttributeChanged, Joined, SkillChanged, TraitGained
from deadlog.scenarios.bots.coverage import coverage, reached
from deadlog.scenarios.bots.policies import policy
from deadlog.scenarios.bots.simulation import play_out, withheld
from deadlog.scenarios.games import in_memory
from deadlog.scenarios.setups import new_setup
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.conditions import holds
from deadlog.scenarios.solo.fight import orders

EARLY = 11  # a day before which the goals should not all be met
_ALIKE = {"close": "attack"}  # orders that differ only by the distance


@frozen
class Deal:
    """Everything that decides how a game goes."""

    scenario: str
    rules: str
    start: str
    bot: str
    seed: str
    denied: tuple = ()
    seen: tuple = ()  # by this player, once for each earlier game that had it


@frozen
class Game:
    deal: Deal
    won: bool
    ending: str  # none when it stuck
    days: int
    decisions: int
    breached: bool
    recruited: bool
    early: bool
    gains: tuple  # of each survivor
    seen: tuple
    used: frozenset  # the places visited, the works begun and the events played
    cited: frozenset
    weapons: frozenset
    orders: Counter  # the tactician's, by kind, in each round that it was asked about

    def met(self, kind):
        return {one.partition(":")[2] for one in self.seen if one.startswith(f"{kind}:")}


def cited(events):
    """By an event or by a part of its sum."""
    parts = [part for one in events for part in (*getattr(one, "modifiers", ()), *getattr(one, "parts", ()))]
    return {one.rule for one in (*events, *parts)}


def gains(entries):
    """Each survivor's levels and traits, less those that they came with. One level is one gain."""
    found = Counter()
    for entry in entries:
        joined = {event.character.id for event in entry.events if isinstance(event, Joined)}
        for event in entry.events:
            raised = isinstance(event, SkillChanged | AttributeChanged) and event.after > event.before
            if raised or (isinstance(event, TraitGained) and event.who not in joined):
                found[event.who] += 1
    return found


def _goals_met(state):
    """Any one answer to the finale will do."""
    last = [goal for card in facts.hand(state).values() if card.pile == "finale" for goal in card.goals]
    rest = [goal for goal in facts.goals(state) if goal not in last]
    return any(holds(state, goal.done) for goal in last) and all(holds(state, goal.done) for goal in rest)


def _campaign(deal):
    gc.set_threshold(50_000)
    setup = new_setup(scenario=deal.scenario, rules=deal.rules, start=deal.start, seed=deal.seed)
    return in_memory(evolve(withheld(setup, deal.denied), seen=dict(Counter(deal.seen))))


def bad_first_day(deal):
    campaign, choose = _campaign(deal), policy(deal.bot, deal.seed)
    campaign.resume()
    while campaign.prompt and campaign.state.day <= 1:
        campaign.choose(choose(campaign.view, campaign.prompt))
    state = campaign.state
    return bool(facts.lost(state)) or any(facts.vitals(state, who).infected for who in state.survivors)


def play(deal):
    campaign, choose = _campaign(deal), policy(deal.bot, deal.seed, deal.denied)
    early, kinds = [], Counter()

    def watched(view, prompt):
        early.append(view.day < EARLY and _goals_met(view))
        key = choose(view, prompt)
        if deal.bot == "tactician" and key == "go" and view.fight:
            given = filter(None, (orders.standing(view, who) for who in orders.yet_to_act(view)))
            kinds.update(_ALIKE.get(order.key, order.key) for order in given)
        return key

    decisions = play_out(campaign, watched, tending="first-aid" not in deal.denied)
    state, entries = campaign.state, list(campaign.log.entries())
    script, grown = facts.script_of(state), gains(entries)
    found = coverage(script, ruleset(deal.rules), [reached(campaign.log)])
    return Game(
        deal,
        won=bool(state.ending and state.ending.won),
        ending=state.ending.id if state.ending else "",
        days=min(state.day, script.days or state.day),
        decisions=decisions,
        breached=bool(state.count(keys.BREACHES)),
        recruited=any(facts.marked(state, who, keys.NEWCOMER) for who in state.characters.values()),
        early=any(early),
        gains=tuple(grown[who.id] for who in state.survivors),
        seen=page_of(state, "").seen,
        used=frozenset(
            [key for key, place in state.places.items() if place.visits]
            + [key for key in script.works if state.sanctuary.get(key) or state.count(keys.BUILT.of(key))]
            + [key for key, times in found["events"].items() if times]
        ),
        cited=frozenset(cited([event for entry in entries for event in entry.events])),
        weapons=frozenset(key for key, times in found["weapons"].items() if times),
        orders=kinds,
    )
