import pytest

from deadlog.events.characters import Joined
from deadlog.events.errors import Refusal
from deadlog.events.rolls import Rolled
from deadlog.events.world import Scavenged, StoresGained
from deadlog.scenarios.solo import facts
from deadlog.scenarios.solo.mission import missions
from deadlog.scenarios.solo.town import hauls


def blow_by_blow(town, more=""):
    game = town(more)
    game.do("pace blow")
    return game


def drawn_against(game, purpose):
    return [int(roll.purpose.split()[-1]) for roll in game.all(Rolled) if purpose in roll.purpose]


@pytest.mark.rule("solo.leads")
@pytest.mark.parametrize(
    ("place", "price"), [("yard", 1), ("armoury", 5), ("school", 7), ("bridge", 9), ("shop", 0)]
)
def test_a_lead_is_paid_for_once(town, place, price):
    game = town()
    for _ in range(2):
        game.do(f"go {place}")
        game.choose("leave")
        assert game.state.stores["rumor"] == 20 - price


@pytest.mark.rule("solo.leads")
def test_a_lead_that_cannot_be_paid_for_is_refused_until_it_is_earned(town):
    game = town("stores.rumor.start = 4")
    with pytest.raises(Refusal, match="takes 9 Rumor and you have 4"):
        game.do("go bridge")
    for who, job in (("mara", "rest"), ("dev", "leads"), ("june", "rest")):
        game.do(f"job {who} {job}")
    game.choose("stay")
    game.do("go bridge")
    assert game.state.stores["rumor"] == 0


@pytest.mark.rule("solo.missions")
@pytest.mark.parametrize(
    ("place", "dead"), [("yard", 2), ("shop", 3), ("armoury", 4), ("school", 5), ("bridge", 7)]
)
def test_each_mission_adds_to_the_d4_of_its_dead(town, place, dead):
    game = town()
    game.dice[4] = 2
    game.do(f"go {place}")
    assert missions.Visit.of(game.state).dead == dead
    assert ("sneak" in game.options) == (place not in ("school", "bridge"))


@pytest.mark.rule("solo.missions")
def test_the_unwary_are_surprised(town):
    game = blow_by_blow(town)
    game.failing.add("notice")
    game.do("go shop")
    assert game.state.fight.surprised == ("mara", "dev", "june")


@pytest.mark.rule("solo.threat")
@pytest.mark.parametrize(("face", "foes"), [(2, 2), (3, 0)])
def test_a_d12_under_the_threat_is_that_many_on_the_road(town, face, foes):
    game = blow_by_blow(town)
    game.dice[12] = face
    game.failing.add("sneak")
    game.do("go shop")
    assert len(game.all(Joined)) == foes


@pytest.mark.rule("solo.threat")
def test_threat_grows_every_third_day_and_at_dusk(town):
    game = town()
    threats = []
    for _ in range(3):
        for _ in range(2):
            game.do("go shop")
            threats += drawn_against(game, "the road")
            game.choose("leave")
    assert threats == [3, 6, 3, 6, 4, 7]


@pytest.mark.rule("solo.search")
def test_each_search_is_louder_and_there_are_three_at_most(town):
    game = town()
    game.points = 3
    game.do("go shop")
    game.choose("sneak")
    assert ("sneak", 3) in game.attempts  # five of them: 10 where an ordinary task needs 7
    risks = drawn_against(game, "searching")
    for shown in ("25%", "50%"):
        assert shown in game.labels["again"]
        game.choose("again")
        risks += drawn_against(game, "searching")
    assert risks == [1, 4, 7]
    assert (game.state.scene, game.state.places["shop"].stock, game.state.stores["food"]) == (
        "afternoon",
        3,
        90 + 27,
    )


@pytest.mark.rule("solo.search")
def test_noise_wakes_those_who_were_crept_past(town):
    game = blow_by_blow(town)
    game.dice[4] = 1
    game.do("go shop")
    game.choose("sneak")
    game.dice[12] = 3
    game.choose("again")
    assert len(game.all(Joined)) == 3 + 2


@pytest.mark.rule("solo.places")
def test_a_stock_runs_out_and_another_place_is_heard_of(town):
    game = town('places.cafe = { name = "the cafe", mission = "food" }')
    assert "cafe" not in game.state.places
    game.points = 20
    game.do("go shop")
    game.choose("sneak")
    assert game.one(Scavenged).points == 12
    assert "go:shop" not in game.options
    assert "cafe" in game.state.places


