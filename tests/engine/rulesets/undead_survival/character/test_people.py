import pytest

from deadlog.engine.rulebook.vocabulary import Attempt, Concept, Vitals
from tests.engine.rulesets.undead_survival.support import bring_to, make_dying, play


def portrait(table, who="ines"):
    return table.rules.sheets.portray(table.state, table[who])


def test_a_sheet_shows_only_what_there_is(table):
    shown = portrait(table)
    assert (shown.scores, shown.conditions, "SP" in shown.headline) == (
        {"max_load": 72.5, "build": 1},
        [],
        False,
    )
    assert list(shown.sections) == ["Attributes", "Skills", "Body", "Mind", "Unspent"]
    assert [len(shown.sections[title]) for title in ("Body", "Mind")] == [3, 1]
    play(table, "awaken ines flinch", "defend ines dodge", "set ines san 59 a test", "spawn zombie")
    shown = portrait(table)
    assert (shown.conditions, "SP" in shown.headline, len(shown.sections["Body"])) == (["Worried"], True, 4)
    assert list(portrait(table, "z1").sections) == ["Attributes", "Skills"]


def test_collapse_shows_until_it_is_dying(table):
    bring_to(table, 1)
    assert portrait(table).conditions == []
    bring_to(table, 0)
    assert portrait(table).conditions == ["collapsed"]
    make_dying(table)
    assert portrait(table).conditions == ["Dying"]


def test_vitals_are_shares_and_a_foe_has_no_nerves(table):
    play(table, "hurt ines 5", "set ines san 30 a test", "infect ines", "spawn zombie", "hurt z1 12")
    assert table.rules.health.vitals(table["ines"]) == Vitals(health=0.8, morale=0.4, infected=True)
    assert table.rules.health.vitals(table["z1"]) == Vitals(health=0, down=True)


@pytest.mark.rule("undead.characters")
def test_a_strangers_best_roll_goes_where_the_role_is_best(table):
    made, faces = [], [face for face in (1, 2, 3, 4) for _ in range(3)]
    table.run(
        lambda play: made.append(play.rules.sheets.make_survivor(play, Concept("Al", "builder"))), faces
    )
    assert made[0].attributes == {"str": 12, "con": 9, "dex": 3, "ms": 6}


@pytest.mark.rule("undead.tasks")
@pytest.mark.parametrize(
    ("helpers", "chance"), [("ines", 0.45), ("z1", 0.55), ("z1 z2 z3", 0.65), ("z4", 0.45)]
)
def test_two_others_who_are_standing_may_help(table, helpers, chance):
    play(table, "spawn zombie 4", "hurt z4 12")
    group = [table[who] for who in helpers.split()]
    assert table.rules.checks.chance(table.state, table["ines"], "sneak", 1, group) == chance


def test_the_fallen_fail_every_task_unrolled(table):
    bring_to(table, 0)
    found = []
    assert table.run(lambda play: found.append(play.rules.checks.attempt(play, play["ines"], "sneak"))) == []
    assert (found, table.rules.checks.chance(table.state, table["ines"], "sneak")) == ([Attempt(False)], 0)


def test_san_has_odds_too(table):
    assert table.rules.checks.odds(table.state, table["ines"], "SAN")[0] == 0.75
