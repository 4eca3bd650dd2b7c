import pytest

from deadlog.events.records import Option, Question, Stake
from deadlog.scenarios.bots.careful import choose
from deadlog.scenarios.bots.simulation import deniable, withheld
from deadlog.scenarios.bots.stakes import worth
from deadlog.scenarios.script.model import script_from
from deadlog.scenarios.solo.conditions import holds

HORDE = "pressure.hordes = { 2 = 9 }"


def one(key="1", chance=None, tone="", **stakes):
    noted = tuple(Stake(name.replace("_", ":"), amount) for name, amount in stakes.items())
    return Option(key, "", tone, chance=chance, stakes=noted)


@pytest.mark.parametrize(
    ("more", "option", "value"),
    [
        ("", one(chance=0.754, gear=1, fail_harm=2), 0.75 * 3 - 0.25 * 6),
        ("", one(sequel=1, story=0), 0),
        ("", one(store_food=-45), -45 * 0.2),
        ("", one(store_food=-46), -46 * 0.4),
        ("", one(store_food=-72), -72 * 0.4),
        ("", one(store_food=-73), -73 * 0.8),
        ("", one(store_materials=-1), -0.5),
        ("", one(store_materials=-2), -2),
        ("", one(store_medkits=2), 6),
        ("", one(store_rumor=2), 0.6),
        ('missions.weapons = { wants = "ammo", enough = 11 }', one(store_ammo=1), 2),
        ('missions.weapons = { wants = "ammo", enough = 10 }', one(store_ammo=1), 0.5),
        ("stores.unrest = { start = 4, most = 10 }", one(store_unrest=-2), 10),
        ("", one(work_wall=10, work_traps=1), 7 + 4.2),
        (HORDE, one(work_wall=10, horde=-2), 10 + 4),
        ("pressure.hordes = { 3 = 9 }", one(horde=-2), 2.4),
        ("pressure.hordes = { 2 = 4 }", one(horde=-2), 2.4),
        ("", one(fight=3), -4.5),
        ("", one(fight=5), -7.5 - 8),
        ("", one(spirit=2, recruit=1), 1 + 9),
    ],
)
def test_an_option_is_worth_its_stakes_at_their_odds(town, more, option, value):
    assert worth(town(more).state, option) == pytest.approx(value)


@pytest.mark.parametrize(
    ("second", "pick"), [(one("2", tone="bold", gear=1), "2"), (one("2", tone="careful"), "1")]
)
def test_a_story_is_decided_by_stakes_and_never_by_tone(town, second, pick):
    assert choose(town().state, Question("", options=(one(), second), default="1", topic="story")) == pick


@pytest.mark.parametrize(
    ("offered", "denied", "pick"),
    [
        (one(fortune=1), (), "1"),
        (one(chance=0.4), (), "1"),
        (one(tone="careful"), (), "no"),
        (one("first-aid"), (), "first-aid"),
        (one("first-aid"), ("first-aid",), "no"),
    ],
)
def test_it_takes_help_and_spends_luck(town, offered, denied, pick):
    assert choose(town().state, Question("", "offer", (offered, one("no")), "no"), denied) == pick


@pytest.mark.parametrize(("effects", "pick"), [("books +3", "do:chore"), ("books +1", "usual:drive")])
def test_it_gives_a_shift_to_what_is_worth_one(town, effects, pick):
    game = town(f"""
        start.leads = []
        stores.rumor.start = 0
        events.chore = {{ at = "shift", label = "Read", tone = "careful", effects = "{effects}" }}
        events.drive = {{ at = "shift", label = "Drive", usual = true }}
    """)
    assert choose(game.state, game.prompt) == pick


@pytest.mark.parametrize(("dead", "pick"), [(-2, "split:yard"), (-1, "go:yard")])
def test_it_splits_up_when_two_are_enough(town, dead, pick):
    game = town(f"rota = true\npressure.most_survivors = 3\nplaces.yard.zombies = {dead}")
    assert choose(game.state, game.prompt) == pick


def test_a_place_or_a_work_that_is_denied_is_shut(town):
    state = town().state
    script = script_from(withheld(state.setup, ("yard", "traps", "armour")).script)
    specs = script.places["yard"], script.places["shop"], script.works["traps"], script.works["beds"]
    assert [holds(state, spec.when) for spec in specs] == [False, True, False, True]
    assert {"armour", "yard", "traps", "a-fall"} <= set(deniable(state.setup.script))


@pytest.mark.parametrize(("joined", "room", "value"), [(1, 6, 9), (2, 6, -1), (2, 7, 9)])
def test_it_wants_five_people_unless_there_is_room_for_many(town, joined, room, value):
    game = town(f'pressure.most_survivors = {room}\npeople.bo = {{ name = "Bo", role = "medic" }}')
    game.apply(*["recruit ada", "recruit bo"][:joined])
    assert worth(game.state, one(recruit=1)) == value
