"""Boundaries, rare branches and what each rule leaves behind."""

import pytest

from deadlog.engine.rulebook.vocabulary import Night
from deadlog.engine.rulesets.unisystem import sheets
from deadlog.engine.text.catalogue import because
from deadlog.events.campaign import Narrated
from deadlog.events.characters import DamageTaken, Died, InfectionChecked
from deadlog.events.errors import Refusal
from deadlog.events.rolls import Checked, Rolled
from tests.engine.rulesets.unisystem.support import moves, now, play
from tests.support import Table


@pytest.mark.parametrize(
    ("lines", "spent"),
    [
        (["attack theo z1 @ 1"], (1, 0)),
        (["give theo pistol", "attack theo z1 @ 1"], (0, 0)),
        (["give theo knife", "shoot theo z1 thrown @ 1"], (0, 0)),
        (["attack z1 theo @ 1"], (0, 0)),
        (["exert theo"], (1, 0)),
    ],
)
def test_only_the_living_tire_and_only_hand_to_hand(table, lines, spent):
    play(table, "spawn zombie", *lines)
    assert (17 - now(table, "endurance"), 17 - now(table, "endurance", "z1")) == spent


@pytest.mark.parametrize(
    ("lines", "totals"),
    [
        (["attack theo z1 mod 3 @ 1"], [5]),
        (["give theo pistol", "shoot theo z1 mod -3 @ 1"], [3]),
        (["give theo pistol", "attack theo z1 unarmed @ 1"], [2]),
        (["set theo stealth 1 why", "check theo stealth @ 1"], [5]),
        (["set theo stealth 0 why", "check theo stealth @ 1"], [2]),
        (["fight surprised theo", "check theo stealth @ 1"], [7]),
        (["fight surprised theo", "attack z1 theo @ 5 1"], [9]),
        (["spawn raider", "give theo pistol", "shoot theo r1 no-dodge @ 5 1"], [10]),
        (["fight", "attack z1 theo @ 5 1 1", "attack z1 theo @ 5 1 1"], [9, 2]),
        (["option crowds on", "attack z1 theo @ 1", "attack z1 theo @ 1"], [5]),
        (["option crowds on", "fight", *["attack z1 theo @ 1"] * 5], [8]),
        (["option crowds on", "fight", *["attack theo z1 @ 1"] * 2], [2]),
        (["hurt theo 46 @ 10 9"], [13, 11]),
    ],
)
def test_what_is_added_to_the_die(table, lines, totals):
    play(table, "spawn zombie", *lines)
    assert [check.total for check in table.all(Checked)] == totals


@pytest.mark.parametrize("line", ["check theo dodge @", "hurt theo 36 @", "fight @"])
def test_the_die_is_a_d10(table, line):
    table.do("spawn zombie")
    with pytest.raises(Refusal, match="d10 shows"):
        table.do(f"{line} 11")


@pytest.mark.parametrize(("gm", "quiet"), [(True, False), (False, True)])
def test_initiative_is_shown_only_at_a_table(theo, gm, quiet):
    table = Table("unisystem", gm=gm)
    who = table.add(theo)
    table.run(lambda play: play.rules.combat.initiative(play, [who], {}), [4])
    assert (table.one(Rolled).quiet, table.one(Rolled).total) == (quiet, 7)


@pytest.mark.parametrize(("difficulty", "chance"), [(-9, 1), (9, 0)])
def test_a_chance_stays_between_none_and_all(table, difficulty, chance):
    assert table.rules.checks.chance(table.state, table["theo"], "sneak", difficulty) == chance


def test_a_task_with_no_skill_is_a_simple_check(table):
    assert table.rules.checks.chance(table.state, table["theo"], "force") == 0.6
    assert table.rules.checks.odds(table.state, table["theo"], "strength")[0] == 0.6


@pytest.mark.parametrize(
    ("lines", "parts"),
    [
        (["attack theo z1 @ 10 3"], [("on the d4", 3), ("for Strength x2", 3)]),
        (["give theo rifle", "shoot theo z1 @ 10 3"], [("on the d8", 3), ("for x4", 9)]),
        (
            ["give theo club", "alter theo club die 0 why", "attack theo z1 @ 10 2"],
            [("on the d2", 2), ("for Strength x2", 2)],
        ),
    ],
)
def test_damage_shows_its_working(table, lines, parts):
    play(table, "spawn zombie", *lines)
    assert [(part.label, part.amount) for part in table.one(DamageTaken).parts] == parts


@pytest.mark.parametrize(("face", "style"), [(4, "prose"), (5, "warning")])
def test_only_a_deep_bite_is_a_warning(table, face, style):
    play(table, "spawn zombie", f"attack z1 theo no-dodge @ 10 {face}")
    assert (table.one(Narrated).style, table.one(DamageTaken).attacker) == (style, "z1")


