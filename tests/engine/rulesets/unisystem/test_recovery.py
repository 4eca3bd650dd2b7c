import pytest

from deadlog.engine.rulebook.vocabulary import Night
from deadlog.events.errors import Refusal
from deadlog.events.rolls import Checked
from tests.engine.rulesets.unisystem.support import now, play


def jobs(table, who):
    return {job.key: job for job in table.rules.days.jobs(table.state, table[who], table.state.survivors)}


def night(table, meals=3, **more):
    table.run(lambda play: play.rules.days.pass_night(play, Night({"theo": meals}, **more)))


def test_the_whole_have_only_rest_and_little_need_of_it(pair):
    assert {key: job.worth for key, job in jobs(pair, "kai").items()} == {"rest": pytest.approx(0.1)}


def test_the_worst_hurt_is_treated_and_only_once(pair):
    play(pair, "hurt kai 2", "hurt theo 13")
    job = jobs(pair, "kai")["treat"]
    assert (job.worth, jobs(pair, "theo")["rest"].worth) == pytest.approx((0.8 * 13 / 15, 0.45))
    pair.run(job.act, [3])
    assert (now(pair), pair.run(job.act)) == (15, [])


def test_the_fallen_treat_nobody(pair):
    pair.do("hurt theo 1")
    job = jobs(pair, "kai")["treat"]
    pair.do("hurt kai 26")
    assert (list(jobs(pair, "kai")), pair.run(job.act)) == (["rest"], [])


@pytest.mark.rule("uni.first-aid")
@pytest.mark.parametrize(("lost", "healed", "medkits"), [(9, 2, 2), (10, 4, 1), (40, 15, 1)])
def test_a_medkit_is_opened_for_ten_or_more(pair, lost, healed, medkits):
    play(pair, "stock medkits 2", f"hurt theo {lost}" + " @ 10" * (lost > 35), "treat kai theo @ 3")
    assert (now(pair), pair.state.stores["medkits"]) == (26 - lost + healed, medkits)


@pytest.mark.parametrize(("lost", "medics"), [(12, []), (13, ["kai"])])
def test_after_a_fight_the_best_medic_sees_to_those_at_half(pair, lost, medics):
    pair.do(f"hurt theo {lost}")
    pair.run(lambda play: play.rules.health.patch_up(play, play.state.survivors))
    assert [roll.who for roll in pair.all(Checked)] == medics


@pytest.mark.rule("uni.recovery")
@pytest.mark.parametrize(
    ("how", "life", "endurance"),
    [
        ({}, 18, 17),
        ({"beds": True}, 19, 17),
        ({"hours": 5}, 16, 10),
        ({"hours": 0}, 16, 1),
        ({"meals": 2}, 16, 10),
    ],
)
def test_what_a_night_gives_back(table, how, life, endurance):
    play(table, "hurt theo 10", "exert theo 16")
    night(table, **how)
    assert (now(table), now(table, "endurance")) == (life, endurance)


@pytest.mark.rule("uni.hunger")
def test_the_sixth_missed_meal_starves_and_a_full_day_ends_it(table):
    seen = []
    for meals in (1, 0, 2, 0, 0, 3):
        night(table, meals)
        seen.append((now(table), table.do("check theo strength @ 1")[0].total - 5))
    assert seen == [(26, 0), (26, -1), (24, -2), (15, -3), (3, -3), (5, 0)]


def test_the_hungry_rest_without_healing(table):
    table.do("hurt theo 5")
    night(table, 2)
    table.do("rest theo")
    assert now(table) == 21


@pytest.mark.parametrize(
    ("lines", "refused"),
    [
        ([], "treat kai theo"),
        (["hurt theo 1", "hurt kai 26"], "treat kai theo"),
        (["fight"], "rest theo"),
        (["fight"], "check theo strength unhurried"),
        ([], "check theo stealth difficult"),
        ([], "check theo strength using dexterity"),
        ([], "check theo strength type big"),
        ([], "shoot theo kai"),
        ([], "shoot theo kai thrown"),
        ([], "attack theo theo"),
        (["hurt theo 26"], "advance theo kai"),
        (["hurt theo 26", "fight"], "flee theo"),
        (["award theo 9"], "improve theo driving"),
    ],
)
def test_what_is_refused(pair, lines, refused):
    play(pair, *lines)
    with pytest.raises(Refusal):
        pair.do(refused)
