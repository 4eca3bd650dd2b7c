import pytest

from deadlog.engine.mechanics import cast
from deadlog.engine.rulebook.vocabulary import Attempt, Vitals
from deadlog.engine.text.catalogue import because
from deadlog.events.campaign import Narrated
from deadlog.events.rolls import Rolled
from tests.engine.rulesets.unisystem.support import play
from tests.support import Table


def portrait(table, who="theo"):
    return table.rules.sheets.portray(table.state, table[who])


def test_a_sheet_shows_what_is_left_to_spend(table):
    table.do("award theo 1")
    shown = portrait(table)
    assert (shown.scores, shown.conditions) == ({"speed": 10}, [])
    assert list(shown.sections) == ["Attributes", "Skills", "Unspent"]
    assert [int(line.split()[0]) for line in shown.sections["Unspent"]] == [25, 5, 1]


def test_a_sheet_sorts_qualities_from_drawbacks_and_a_foes_has_no_points(table, theo):
    table.add({**theo, "name": "Kai", "qualities": ["Charisma 1"], "drawbacks": ["Impaired Senses", "Clown"]})
    sections = portrait(table, "kai").sections
    assert (sections["Qualities"], sections["Drawbacks"]) == (["Charisma 1"], ["Impaired Senses", "Clown"])
    table.do("spawn zombie")
    assert "Unspent" not in portrait(table, "z1").sections
    assert ["17" in portrait(table, who).headline for who in ("theo", "z1")] == [True, False]


@pytest.mark.parametrize(("left", "conditions", "down"), [(1, [], False), (0, ["down", "exhausted"], True)])
def test_nothing_left_shows(table, left, conditions, down):
    play(table, f"exert theo {17 - left}", f"hurt theo {26 - left}")
    assert portrait(table).conditions == conditions
    assert table.rules.health.vitals(table["theo"]) == Vitals(health=left / 26, down=down)


@pytest.mark.rule("uni.tasks")
@pytest.mark.parametrize(("helpers", "chance"), [("theo", 0.3), ("z1", 0.4), ("z1 z2 z3", 0.5), ("z4", 0.3)])
def test_two_others_who_are_standing_may_help(table, helpers, chance):
    play(table, "spawn zombie 4", "hurt z4 26")
    group = [table[who] for who in helpers.split()]
    assert table.rules.checks.chance(table.state, table["theo"], "notice", -1, group) == pytest.approx(chance)


def test_the_fallen_fail_every_task_unrolled(table):
    table.do("hurt theo 26")
    found = []
    assert table.run(lambda play: found.append(play.rules.checks.attempt(play, play["theo"], "sneak"))) == []
    assert (found, table.rules.checks.chance(table.state, table["theo"], "sneak")) == ([Attempt(False)], 0)


def test_a_feat_and_a_session_earn_experience_and_the_tip_comes_once(theo):
    solo = Table("unisystem", gm=False)
    solo.add(theo)
    assert solo.run(solo.rules.days.dawn) == []
    solo.run(lambda play: play.rules.growth.reward(play, play["theo"], because("gm")))
    solo.run(solo.rules.growth.end_session)
    assert solo["theo"].scores["experience"] == 4
    solo.run(solo.rules.days.dawn)
    assert (len(solo.all(Narrated)), solo.run(solo.rules.days.dawn)) == (1, [])


def test_a_raider_comes_armed_and_a_tables_zombie_is_never_a_runner(table):
    table.run(lambda play: [cast.spawn(play, kind) for kind in ("raider", "zombie")])
    assert [table["r1"].readied(slot).name for slot in ("gun", "melee")] == ["pistol", "club"]
    assert (table["z1"].kind, table.all(Rolled)) == ("zombie", [])
