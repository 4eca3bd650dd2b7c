import tomllib

import pytest

from deadlog.engine.gm.people import ROLES, export_sheet
from deadlog.engine.rulesets.zombocalypse.character import bonds, prejudice, skills
from deadlog.events.campaign import Narrated
from deadlog.events.errors import Faults, Refusal
from tests.engine.rulesets.zombocalypse.support import SAMPLES
from tests.support import Table

MARA = tomllib.loads((SAMPLES / "mara.toml").read_text())
NAMES = ("meat", "grace", "guts", "brains", "wit")


def sheet(rolls=None, **fields):
    return {**MARA, "rolls": {**MARA["rolls"], **(rolls or {})}, **fields}


def made(rolls=None, **fields):
    return Table().add(sheet(rolls, **fields))


def faults(rolls=None, **fields):
    with pytest.raises(Faults) as refused:
        made(rolls, **fields)
    return refused.value.faults


def dice(*sides):
    return dict(zip(NAMES, sides, strict=True))


def warnings(table):
    return " ".join(event.text for event in table.all(Narrated) if event.style == "warning")


@pytest.mark.rule("zomb.blood", "zomb.spirit", "zomb.karma")
def test_the_sample_sheets_pools():
    pools = {name: pool.max for name, pool in made().pools.items()}
    assert pools == {
        "blood": 22, "breath": 14, "spirit": 10, "karma": 3, "head": 6, "torso": 17,
        "left_arm": 5, "right_arm": 5, "left_leg": 11, "right_leg": 11,
    }  # fmt: skip


@pytest.mark.rule("zomb.speed", "zomb.humanity", "zomb.encumbrance")
def test_the_sample_sheets_scores_and_its_warning():
    table = Table()
    assert table.add(MARA).scores == {"death": 5, "speed": 7, "humanity": 11, "encumbrance": 12, "cp": 3}
    assert "d6 in Brains never makes 7" in warnings(table)


@pytest.mark.rule("zomb.starting-cp", "zomb.rounding", "zomb.creation.save-cp")
@pytest.mark.parametrize(("face", "cp"), [(1, 11), (4, 12), (5, 13)])
def test_starting_cp_round_a_half_up_and_are_kept(face, cp):
    assert made({"cp": [face]}, skills={}, perks=[]).scores["cp"] == cp


@pytest.mark.rule("zomb.attributes")
def test_the_five_dice_may_go_anywhere_but_must_be_those_five():
    ones = {name: [1] * len(faces) for name, faces in MARA["rolls"].items()}
    for sides in ((10, 8, 12, 6, 8), (6, 12, 8, 10, 8)):
        assert made(ones, attributes=dice(*sides)).attributes == dice(*sides)
    assert "d12, d10, d8, d8 and d6" in faults(ones, attributes=dice(12, 12, 8, 8, 6))[0]


@pytest.mark.rule("zomb.creation.skills", "zomb.creation.perks", "zomb.creation.flaws")
def test_the_budget():
    assert made(skills={"search": 3}, perks=["Fit", "Swift"]).scores["cp"] == 13 - 3 - 4
    assert made(skills={}, perks=["Fit", "Swift"], flaws=["Klutz"]).scores["cp"] == 11
    assert made(skills={}, perks=[], flaws=["Klutz", "Ugly"]).scores["cp"] == 13
    assert faults(skills={"search": 4}) == ("skills.search: 4 is outside 0 to 3",)
    assert "cost 14 CP, and there are 13" in faults(perks=["Fit", "Swift", "Agile"])[0]


@pytest.mark.rule("zomb.creation.conflicts")
def test_fit_and_unfit_are_legal_with_a_warning():
    table = Table()
    assert table.add(sheet(perks=["Fit"], flaws=["Unfit"])).pools["breath"].max == 14
    assert "Fit and Unfit" in warnings(table)


def test_every_fault_comes_at_once_with_its_field():
    found = faults(
        {"blood": [13, 1], "speed": [1, 2]},
        attributes={**MARA["attributes"], "wit": "d7"},
        skills={"bladez": 1, "language": 1, "search (bins)": 1},
        perks=["Craftsman", "Sneaky (Cooking)", "Flying", "Ally"],
        flaws=["Age (Meat)", "Lone Wolf"],
        prejudice="colour: blue",
        luck=3,
    )
    assert sorted(fault.split(": ")[0] for fault in found) == [
        "attributes.wit", "flaws", "flaws", "luck", "perks", "perks", "perks", "prejudice", "rolls.blood",
        "rolls.speed", "skills.bladez", "skills.language", "skills.search (bins)",
    ]  # fmt: skip


