import pytest

from deadlog.engine.rulebook.vocabulary import Night
from tests.engine.rulesets.undead_survival.support import bring_to, now, play


def jobs(table, who="ines"):
    return {job.key: job for job in table.rules.days.jobs(table.state, table[who], table.state.survivors)}


def night(table, meals=3, **more):
    table.run(lambda play: play.rules.days.pass_night(play, Night({"ines": meals}, **more)))


def test_the_whole_have_only_rest_and_so_have_the_fallen(pair):
    assert {key: job.worth for key, job in jobs(pair).items()} == {"rest": pytest.approx(0.1)}
    bring_to(pair, 0)
    assert {key: job.worth for key, job in jobs(pair).items()} == {"rest": pytest.approx(0.7)}


def test_the_worst_hurt_is_treated_and_only_once(pair):
    play(pair, "hurt kit 1", "hurt ines 7")
    job = jobs(pair, "kit")["treat"]
    pair.run(job.act, [60, 3])
    assert (job.worth, now(pair), pair.run(job.act)) == (pytest.approx(0.3), 21, [])


@pytest.mark.parametrize(("past", "sides"), [({}, 4), ({"pastime": "darts"}, 4), ({"passion": "opera"}, 8)])
def test_below_four_fifths_of_san_a_shift_can_go_on_a_pleasure(table, ines, past, sides):
    table.add({**ines, "name": "Kit", **past})
    table.do("set kit san 60 a test")
    assert "relax" not in jobs(table, "kit")
    table.do("set kit san 45 a test")
    job = jobs(table, "kit")["relax"]
    table.run(job.act, [sides])
    assert (job.worth, now(table, "san", "kit")) == (pytest.approx(0.5), 45 + sides)
    assert [note.values["amount"] for note in job.label.notes] == [sides]


def test_a_job_reads_for_several(pair):
    play(pair, "awaken ines echo map", "hurt ines 1", "set ines san 45 a test")
    both = [pair["ines"], pair["kit"]]
    assert [job.label.again(who=both)[:12] for job in jobs(pair).values()] == ["Ines and Kit"] * 4


@pytest.mark.rule("undead.recovery", "undead.sp.rest")
@pytest.mark.parametrize(
    ("how", "hp", "sp"),
    [
        ({}, 21, 15),
        ({"beds": True}, 22, 15),
        ({"hours": 5}, 20, 8),
        ({"hours": 0}, 20, 0),
        ({"meals": 2}, 20, 15),
    ],
)
def test_what_a_night_gives_back(table, how, hp, sp):
    play(table, "hurt ines 5", "sync ines -15")
    night(table, **how)
    assert (now(table), now(table, "sp")) == (hp, sp)


@pytest.mark.rule("undead.hunger")
def test_fewer_than_two_meals_starve_from_the_second_day(table):
    left = []
    for meals in (2, 1, 1, 0, 2, 0):
        night(table, meals)
        left.append(now(table))
    assert left == [25, 25, 21, 15, 15, 15]


def test_the_hungry_rest_without_healing(table):
    table.do("hurt ines 5")
    night(table, 0)
    table.do("rest ines")
    assert now(table) == 20
