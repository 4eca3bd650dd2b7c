import pytest

from deadlog.engine.mechanics.changes import afflict
from deadlog.engine.rulesets.undead_survival import keys
from deadlog.engine.rulesets.undead_survival.character import body
from deadlog.events.characters import InfectionChecked
from deadlog.events.errors import Refusal
from deadlog.events.records import Condition
from deadlog.events.rolls import Checked
from tests.engine.rulesets.undead_survival.support import begin_fight, now, play, target


def traumas(table):
    return [key for key in table["ines"].conditions if key.startswith("trauma")]


@pytest.mark.rule("undead.infection")
def test_the_struggle_is_every_third_round_and_every_hour(table):
    play(table, "infect ines", "spawn zombie", "fight")
    tested = [len([e for e in table.do("next") if isinstance(e, Checked)]) for _ in range(12)]
    assert tested == [0, 0, 0, 0, 0, 2] * 2
    play(table, "endfight", "wait 3h")
    assert [roll.target for roll in table.all(Checked)] == [60, 75] * 3
    table.do("kill ines")
    assert table["ines"].fate == "risen"


def test_it_is_secret_until_the_first_failure(table):
    play(table, "option kind-fortune on", "expose ines")
    assert not any(event.secret for event in table.events)
    table.decline()
    assert table.one(InfectionChecked).secret
    table.do("wait 1h @ 60 75")
    assert all(roll.secret for roll in table.all(Checked))
    assert table["ines"].conditions["infected"].secret
    table.do("wait 1h @ 61 75")
    assert not table["ines"].conditions["infected"].secret


@pytest.mark.rule("undead.kind-fortune")
def test_fortune_keeps_a_bite_from_infecting(table):
    play(table, "option kind-fortune on", "expose ines")
    table.choose("fortune")
    assert (table["ines"].conditions, now(table, "fortune")) == ({}, 2)


@pytest.mark.rule("undead.shallow-bites")
@pytest.mark.parametrize(("face", "infected"), [(60, False), (61, True)])
def test_with_the_house_option_only_a_failed_test_troubles_a_solo_player(solo, face, infected):
    play(solo, "option shallow-bites on", "option kind-fortune on")
    solo.run(lambda play: play.rules.health.harm(play, play["ines"], "bite", "a bite"), [1, face])
    assert bool(solo.options) == infected
    solo.decline()
    assert solo.rules.health.vitals(solo["ines"]).infected == infected


@pytest.mark.rule("undead.degeneration")
def test_a_failed_con_test_takes_hp_for_good_and_the_last_takes_everything(table):
    play(table, "infect ines", "wait 1h @ 61 75", "heal ines 5")
    assert (now(table), table["ines"].pools["hp"].max) == (24, 24)
    play(table, "set ines hp 1 a test", "wait 1h @ 61 75")
    assert table["ines"].fate == "turned"


@pytest.mark.rule("undead.alteration")
def test_failed_ms_tests_add_up_against_san(table):
    play(table, "infect ines", "wait 1h @ 60 76", "wait 1h @ 60 76")
    assert (target(table, "san"), now(table)) == (65, 25)


@pytest.mark.rule("undead.breaking-point")
def test_at_ten_hp_every_stress_is_a_synchro_roll(table):
    play(table, "infect ines", "hurt ines 7", "hurt ines 7")
    assert not table.all(Checked)
    table.do("spawn zombie")
    for line in ("hurt ines 1 @ 75", "san ines @ 10 75", "fight @ 75"):
        table.do(line)
        assert (table.all(Checked)[-1].purpose, table.all(Checked)[-1].target) == ("Synchronization", 75)
    assert table["ines"].in_play


@pytest.mark.rule("undead.transformation")
def test_a_failure_joins_the_other_side(table):
    play(table, "spawn zombie", "fight", "infect ines", "hurt ines 11", "hurt ines 4 @ 76")
    table.decline()
    assert (table["ines"].fate, table["z2"].details["was"], "z2" in table.state.fight.initiative) == (
        "turned",
        "ines",
        True,
    )


def test_a_mercy_killing_stays_dead_and_costs_the_killer(table, ines):
    table.add({**ines, "name": "Kit"})
    play(table, "infect ines", "kill ines mercy by kit @ 80 3")
    assert (table["ines"].fate, now(table, "san", "kit")) == ("dead", 72)


@pytest.mark.rule("undead.miracle")
@pytest.mark.parametrize(("face", "infected"), [(3, False), (4, True)])
def test_the_miracle_is_one_to_three(table, face, infected):
    play(table, "infect ines", "set ines hp 10 a test", f"stress ines @ {face}")
    assert (table.rules.health.vitals(table["ines"]).infected, table["ines"].in_play) == (infected, True)


@pytest.mark.rule("undead.miracle.capability", "undead.miracle.coma")
def test_the_miracle_gives_a_capability_a_coma_and_then_full_hp(table):
    play(
        table, "infect ines", "wait 1h @ 61 75", "set ines hp 10 a test", "stress ines @ 1 1000 2", "wait 47h"
    )
    assert (list(table["ines"].traits), table.rules.health.vitals(table["ines"]).down, now(table)) == (
        ["live-wire"],
        True,
        10,
    )
    table.do("wait 1h")
    assert (table.rules.health.vitals(table["ines"]).down, now(table)) == (False, 25)


