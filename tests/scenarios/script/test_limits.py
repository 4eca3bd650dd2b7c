"""Each figure that a scenario may hold, on both sides of its limit, and the rarer faults."""

import tomllib
from pathlib import Path

import pytest

from deadlog.events.errors import Faults, Refusal
from deadlog.scenarios.script import language, library
from deadlog.scenarios.script.shape import merge
from tests.scenarios.script.test_checks import FERRY


def faults(*added):
    written = tomllib.loads(FERRY)
    for text in added:
        written = merge(written, tomllib.loads(text))
    try:
        library.assemble(written, Path("ferry.toml"))
    except Faults as error:
        return list(error.faults)
    return []


LEAST = {
    "pressure.threat_every": 0,
    "pressure.horde_every": 0,
    "stores.diesel.most": 0,
    "goods.diesel.price": 1,
    "goods.diesel.amount": 1,
    "works.wall.cost": 1,
    "missions.food.die": 1,
    "missions.food.rumor": 0,
    "missions.food.stock": 0,
    "missions.food.enough": 1,
    "events.the-skipper.weight": 1,
}


def test_the_least_of_each_figure():
    assert faults(*(f"{place} = {low}" for place, low in LEAST.items()), "days = 0") == []
    assert set(faults(*(f"{place} = {low - 1}" for place, low in LEAST.items()), "days = -1")) >= {
        f"{place}: it should be {low} or more" for place, low in {**LEAST, "days": 0}.items()
    }


def event(key, fields):
    return f'events.{key} = {{ at = "dawn", {fields} }}'


def test_what_is_just_within_a_limit_passes():
    assert not faults(
        "pressure.hordes = { 1 = 0, 6 = 60 }",
        "stores.diesel.start = 9999",
        "places.garage.stock = 3.0",
        f'intro = "{"a" * 4000}"',
        "people.mara.skills = { climb = 0, sneak = 5 }",
        "foes.docker.set.zombocalypse = { head = 1 }",
        'encounters.a.foes = ["1 weak", "59 docker"]',
        'without = ["a-fall", "a-fall"]',
        event("a", 'effects = ["fight 60 zombies", "ambush 1 raiders"], urgent = "Yes"'),
        event("b", 'when = ["day >= 6", "food > 3", "food < 5", "not here garage", "fuel < 1"]'),
        event("c", 'when = ["day < 2", "happened b", "not day > 1"]'),
        event("d", 'options = [{ label = "a", effects = ["food -1d2-2", "threat -1", "food +1"] }]'),
    )