@pytest.mark.rule("solo.places")
@pytest.mark.parametrize(("feature", "sneak"), [("glass", 7), ("dark", 1), ("dormant", 0)])
def test_a_feature_changes_the_way_in(town, feature, sneak):
    game = town(f'places.shop.features = "{feature}"')
    game.do("go shop")
    game.choose("sneak")
    assert ("sneak", sneak) in game.attempts


@pytest.mark.rule("solo.prices")
@pytest.mark.parametrize(
    ("place", "points", "bundle"),
    [
        ("shop", 7, {"ration": 7}),
        ("yard", 9, {"medkit": 1, "book": 1, "material": 4}),
        ("yard", 5, {"padding": 1, "material": 1}),
        ("armoury", 12, {"handgun": 1, "round": 2}),
        ("armoury", 16, {"long-gun": 1, "round": 1}),
        ("armoury", 16, {"riot-gear": 1}),
    ],
)
def test_points_buy_bundles_at_the_listed_prices(town, place, points, bundle):
    state = town().state
    assert bundle in hauls.bundles(state, state.places[place], points)


@pytest.mark.rule("solo.scout")
def test_a_scouted_place_hides_nobody_and_is_fought_by_halves(town):
    game = blow_by_blow(town, 'places.bridge.features = "nest"\nstart.effects = "complications +2"')
    game.dice[4] = 1
    game.do("scout bridge")
    assert (game.state.complications, game.state.stores["rumor"]) == (1, 17)
    game.failing.add("notice")
    game.do("go bridge")
    game.choose("fight")
    assert len(game.all(Joined)) == 3
    game.win_fight()
    assert len(game.all(Joined)) == 3


@pytest.mark.rule("solo.scout")
def test_an_unscouted_nest_holds_three_more(town):
    game = blow_by_blow(town, 'places.shop.features = "nest"')
    game.dice[4] = 1
    game.do("go shop")
    game.choose("fight")
    assert len(game.all(Joined)) == 2 + 3


@pytest.mark.rule("solo.secure")
def test_a_secured_area_lowers_the_threat_and_gives_what_is_there(town):
    game = blow_by_blow(town, "places.bridge.zombies = -7")
    game.do("go bridge")
    game.choose("fight")
    game.win_fight()
    assert (game.state.places["bridge"].secured, facts.threat(game.state), game.state.stores["ammo"]) == (
        True,
        1,
        15,
    )


@pytest.mark.rule("solo.rescue")
def test_a_rescue_brings_a_recruit_with_four_rations(town):
    game = town("places.school.zombies = -7")
    game.do("go school")
    assert game.prompt.text == "Ada waves."
    game.choose("take")
    assert [who.name for who in game.state.survivors] == ["Mara", "Dev", "June", "Ada"]
    assert game.all(StoresGained)[0].amount == 12


@pytest.mark.rule("solo.flee")
def test_running_drops_half_the_haul(town):
    game = blow_by_blow(town)
    game.dice[4], game.points = 1, 3
    game.do("go shop")
    game.choose("sneak")
    game.dice[12] = 1
    game.choose("again")
    game.choose("flee")
    assert (game.state.scene, game.state.stores["food"], game.state.foes) == ("afternoon", 90 + 9, [])


@pytest.mark.rule("solo.flee")
@pytest.mark.parametrize(("failing", "left"), [({"endure"}, 2), (set(), 3)])
def test_holding_the_door_saves_the_rest(town, failing, left):
    game = blow_by_blow(town)
    game.dice[10] = 1
    game.do("go shop")
    game.choose("fight")
    game.failing |= failing
    game.choose("hold-the-door")
    assert (game.state.scene, len(game.state.survivors)) == ("afternoon", left)


def test_the_planner_picks_a_place_and_a_team(town):
    game = town()
    for key in ("plan", "go", "go:yard", "leave:june", "go"):
        game.choose(key)
    assert (game.state.mission.place, game.state.mission.team) == ("yard", ("mara", "dev"))


def test_a_bundle_says_how_many_of_a_piece_of_gear_it_holds(town):
    game = town("""
        goods.padding.price = 2
        places.shop.bundles = [["padding", "padding"]]
    """)
    assert (
        hauls.describe(game.state, hauls.bundles(game.state, game.state.places["shop"], 4)[0])
        == "padding for 2"
    )