def test_a_kill_names_the_killer_and_an_infected_body_rises(table):
    play(table, "spawn zombie", "hurt z1 25", "attack theo z1 @ 10 1")
    assert (table.one(Died).killer, table.one(Died).rule) == ("theo", "uni.foes")
    play(table, "infect theo", "hurt theo 56 @ 1")
    assert (table["theo"].fate, len(table.all(Checked))) == ("risen", 1)


@pytest.mark.parametrize(
    ("lines", "who", "keys"), [([], "theo", ["clean-wound"]), (["infect theo"], "theo", []), ([], "z1", [])]
)
def test_neither_the_infected_nor_the_dead_risk_infection(table, lines, who, keys):
    play(table, "option bites-infect on", "spawn zombie", *lines)
    table.run(
        lambda play: play.rules.health.harm(play, play[who], "bite", because("bite")),
        [6, 10][: 1 + len(keys)],
    )
    assert ([said.text.key for said in table.all(Narrated)], len(table.all(InfectionChecked))) == (
        keys,
        len(keys),
    )


def test_the_dead_are_past_harm_fever_and_hunger(table):
    table.do("kill theo")
    health, days = table.rules.health, table.rules.days
    assert not table.run(lambda play: health.harm(play, play["theo"], "fall", because("fall")))
    assert not table.run(lambda play: health.infect(play, play["theo"]))
    assert not table.run(lambda play: days.pass_night(play, Night({"theo": 0})))


def test_an_illness_that_ends_is_no_fever(table):
    table.run(lambda play: play.rules.health.harm(play, play["theo"], "illness", because("illness")), [1])
    left = [list(play(table, f"wait {hours}h") and table["theo"].conditions) for hours in (47, 1)]
    assert left == [["ill"], []]


@pytest.mark.parametrize(("nights", "label"), [(1, "hungry"), (2, "starving")])
def test_hunger_has_two_names(table, nights, label):
    play(table, *["sleep meals 0"] * nights)
    assert table.rules.sheets.portray(table.state, table["theo"]).conditions == [label]


def test_an_infirmary_adds_two_to_first_aid(pair):
    play(pair, "stock infirmary 1", "hurt theo 9", "treat kai theo @ 3")
    assert now(pair) == 21


def test_hanging_back_and_a_job_at_leisure_are_told(pair):
    assert pair.do("check theo stealth unhurried")[0].text.key == "unhurried"
    play(pair, "spawn zombie", "fight")
    pair.run(moves(pair)["hang-back"].act)
    assert pair.one(Narrated).text.key == "hangs-back"


def test_an_improvement_says_the_level_reached(table):
    play(table, "award theo 9", "improve theo stealth")
    assert (table["theo"].skills["stealth"], table.one(Narrated).text.values["level"]) == (4, 4)
    table.do("improve theo dexterity")
    assert (table["theo"].attributes["dexterity"], table["theo"].scores["experience"]) == (4, 4)
    assert table.run(table.rules.days.dawn) == []


def test_a_sheet_writes_back_what_play_has_added(theo):
    more = {"experience": 9999, "experience_spent": 2, "raised": ["strength"], "skills": {"dodge": 14}}
    written = sheets.write(sheets.read({**theo, **more, "qualities": ["Acute Senses"]}))
    assert written == {
        **more,
        "attributes": theo["attributes"],
        "qualities": ["Acute Senses"],
        "drawbacks": [],
    }


def test_the_builder_stops_asking_when_every_point_is_spent(table):
    table.do("create Joey")
    for answer in ("Clown", "none"):
        table.choose(answer)
    for bad, why, good in (
        ("2 2", "six numbers", "2 3 3 2 2 2"),
        ("dodge", "Give a level", "dodge 13, acting 1"),
    ):
        with pytest.raises(Refusal, match=why):
            table.choose(bad)
        table.choose(good)
    values = table.state.question.text.values
    assert (values["points"], values["drawbacks"]) == (0, 1)
    table.choose("acting 2")
    assert table["joey"].skills == {"dodge": 13, "acting": 2}


def test_anything_else_is_only_carried(table):
    gear = table.rules.equipment
    assert [gear.make(name).slot for name in ("map", "fists", "helmet")] == ["", "", "helmet"]


@pytest.mark.rule("uni.tasks")
def test_a_task_yields_two_and_two_thirds_of_its_margin(table):
    got = []
    for face in range(3, 11):
        table.run(
            lambda play: got.append(play.rules.checks.attempt(play, play["theo"], "sneak").points), [face]
        )
    assert got == [2, 2, 3, 4, 4, 5, 6, 6]