@pytest.mark.rule("undead.san-loss")
@pytest.mark.parametrize(
    ("line", "loss"),
    [
        ("@ 75", 0),
        ("@ 76 10", 10),
        ("@ 95", 10),
        ("severe @ 75", 1),
        ("severe @ 5", 0),
        ("severe @ 76 14", 14),
        ("severe @ 95", 20),
    ],
)
def test_san_losses(table, line, loss):
    table.do(f"san ines {line}")
    table.decline()
    assert now(table, "san") == 75 - loss
    assert "crisis" in table["ines"].conditions if loss >= 5 else target(table, "san") == 75 - loss


@pytest.mark.rule("undead.san-states")
@pytest.mark.parametrize(
    ("ends", "state"),
    [
        ((75, 60), "Stable"),
        ((59, 45), "Worried"),
        ((44, 30), "Disturbed"),
        ((29, 15), "Unstable"),
        ((14, 1), "Broken"),
    ],
)
def test_mental_states(table, ends, state):
    for san in ends:
        table.do(f"set ines san {san} a test")
        assert body.mental_state(table["ines"]) == state


@pytest.mark.rule("undead.san-crisis")
def test_five_at_once_costs_turns(table):
    play(table, "spawn zombie", "fight", "san ines lose 4")
    assert not table["ines"].conditions
    table.do("san ines lose 5 @ 2")
    for _ in range(2):
        play(table, "next", "next")
        with pytest.raises(Refusal, match="crisis"):
            table.do("attack ines z1")
    play(table, "next", "next")
    assert not table["ines"].conditions


@pytest.mark.rule("undead.san-trauma")
def test_a_fifth_in_one_session_is_one_lasting_trauma(table):
    play(table, "san ines lose 4", "endsession", "relax ines @ 4", *["san ines lose 4"] * 3)
    assert not traumas(table)
    table.do("san ines lose 3")
    assert (len(traumas(table)), body.mental_state(table["ines"]), "crisis" in table["ines"].conditions) == (
        1,
        "Stable",
        False,
    )
    play(table, "san ines lose 20", "sleep", "relax ines")
    assert len(traumas(table)) == 1


@pytest.mark.rule("undead.san-breakdown")
def test_no_san_is_the_end(table):
    table.do("san ines lose 74")
    assert table["ines"].in_play
    table.do("san ines lose 1")
    assert table["ines"].fate == "broken"


@pytest.mark.rule("undead.habituation")
def test_ten_ordinary_infected_become_routine_and_nothing_else_does(table):
    play(table, "san ines infected 9 @ 76 1", "san ines infected 1 @ 76 1", "san ines infected 1")
    assert (now(table, "san"), table.all(Checked)) == (73, [])
    table.do("san ines @ 76 1")
    assert now(table, "san") == 72


@pytest.mark.parametrize(("kind", "tests"), [("infected", 0), ("special", 1)])
def test_a_solo_fight_begins_with_the_sight_of_them(solo, kind, tests):
    solo.run(lambda play: play.add(keys.INFECTED_FACED.of("ines"), 10))
    begin_fight(solo, kind)
    assert len(solo.all(Checked)) == tests


@pytest.mark.rule("undead.san-recovery")
def test_pastimes_and_passions(table):
    table.do("set ines san 30 a test")
    with pytest.raises(Refusal, match="d4"):
        table.do("relax ines @ 5")
    play(table, "relax ines @ 4", "relax ines passion @ 8", "stock books 1")
    table.run(lambda play: play.rules.days.evening(play, play.state.survivors), [7])
    assert (now(table, "san"), table.state.stores["books"]) == (49, 0)


@pytest.mark.rule("undead.fortune", "undead.kind-fortune")
@pytest.mark.parametrize(("lines", "fate"), [([], "turned"), (["option kind-fortune on"], "")])
def test_only_the_house_option_lets_fortune_hold_off_the_turn(table, lines, fate):
    play(table, *lines, "infect ines", "hurt ines 11", "hurt ines 4 @ 76")
    if "fortune" in table.options:
        table.choose("fortune")
    assert table["ines"].fate == fate


@pytest.mark.rule("undead.san-trauma")
@pytest.mark.parametrize(
    ("trauma", "changed"),
    [
        ("washing", {"first aid": 15, "wrestling": 15}),
        ("teeth", {"intuition": 15}),
        ("faces", {"firearms": 50}),
        ("hoarding", {"scavenging": 15}),
        ("counting", {"initiative": 30}),
        ("doors", {"a night": 0}),
    ],
)
def test_each_trauma_has_its_price_and_no_other(table, trauma, changed):
    table.run(lambda play: afflict(play, "ines", Condition(f"trauma:{trauma}"), rule="gm"))
    play(table, "hurt ines 5", "sleep")
    found = {skill: target(table, skill) for skill in table["ines"].skills}
    found["initiative"] = table.rules.combat.initiative(table, [table["ines"]], {})["ines"][0]
    found["a night"] = now(table) - 20
    assert found == {**table["ines"].skills, "initiative": 55, "a night": 1, **changed}


@pytest.mark.rule("undead.san-trauma")
def test_a_trauma_says_its_price_and_the_gm_can_clear_it(table):
    table.do("san ines lose 15")
    mind = table.rules.sheets.portray(table.state, table["ines"]).sections["Mind"]
    assert mind[1].startswith("Trauma: ")
    table.do("clear ines trauma")
    assert not traumas(table)


@pytest.mark.rule("undead.san-recovery")
@pytest.mark.parametrize(("deed", "faces", "san"), [("sharing", [3], 74), ("robbery", [90, 2], 69)])
def test_a_deed_moves_san_as_its_label_promises(solo, deed, faces, san):
    solo.run(lambda play: play.rules.morale.horrify(play, play["ines"], "horde", None), [90, 4])
    solo.run(lambda play: play.rules.conscience.weigh_deed(play, play["ines"], deed), faces)
    assert now(solo, "san") == san
