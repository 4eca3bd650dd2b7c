from collections import Counter

import pytest

from deadlog.engine.gm.people import ROLES, export_sheet
from deadlog.engine.rulebook.vocabulary import Concept
from deadlog.engine.rulesets.unisystem import figures, keys, points, sheets
from deadlog.events.errors import Faults, Refusal
from tests.support import Table


def sheet(attributes=(2, 2, 2, 2, 2, 2), **more):
    return {"name": "Joey", "attributes": dict(zip(keys.ATTRIBUTES, attributes, strict=True)), **more}


def bill(*attributes, **more):
    who = sheets.read(sheet(*attributes, **more))
    return points.bill(who.attributes, who.skills, who.traits)


def refused(match, *attributes, **more):
    with pytest.raises(Faults, match=match):
        sheets.read(sheet(*attributes, **more))


@pytest.mark.rule("uni.life-points", "uni.endurance", "uni.essence")
def test_the_sample_sheets_pools(table):
    pools = table.rules.sheets.portray(table.state, table["theo"]).pools
    assert {name: pool.max for name, pool in pools.items()} == {"life": 26, "endurance": 17, "essence": 14}


@pytest.mark.rule("uni.speed")
def test_speed_is_how_far_one_closes_and_still_strikes(table):
    assert table.rules.sheets.portray(table.state, table["theo"]).scores == {"speed": 10}
    table.do("spawn zombie")
    table.do("distance theo z1 21")
    table.do("advance theo z1")
    with pytest.raises(Refusal, match="11 yards off"):
        table.do("attack theo z1")
    table.do("distance theo z1 10")
    table.do("attack theo z1")
    assert table.state.distance("theo", "z1") == 0


@pytest.mark.parametrize(("level", "life"), [(1, 18), (5, 50), (6, 58)])
def test_the_range_of_life_points(level, life):
    assert points.maxima({"strength": level, "constitution": level}, {})["life"] == life


@pytest.mark.rule("uni.norm-budget")
def test_each_pool_can_be_spent_exactly_and_no_further():
    full = dict.fromkeys(("acting", "dodge", "notice", "stealth", "traps", "climbing"), 5)
    assert bill((3, 3, 2, 2, 2, 2), skills=full, qualities=["Contacts 5"]) == points.Bill(0, 0, 0, 0, 0)
    refused("2 for attributes", (3, 3, 3, 2, 2, 2))
    refused("1 for skills", skills={**full, "singing": 1})
    refused("1 for qualities beyond the 5 quality points", qualities=["Contacts 5", "Status 1"])
    assert bill(drawbacks=["Secret 5", "Adversary 5"]).drawbacks == 10
    refused("come to 11", drawbacks=["Secret 5", "Adversary 5", "Clown"])


@pytest.mark.rule("uni.attributes")
def test_all_six_attributes_run_from_one_to_six():
    refused("strength: 0 is outside 1 to 6", (0, 2, 2, 2, 2, 2))
    refused("willpower: 7 is outside", (1, 1, 1, 1, 1, 7))
    with pytest.raises(Faults, match="has 5 faults"):
        sheets.read({"name": "Joey", "attributes": {"strength": 2}})


@pytest.mark.rule("uni.attribute-cost")
@pytest.mark.parametrize(("level", "cost"), [(3, 3), (5, 5), (6, 8)])
def test_the_sixth_level_costs_three(level, cost):
    assert bill((level, 1, 1, 1, 1, 1)).attributes == 14 - 5 - cost


@pytest.mark.rule("uni.drawback-attribute")
def test_a_step_costs_the_level_it_reaches():
    assert [points.step_cost(*step) for step in ((2, 3), (3, 4), (2, 4), (5, 6))] == [3, 4, 7, 6]
    assert bill((4, 4, 4, 1, 1, 1), drawbacks=["Secret 4"]).drawbacks == 0
    refused("4 for attributes", (4, 4, 4, 1, 1, 1), drawbacks=["Secret 3"])


@pytest.mark.rule("uni.drawback-points")
def test_drawback_points_buy_skills_and_qualities_at_par():
    bought = {"skills": {"dodge": 14}, "qualities": ["Contacts 5", "Photographic Memory"]}
    assert bill(**bought, drawbacks=["Secret 5"]).drawbacks == 1


@pytest.mark.parametrize(
    ("skill", "level", "cost"),
    [
        pytest.param("dodge", 5, 5),
        pytest.param("dodge", 7, 11, marks=pytest.mark.rule("uni.skill-cost")),
        pytest.param("acrobatics", 6, 15, marks=pytest.mark.rule("uni.special-skill-cost")),
        pytest.param("Martial Arts", 2, 4),
    ],
)
def test_skill_prices(skill, level, cost):
    assert bill(skills={skill: level}).skills == 30 - cost


@pytest.mark.rule("uni.skills")
def test_the_skill_list():
    rows = figures.skills().values()
    assert (len(rows), sum(row.typed for row in rows)) == (65, 22)
    assert {row.name for row in rows if row.special} == {
        "Acrobatics",
        "Martial Arts",
        "Occult Knowledge",
        "Trance",
    }
    refused("Did you mean stealth", skills={"stelth": 1})


