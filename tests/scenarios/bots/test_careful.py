import pytest

from deadlog.engine.game import Menu, Pick
from deadlog.engine.text.catalogue import odds
from deadlog.engine.text.words import verbatim
from deadlog.scenarios.bots.careful import choose
from deadlog.scenarios.bots.policies import policy
from deadlog.scenarios.solo import keys, progress, scenes
from deadlog.scenarios.solo.fight import encounters
from deadlog.scenarios.solo.wording import stake

FULL = "pressure.most_survivors = 3\n"
STOCKED = f"""{FULL}
stores.materials.start = 20
stores.ammo.start = 40
start.effects = ["gear padding", "gear padding"]
"""


def menu(kind, chances, *, halves=False):
    notes = {key: [odds("plain", chance)] if chance else [] for key, chance in chances.items()}
    if halves:
        notes["fight"] = [stake("halves")]
    return Menu(
        kind,
        "",
        [Pick(key, verbatim("").noting(*said), print) for key, said in notes.items()],
        next(iter(chances)),
    )


@pytest.mark.parametrize(
    ("more", "denied", "pick"),
    [
        ("", (), "scout:school"),
        ("", ("scouting",), "go:school"),
        (FULL, (), "go:yard"),
        (STOCKED, (), "stay"),
        (FULL + "pressure.hordes = { 2 = 9 }", (), "stay"),
        (FULL + "pressure.hordes = { 3 = 9 }", (), "go:yard"),
        (FULL + "pressure.hordes = { 2 = 9 }\nstores.food.start = 17", (), "go:shop"),
        (
            STOCKED + "stores.rumor.start = 8\nplaces.bridge.key = true\nplaces.armoury.zombies = 0",
            ("scouting",),
            "stay",
        ),
        (
            FULL + "days = 5\npressure.hordes = { 2 = 9 }\nplaces.bridge.key = true",
            ("scouting",),
            "go:bridge",
        ),
        (FULL + "days = 6\npressure.hordes = { 2 = 9 }\nplaces.bridge.key = true", ("scouting",), "stay"),
    ],
)
def test_it_goes_out_for_what_is_needed_unless_the_wall_is_needed_more(town, more, denied, pick):
    game = town(more)
    assert choose(game.state, game.prompt, denied) == pick


def test_it_stays_home_hurt_and_never_goes_out_twice(town):
    game = town(FULL)
    game.wound("dev", 0.6)
    assert choose(game.state, game.prompt) == "stay"
    game = town(FULL)
    game.do("go yard")
    game.choose("leave")
    assert choose(game.state, game.prompt) == "stay"


@pytest.mark.parametrize(
    ("dead", "sneak", "halves", "more", "pick"),
    [
        (3, 0.99, False, "", "fight"),
        (4, 0.7, False, "", "sneak"),
        (4, 0.69, False, "", "fight"),
        (5, 0.5, False, "", "sneak"),
        (5, 0.49, False, "", "shoot"),
        (5, 0.49, False, "stores.ammo.start = 3", "fight"),
        (6, 0.49, False, "stores.ammo.start = 3", "leave"),
        (6, 0.49, True, "", "fight"),
        (7, 0.49, False, "", "leave"),
        (7, 0.49, False, "stores.food.start = 17", "shoot"),
    ],
)
def test_three_take_on_about_three(town, dead, sneak, halves, more, pick):
    game = town(more)
    game.do("go shop")
    game.run(lambda play: play.set(keys.DEAD, dead))
    asked = menu("approach", {"sneak": sneak, "fight": 0, "shoot": 0, "leave": 0}, halves=halves)
    assert choose(game.state, asked) == pick
    assert choose(game.state, asked, ["sneaking"]) != "sneak"


@pytest.mark.parametrize(
    ("haul", "crept", "bearable"), [(3, 0, 0.69), (4, 0, 0.44), (10, 0, 0.19), (3, 4, 0.49)]
)
def test_the_more_it_has_the_less_it_risks(town, haul, crept, bearable):
    game = town()
    game.run(lambda play: [play.set(keys.HAUL, haul), play.set(keys.CREPT, crept)])
    picks = [
        choose(game.state, menu("search", {"home": 0, "again": risk})) for risk in (bearable, bearable + 0.02)
    ]
    assert picks == ["again", "home"]


@pytest.mark.parametrize(
    ("medkits", "denied", "pick"),
    [(0, (), "home:padding"), (0, ("armour",), "home:medkit"), (1, ("armour",), "home:material")],
)
def test_it_takes_armour_and_then_a_first_medkit(town, medkits, denied, pick):
    asked = menu("search", dict.fromkeys(("home:material", "home:medkit", "home:padding"), 0))
    assert choose(town(f"stores.medkits.start = {medkits}").state, asked, denied) == pick


@pytest.mark.parametrize(
    ("away", "dead", "more", "shot", "pick"),
    [
        (True, 5, "", 0.6, "melee"),
        (True, 5, "", 0.7, "shoot"),
        (True, 6, "", 0.6, "flee"),
        (False, 6, "", 0.6, "melee"),
        (False, 8, "", 0.6, "open-fire"),
        (False, 9, "", 0.6, "flee"),
        (False, 9, "days = 3", 0.6, "open-fire"),
        (False, 9, "days = 4", 0.6, "flee"),
    ],
)
def test_it_runs_when_outmatched_except_on_the_last_nights(town, away, dead, more, shot, pick):
    game = town(more)
    game.do("pace blow")
    if away:
        game.do("go yard")
    game.dice[10] = 1
    game.run(lambda play: encounters.start(play, dead))
    asked = menu("fight", {"melee": 0.5, "shoot": shot, "open-fire": 0, "flee": 0})
    assert choose(game.state, asked) == pick
    assert choose(game.state, asked, ["fleeing"]) != "flee"


@pytest.mark.parametrize(
    ("dead", "days", "way_in", "once_there"),
    [
        (16, 3, "shoot", "melee"),
        (17, 3, "leave", "melee"),
        (18, 3, "leave", "flee"),
        (18, 2, "shoot", "melee"),
    ],
)
def test_it_does_not_run_from_a_fight_that_it_chose_for_a_goal(town, dead, days, way_in, once_there):
    game = town(f"days = {days}\nplaces.shop.key = true")
    game.do("pace blow")
    game.do("go shop")
    game.run(lambda play: play.set(keys.DEAD, dead))
    assert choose(game.state, menu("approach", {"fight": 0, "shoot": 0, "leave": 0})) == way_in
    game.dice[10] = 1
    game.run(lambda play: (progress.go_to(play, scenes.CLEARED), encounters.start(play, dead)))
    assert choose(game.state, menu("fight", {"melee": 0.5, "flee": 0})) == once_there


def test_the_simple_bots_keep_their_characters(town):
    game = town(FULL)
    picks = {name: policy(name, "seed")(game.state, game.prompt) for name in ("default", "reckless", "idle")}
    assert picks == {"default": "go:yard", "reckless": "go:yard", "idle": "stay"}
    bot = policy("random", "seed")
    assert {bot(game.state, game.prompt) for _ in range(80)} == set(game.options)