@pytest.mark.rule("zomb.creation.prejudice")
def test_a_prejudice_is_compulsory_and_may_name_its_category():
    assert len(prejudice.CATEGORIES) == 11
    assert made(prejudice="Occupation:  soldiers").details["prejudice"] == "occupation: soldiers"
    assert faults(prejudice="")[0].startswith("prejudice: everyone has one")
    assert faults(flaws=["Lone Wolf"])[0].startswith("prejudice: a Lone Wolf has two")


@pytest.mark.rule("zomb.skills")
def test_the_skill_list():
    every = skills.all_skills().values()
    usual = [skill.attribute for skill in every]
    assert [usual.count(name) for name in NAMES] == [7, 9, 0, 26, 10]
    assert len({group for skill in every for group in skill.groups}) == 10
    assert skills.skill("traps").groups == ("craft", "criminal", "survival")


@pytest.mark.rule("zomb.skill.specialties")
def test_a_specialty_is_bought_for_each_subject():
    table = Table()
    table.add(sheet(skills={"Language (French)": 2, "language: Polish": 1}))
    totals = [table.do(f"check mara {what} tn 2 @ 4")[0].total for what in ("french", "polish", "language")]
    assert totals == [6, 5, 4]


@pytest.mark.rule("zomb.flaw.age")
def test_age_lowers_two_dice_and_the_faces_already_rolled():
    aged = ["Age (Meat, Brains)"]
    assert made(flaws=aged).attributes == dice(10, 8, 10, 4, 8)
    loads = [made({"encumbrance": [face]}, flaws=aged).scores["encumbrance"] - 3 for face in (12, 11, 10, 1)]
    assert loads == [10, 10, 9, 1]
    assert made(flaws=aged, perks=[], skills={}).scores["cp"] == 12


@pytest.mark.rule("zomb.relationship.max")
def test_the_most_that_bonds_can_come_to():
    wit = {"attributes": dice(10, 8, 8, 6, 12), "skills": {}}
    small = {"blood": [1, 1], "breath": [1]}
    by_face = [
        bonds.maximum(made({**small, "relationships": [n]}, **wit)) for n in (1, 2, 4, 5, 7, 8, 10, 11)
    ]
    assert by_face == [1, 2, 2, 3, 3, 4, 4, 5]
    assert bonds.maximum(made({"humanity": [6, 8]})) == 4
    assert bonds.maximum(made({"humanity": [1, 1], "relationships": [1]}, flaws=["Ugly"])) == 0


@pytest.mark.rule("zomb.creation.relationships")
def test_starting_bonds_take_half_the_points_at_most_and_both_sheets():
    assert "half of 3 Relationship Points is 1" in faults(relationships={"Dev": 2})[0]
    table = Table()
    table.add(sheet(relationships={"Dev": 1}))
    table.add(sheet(name="June", relationships={"Mara": 1}))
    table.add(sheet(name="Dev", relationships={"Mara": 1}))
    assert [table[who].bonds for who in ("mara", "june", "dev")] == [{"dev": 1}, {}, {"mara": 1}]


def test_a_dependent_is_free_of_the_half_but_not_of_the_maximum():
    table = Table()
    table.add(sheet(flaws=["Dependent (Pip)"]))
    small = {name: [1] * len(faces) for name, faces in MARA["rolls"].items()}
    table.add(sheet(small, name="Pip", companion="dependent", attributes=dice(6, 10, 6, 10, 8)))
    assert table["mara"].bonds == {"pip": 2}
    assert "2 points are tied up" in faults({"relationships": [1]}, flaws=["Dependent (Pip)"])[0]


def again(table, who):
    written = export_sheet(table.rules, table[who])
    copy = Table().add(written)
    for part in ("attributes", "skills", "traits", "scores", "pools", "rolls"):
        assert (part == "rolls" and "veteran" in written) or getattr(copy, part) == getattr(table[who], part)
    return written


