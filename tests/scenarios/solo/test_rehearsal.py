"""Starting at an event makes its conditions true by the least change, and names the rest."""

import pytest

from deadlog.events.campaign import Narrated

EVENTS = """
features.wet = { label = "wet", hint = "wet" }
places.well = { name = "the well", mission = "supplies", features = "wet" }
events.first = { at = "dawn", when = "books > 50", effects = "remember robbed" }
[events.x]
text = "Here."
options = [{ label = "One" }, { label = "Two" }]
"""


@pytest.fixture
def at(town):
    return lambda fields: town(EVENTS + fields, rehearsal="x")


def warnings(game):
    return [str(event.text) for event in game.all(Narrated) if event.style == "warning"]


def test_numbers_move_to_the_nearest_that_fits(at):
    game = at(
        'at = "evening"\nwhen = ["since robbed > 1", "day > 3", "food < 5", "rumor >= 2", "not wall < 12",'
        ' "complications = 2 or complications = 4", "happened first", "secured bridge", "met ada"]'
    )
    state = game.state
    assert (state.day, state.memories["robbed"].day, state.complications) == (4, 2, 2)
    assert (state.stores["food"], state.stores["rumor"], state.sanctuary["wall"]) == (4, 20, 12)
    assert (state.places["bridge"].secured, len(state.survivors), state.mission) == (True, 4, None)
    assert warnings(game) == []


def test_what_cannot_be_arranged_is_named(at):
    game = at('at = "night"\nwho = "ada"\nwhen = ["gunfire", "not remembered robbed"]')
    (warning,) = warnings(game)
    assert ("gunfire" in warning, "robbed" in warning) == (True, False)
    assert game["ada"].in_play


@pytest.mark.parametrize(
    ("when", "place"), [("here bridge", "bridge"), ("mission weapons", "armoury"), ("feature wet", "well")]
)
def test_the_team_goes_where_the_event_is(at, when, place):
    assert at(f'at = "arrive"\nwhen = "{when}"').state.mission.place == place
