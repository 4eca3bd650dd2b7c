import pytest
from attrs import evolve

from deadlog.engine.core.state import Ending
from deadlog.events.characters import Slept
from deadlog.events.errors import Refusal
from deadlog.events.records import Condition
from deadlog.scenarios.games import in_memory
from deadlog.scenarios.setups import new_setup
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.day import jobs, shifts, status, trips
from deadlog.scenarios.solo.town.chart import chart
from tests.support import replace_rule


@pytest.mark.parametrize(
    ("more", "place", "need"),
    [
        ("stores.food.start = 18", "shop", 9 - 1.5 * 2 + 0.5),
        ("", "yard", 5),
        ('start.effects = ["gear padding", "gear padding"]', "yard", 6 - 4 / 2),
        ("stores.ammo.start = 16", "armoury", 4 - 2 + 2),
        ("", "school", 10 - 1.5 * 3),
        ("", "bridge", 2),
        ("places.bridge.key = true", "bridge", 5 + 4 / 9),
        ('missions.weapons = { wants = "ammo", enough = 30 }', "armoury", 9 - 3),
        ('missions.odd = { label = "x", rumor = 0, stock = 5 }\nplaces.yard.mission = "odd"', "yard", 4),
    ],
)
def test_a_place_is_needed_as_what_it_holds_runs_short(town, more, place, need):
    state = town(more).state
    assert shifts.need(state, state.places[place]) == pytest.approx(need)


def test_a_place_that_is_picked_over_is_needed_less(town):
    game = town("stores.food.start = 0")
    game.points = 9
    game.do("go shop")
    game.choose("sneak")
    game.choose(game.prompt.default)
    assert shifts.need(game.state, game.state.places["shop"]) == 9 - 1.5 * 3 - 3 + 0.5


def test_the_menu_shows_the_three_most_needed_and_enter_goes_only_in_the_morning(town):
    game = town()
    assert game.options == [
        "go:school",
        "go:yard",
        "go:armoury",
        "scout:school",
        "stay",
        "plan",
    ]
    assert (game.prompt.default, game.prompt.topic) == ("go:school", "shift")
    assert {stake.id: stake.amount for stake in game.offered["go:school"].stakes} == {
        "finds": 0,
        "dead": 7,
        "rumor": 7,
    }
    game.choose("stay")
    assert game.prompt.default == "stay"


@pytest.mark.parametrize(("rumor", "offered"), [(9, False), (10, True)])
def test_scouting_is_offered_when_there_is_rumor_left_to_go_afterward(town, rumor, offered):
    assert ("scout:school" in town(f"stores.rumor.start = {rumor}").options) == offered


def test_the_badly_hurt_stay_home_unless_there_is_nobody_else(town):
    game = town()
    game.wound("dev", 0.5)
    assert [who.id for who in trips.usual_team(game.state)] == ["mara", "june"]
    assert game.labels["go:yard"].startswith("All but Dev")
    game.wound("mara", 0.5)
    game.wound("june", 0.5)
    assert len(trips.usual_team(game.state)) == 3


def test_somebody_who_is_down_cannot_be_sent_and_plans_wait_for_a_shift(town):
    game = town()
    game.wound("dev", 0)
    with pytest.raises(Refusal, match="no state"):
        game.do("go shop dev")
    game.do("go shop")
    with pytest.raises(Refusal, match="start of a morning"):
        game.do("stay")


def test_the_planner_gives_a_job_scouts_and_takes_somebody_back(town):
    game = town()
    for key in ("plan", "jobs", "dev", "build:wall", "plan", "back"):
        game.choose(key)
    assert (game.state.jobs, game.state.scene) == ({"dev": "build:wall"}, "morning")
    for key in ("plan", "scout", "scout:yard", "leave:dev", "leave:june", "take:dev"):
        game.choose(key)
    assert game.options == ["go", "leave:mara", "leave:dev", "take:june"]
    game.choose("go")
    assert (game.state.places["yard"].scouted, game.state.places["yard"].visits) == (True, 0)


@pytest.mark.parametrize(
    ("more", "first"),
    [("start.sanctuary.wall = 9", "wall"), ("", "traps"), ("pressure.hordes = { 3 = 6 }", "wall")],
)
def test_the_wall_comes_first_until_it_would_outlast_the_next_horde(town, more, first):
    assert next(iter(jobs.open_works(town(more).state))) == first


@pytest.mark.parametrize(("more", "wanted"), [("", 10), ("pressure.hordes = { 3 = 10 }", 31)])
def test_the_wall_that_a_horde_calls_for(town, more, wanted):
    assert jobs.wall_wanted(town(more).state) == wanted


def test_a_work_that_was_begun_is_finished_first_and_none_is_begun_without_materials(town):
    game = town()
    game.run(lambda play: play.add(keys.BUILT.of("beds")))
    assert list(jobs.open_works(game.state))[:2] == ["beds", "traps"]
    assert jobs.open_works(town("stores.materials.start = 0").state) == {}


