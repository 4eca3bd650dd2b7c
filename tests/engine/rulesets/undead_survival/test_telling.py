"""Which line each command says, which dice it rolls and which rule it cites."""

import pytest

from deadlog.engine.rulebook.vocabulary import Night
from deadlog.events.campaign import Narrated
from deadlog.events.characters import DamageTaken
from deadlog.events.errors import Refusal
from tests.engine.rulesets.undead_survival.support import bring_to, now, play, told
from tests.support import Table

FRAIL = ["infect ines", "set ines hp 10 a test"]


@pytest.mark.parametrize(
    ("lines", "keys"),
    [
        (["give ines leathers", "attack z1 ines dodge @ 40 90 1"], ["stopped"]),
        (["attack z1 ines fight-back @ 90 20 1 1"], ["fights-back", "hit"]),
        (["awaken ines thorn blood", "hurt z1 11", "attack z1 ines dodge @ 40 90 1"], ["maul", "burnt"]),
        (["set ines fortune 0 a test", "check ines tech @ 99"], ["goes-wrong"]),
        (["set ines fortune 0 a test", "attack ines z1 @ 99"], ["miss", "fall"]),
        (["set ines fortune 0 a test", "give ines pistol", "shoot ines z1 @ 99"], ["wide", "jams"]),
        (["give ines pistol", "reload ines"], ["reloads"]),
        (["give ines axe", "give ines knife", "draw ines knife"], ["draws"]),
        (["fight", "cover ines"], ["takes-cover"]),
        (["fight", "minor ines waves"], ["minor-action"]),
        (["fight", "flee ines @ 90 1"], ["caught", "tier"]),
        (["rest ines"], ["rested"]),
        (["awaken ines flinch"], ["awakened"]),
        (["awaken ines bone spur", "use ines bone spur @ 1 1 1"], ["tier", "staggers"]),
        (["awaken ines bone spur", "use ines bone spur @ 4 4 4"], ["drops"]),
        (["awaken ines dead voice", "use ines dead voice"], ["lulled"]),
        (["hurt ines 1", "aid ines ines @ 90"], ["aid-fails"]),
        (["sync ines -1", "give ines GeneTech pill", "pill ines @ 1 90 1"], ["side-effects", "tier"]),
        (["san ines infected 9 @ 50"], []),
        (["san ines infected 10 @ 50"], ["habituated"]),
        (["san ines infected 10 @ 50", "san ines infected 1"], ["unmoved"]),
        (["san ines lose 16"], ["crisis", "mental-state", "trauma"]),
        (["san ines lose 75"], ["breaks-down"]),
        (["set ines fortune 0 a test", "expose ines"], ["exposed"]),
        (["secret infect ines", "wait 1h @ 90 50"], ["infection-shows"]),
        ([*FRAIL, "stress ines @ 3"], ["miracle", "awakened"]),
        ([*FRAIL, "stress ines @ 3 1 1", "wait 24h"], ["wakes"]),
    ],
)
def test_what_is_told(table, lines, keys):
    play(table, "spawn zombie", *lines)
    said = [getattr(said.text, "key", "") for said in table.all(Narrated)]
    assert [key for key in said if key in keys or not keys] == keys


@pytest.mark.parametrize(
    ("lines", "line", "sides"),
    [
        (["sync ines -1", "give ines GeneTech pill"], "pill ines @", 6),
        (["hurt ines 1"], "aid ines ines @ 21", 4),
        ([], "san ines @ 90", 10),
        ([], "san ines severe @ 90", 20),
        ([], "san ines lose 5 @", 4),
        (["san ines lose 1"], "relax ines @", 4),
        (["san ines lose 1"], "relax ines passion @", 8),
        ([], "hurt ines 12 @", 4),
        (FRAIL, "stress ines @ 3 1", 4),
        ([], "check ines tech @", 100),
    ],
)
def test_the_size_of_the_last_die(table, lines, line, sides):
    play(table, *lines)
    with pytest.raises(Refusal, match=f"d{sides} shows"):
        table.do(f"{line} {sides + 1}")


def test_an_exceptional_hit_cites_its_rule(table):
    play(table, "spawn special", "attack ines z1 mod 25 @ 10 1 1")
    assert table.one(DamageTaken).parts[0].rule == "undead.exceptional"


@pytest.mark.parametrize(("hours", "asked"), [(1, True), (2, False)])
def test_only_a_single_hours_struggle_asks_for_physical_dice(ines, hours, asked):
    table = Table("undead-survival", typed_dice=True)
    table.add(ines)
    play(table, "infect ines", f"wait {hours}h")
    assert bool(table.state.question) is asked


@pytest.mark.parametrize(("hp", "keys", "fate"), [(1, ["collapses"], ""), (0, [], "dead")])
def test_starvation_fells_first_and_kills_afterward(table, hp, keys, fate):
    bring_to(table, hp)
    for _ in range(2):
        table.run(lambda play: play.rules.days.pass_night(play, Night({"ines": 0})))
    assert (told(table), table["ines"].fate) == (keys, fate)


def test_exactly_half_hp_opens_a_medkit(table, ines):
    table.add({**ines, "name": "Kit", "attributes": {**ines["attributes"], "str": 8}})
    play(table, "stock medkits 1", "hurt kit 10", "aid ines kit @ 20 1")
    assert now(table, who="kit") == 14


def test_a_foe_set_to_no_hp_is_finished(table):
    play(table, "spawn zombie", "set z1 hp 0 a test")
    assert table["z1"].fate == "dead"


@pytest.mark.parametrize(("strength", "bonus"), [(13, " +1D4"), (12, " 0"), (4, " -1")])
def test_only_a_bonus_is_shown_with_a_plus(table, strength, bonus):
    table.do(f"set ines str {strength} a test")
    assert table.rules.sheets.portray(table.state, table["ines"]).sections["Body"][0].endswith(bonus)


def test_veteran_is_true_or_false(table, ines):
    with pytest.raises(Refusal, match="true or false"):
        table.add({**ines, "name": "Kit", "veteran": "yes"})


@pytest.mark.parametrize(("reason", "cause"), [("", "gm"), ("the substation", "reason")])
def test_a_shift_of_sp_has_its_cause(table, reason, cause):
    assert table.do(f"sync ines -1 {reason}")[0].cause_id == cause


@pytest.mark.parametrize(("face", "style"), [(8, "warning"), (40, "prose")])
def test_only_a_bite_is_a_warning(table, face, style):
    play(table, "spawn zombie", f"attack z1 ines dodge @ {face} 90 1")
    assert table.all(Narrated)[0].style == style
