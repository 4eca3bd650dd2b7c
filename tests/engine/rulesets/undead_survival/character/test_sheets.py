from pathlib import Path

import pytest

from deadlog.engine.gm.people import ROLES, export_sheet, load_sheet
from deadlog.engine.rulebook.vocabulary import Concept
from deadlog.engine.rulesets.undead_survival.character import body, sheets
from deadlog.events.campaign import Bequeathed, Narrated
from deadlog.events.errors import Faults, Refusal
from tests.engine.rulesets.undead_survival.support import now, play, target
from tests.support import Table


def built(strength, con):
    return sheets.read(
        {"name": "A", "attributes": {"str": strength, "con": con, "dex": 9, "ms": 9}, "veteran": True}
    )


@pytest.mark.rule("undead.san", "undead.max-load", "undead.sync-points")
def test_the_sample_sheet():
    table = Table("undead-survival")
    ines = table.add(load_sheet(Path(__file__).parents[1] / "samples" / "ines.toml"))
    shown = table.rules.sheets.portray(table.state, ines)
    assert {name: pool.now for name, pool in shown.pools.items()} == {
        "hp": 25,
        "san": 75,
        "fortune": 3,
        "sp": 15,
    }
    assert shown.scores == {"max_load": 72.5, "build": 1}
    assert "Damage Bonus +1D4" in shown.sections["Body"]


@pytest.mark.rule("undead.characters")
def test_a_sheets_limits_and_the_builder(table, ines):
    full = {"firearms": 80, "dodge": 80, "melee": 80, "tech": 60}
    assert sheets.read({**ines, "skills": full}).skills["intuition"] == 25
    with pytest.raises(Faults, match="cost 1 more"):
        sheets.read({**ines, "skills": {**full, "tech": 61}})
    with pytest.raises(Faults, match="has 3 faults"):
        sheets.read(
            {
                **ines,
                "attributes": {**ines["attributes"], "ms": 19},
                "skills": {"dodge": 81},
                "capabilities": ["Flight"],
            }
        )
    table.do("create Kit @ 6 6 6 1 1 1 2 3 4 5 5 5")
    with pytest.raises(Refusal, match="outside 25 to 80"):
        table.choose("dodge 90")
    for answer in ("Dodge 60, first aid 80", "done", "swimming"):
        table.choose(answer)
    assert list(table["kit"].attributes.values()) == [18, 3, 9, 15]
    assert (table["kit"].skills["first aid"], table["kit"].details) == (80, {"pastime": "swimming"})


@pytest.mark.rule("undead.hp")
def test_hp_run_from_11_to_36():
    assert [built(*pair).pools["hp"].max for pair in ((3, 3), (6, 6), (18, 18))] == [11, 12, 36]


@pytest.mark.rule("undead.damage-bonus", "undead.build")
@pytest.mark.parametrize(
    ("sums", "bonus", "build"),
    [
        ((6, 12), "-2", -4),
        ((13, 16), "-1", -2),
        ((17, 24), "0", 0),
        ((25, 32), "1D4", 1),
        ((33, 40), "1D6", 2),
        ((41, 60), "2D6", 3),
    ],
)
def test_each_band_at_both_ends(sums, bonus, build):
    for both in sums:
        dice, mass = body.bulk(built(both - 3, 3))
        assert (str(dice), mass) == (bonus, build)


@pytest.mark.rule("undead.overload")
@pytest.mark.parametrize(
    ("halves", "penalty"), [(145, 0), (146, -10), (154, -10), (155, -15), (165, -20), (175, -25)]
)
def test_overload_counts_full_steps_and_only_physical_tests(table, halves, penalty):
    table.do(f"give ines bottle {halves}")
    assert (target(table, "firearms"), target(table, "intuition")) == (60 + penalty, 25)


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize("ready_made", [True, False])
def test_every_role_is_a_legal_sheet(table, role, ready_made):
    made = []
    table.run(
        lambda play: made.append(
            play.rules.sheets.make_survivor(play, Concept("A", role, ready_made=ready_made))
        )
    )
    written = export_sheet(table.rules, made[0])
    assert "veteran" not in written
    assert sheets.read(written) == made[0]


def test_overrides_move_what_follows_and_impossible_ones_are_refused(table):
    table.do("set ines ms 10 a fever")
    assert (now(table, "san"), now(table, "sp")) == (50, 10)
    for line in (
        "set ines hp -1 why",
        "set ines con 0 why",
        "set ines dodge -5 why",
        "set ines max hp 0 why",
    ):
        with pytest.raises(Refusal):
            table.do(line)
    table.do("set ines san 0 the cellar")
    assert table["ines"].fate == "broken"


@pytest.mark.rule("undead.unplayable")
@pytest.mark.parametrize(
    ("lines", "fate"),
    [
        (["kill ines"], "dead"),
        (["san ines lose 75"], "broken"),
        (["set ines fortune 0 spent", "set ines hp 9 hurt", "infect ines", "stress ines @ 90"], "turned"),
    ],
)
def test_each_way_of_being_lost_offers_a_legacy_and_no_is_the_default(table, lines, fate):
    play(table, *lines)
    assert (table["ines"].fate, table.options) == (fate, ["donate", "no"])
    table.decline()
    assert not table.all(Bequeathed)


@pytest.mark.rule("undead.legacy")
def test_a_legacy_is_whole_and_well_in_a_later_campaign(table):
    play(
        table,
        "awaken ines flinch",
        "set ines dodge 95 practice",
        "infect ines",
        "wait 1h @ 90 90",
        "hurt ines 12 arm",
    )
    play(table, "san ines lose 20", "kill ines")
    table.choose("donate")
    later = Table("undead-survival", legacies={"ines-1": table.one(Bequeathed).legacy})
    later.do("legacy ines")
    ines = later["ines"]
    assert (ines.side, ines.skills["dodge"], list(ines.traits), ines.conditions) == (
        "npc",
        95,
        ["flinch"],
        {},
    )
    assert (now(later), now(later, "san"), later.state.inherited) == (25, 75, ("ines-1",))
    with pytest.raises(Refusal, match="Nobody is left"):
        later.do("legacy")


def test_a_bad_legacy_is_passed_over_with_one_warning_and_a_namesake_is_renamed(ines):
    library = {
        "torn": {**ines, "attributes": "strong"},
        "odd": {**ines, "name": "A" * 99, "pronoun": 7},
        "karma": {"rules": "d6", "karma": 5},
        "good": {**ines, "pronoun": "she"},
    }
    table, met = Table("undead-survival", gm=False, legacies=library), []
    table.add(ines)
    table.run(lambda play: met.append(play.rules.sheets.old_friend(play)))
    assert [line.text.split('"')[1] for line in table.all(Narrated) if line.style == "warning"] == [
        "torn",
        "odd",
    ]
    assert not table.run(lambda play: met.append(play.rules.sheets.old_friend(play)))
    assert (met[0].name, met[0].pronoun, met[-1]) == ("Old Ines", "she", None)


@pytest.mark.rule("undead.san", "undead.sync-points")
def test_san_and_sp_follow_ms(ines):
    who = sheets.read({**ines, "attributes": {**ines["attributes"], "ms": 9}})
    assert (who.pools["san"].max, who.pools["sp"].max) == (45, 9)