@pytest.mark.parametrize(("rumor", "share"), [(11, 1), (12, 0.2)])
def test_leads_are_worth_a_shift_while_rumor_is_short(town, rumor, share):
    game = town(f"stores.rumor.start = {rumor}")
    leads = jobs.choices(game.state, game["dev"], [])[0]
    assert leads.worth == pytest.approx(share * game.rules.checks.chance(game.state, game["dev"], "leads"))


@pytest.mark.parametrize(
    ("health", "tending", "aid"), [(0.3, "on", True), (0.3, "off", False), (0.9, "on", False)]
)
def test_only_a_real_wound_is_worth_the_medics_shift(town, health, tending, aid):
    game = town()
    game.wound("dev", health)
    game.do(f"tending {tending}")
    assert (jobs.job_of(game.state, game["june"], game.state.survivors).kind == "aid") == aid


@pytest.mark.parametrize(
    ("job", "points", "improvements", "progress"),
    [
        ("build wall", 5, 1, True),
        ("build wall", 4, 0, True),
        ("build alarm", 4, 1, True),
        ("leads", 1, 0, True),
        ("leads", 0, 0, False),
        ("build wall", 0, 0, False),
    ],
)
def test_the_night_is_told_how_the_day_went(town, monkeypatch, job, points, improvements, progress):
    nights = []
    replace_rule(monkeypatch, "unisystem", "days", pass_night=lambda _, night: nights.append(night))
    game = town("start.sanctuary.beds = 1")
    game.points = points
    for line in (f"job mara {job}", "job dev rest", "job june rest", "stay", "job mara rest", "stay"):
        game.do(line)
    (night,) = nights
    assert (night.improvements, night.progress, night.beds, night.wakings) == (
        improvements,
        progress,
        True,
        0,
    )
    assert len(game.all(Slept)) == 3


def test_a_game_session_is_a_week(town):
    game, sessions = town(), []
    for _ in range(7):
        game.pass_day()
        sessions.append(game.state.session)
    assert sessions == [1] * 6 + [2]


def test_the_status_line_the_goals_and_the_map(town):
    game = town("""
        pressure.hordes = { 2 = 5 }
        goals = [{ text = "Eat", done = "food > 0" }, { text = "Wait", done = "day > 5" }]
    """)
    assert status.headline(game.state).split("  ") == [
        "DAY 1, morning", "Food 10 days", "Wall 10", "Ammo 10", "Rumor 20", "Horde in 1", "GM *",
    ]  # fmt: skip
    assert status.briefing(game.state) == ["[x] Eat", "[ ] Wait", "Threat 3. A horde of 5 comes on night 2."]
    game.points = 12
    game.do("go shop")
    game.choose("sneak")
    assert status.headline(game.state, with_day=False).startswith("AFTERNOON")
    game.do("go yard")
    game.choose("leave")
    rows = [(spot.standing, spot.name, "; ".join(spot.known)) for spot in chart(game.state).places]
    assert (rows[0], rows[-1]) == (
        ("visited", "the yard", "supplies, 20 left; 1-4 dead"),
        ("looted", "the shop", ""),
    )
    assert [row[0] for row in rows[1:-1]] == ["rumor"] * 3
    assert "HORDE TONIGHT" in status.headline(game.state)


def test_the_food_forecast_is_not_moved_by_one_nights_fast():
    game = in_memory(new_setup(rules="zombocalypse", seed="fast"))
    game.resume()
    state = game.state
    fasting = {
        key: evolve(who, conditions={"fasting": Condition("fasting", "")})
        for key, who in state.characters.items()
    }
    hungry = evolve(state, characters=fasting)
    assert (facts.meals_needed(hungry), facts.food_days(hungry)) == (0, state.stores["food"] // 9)


@pytest.mark.parametrize(("meals", "need"), [(17, 9 - 1.5 + 0.5), (18, 0.5)])
def test_food_is_not_needed_beyond_the_last_day(town, meals, need):
    state = evolve(town(f"stores.food.start = {meals}").state, day=8)
    assert shifts.need(state, state.places["shop"]) == need


@pytest.mark.parametrize(("meals", "shown"), [(26, True), (27, False)])
def test_goals_do_not_crowd_out_food_when_it_is_short(town, meals, shown):
    goals = "\n".join(f"places.{place}.key = true" for place in ("bridge", "yard", "armoury"))
    game = town(f"rota = true\nstores.food.start = {meals}\n{goals}")
    game.run(lambda play: play.set(keys.STIRRED.of("shop"), 6))
    assert ("go:shop" in game.options) == shown


def test_a_goal_with_no_conditions_is_met_by_winning(town):
    state = town('goals = [{ text = "Live" }]').state
    endings = (None, Ending(won=False, reason=""), Ending(won=True, reason=""))
    assert [status.briefing(evolve(state, ending=one))[0] for one in endings] == ["[ ] Live"] * 2 + [
        "[x] Live"
    ]