def test_sheets_go_out_and_come_in_again():
    table = Table()
    perks = ["Charismatic (Instrument)", "Good Sleep (a twig (dry))"]
    flaws = ["Age (Meat, Wit)", "Missing Limb (left arm)", "Lone Wolf"]
    table.add(sheet(perks=perks, flaws=flaws, prejudice=["looters", "age: the old"], groups=["roofers"]))
    assert "veteran" not in again(table, "mara")
    for role in ROLES:
        table.do(f"random {role}y role {role}")
        assert "veteran" not in again(table, f"{role}y")
    for what in ("blades", "wit", "blood", "swift"):
        table.do(f"advance mara {what} gift")
    assert again(table, "mara")["veteran"]["blood"] == table["mara"].pools["blood"].max


def building(*options):
    table = Table(options=options)
    table.do("create Kit")
    for answer in ("meat", "guts"):
        table.choose(answer)
    table.choose("wit", [2, 2, 2, 2, 4, 2, 2, 2, 4, 4, 2, 2, 5])
    return table


def finished(table):
    while table.state.question:
        table.choose(table.state.question.default)
    return table["kit"]


def test_the_builder_keeps_a_running_budget():
    table = building()
    assert "11 CP left" in table.state.question.text
    assert {"Blades", "Hard to Kill", "Klutz"} <= set(table.state.question.words)
    for answer in ("blades 3", "first aid", "first aid", "craftsman", "cooking", "language", "Welsh", "fit"):
        table.choose(answer)
    assert "1 CP left" in table.state.question.text
    table.choose("swift")
    assert "cost 12 CP, and there are 11" in warnings(table)
    for wrong in ("blades 4", "juggling", "fit"):
        with pytest.raises(Refusal):
            table.choose(wrong)
    for answer in ("klutz", "swift", "blades 0", "perks"):
        table.choose(answer)
    kit = finished(table)
    assert (kit.skills, kit.scores["cp"]) == ({"first_aid": 2, "language:welsh": 1}, 4)
    assert kit.traits["zomb.perk.craftsman"] == "cooking"
    assert kit.attributes == dice(12, 8, 10, 8, 6)
    assert "veteran" not in again(table, "kit")


def test_the_builder_takes_a_list_and_asks_what_a_fear_is_of():
    table = building()
    table.choose("blades 3, phobia, juggling, age (meat, wit), stealth 2")
    table.choose("deep water")
    assert "juggling" in warnings(table)
    kit = finished(table)
    assert kit.skills == {"blades": 3, "stealth": 2}
    assert kit.traits == {"zomb.flaw.phobia": "deep water", "zomb.flaw.age": "meat wit"}


def test_a_budget_that_new_dice_broke_says_so():
    with pytest.raises(Refusal, match=r"just rolled; rolls\.cp"):
        Table().add(sheet(skills=dict.fromkeys(("blades", "clubs", "spears", "search"), 3)) | {"rolls": {}})


def test_a_flaw_among_the_perks_is_told_where_it_belongs():
    with pytest.raises(Refusal, match="Klutz is a flaw, and belongs under flaws"):
        Table().add(sheet(perks=["Klutz"]))


@pytest.mark.rule("zomb.optional.fate-reroll")
def test_one_fate_reroll_whose_result_binds():
    assert building().state.question.kind == "text"
    table = building("fate-reroll")
    assert table.options == ["blood", "death", "speed", "breath", "spirit", "humanity", "encumbrance", "no"]
    table.choose("speed", [1])
    assert table.state.question.kind == "text"
    assert finished(table).scores["speed"] == 6


@pytest.mark.rule("zomb.optional.fate-reroll.extra", "zomb.optional.fate-reroll.points")
def test_more_fate_rerolls_each_on_something_else():
    table = building("fate-three", "fate-points")
    table.choose("cp", [8])
    assert "cp" not in table.options
    table.choose("relationships", [1])
    table.choose("speed", [8])
    assert table.state.question.kind == "text"
    kit = finished(table)
    assert (kit.scores["cp"], kit.scores["speed"], bonds.maximum(kit)) == (14, 13, 1)


@pytest.mark.rule("zomb.optional.fate-reroll.keep", "zomb.optional.fate-reroll.twice")
def test_rerolling_twice_and_keeping_the_better():
    table = building("fate-keep", "fate-twice")
    table.choose("speed", [6])
    table.choose("speed", [1])
    assert finished(table).scores["speed"] == 11
