"""Rules cited in solo play, and how people grow: `python -m tests.benchmarks.people [GAMES] [SEED]`."""

import sys
from collections import Counter
from statistics import mean

from attrs import evolve

from deadlog.engine.rulesets import ruleset
from deadlog.events.characters import AttributeChanged, Joined, SkillChanged, TraitGained
from deadlog.scenarios.bots.policies import policy
from deadlog.scenarios.bots.simulation import play_out
from deadlog.scenarios.games import in_memory
from deadlog.scenarios.setups import new_setup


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


def measure(games=30, seed="final", rules="zombocalypse"):
    """Of dealt Fourteen Days, in that many careful games and as many random ones."""
    setup = new_setup(rules=rules, start="dealt")
    every, used, grown, wins = set(), set(), [], Counter()
    for bot in ("careful", "random"):
        for number in range(games):
            campaign = in_memory(evolve(setup, seed=f"{seed}-{bot}-{number}"))
            play_out(campaign, policy(bot, f"{seed}-{number}"))
            entries = list(campaign.log.entries())
            events = [event for entry in entries for event in entry.events]
            every |= cited(events)
            used |= cited([event for event in events if not isinstance(event, TraitGained)])
            wins[bot] += campaign.state.ending.won
            if campaign.state.ending.won and bot == "careful":
                grown += [gains(entries)[who.id] for who in campaign.state.survivors]
    known = {rule.id for rule in ruleset(rules).reference()}
    return {
        "rules": len(known),
        "cited": len(known & every),
        "cited, leaving out traits that were only held": len(known & used),
        "gains for each survivor of a win": round(mean(grown or [0]), 2),
        "survivors of a win by their gains": dict(sorted(Counter(grown).items())),
        "wins": dict(wins),
        "never cited": " ".join(sorted(known - every)),
        "only held": " ".join(sorted(known & every - used)),
    }


if __name__ == "__main__":
    for name, figure in measure(*map(int, sys.argv[1:2]), *sys.argv[2:]).items():
        print(f"{name}: {figure}")
