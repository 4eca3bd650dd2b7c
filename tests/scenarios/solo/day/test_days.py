import pytest

from deadlog.events.characters import Ate, Died, Joined, Rose
from deadlog.events.fights import FightBegan, ShotFired
from deadlog.events.world import ComplicationsChanged, SanctuaryDamaged
from deadlog.scenarios.solo import facts


def resting(town, more=""):
    game = town(more)
    for line in (*(f"job {who.id} rest" for who in game.state.survivors), "pace blow"):
        game.do(line)
    return game


@pytest.mark.rule("solo.opening")
@pytest.mark.parametrize(
    ("difficulty", "food", "threat"), [("easy", 108, 2), ("normal", 90, 3), ("hard", 81, 4)]
)
def test_the_opening_sets_the_party_and_the_stores(town, difficulty, food, threat):
    state = town(difficulty=difficulty).state
    assert [who.name for who in state.survivors] == ["Mara", "Dev", "June"]
    assert (state.stores["food"], facts.threat(state)) == (food, threat)


def test_a_player_may_bring_their_own_party(town):
    stats = {
        "strength": 2,
        "dexterity": 3,
        "constitution": 2,
        "intelligence": 3,
        "perception": 2,
        "willpower": 2,
    }
    (theo,) = town(party=({"name": "Theo", "attributes": stats},)).state.survivors
    assert theo.name == "Theo"
    assert theo.readied("melee")


