import pytest
from attrs import evolve

from deadlog.events.errors import Faults, Refusal
from deadlog.events.fights import ShotFired
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.day import jobs, shifts
from deadlog.scenarios.solo.town import districts, places
from deadlog.scenarios.solo.town.chart import chart, drawn, undrawn

# Home - Quay - Hill, and round by Park and Mews. The top face puts the swarm on the Hill.
MAP = """
rota = true
pressure.swarm = 2
districts.home = { name = "Home" }
districts.quay = { name = "Quay", column = 1 }
districts.park = { name = "Park", row = 1 }
districts.mews = { name = "Mews", row = 1, column = 1 }
districts.hill.name = "Hill"
districts.hill.column = 2
routes.a.between = ["home", "quay"]
routes.b.between = ["quay", "hill"]
routes.c.between = ["home", "park"]
routes.d = { name = "the lane", between = ["park", "mews"], blocked = 2 }
routes.e.between = ["mews", "quay"]
places.shop.district = "home"
places.yard.district = "mews"
places.armoury.district = "hill"
places.bridge.district = "quay"
places.school.district = "park"
"""
CALL = """
places.loft = { name = "the loft", mission = "neighbours", district = "park", wants = "ammo", sells = "food" }
events.swap = { at = "arrive", urgent = true, repeat = "daily", when = "here loft", effects = "books +1" }
"""


def put_swarm(game, district):
    game.run(lambda play: play.set(keys.SWARM, districts.number_of(play.state, district)))


def secure_the_quay(game):
    game.dice[4] = 1
    game.do("go bridge")
    game.choose("fight")
    game.win_fight()


def known(game, place):
    return "; ".join(places.stakes(game.state, game.state.places[place]))


def test_the_map_is_drawn_and_each_place_says_what_the_way_costs(town):
    game = town(MAP + 'routes.f = { between = ["park", "hill"], when = "day > 1" }')
    assert drawn(chart(game.state)) == ["[Home] --- Quay --- Hill!", "  |          |", "Park ----- Mews"]
    assert [(link.name, link.open) for link in undrawn(chart(game.state))] == [("f", False)]
    assert [(area.distance, area.all_day) for area in chart(game.state).districts] == [
        (0, False), (1, False), (1, False), (2, True), (2, True),
    ]  # fmt: skip
    assert known(game, "armoury") == "weapons; 5-8 dead; the swarm; all day; 5 Rumor"
    assert known(game, "yard") == "supplies; 1-4 dead; all day; 1 Rumor"
    assert known(game, "shop") == "food; 2-5 dead"
    assert shifts.need(game.state, game.state.places["armoury"]) == 4 - 10 / 8 + 2 - 2


@pytest.mark.parametrize(("swarm", "through"), [("park", "quay"), ("quay", "park")])
def test_of_two_ways_as_short_the_one_without_the_swarm_is_taken(town, swarm, through):
    game = town(MAP)
    put_swarm(game, swarm)
    assert districts.from_home(game.state)["mews"] == districts.Way((through, "mews"), 2, False)


@pytest.mark.parametrize(
    ("place", "road", "there", "next_scene"),
    [("shop", 3, 3, "afternoon"), ("school", 4, 3, "afternoon"), ("armoury", 7, 5, "morning")],
)
@pytest.mark.rule("solo.routes")
def test_distance_costs_the_day_and_raises_threat(town, monkeypatch, place, road, there, next_scene):
    game, drawn_against = town(MAP), []
    monkeypatch.setattr(
        "deadlog.scenarios.solo.progress.draw", lambda _, against, why: drawn_against.append(against)
    )
    game.do(f"go {place}")
    assert (drawn_against, facts.threat(game.state)) == ([road], there)
    game.choose("leave")
    assert (game.state.scene, facts.threat(game.state)) == (next_scene, 3)


@pytest.mark.parametrize(("place", "shifts_worked"), [("shop", 1), ("yard", 2)])
def test_those_at_home_work_for_as_long_as_the_team_is_out(town, place, shifts_worked):
    game = town(MAP)
    game.do("job june leads")
    game.do(f"go {place} mara dev")
    game.choose("leave")
    assert [task for task, _ in game.attempts].count("leads") == shifts_worked


@pytest.mark.rule("solo.routes")
def test_a_far_place_cannot_be_begun_in_the_afternoon(town):
    game = town(MAP + "places.yard.key = true")
    game.choose("stay")
    assert "go:yard" not in game.options
    assert "It is too late in the day for the yard." in game.prompt.text
    with pytest.raises(Refusal, match="takes all day"):
        game.do("go yard")


def test_a_goal_that_cannot_be_paid_for_is_named(town):
    game = town(MAP + "places.bridge.key = true\nstores.rumor.start = 8")
    assert "The way to the bridge takes 9 Rumor to find." in game.prompt.text


