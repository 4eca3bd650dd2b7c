import pytest

from deadlog.engine.text.catalogue import because
from deadlog.events.campaign import Narrated
from deadlog.events.characters import DamageTaken, InfectionChecked
from deadlog.events.rolls import Checked
from tests.engine.rulesets.unisystem.support import now, play
from tests.support import Table


@pytest.mark.parametrize(
    ("line", "cause", "told"),
    [
        ("attack z1 theo no-dodge @ 9 1", "mauling", "claw"),
        ("attack z1 theo no-dodge @ 10 4", "bite", "nip"),
        ("attack z1 theo no-dodge @ 10 5", "bite", "deep-bite"),
        ("attack r1 theo no-dodge @ 10 1", "blow", "blow-hurts"),
        ("shoot r1 theo no-dodge @ 10 1", "gunshot", "shot-hurts"),
        ("attack theo z1 unarmed @ 10 1", "blow", "hit"),
        ("attack theo z1 unarmed @ 10 2", "blow", "beaten-down"),
        ("attack theo z1 @ 10 1", "blow", "cut-down"),
        ("shoot theo z1 @ 10 2", "gunshot", "shot-down"),
        ("attack z1 theo @ 1", None, "grope"),
        ("attack z1 theo @ 5 10", None, "dodge"),
        ("attack theo z1 @ 1", None, "miss"),
        ("shoot theo z1 @ 1", None, "wide"),
        ("shoot theo z1 thrown @ 1", None, "sails-past"),
    ],
)
def test_each_outcome_has_its_cause_and_its_line(table, line, cause, told):
    play(table, "give theo knife", "give theo pistol", "spawn zombie", "spawn raider", "hurt z1 22", line)
    assert [hit.cause_id for hit in table.all(DamageTaken)] == [cause] * bool(cause)
    assert [said.text.key for said in table.all(Narrated)] == [told]


@pytest.mark.rule("uni.bite")
def test_any_hit_on_the_fallen_is_a_bite(table):
    play(table, "spawn zombie", "hurt theo 26", "attack z1 theo @ 5 1")
    assert table.one(DamageTaken).cause_id == "bite"


@pytest.mark.parametrize(("face", "told"), [(9, "stopped"), (10, "bites-armour")])
def test_armour_can_stop_it_all(table, face, told):
    play(table, "spawn zombie", "give theo leathers", f"attack z1 theo no-dodge @ {face} 1")
    assert (now(table), table.one(Narrated).text.key) == (26, told)


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["hurt theo 25"], []),
        (["hurt theo 25", "hurt theo 1"], ["goes-down"]),
        (["hurt theo 26", "hurt theo 1"], []),
        (["hurt theo 27", "heal theo 1"], []),
        (["hurt theo 26", "heal theo 1"], ["comes-round"]),
        (["hurt theo 25", "heal theo 1"], []),
        (["exert theo 16"], ["endurance-left"]),
        (["exert theo 17"], ["exhausted", "endurance-left"]),
        (["exert theo 17", "exert theo"], ["endurance-left"]),
    ],
)
def test_crossing_zero_is_told_once(table, lines, told):
    play(table, *lines)
    assert [said.text.key for said in table.all(Narrated)] == told


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["give theo padding", "attack z1 theo no-dodge @ 9 1"], "claw"),
        (["hurt theo 1", "treat theo theo @ 1"], "aid-fails"),
        (["rest theo"], "rested"),
        (["award theo 1", "improve theo dodge"], "improved"),
        (["fight @ 10 1", "flee theo @ 1"], "too-slow"),
        (["infect theo", "wait 24h"], "fever-shows"),
    ],
)
def test_what_is_told(table, lines, told):
    play(table, "spawn zombie", *lines)
    assert told in [getattr(said.text, "key", "") for said in table.all(Narrated)]


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("check theo strength", "uni.check.simple"),
        ("check theo strength difficult", "uni.check.difficult"),
        ("attack theo z1 unarmed", "uni.check.close"),
        ("shoot theo z1", "uni.check.ranged"),
    ],
)
def test_each_check_cites_its_rule(table, line, rule):
    play(table, "spawn zombie", "give theo pistol", f"{line} @ 1")
    assert table.one(Checked).rule == rule


@pytest.mark.parametrize(("harm", "face", "risks"), [("bite", 6, 1), ("bite", 5, 0), ("gunshot", 8, 0)])
def test_only_a_bite_that_gets_ten_through_risks_infection(theo, harm, face, risks):
    table = Table("unisystem", options=("bites-infect",))
    table.add(theo)
    table.do("give theo leathers")
    table.run(lambda play: play.rules.health.harm(play, play["theo"], harm, because(harm)), [face])
    assert len(table.all(InfectionChecked)) == risks
