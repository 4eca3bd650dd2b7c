from pathlib import Path

import pytest

from deadlog.engine.homebrew.saving import foe_as_prep
from deadlog.events.campaign import Narrated
from deadlog.events.errors import Refusal
from deadlog.events.fights import FightBegan
from tests.support import Table


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = Table("unisystem")
    table.do("random Kit")
    return table


def prep(table, text, name="own.toml"):
    Path(name).write_text(text, "utf-8")
    table.do(f"prep {name}")


@pytest.mark.parametrize("surprise", [True, False])
def test_an_encounter_opens_at_its_range_without_those_who_lurk(table, surprise):
    prep(
        table,
        'foes.eel = { like = "fast", behaviours = "lurks" }\n[encounters.a]\nfoes = ["eel", "2 weak"]\n'
        f'text = "A splash."\nrange = "far"\nsurprise = {str(surprise).lower()}',
    )
    table.do("encounter a")
    began = table.one(FightBegan)
    assert (began.range, began.surprised) == ("far", ("kit",) * surprise)
    assert table.all(Narrated)[0].text == "A splash."
    assert table.state.fight.initiative.keys() == {"kit", "z1", "z2"}
    table.do("encounter a")
    assert (table.all(FightBegan), len(table.state.fight.initiative)) == ([], 5)


def test_an_encounter_needs_somebody_to_meet(table):
    prep(table, 'encounters.a.foes = "weak"')
    table.do("kill kit")
    with pytest.raises(Refusal, match="nobody to meet"):
        table.do("encounter a")


def test_an_encounter_whose_foe_was_edited_away_is_refused(table):
    prep(table, 'foes.eel.like = "fast"')
    prep(table, 'encounters.a.foes = "eel"', "more.toml")
    prep(table, 'foes.conger.like = "fast"')
    with pytest.raises(Refusal, match="eel"):
        table.do("encounter a")


def test_a_places_secret_is_for_the_gm_until_it_is_shown(table):
    prep(
        table,
        'places.a = { name = "the dock", arrive = ["Wet.", "Dry."], secret = "Rats." }\nplaces.b.name = "B"',
    )
    table.do("place a")
    assert [(one.text, one.secret) for one in table.all(Narrated)] == [("Wet.", False), ("Rats.", True)]
    for line in ("show a", "place b", "place a"):
        table.do(line)
    assert [one.text for one in table.all(Narrated)] == ["Wet."]
    assert table.state.shown == {"places.a": "The dock: Rats."}


def test_a_handout_comes_before_a_place_of_its_id(table):
    prep(table, 'places.a = { name = "A", secret = "Rats." }\nhandouts.a.text = "A map."')
    table.do("show a")
    assert table.state.shown == {"handouts.a": "A map."}


def test_a_foe_carries_all_its_gear_with_the_first_of_a_kind_in_hand(table):
    prep(table, 'foes.thug = { like = "raider", gear = ["knife", "knife", "axe", "helmet"] }')
    table.do("spawn thug")
    assert [(item.slot, item.ready) for item in table["r1"].items.values()] == [
        ("melee", True),
        ("melee", False),
        ("melee", False),
        ("helmet", True),
    ]


def test_a_saved_foe_keeps_what_play_did_not_touch(table):
    prep(
        table,
        'foes.eel = { like = "fast", looks = "long", behaviours = "spits", set.zombocalypse.head = 9 }',
    )
    table.do("spawn eel")
    assert foe_as_prep(table.rules, table.state, table["z1"])["foes"]["eel"] == {
        "name": "eel",
        "like": ["fast", "zombie"],
        "looks": ["long"],
        "behaviours": ["spits"],
        "set": {"zombocalypse": {"head": 9}},
    }
