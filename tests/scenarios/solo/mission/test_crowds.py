import pytest

from deadlog.engine.homebrew import behaviours
from deadlog.events.errors import Faults
from deadlog.scenarios.bots import careful
from deadlog.scenarios.solo import keys
from deadlog.scenarios.solo.fight import forecast
from deadlog.scenarios.solo.mission import missions
from deadlog.scenarios.solo.town import places, specials

CROWD = """
features.crowd = { label = "a crowd", crowd = 3 }
places.bridge = { key = true, features = "crowd", zombies = -5 }
"""
SPECIALS = """
pressure.specials = 2
foes.howler = { like = "zombie", behaviours = "screams" }
specials.howler = { seen = "It howls.", brings = 2 }
"""
HANDS = """
people.bo = { name = "Bo", role = "talker" }
people.cy = { name = "Cy", role = "ward" }
"""


@pytest.mark.rule("solo.missions")
@pytest.mark.parametrize(
    ("more", "dead"),
    [
        ("", 9),
        ("tuning.normal.throng = 1", 10),
        ("tuning.unisystem.crowd = -1", 6),
        ('start.party = ["mara", "dev", "june", "cy"]', 9),
        ('start.party = ["mara", "dev", "june", "ada"]', 12),
        ('start.party = ["mara", "dev", "june", "ada", "bo"]', 12),
    ],
)
def test_a_crowd_grows_with_those_who_can_fight(town, more, dead):
    game = town(CROWD + HANDS + more)
    added = [places.dead_added(game.state, game.state.places[key]) for key in ("bridge", "shop")]
    assert added == [dead, 1]


def test_a_crowd_cannot_be_scouted_and_is_no_surprise(town):
    game = town(CROWD)
    scoutable = [places.can_scout(game.state, game.state.places[key]) for key in ("bridge", "shop")]
    game.failing = {"notice"}
    game.do("go bridge")
    assert (scoutable, game.prompt.id, game.state.count(keys.DEAD)) == ([False, True], "approach", 13)


@pytest.mark.parametrize(
    ("place", "risk", "usual"),
    [("bridge", 0.6, "fight"), ("bridge", 0.61, "leave"), ("shop", 1 / 6, "fight"), ("shop", 0.17, "leave")],
)
def test_enter_runs_more_risk_for_a_goal(town, monkeypatch, place, risk, usual):
    monkeypatch.setattr(forecast, "risk", lambda state: risk)
    monkeypatch.setattr(missions, "GOOD_CREEP", 2)
    game = town(CROWD)
    game.do(f"go {place}")
    assert game.prompt.default == usual


@pytest.mark.parametrize(("days", "life", "goes"), [(4, 1, True), (4, 0.5, False), (3, 0.5, True)])
def test_the_careful_bot_waits_for_a_full_team_while_it_can(town, days, life, goes):
    game = town(f'days = {days}\nstart.party = ["mara", "dev", "june", "ada"]' + CROWD)
    if life < 1:
        game.wound("ada", life)
    assert (careful.choose(game.state, game.prompt) == "go:bridge") == goes


@pytest.mark.rule("solo.special-dead")
@pytest.mark.parametrize(("every", "face", "dead"), [(0, 2, 7), (0, 3, 5), (1, 3, 7), (1, 4, 5), (2, 3, 5)])
def test_a_special_one_grows_likelier_and_brings_company(town, every, face, dead):
    game = town(f"pressure.specials_every = {every}" + SPECIALS)
    game.dice[6] = face
    game.do("go shop")
    assert game.state.count(keys.DEAD) == dead


def test_a_places_own_special_one_is_always_there_and_brings_nobody(town):
    game = town('places.shop.special = "howler"' + SPECIALS)
    game.do("pace blow")
    game.do("go shop")
    assert specials.at(game.state, game.state.places["shop"]) == "howler"
    game.choose("fight")
    assert [behaviours.has(foe, "screams") for foe in game.state.foes] == [True, *[False] * 4]


def test_a_places_special_one_must_exist(town):
    with pytest.raises(Faults, match=r"no \[specials.howler\]"):
        town('places.shop.special = "howler"')
