from contextlib import closing

import pytest
from attrs import evolve

from deadlog.cli import api
from deadlog.cli.commands.starting import ask_start
from deadlog.cli.library import chronicle
from deadlog.cli.terminal.plain import Console
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.events.records import Returner
from deadlog.scenarios.games import in_memory, reopen
from deadlog.scenarios.setups import new_setup
from deadlog.scenarios.solo import facts
from tests.cli.shell import deadlog, events_in

SHORT = """
title = "Short"
days = 9
home = "the barn"
start = { party = ["mara", "dev"], sanctuary = { wall = 30 } }
pressure = { threat = 0, stories = { dawn = 0, evening = 0, night = 0 } }
stores.food.start = 90
piles.home = 0
cards.mill = { pile = "home", name = "The mill" }
cards.inn = { pile = "home", name = "The inn" }
people.ada = { name = "Ada", role = "talker", meet = "{who} waves." }
people.bo = { name = "Bo", role = "medic", meet = "{who} nods." }
endings.out = { won = true, reason = "You got out." }
events.go = { at = "shift", label = "Go", usual = true, effects = ["kill dev the well", "end out"] }
"""


@pytest.fixture
def short(tmp_path):
    (tmp_path / "short.toml").write_text(SHORT)
    return tmp_path / "short.toml"


def new(name, short, *flags, script=""):
    return deadlog("new", name, "--scenario", short, "--seed", name, *flags, script=script)


def setup_of(path):
    with closing(reopen(path)) as campaign:
        return campaign.state.setup


def test_the_chronicle_tells_the_campaigns_the_endings_the_dead_and_the_living(short):
    assert "empty" in deadlog("chronicle").out
    new("one", short, "--rules", "unisystem", script="1\n")
    told = deadlog("chronicle", "--json").json
    assert told["campaigns"][0]["ending"] == {"won": True, "reason": "You got out."}
    assert told["endings"] == [
        {"scenario": "short", "title": "Short", "found": {"out": "You got out."}, "of": 1}
    ]
    assert told["dead"] == [{"name": "Dev", "trade": "courier", "campaign": "one", "cause": "the well"}]
    assert [one["name"] for one in told["living"]] == ["Mara"]
    assert "one: Short, unisystem, day 1, won" in deadlog("chronicle").out
    deadlog("play", "one", script="undo\n")
    told = deadlog("chronicle", "--json").json
    assert (len(told["campaigns"]), told["endings"], told["dead"]) == (1, [], [])


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_what_is_taken_is_in_the_log_so_they_return_without_the_library(short, home, rules):
    new("one", short, "--rules", "unisystem", script="1\n")
    assert new("two", short, "--start", "dealt", "--rules", rules).err == ""
    setup = setup_of(home / "two.jsonl")
    assert setup.returning == (Returner("dev", False, "the barn"), Returner("mara", True, "the barn"))
    assert setup.seen == {"campaign:any": 1, "event:go": 1, "person:dev": 1, "person:mara": 1}
    for page in (home / "library" / "chronicle").iterdir():
        page.unlink()
    with closing(reopen(home / "two.jsonl")) as campaign:
        asked = []
        while not facts.person_named(campaign.state, "mara") and (prompt := campaign.prompt):
            asked.append(prompt.text)
            campaign.choose("stay" if any(one.key == "stay" for one in prompt.options) else prompt.default)
        assert campaign.state.day == 7 and any("Dev, who was lost" in text for text in asked)


def test_a_second_deal_is_the_other_card_unless_the_library_is_left_out(short, home):
    assert "by chance alone" in new("one", short, "--start", "dealt").err
    new("two", short, "--start", "dealt")
    assert {page.cards for page in chronicle.pages()} == {("The mill",), ("The inn",)}
    new("three", short, "--start", "dealt", "--no-legacies")
    new("four", short)
    api.create("five", scenario=str(short), start="dealt").close()
    assert not any(setup_of(home / f"{name}.jsonl").seen for name in ("three", "four", "five"))
    assert len(chronicle.pages()) == 4 and any("dealt:" in str(one) for one in events_in(home / "five.jsonl"))


@pytest.mark.parametrize("text", ["", "[1]", '{"name": 3}'])
def test_a_damaged_page_is_named_and_the_game_starts(short, home, text):
    (home / "library" / "chronicle").mkdir(parents=True)
    (home / "library" / "chronicle" / "bad.json").write_text(text)
    result = new("one", short, "--start", "dealt")
    assert result.status == 0 and "bad.json is a damaged page" in result.err


def test_a_page_saved_by_notepad_is_read_and_one_that_cannot_be_opened_is_named(short, home, capsys):
    new("Zoë", short, script="\n")
    (page,) = (home / "library" / "chronicle").iterdir()
    page.write_text(page.read_text("utf-8"), "utf-8-sig")
    page.with_name("folder.json").mkdir()
    assert [one.name for one in chronicle.pages()] == ["Zoë"]
    assert "folder.json is a damaged page" in capsys.readouterr().err


def test_a_library_that_cannot_be_written_is_only_a_warning(short, home):
    home.mkdir(parents=True)
    (home / "library").write_text("")
    result = new("one", short)
    assert result.status == 0 and "could not be updated" in result.err


def test_a_scenario_without_cards_refuses_a_deal():
    assert "no cards to deal" in deadlog("new", "one", "--scenario", "last-days", "--start", "dealt").err


class Person(Console):
    def __init__(self, *lines):
        super().__init__()
        self.lines, self.attended = iter(lines), True

    def read(self, *_):
        return next(self.lines)


def test_enter_is_the_classic_start_for_a_newcomer_and_then_a_deal(short):
    setup = new_setup(scenario=str(short))
    assert ask_start(Person(""), setup).start == "classic"
    new("one", short)
    assert ask_start(Person(""), setup).start == "dealt"


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_you_can_make_yourself_and_pick_two_companions(rules):
    setup = new_setup(rules=rules, seed="me")
    setup = ask_start(Person("3", "", "Zed", "2", "3", "vet's nurse", "4", "1", "1"), setup)
    game = in_memory(setup)
    game.resume()
    you, *others = game.state.survivors[:3]
    assert (you.name, you.pronoun, you.kind, you.details["role"]) == ("Zed", "she", "vet's nurse", "medic")
    assert you.readied("melee") and [who.details["person"] for who in others] == list(setup.company[1:])
    assert len({who.details["role"] for who in (you, *others)}) == 3


def test_somebody_whom_the_next_scenario_lacks_is_carried_into_it(short, home):
    new("one", short, script="1\n")
    (page,) = (home / "library" / "chronicle").iterdir()
    page.write_text(page.read_text().replace('"mara"', '""').replace("Mara", "Zed"))
    setup = chronicle.consult(new_setup(scenario=str(short), start="dealt"))
    assert setup.homebrew["people"][setup.returning[1].person]["name"] == "Zed"
    assert chronicle.consult(evolve(setup, seed="one")).returning == ()