# Each has a place of its own, so that one reading of the file shows them all.
FAULTY = [
    ("pressure.hordes.0 = 1", "pressure.hordes.0: that is not a night"),
    ("pressure.hordes.7 = 1", "pressure.hordes.7: that is not a night"),
    ("pressure.hordes.last = 1", "pressure.hordes.last: that is not a night"),
    ("pressure.hordes.2 = 61", "pressure.hordes.2: a horde is at most 60"),
    ("pressure.hordes.3 = -1", "pressure.hordes.3: a horde is at most 60"),
    ("pressure.stories.noon = 1", 'pressure.stories: there is no moment called "noon"'),
    ("stores.diesel.start = 10000", "stores.diesel.start: it should be a whole number"),
    ("stores.hope.label = 'a'", "stores.hope: that name is taken"),
    ("stores.diesel.shown = 2", "stores.diesel.shown: it should be true or false"),
    (f'intro = "{"a" * 4001}"', "intro[1]: it is longer than 4,000"),
    ("summary = 3", "summary: it should be text"),
    ("scars = 3", "scars: it should be a table"),
    ('rules = ["d6", "gurps"]', 'rules: there is no rulebook called "gurps"'),
    ("tuning.brutal.food = 1", 'tuning: there is no difficulty or rulebook called "brutal"'),
    ('start.companions = "mara"', "start.party: it names somebody twice"),
    ('start.leads = "moon"', 'start.leads: there is no place called "moon"'),
    ("start.sanctuary.moat = 1", 'start.sanctuary: there is no work called "moat"'),
    ("endings.across.won = false", "endings: none is a win"),
    ('endings.late = { reason = "a", when = "day > 7" }', "endings.late: it can never happen: no day"),
    ('goods.diesel.store = "oil"', 'goods.diesel.store: there is no store called "oil"'),
    ('missions.food.wants = "oil"', 'missions.food.wants: there is no store called "oil"'),
    ('missions.food.bundles = [["oil"]]', 'missions.food.bundles: there is no good called "oil"'),
    ('places.garage.bundles = [["oil"]]', 'places.garage.bundles: there is no good called "oil"'),
    ('places.garage.features = "wet"', 'places.garage.features: there is no feature called "wet"'),
    ('places.garage.person = "pym"', 'places.garage.person: there is no person called "pym"'),
    ('places.garage.foe = "eel"', 'places.garage.foe: there is no foe called "eel"'),
    ('places.garage.arrive = "{plaec}"', "places.garage: there is no placeholder {plaec}"),
    ('places.canteen.mission = "scout"', "places.canteen.mission: any place can be scouted"),
    ('places."a/b".name = "a"', "places.a/b: an id is made of letters"),
    ('places.Canteen.name = "a"', "places.Canteen: it is given twice"),
    ('Home = "a"', "Home: it is given twice"),
    ('people.mara.meet = "{other}"', "people.mara.meet: there is no placeholder {other}. Nobody is cast"),
    ("people.mara.skills.climb = -1", "people.mara.skills.climb: a level is from 0 to 5"),
    ("people.mara.skills.juggle = 1", 'people.mara.skills: there is no task called "juggle"'),
    ('people.mara.gear = "wand"', 'people.mara.gear: there is no gear called "wand"'),
    ('people.dev.name = ""', "people.dev.name: "),
    ("lines.street = []", "lines.street: it needs at least one line"),
    ('lines.quiet-night = "{x}"', "lines.quiet-night: there is no placeholder {x}"),
    (f'foes.docker.name = "{"a" * 200}"', "foes.docker.name: a name is at most"),
    ('gear.boathook.name = "a\\n\\nb"', "gear.boathook.name: a name is at most"),
    ("gear.boathook.set.zombocalypse.bonus = 10000", "gear.boathook.set.zombocalypse.bonus: it should be"),
    ("foes.docker.set.zombocalypse.speed = true", "foes.docker.set.zombocalypse.speed: it should be"),
    ("foes.none.like = []", "foes.none.like: there is no such foe under"),
    ('encounters.a.foes = ["30 weak", "31 docker"]', "encounters.a.foes: a fight brings 1 to 60"),
    ('events.a.at = "shift"', "events.a.label: an event at a shift needs a label"),
    (event("b", 'effects = "fight 61 zombies"'), 'events.b: "fight 61 zombies": a fight brings'),
    (event("c", 'effects = "fight 0 zombies"'), 'events.c: "fight 0 zombies": a fight brings'),
    (event("d", 'when = "day < 1"'), "events.d: it can never happen: no day"),
    (event("e", 'when = "food < 0"'), "events.e: it can never happen: no food"),
    (event("f", 'when = "happened d"'), 'events.f: it can never happen: it waits for "d"'),
    (event("g", 'who = "not:marked:thief"'), 'events.g: no effect marks anybody "thief"'),
    (event("h", 'when = "who hurt"'), 'events.h: "who hurt": nobody is cast as "who"'),
    (event("i", 'options = [{ label = "Ask {mara}" }]'), "events.i.options: one must have no conditions"),
    (event("j", 'options = [{ label = "a", effects = "food -1" }]'), "events.j.options: one must have"),
    (event("k", 'options = [{ label = "{x}" }]'), "events.k.options[1]: there is no placeholder"),
    (event("l", 'options = [{ text = "a" }]'), "events.l.options[1].label: it is missing"),
    (event("m", 'text = ["a", 2]'), "events.m.text[2]: it should be text"),
    ('goals = [{ text = "a", done = "oil > 1" }]', 'goals[1]: "oil > 1": there is no reading'),
    ('epilogues.a = { text = "{x}" }', "epilogues.a: there is no placeholder"),
]


def test_each_fault_is_named_at_its_place():
    found = faults(*(added for added, _ in FAULTY))
    assert [fault for _, fault in FAULTY if not any(one.startswith(fault) for one in found)] == []


def test_a_value_replaces_a_table_of_the_same_name():
    assert merge({"a": {"b": 1}}, {"a": 2}) == {"a": 2}


@pytest.mark.parametrize(
    ("parse", "text", "problem"),
    [
        (language.condition, "not", "an empty condition"),
        (language.effect, " ", "an empty effect"),
        (language.condition, "since a is 2", '"is" should be one of'),
        (language.condition, "food < 10000", "should be a whole number.$"),
        (language.effect, "heal who lots", "whole number or dice.$"),
        (language.effect, "remember", 'write it as "remember FLAG"'),
        (language.effect, "kill who", "write it as"),
        (language.crowd, "5", "a number and a foe"),
    ],
)
def test_a_clause_is_refused(parse, text, problem):
    with pytest.raises(Refusal, match=problem):
        parse(text)


@pytest.mark.parametrize(
    ("text", "crowd"),
    [("Bloater", ("1", "bloater")), ("d4 Zombies", ("d4", "zombie")), ("2 big  boss", ("2", "big-boss"))],
)
def test_a_crowd(text, crowd):
    assert language.crowd(text) == crowd