def test_a_secured_district_is_a_safe_way_through_and_the_swarm_stays_out(town):
    game = town(MAP)
    secure_the_quay(game)
    assert districts.from_home(game.state)["hill"].length == 1
    assert drawn(chart(game.state), 2)[0] == "[Ho] --- Qu+ --- Hi!"
    game.choose("stay")
    assert (game.state.day, districts.swarm(game.state)) == (2, "hill")


@pytest.mark.rule("solo.swarm")
def test_the_swarm_takes_one_route_a_dawn_and_makes_for_gunfire(town):
    game = town(MAP)
    game.pass_day()
    assert districts.swarm(game.state) == "quay"
    game.do("go shop")
    game.run(lambda play: play.emit(ShotFired(who="dev", weapon="gun")))
    game.choose("leave")
    game.choose("stay")
    assert (districts.swarm(game.state), facts.threat(game.state)) == ("home", 4 + 2)
    game.pass_day()
    assert (districts.swarm(game.state), facts.threat(game.state)) == ("park", 4)


@pytest.mark.parametrize(("face", "row"), [(2, "Park --x-- Mews!"), (3, "Park ----- Mews!")])
def test_a_horde_shuts_routes_and_carries_the_swarm_off(town, face, row):
    game = town(MAP + "pressure.hordes = { 1 = 2 }")
    put_swarm(game, "park")
    game.dice[6] = face
    game.pass_day()
    while game.state.day == 1:
        game.choose(game.prompt.default)
    assert (drawn(chart(game.state))[2], districts.swarm(game.state)) == (row, "mews")
    assert ("the lane blocked, between Park and Mews" in game.told) == (face == 2)


def test_the_dead_left_at_a_place_are_there_next_time_less_one_a_day(town):
    game = town(MAP)
    game.do("go shop")
    game.choose("leave")
    assert known(game, "shop") == "food, 12 left; 5 dead"
    game.choose("stay")
    assert known(game, "shop") == "food, 12 left; 4-5 dead"


def test_a_one_way_route_leaves_a_place_behind(town):
    game = town(MAP + 'districts.hill.home = "books >= 1"\nroutes.b.one_way = true')
    game.apply("books +1")
    assert [place.id for place in places.worth_going(game.state)] == ["armoury"]
    assert {spot.standing for spot in chart(game.state).places} == {"rumor", "behind"}


def test_a_place_with_no_district_is_put_in_one(town):
    game = town(MAP + 'places.cafe = { name = "the cafe", mission = "food", key = true }')
    assert districts.of(game.state, game.state.places["cafe"]) == "hill"


def test_neighbours_are_called_on_by_two_once_a_day_with_no_dead_and_no_search(town):
    game = town(MAP + CALL)
    assert known(game, "loft") == "food for ammo; 2 Rumor"
    with pytest.raises(Refusal, match="nothing more to learn"):
        game.do("scout loft")
    game.do("go loft")
    assert (game.state.scene, game.state.stores["books"], len(game.attempts)) == ("afternoon", 1, 1)
    assert game.state.places["loft"] not in places.worth_going(game.state)
    game.choose("stay")
    assert known(game, "loft") == "food for ammo"


@pytest.mark.parametrize(
    ("food", "ammo", "visited", "need"), [(90, 10, 0, 3.5), (9, 10, 1, 6.5), (9, 0, 1, 5.5)]
)
def test_neighbours_are_needed_for_what_they_sell_less_what_they_want(town, food, ammo, visited, need):
    state = town(f"{MAP}{CALL}stores.food.start = {food}\nstores.ammo.start = {ammo}").state
    assert shifts.need(state, evolve(state.places["loft"], visits=visited)) == need


def test_splitting_up_is_on_the_menu_and_says_what_is_done_at_home(town):
    game = town(MAP)
    game.do("job mara build wall")
    assert game.labels["split:yard"] == "Split up: Dev and June to the yard; Mara works on the Wall"
    game.choose("split:yard")
    assert (game.state.mission.team, game.state.sanctuary["wall"]) == (("dev", "june"), 10 + 5 + 2)


@pytest.mark.parametrize(("stale", "held", "kept"), [(8, 9, 9), (8, 10, 9), (8, 20, 14), (0, 20, 20)])
@pytest.mark.rule("solo.stale")
def test_rumor_goes_stale(town, stale, held, kept):
    assert town(f"pressure.stale = {stale}\nstores.rumor.start = {held}").state.stores["rumor"] == kept


@pytest.mark.parametrize(("materials", "builders"), [(2, 1), (3, 2)])
def test_the_rota_puts_only_as_many_to_building_as_there_are_materials_for(town, materials, builders):
    game = town(f"rota = true\nstores.materials.start = {materials}\nstart.sanctuary.wall = 0")
    planned = jobs.rota(game.state, game.state.survivors).values()
    assert sum(job.key == "build:wall" for job in planned) == builders