@pytest.mark.rule("uni.skill-types")
def test_each_type_is_a_skill_of_its_own(table):
    assert table.do("check theo guns handgun @ 5")[0].total == 10
    assert table.do("check theo guns (rifle) @ 5")[0].total == 6
    assert table.do("check theo guns type bazooka @ 5")[0].total == 6
    refused("bought by type", skills={"guns": 1})
    refused("marathon or dash", skills={"running (uphill)": 1})
    refused("has no types", skills={"dodge (left)": 1})
    assert sheets.read(sheet(skills={"Gun(Pistol)": 2})).skills == {"guns (handgun)": 2}


@pytest.mark.rule("uni.qualities")
def test_the_qualities_and_the_two_with_numbers(table):
    rows = figures.qualities().values()
    assert Counter(row.side for row in rows) == {"quality": 9, "drawback": 21, "either": 5}
    assert Counter(row.group for row in rows) == {"mental": 23, "physical": 5, "social": 7}
    assert table.add(sheet(qualities=["hard to kill 3", "Fast Reaction Time"])).pools["life"].max == 35
    table.do("fight @ 10 1")
    assert table.state.fight.order == ["joey", "theo"]


@pytest.mark.rule("uni.quality-values")
def test_fixed_ranged_and_variable_prices():
    assert sum(row.variable for row in figures.qualities().values()) == 12
    both = bill(qualities=["Acute Senses (sight)", "Charisma -2"], drawbacks=["Lazy", "Cruel (3)"])
    assert (both.qualities, both.drawbacks) == (3, 7)
    refused("worth 2, not 1", drawbacks=["Lazy 1"])
    refused("worth 1 to 3, not 4", drawbacks=["Cruel 4"])
    refused("is a drawback, not a quality", qualities=["Lazy"])
    refused("given twice", qualities=["Hard to Kill (a) 1", "Hard to Kill (b) 1"])


@pytest.mark.rule("uni.attribute-growth")
def test_an_attribute_grows_once_and_its_pools_follow(table):
    table.do("award theo 9")
    table.do("improve theo strength")
    theo = table["theo"]
    assert (theo.scores["experience"], theo.pools["life"].now, theo.pools["endurance"].max) == (6, 30, 20)
    with pytest.raises(Refusal, match="once is the limit"):
        table.do("improve theo strength")
    copy = Table("unisystem").add(export_sheet(table.rules, theo))
    assert copy == theo


@pytest.mark.rule("uni.experience")
def test_experience_buys_skills(table):
    table.do("endsession")
    table.do("improve theo acrobatics")
    table.do("improve theo driving type car")
    assert (table["theo"].skills["acrobatics"], table["theo"].skills["driving (car)"]) == (1, 1)
    with pytest.raises(Refusal, match="costs 1 experience, and Theo has 0"):
        table.do("improve theo stealth")


@pytest.mark.rule("uni.roles")
@pytest.mark.parametrize("role", ROLES)
def test_a_stranger_is_a_ready_made_norm_less_three_levels(table, role):
    made = []
    table.run(
        lambda play: made.extend(
            play.rules.sheets.make_survivor(play, Concept("A", role, ready_made=r)) for r in (True, False)
        )
    )
    assert sum(made[0].skills.values()) - sum(made[1].skills.values()) == 3
    assert "experience_spent" not in sheets.write(made[0])


@pytest.mark.parametrize(
    ("role", "options", "spear"),
    [
        ("fighter", ("own-weapon",), 2),
        ("medic", ("own-weapon",), 3),
        ("ward", ("own-weapon",), 0),
        ("fighter", (), 0),
    ],
)
def test_somebody_can_use_the_weapon_that_they_come_with(role, options, spear):
    made, concept = [], Concept("A", role, ready_made=True, gear=("spear", "rifle"))
    Table("unisystem", options=options).run(
        lambda play: made.append(play.rules.sheets.make_survivor(play, concept))
    )
    assert made[0].skills.get("hand weapon (spear)", 0) == spear


def test_the_builder_keeps_a_question_open_after_a_bad_answer(table):
    table.do("create Joey")
    table.choose("Cowardly 2, Lazy")
    table.choose("Hard to Kill 2")
    with pytest.raises(Refusal, match="drawback points"):
        table.choose("5 5 5 5 5 5")
    table.choose("4 4 4 1 1 1")
    table.choose("Dodge 3, Guns (Rifle) 2")
    assert "25 points and 0 drawback" in table.state.question.text
    table.choose("done")
    assert (table["joey"].pools["life"].max, table["joey"].skills) == (48, {"dodge": 3, "guns (rifle)": 2})


def test_overrides_move_what_follows_and_impossible_ones_are_refused(table):
    table.do("set theo constitution 1 a long illness")
    assert (table["theo"].pools["life"].now, table["theo"].pools["endurance"].max) == (22, 14)
    for line in ("set theo strength 0 why", "set theo endurance -1 why", "set theo max life 0 why"):
        with pytest.raises(Refusal):
            table.do(line)
    table.do("set theo life -10 a fall @ 1")
    assert table["theo"].fate == "dead"


@pytest.mark.rule("uni.life-points", "uni.endurance", "uni.essence")
def test_each_pool_reads_its_own_attributes():
    pools = sheets.read(sheet((4, 2, 3, 1, 1, 1))).pools
    assert {name: pool.max for name, pool in pools.items()} == {"life": 38, "endurance": 26, "essence": 12}


@pytest.mark.rule("uni.speed")
def test_speed_reads_dexterity_and_constitution():
    assert points.speed(sheets.read(sheet((4, 2, 3, 1, 1, 1)))) == 10
