"""A choice that has two sides under Zombocalypse keeps them where feelings are not counted."""

from collections import Counter

from deadlog.events.records import Option, Stake
from deadlog.scenarios.bots.stakes import worth
from deadlog.scenarios.games import in_memory
from deadlog.scenarios.setups import new_setup
from deadlog.scenarios.solo import facts
from deadlog.scenarios.solo.story import foresight


def gains(state, branch):
    """Each stake, signed so that more is better."""
    found = Counter(risk=-bool(branch.check))
    for one in foresight.stakes(state, branch.effects, {"who": "mara", "other": "dev"}):
        good = worth(state, Option("", "", stakes=(Stake(one.id, 1),))) > 0
        found[one.id] += one.amount if good else -one.amount
    return found


def one_sided(rules):
    """The events with an option that is as good as any other on every stake, and no sequel to weigh."""
    campaign = in_memory(new_setup(scenario="fourteen-days", rules=rules, seed="dilemmas"))
    campaign.resume()
    for key, story in facts.script_of(campaign.state).events.items():
        sides = [gains(campaign.state, branch) for branch in story.options]
        plain = len(sides) > 1 and not any("sequel" in side for side in sides)
        if plain and any(all(best >= side for side in sides) for best in sides):
            yield key


def test_a_dilemma_keeps_both_its_sides():
    already = set(one_sided("zombocalypse"))
    assert "the-milk-round" in already
    assert {*one_sided("d6"), *one_sided("unisystem")} - already == set()