@pytest.mark.parametrize(
    ("more", "told"),
    [
        ("stores.materials.start = 3", "The materials have run out, so Dev looks for leads instead."),
        ("works.wall.most = 15", "Somebody else has seen to that, so Dev "),
    ],
)
def test_a_job_that_differs_from_the_menu_is_told(town, more, told):
    game = town(f"rota = true\n{more}")
    game.points = 6  # more than the rota allowed for
    for line in ("job mara build wall", "job dev build wall", "stay"):
        game.do(line)
    assert told in game.told


@pytest.mark.parametrize(("outdoors", "told"), [("true", "A hedge."), ("false", "A cupboard.")])
def test_a_place_in_the_open_has_lines_of_its_own(town, outdoors, told):
    game = town(
        f'places.shop.outdoors = {outdoors}\nlines = {{ found = "A cupboard.", found-outdoors = "A hedge." }}'
    )
    game.do("go shop")
    game.choose("sneak")
    assert told in game.told


@pytest.mark.parametrize(
    ("more", "fault"),
    [
        ('districts.x = { name = "X", row = 1 }', "districts.x: park has the same row and column"),
        ('districts.x = { name = "X", row = 7, column = 3 }', "districts.x: no route leads there"),
        ('districts.x = { name = "X", row = 8 }', "rows 0 to 7 and columns 0 to 3"),
        ('districts.x = { name = "X", column = 4 }', "rows 0 to 7 and columns 0 to 3"),
        ('routes.x.between = ["home", "home"]', "it should name two districts"),
        ('routes.x.between = ["home"]', "it should name two districts"),
        ('routes.x.between = ["home", "moon"]', 'no district called "moon"'),
        ('places.shop.wants = "ammo"', "`wants` and `sells` go together"),
        ('start.cards = "ace"', 'no card called "ace"'),
    ],
)
def test_the_check_covers_the_town(town, more, fault):
    with pytest.raises(Faults, match=fault):
        town(MAP + more)


@pytest.mark.rule("solo.stale")
def test_a_day_holds_only_so_much_news(town):
    game = town("pressure.news = 7\nstores.rumor.start = 0\nstores.materials.start = 0\nrota = true")
    assert [job.key for job in jobs.rota(game.state, game.state.survivors).values()].count("leads") == 2
    game.do("job mara leads")
    game.pass_day()
    assert (game.state.stores["rumor"], "nothing more to be heard" in game.told) == (7, False)
    game.choose("stay")
    assert game.state.stores["rumor"] == 14


def test_everyone_can_be_put_to_the_work_that_a_goal_waits_for(town):
    game = town('rota = true\nstores.materials.start = 9\ngoals = [{ text = "Sleep", done = "beds >= 1" }]')
    assert game.labels["work:beds"] == "All hands to beds (a goal; 8 points to go)"
    game.choose("work:beds")
    assert (game.state.sanctuary["beds"], [key for key in game.options if "work:" in key]) == (1, [])


@pytest.mark.parametrize("hurt", [("dev",), ("dev", "mara")])
def test_the_rota_has_one_nurse_for_each_patient(town, hurt):
    game = town("stores.materials.start = 0\nstores.medkits.start = 9")
    for who in hurt:
        game.wound(who, 0.3)
    game.do("job mara treat")
    assert sum(job.kind == "aid" for job in jobs.rota(game.state, game.state.survivors).values()) == len(hurt)


def test_the_swarm_is_not_set_down_on_a_goal(town):
    assert districts.swarm(town(MAP + "places.armoury.key = true").state) == "mews"


def test_every_goal_is_on_the_menu_and_an_errand_comes_last(town):
    goals = "".join(f"places.{key}.key = true\n" for key in ("shop", "yard", "armoury", "bridge"))
    game = town(
        f'rota = true\nplaces.weir = {{ name = "the weir", mission = "errand", key = true }}\n{goals}'
    )
    going = [key for key in game.options if key.startswith("go:")]
    assert (len(going), going[-1], game.labels["go:weir"]) == (
        6,
        "go:weir",
        "Everyone to the weir (a goal; 3 Rumor)",
    )


@pytest.mark.parametrize(("leads", "default"), [('"shop"', "go:school"), ('"weir"', "go:weir")])
def test_enter_spends_no_rumor_on_an_errand(town, leads, default):
    weir = 'places.weir = { name = "the weir", mission = "errand", key = true }'
    game = town(f"days = 2\nstart.leads = {leads}\n{weir}")
    assert (game.options[0], game.prompt.default) == ("go:weir", default)
