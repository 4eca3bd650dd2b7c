import tomllib
from pathlib import Path

import pytest

from deadlog.engine.homebrew.model import FOE_WORDS
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.events.errors import Faults, Refusal
from tests.cli.shell import deadlog
from tests.support import Table

MALL = (Path(__file__).parents[1] / "samples" / "mall.toml").read_text("utf-8")
every_rulebook = pytest.mark.parametrize("rules", RULESET_IDS)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mall.toml").write_text(MALL, "utf-8")


def prepared(rules="zombocalypse", text=MALL):
    Path("mall.toml").write_text(text, "utf-8")
    table = Table(rules)
    table.do("random Kit")
    table.do("prep mall.toml")
    return table


def played(script, rules="zombocalypse"):
    result = deadlog("new", "g", "--gm", "--rules", rules, script=f"random Kit\nprep mall.toml\n{script}\n")
    assert result.status == 0, result.err
    return result.out


@every_rulebook
def test_a_foe_is_like_its_kind_but_for_its_own_numbers(rules):
    table = prepared(rules)
    table.do("spawn bloater 2")
    table.do("spawn strong")
    first, second, plain = (table[who] for who in ("z1", "z2", "z3"))
    assert (first.kind, first.breed, second.breed) == (plain.kind, "bloater", "bloater")
    if rules == "zombocalypse":
        assert [(who.pools["head"].now, who.pools["head"].max) for who in (first, second)] == [(12, 12)] * 2
    else:
        assert first.scores == plain.scores


@every_rulebook
@pytest.mark.parametrize("kind", FOE_WORDS)
def test_every_rulebook_has_the_shared_kinds(rules, kind):
    table = prepared(rules, f'foes.own.like = "{kind}"')
    table.do("spawn own")
    assert [foe.side for foe in table.state.foes] == ["raider" if kind == "raider" else "zombie"]


@every_rulebook
def test_an_item_keeps_its_name(rules):
    table = prepared(rules)
    table.do("give kit boathook")
    (hook,) = (item for item in table["kit"].items.values() if item.name == "boathook")
    spear = table.rules.equipment.make("spear")
    assert (hook.kind, hook.stats) == (
        spear.kind,
        spear.stats | ({"bonus": 4} if rules == "zombocalypse" else {}),
    )


@every_rulebook
def test_an_encounter_moves_the_party_and_starts_its_fight(rules):
    table = prepared(rules)
    table.do("encounter ambush")
    table.decline()
    assert [foe.breed for foe in table.state.foes][:2] == ["bloater", "average"]
    assert (len(table.state.foes), table.state.whereabouts) == (6, "the loading dock")
    assert table.state.fight
    with pytest.raises(Refusal, match="at the loading dock already"):
        table.do("place dock")


@every_rulebook
def test_the_players_learn_only_what_is_brought_out(rules):
    def known():
        ways = (["state"], ["state", "--json"], ["replay"], ["export", "--format", "html"])
        return "".join(deadlog(way[0], "g", *way[1:]).out for way in ways)

    shown = played("status\nplayers", rules).split("> status")[1] + known()
    assert [
        word for word in ("bloater", "boathook", "dock", "forklift", "crossed", "mall.toml") if word in shown
    ] == []
    deadlog("play", "g", script="place dock\n")
    assert [word in known() for word in ("shutter", "forklift", "crossed")] == [True, False, False]
    deadlog("play", "g", script="show rota\n")
    assert [word in known() for word in ("forklift", "crossed")] == [False, True]
    assert deadlog("audit", "g", "--strict").status == 0


def test_loading_it_again_changes_only_the_future():
    table = prepared()
    table.do("spawn bloater")
    Path("mall.toml").write_text(MALL.replace("head = 12", "head = 7").split("[handouts")[0], "utf-8")
    table.do("prep mall.toml")
    table.do("spawn bloater")
    assert [foe.pools["head"].max for foe in table.state.foes] == [12, 7]
    with pytest.raises(Refusal):
        table.do("show rota")


def test_a_campaign_needs_the_file_no_longer():
    played("spawn bloater")
    Path("mall.toml").unlink()
    assert "z2 (bloater)" in deadlog("play", "g", script="spawn bloater\n").out
    assert deadlog("audit", "g", "--strict").status == 0