@pytest.mark.rule("solo.shifts")
def test_those_left_at_home_work_while_the_team_is_out(town):
    game = town()
    game.do("job mara build wall")
    game.do("go shop dev june")
    game.choose("leave")
    assert (game.state.scene, game.state.clock // 3600, game.state.sanctuary["wall"]) == ("afternoon", 12, 15)


@pytest.mark.rule("solo.building")
def test_a_material_covers_two_points_and_work_adds_up(town):
    game = resting(town, "stores.materials.start = 9")
    game.do("job mara build beds")
    game.choose("stay")
    assert ("beds" in game.state.sanctuary, game.state.stores["materials"]) == (False, 6)
    game.choose("stay")
    assert (game.state.sanctuary["beds"], game.state.stores["materials"]) == (1, 4)


@pytest.mark.rule("solo.building")
@pytest.mark.parametrize(
    ("more", "wall"), [("stores.materials.start = 1", 12), ("start.sanctuary.wall = 38", 40)]
)
def test_the_wall_stops_at_the_materials_and_at_forty(town, more, wall):
    game = resting(town, more)
    game.do("job mara build wall")
    game.choose("stay")
    assert game.state.sanctuary["wall"] == wall


@pytest.mark.rule("solo.building")
def test_a_garden_gives_a_ration_a_day_after_five(town):
    game = resting(town, "stores.materials.start = 8")
    game.points = 16
    game.do("job mara build garden")
    eaten = []
    for _ in range(6):
        before = game.state.stores["food"]
        game.pass_day()
        eaten.append(before - game.state.stores["food"])
    assert eaten == [9, 9, 9, 9, 6, 6]


@pytest.mark.rule("solo.meals")
@pytest.mark.parametrize(
    ("food", "choice", "meals"),
    [(4, "share", [2, 1, 1]), (4, "weakest", [3, 1, 0]), (10, "short", [2, 2, 2])],
)
def test_the_player_says_who_eats_when_food_is_short(town, food, choice, meals):
    game = resting(town, f"stores.food.start = {food}")
    game.pass_day()
    game.choose(choice)
    assert [ate.meals for ate in game.all(Ate)] == meals
    assert game.state.stores["food"] == food - sum(meals)


@pytest.mark.rule("solo.night")
@pytest.mark.parametrize(("shots", "came"), [(0, 0), (1, 4)])
def test_gunfire_makes_the_night_two_worse(town, shots, came):
    game = resting(town)
    game.run(lambda play: [play.emit(ShotFired(who="dev", weapon="pistol")) for _ in range(shots)])
    game.dice[12] = 4
    game.pass_day()
    assert len(game.all(Joined)) == came
    assert game.state.complications == 2 + shots


@pytest.mark.rule("solo.night")
@pytest.mark.parametrize(("alarm", "surprised"), [(0, 3), (1, 0)])
def test_with_no_wall_only_an_alarm_or_a_watch_wakes_the_sleepers(town, alarm, surprised):
    game = resting(town, f"start.sanctuary = {{ wall = 0, alarm = {alarm} }}")
    game.dice[12] = 2
    game.failing.add("notice")
    game.pass_day()
    assert len(game.one(FightBegan).surprised) == surprised


@pytest.mark.rule("solo.siege")
def test_each_round_the_wall_loses_half_of_those_left(town):
    game = resting(town, "pressure.hordes = { 1 = 10 }\nstart.sanctuary.wall = 30")
    game.pass_day()
    game.choose("hold")
    assert [hit.amount for hit in game.all(SanctuaryDamaged)] == [4, 2, 1]  # 7, 4 and 1 are left
    assert game.state.day == 2


@pytest.mark.rule("solo.siege")
def test_traps_work_once_and_a_fallen_wall_is_a_fight_indoors(town):
    game = resting(town, "pressure.hordes = { 1 = 7 }\nstart.sanctuary = { wall = 2, traps = 1 }")
    game.blows_land, game.dice[4] = False, 3
    game.pass_day()
    assert (len(game.all(Died)), game.state.sanctuary["traps"]) == (3, 0)
    game.choose("hold")
    assert game.state.fight
    assert len(game.state.foes) == 4


def test_hordes_go_on_growing_after_the_last_listed(town):
    game = resting(town, "pressure = { hordes = { 1 = 3 }, horde_every = 5, horde_growth = 4 }")
    game.pass_day()
    game.choose("hold")
    assert facts.next_horde(game.state) == (6, 7)


@pytest.mark.rule("solo.abandon")
def test_slipping_away_costs_the_wall_and_half_the_stores(town):
    game = resting(town, "pressure.hordes = { 1 = 10 }\nstores.food.start = 49")
    game.pass_day()
    game.choose("slip-away")
    state = game.state
    assert (state.day, state.sanctuary["wall"], state.stores["food"], state.stores["ammo"]) == (2, 0, 20, 5)


@pytest.mark.rule("solo.complications")
def test_the_pool_grows_each_dawn_to_six(town):
    game = resting(town)
    pools = []
    for _ in range(7):
        pools.append(game.state.complications)
        game.pass_day()
    assert pools == [1, 2, 3, 4, 5, 6, 6]


@pytest.mark.rule("solo.complications")
def test_a_d6_under_the_pool_buys_a_trouble_never_the_same_twice(town):
    game = resting(town, 'start.effects = "complications +1"')
    game.dice[6] = 2
    game.pass_day()
    assert all(change.after > change.before for change in game.all(ComplicationsChanged))
    game.dice[6], bought = 1, []
    for _ in range(4):
        game.pass_day()
        while game.state.question:
            game.choose(game.prompt.default)
        bought += [change.cause for change in game.all(ComplicationsChanged) if change.after < change.before]
    assert len(bought) >= 2
    assert bought[0] != bought[1]


@pytest.mark.rule("solo.the-dead")
def test_the_unburied_come_back_in_what_they_died_in(town):
    game = resting(town, 'start.effects = "vanish dev a crowd"')
    game.dice[4] = 1
    game.do("go yard")
    game.choose("fight")
    assert not game.all(Rose)
    game.choose("flee")
    game.choose("stay")
    game.pass_day()
    game.do("go yard")
    game.choose("fight")
    assert game.one(Rose).who == "dev"
    assert "yellow courier's windbreaker" in game.told
    game.win_fight()
    assert any(who.readied("gun") for who in game.state.survivors)


@pytest.mark.rule("solo.the-dead")
@pytest.mark.parametrize(("mark", "fight"), [("hiding", True), ("watched", False)])
def test_only_one_who_hid_a_bite_rises_indoors(town, mark, fight):
    game = resting(
        town, f'[events.x]\nat = "night"\nurgent = true\neffects = ["mark dev {mark}", "kill dev infection"]'
    )
    game.pass_day()
    assert bool(game.all(FightBegan)) == fight


@pytest.mark.rule("solo.endings")
def test_the_first_ending_that_holds_at_dawn_ends_the_game(town):
    game = resting(town, '[endings.early]\nwon = true\nreason = "Out on day {day}."\nwhen = "day = 2"')
    game.pass_day()
    assert (game.state.ending.won, game.state.ending.reason) == (True, "Out on day 2.")


@pytest.mark.rule("solo.endings")
def test_nobody_left_is_a_loss_whatever_else_holds(town):
    game = town('start.effects = "kill all a fire"\nendings.lived.when = "day >= 1"')
    assert (game.state.ending.won, game.state.ending.id) == (False, "nobody-left")


def test_the_plan_for_staying_home_groups_those_with_one_job(town):
    game = resting(town)
    game.do("job dev leads")
    assert game.labels["stay"] == "Stay: Mara and June rest; Dev looks for leads"


def test_a_crowd_looking_for_leads_is_summed_up(town):
    game = town()
    for who in game.state.survivors:
        game.do(f"job {who.id} leads")
    game.choose("stay")
    assert (game.told.count("Rumor"), game.state.stores["rumor"]) == (3, 20 + 15)
    assert "5 more Rumor" in game.told
