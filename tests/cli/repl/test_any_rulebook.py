"""A GM's habits carry over from one rulebook to the next."""

import pytest

from deadlog.cli.render.narration.wording import word_crowd
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.events.rolls import Checked
from tests.cli.prompt import Prompt


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_everybody_can_be_asked_for_perception(rules):
    table = Prompt("random Kit", "random Lou", "check all perception", rules=rules)
    while table.state.question:
        table.type("")
    assert [event.who for event in table.events if isinstance(event, Checked)] == ["kit", "lou"]


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_a_pistol_can_be_given(rules):
    kit = Prompt("random Kit", "give kit pistol", rules=rules).state.characters["kit"]
    assert [item.name.casefold() for item in kit.items.values()][-1] == (
        "handgun" if rules == "zombieworld" else "pistol"
    )


@pytest.mark.parametrize(
    ("secret", "then", "seen"),
    [("hurt", "heal kit 5", 0), ("heal", "hurt kit 1", -3)],
)
def test_open_healing_after_a_secret_wound_stops_at_full_health(secret, then, seen):
    table = Prompt("random Kit", "hurt kit 2", f"secret {secret} kit 1", then, rules="zombieworld")
    (health,) = table.campaign.position.seen.characters["kit"].pools.values()
    assert health.now - health.max == seen


def test_spending_a_secret_store_leaves_the_players_none_and_no_less():
    table = Prompt("stock ammo 2", "secret stock ammo 5", "stock ammo -4")
    assert (table.state.stores["ammo"], table.campaign.position.seen.stores.get("ammo", 0)) == (3, 0)


@pytest.mark.parametrize(
    ("names", "worded"),
    [
        ("z8 z9 z10 z11 z12", "5 of them, z8 to z12"),
        ("z1 z2 z3 z4 z6", "z1 and 4 more"),
        ("Tiny z2 z3 z4 z5", "Tiny and 4 more"),
        ("z1 z2 z3 z4", "z1, z2, z3 and z4"),
    ],
)
def test_only_a_run_of_names_is_given_by_its_ends(names, worded):
    assert word_crowd(names.split()) == worded
