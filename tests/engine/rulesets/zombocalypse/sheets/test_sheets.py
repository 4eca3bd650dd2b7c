import pytest
from attrs import evolve

from deadlog.engine.gm import people
from deadlog.engine.rulesets.zombocalypse.character import prejudice
from deadlog.engine.rulesets.zombocalypse.creation import choices, creation
from deadlog.engine.rulesets.zombocalypse.sheets import sheets
from deadlog.events.errors import Refusal
from deadlog.events.records import Condition
from tests.engine.rulesets.zombocalypse.creation.test_creation import MARA, dice, faults, made, sheet
from tests.engine.rulesets.zombocalypse.field.support import grab, told
from tests.engine.rulesets.zombocalypse.support import ROLLS, Scene
from tests.support import Table

ONES = {name: [1] * len(faces) for name, faces in MARA["rolls"].items()}


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"attributes": {"meat": 12, "grace": 8, "guts": 10, "brains": 6}}, "attributes.wit: it is missing"),
        ({"attributes": dice(12, 8, 10, 6, 0)}, "attributes.wit: 0 is not a die"),
        ({"attributes": dice(12, 8, 10, 6, 10), "flaws": ["Age (Meat, Wit)"]}, "before Age"),
        ({"companion": "ally"}, "should be d10, d10, d8, d8 and d6, not"),
        ({"skills": {"Search": 1, "search ": 1}}, "given twice"),
        ({"skills": {"search": -1}}, "outside 0 to 3"),
        ({"skills": {"search": 6}, "veteran": {}}, "outside 0 to 5"),
        ({"perks": ["Fit", "fit"]}, "given twice"),
        ({"flaws": ["Fit"]}, "Fit is a perk, and belongs under perks"),
        ({"flaws": ["Age"]}, '"Age (meat, grace)"'),
        ({"flaws": ["Missing Limb"]}, '"Missing Limb (left arm)"'),
        ({"perks": ["Charismatic (Acrobatics)"]}, "choice for Charismatic"),
        ({"prejudice": ["looters", "soldiers"]}, "everyone has one"),
        ({"prejudice": "age:"}, "some kind of people"),
        ({"prejudice": "religon: druids"}, "religion"),
        ({"rolls": {"speed": [0]}}, "rolls.speed: 0 is outside 1 to 8"),
        ({"rolls": {"speed": [13]}, "veteran": {}}, "outside 1 to 12"),
        ({"veteran": {"blood": 0}}, "outside 1 to 9999"),
    ],
)
def test_each_fault_of_a_sheet(fields, fault):
    (found,) = faults(**fields)
    assert fault in found


def test_what_a_sheet_may_leave_out_or_shorten():
    assert made({"speed": 8}, skills={"search": 0}).scores["speed"] == 13
    assert made(skills={"search": 0}).skills == {}
    old = made(attributes=dice(0, 4, 4, 4, 4), prejudice=[], veteran={"speed": 0}, flaws=["Age (Grace, Wit)"])
    assert (old.attributes, old.scores["cp"], old.scores["speed"]) == (dice(0, 4, 4, 4, 4), 0, 0)
    assert made(skills={"blades": 3, "clubs": 3, "spears": 3, "search": 2}, perks=["Fit"]).scores["cp"] == 0


@pytest.mark.parametrize(
    ("sides", "warned"),
    [((12, 8, 6, 10, 8), ["bare-guts"]), ((12, 8, 10, 6, 8), ["bare-brains"]), ((12, 6, 10, 8, 8), [])],
)
def test_a_die_that_cannot_make_7_is_warned_of(sides, warned):
    table = Table()
    table.add(sheet(ONES, attributes=dice(*sides), skills={}))
    assert told(table) == warned


@pytest.mark.parametrize(("gm", "asked"), [(True, ["speed", "no"]), (False, [])])
def test_only_a_fresh_roll_at_a_table_may_be_rerolled(gm, asked):
    table, rolls = Table(gm=gm, options=("fate-reroll",)), dict(MARA["rolls"])
    del rolls["speed"]
    table.run(lambda play: people.add(play, {**MARA, "rolls": rolls}))
    assert table.options == asked


def test_a_sheet_is_a_veterans_once_any_limit_of_creation_is_passed():
    mara = made()
    changes = [
        {"skills": {"search": 4}, "scores": {**mara.scores, "cp": 7}},
        {"details": {}},
        {"attributes": dice(12, 12, 10, 6, 8)},
        {"rolls": {**mara.rolls, "relationships": (9,)}},
        {"bonds": {"dev": 2}},
        {"scores": {**mara.scores, "speed": 9}},
    ]
    assert all("veteran" in sheets.write(evolve(mara, **change)) for change in changes)
    written = sheets.write(evolve(mara, bonds={"dev": 1}))
    assert set(written) == {"perks", "flaws", "prejudice", "attributes", "skills", "relationships", "rolls"}
    assert (written["relationships"], written["prejudice"]) == ({"dev": 1}, mara.details["prejudice"])


def test_companions_and_their_sheets():
    scene = Scene(traits="perk.ally").play("companion ally Sam of ann", "companion dog Rex")
    assert sheets.write(scene["sam"])["companion"] == "ally"
    with pytest.raises(Refusal, match="not a person"):
        sheets.write(scene["rex"])
    teeth = scene["rex"].items["teeth"]
    assert (teeth.ready, [teeth.stats[stat] for stat in ("bonus", "acc", "enc")]) == (True, [1, 0, 0])
    assert list(scene.shown("rex").sections) == ["Attributes", "Skills", "Gear"]


def test_what_a_glance_shows():
    scene = Scene(karma=2).play("spawn strong", "spawn raider", "hurt ann 8 torso @ 1")
    assert scene.shown("z1").sections == {"Zombie": ["Attack d10+1", "floored by 9"]}
    assert (scene.shown("ann").pools["breath"].max, scene.shown("ann").scores["encumbrance"]) == (8, 6)
    assert [scene.shown(who).headline for who in ("bob", "r1", "z1")] == [
        "Blood 20  Spirit 15  Karma 0", "Blood 14", "Head 8/8",
    ]  # fmt: skip
    scene.play("fight bob z1")
    assert [scene.play(f"distance bob z1 {m}").shown("z1").headline[8:] for m in (1, 5)] == ["", "  5 m off"]
    assert grab(scene, "z1", "bob").shown("z1").headline.endswith("holding Bob")
    assert scene.play("kill ann").shown("ann").conditions == []


def test_the_floors_of_a_new_body():
    assert set(creation.location_pools(1).values()) == {1}
    flaws = {f"zomb.flaw.{slug}": "" for slug in ("bad-health", "feeble", "unfit")}
    frail = creation.secondaries(flaws, {**ROLLS, "death": (1, 1), "encumbrance": (1,)})
    assert (frail["death"], frail["encumbrance"]) == (0, 1)
    assert choices.trait_label("zomb.flaw.missing-limb", "left_arm") == "Missing Limb (left arm)"


def test_a_bite_makes_a_group_only_once_it_is_known():
    ann = Scene()["ann"]
    bitten = [evolve(ann, conditions={"infected": Condition("infected", secret=so)}) for so in (False, True)]
    assert [prejudice.belongs(who, "the bitten") for who in (*bitten, ann)] == [True, False, False]
    assert not prejudice.against(*[evolve(bitten[0], details={"prejudice": "the bitten"})] * 2)