def test_what_was_altered_is_saved_and_read_back():
    played("spawn bloater\nset z1 speed 5 quick\nhurt z1 3 head\nsave z1 foe.toml\ngive kit boathook\n"
           "alter kit boathook bonus 6 sharpened\nsave kit boathook hook.toml")  # fmt: skip
    assert tomllib.loads(Path("foe.toml").read_text("utf-8"))["foes"]["bloater"]["set"] == {
        "zombocalypse": {"head": 12, "speed": 5}
    }
    table = Table()
    for line in ("random Kit", "prep foe.toml", "prep hook.toml", "spawn bloater", "give kit boathook"):
        table.do(line)
    assert (table["z1"].pools["head"].now, table["z1"].scores["speed"]) == (12, 5)
    assert table["kit"].items["boathook"].stats["bonus"] == 6


@every_rulebook
def test_a_prepared_person_comes_once_with_their_gear(rules):
    table = prepared(rules, MALL + '[people.wyn]\nname = "Wyn"\nrole = "mechanic"\ngear = "boathook"')
    table.do("spawn wyn")
    assert (table["wyn"].side, table["wyn"].items["boathook"].name) == ("npc", "boathook")
    with pytest.raises(Refusal, match="only one"):
        table.do("spawn wyn 2")


def test_a_prepared_table_is_rolled_by_name():
    Path("mall.toml").write_text(
        '[[tables]]\nname = "shelves"\ndice = "d2"\nrows = ["soap", "rice"]', "utf-8"
    )
    assert "rice" in played("table shelves @ 2").split("@ 2")[1]


def test_notes_lists_and_searches():
    out = played("note the hoist is dead\nnotes\nnotes HOIST\nshow rota\nnotes crossed\nnotes zebra")
    listed, lift, crossed, zebra = (part.split("gm> ")[0] for part in out.split("gm> notes")[1:])
    for command in ("place dock", "encounter ambush", "spawn bloater", "give WHO boathook", "show rota"):
        assert f"GM ONLY: `{command}`" in listed
    assert lift.splitlines()[1:] == ["note the hoist is dead"]
    assert crossed.splitlines()[1:] == ["shown A staff rota: Every name but one has been crossed out."]
    assert 'No note has "zebra"' in zebra


def test_a_bad_file_gets_every_fault_and_changes_nothing():
    table = prepared()
    before = table.state
    bad = (
        MALL.replace('"strong"', '"strng"')
        .replace("bonus", "bonsu")
        .replace('place = "dock"', 'place = "dok"')
    )
    Path("mall.toml").write_text(bad.replace("5 average", "61 average").replace("title", "titel"), "utf-8")
    with pytest.raises(Faults) as raised:
        table.do("prep mall.toml")
    found = dict(fault.split(": ", 1) for fault in raised.value.faults)
    for place, hint in {
        "foes.bloater.like": "Did you mean strong?",
        "gear.boathook.set.zombocalypse.bonsu": "Did you mean bonus?",
        "encounters.ambush.place": "Did you mean dock?",
        "encounters.ambush.foes": "1 to 60",
        "handouts.rota.titel": "Did you mean title?",
    }.items():
        assert hint in found.pop(place)
    assert (found, table.state) == ({}, before)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "it is empty"),
        ('places.x.name = ""', "places.x.name: it is empty"),
        ('foes.x = { like = "average", behaviours = "screems" }', "Did you mean screams?"),
        ('foes.x = { like = "average", set.zombocalypse.head = 0 }', "1 or more"),
        ('foes.x = { like = "average", set.zombocalipse.head = 3 }', "Did you mean zombocalypse?"),
        ('foes.x = { like = "average", gear = "spaer" }', "Did you mean spear?"),
        ('people.x = { name = "X", role = "scout", skills.climb = 6 }', "from 0 to 5"),
        ('people.x = { name = "X", role = "scout", traits = "cowerd" }', "Did you mean coward"),
        ("encounters.x.foes = []", "such as"),
        ('encounters.x.foes = "0 average"', "1 to 60"),
    ],
)
def test_a_fault_is_named(text, fault):
    with pytest.raises(Faults) as raised:
        prepared(text=text)
    assert fault in " ".join(raised.value.faults)


def test_a_saved_item_keeps_its_numbers_for_other_rulebooks():
    played("give kit boathook\nsave kit boathook hook.toml", "d6")
    assert tomllib.loads(Path("hook.toml").read_text("utf-8"))["gear"] == {
        "boathook": {"name": "boathook", "like": ["spear"], "set": {"zombocalypse": {"bonus": 4}}}
    }
