"""`audit`, `why`, `fork` and `compare`, from the shell and at the prompt."""

import io
import json

import pytest

from deadlog.cli.main import run
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.scenarios.bots.policies import policy
from deadlog.scenarios.bots.simulation import play_out
from deadlog.scenarios.games import in_memory
from deadlog.scenarios.setups import new_setup
from tests.engine.history.logs import PARTY, evening, rows_of, table, written


@pytest.fixture
def ask(tmp_path, capsys):
    """Run a command on a log, which it must leave as it was."""

    def ask(log, command, *arguments, status=0):
        data = log if isinstance(log, bytes) else log.campaign.log.to_bytes()
        path = tmp_path / "game.jsonl"
        path.write_bytes(data)
        found = run([command, str(path), *arguments])
        out, err = capsys.readouterr()
        assert (found, path.read_bytes()) == (status, data), err
        assert "a fault of its own" not in err
        return json.loads(out) if "--json" in arguments else out + err

    return ask


def party(*lines, rules="unisystem"):
    return table(*PARTY, *lines, rules=rules)


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_every_rulebook_is_audited_and_explained(ask, rules):
    log = evening(rules)
    assert "after seeing a roll" in ask(log, "audit")
    report = ask(log, "audit", "--json")
    assert (report["ok"], report["faults"], report["notes"]) == (True, [], [])
    assert "slip" in str(report["report"]["undos"])
    assert ask(log, "why", "dev").startswith("Dev died")
    assert {rule["source"] for rule in ask(log, "why", "--json")["rules"]} <= {
        "printed",
        "ruling",
        "house",
        "gm",
    }
    assert "Dev: " in ask(log, "compare", "4")


def test_damage_is_a_fault_with_a_way_out(ask):
    rows = rows_of(party("hurt mara 2"))
    rows[3]["events"] = []
    log = written(rows, rehash=False)
    assert "rescued --at 2" in ask(log, "audit", status=1)
    (fault,) = ask(log, "audit", "--json", status=1)["faults"]
    assert (fault["seq"], fault["kind"]) == (3, "chain")
    assert "deadlog play rescued" in ask(log, "fork", "rescued", "--at", "2")
    assert run(["audit", "rescued"]) == 0


def test_what_cannot_be_audited_exits_with_2(ask):
    rows = rows_of(party())
    assert "not a deadlog campaign" in ask(b"Dear diary\n", "audit", status=2)
    assert "no game session 2" in ask(written(rows), "audit", "--session", "2", status=2)
    assert "--day N" in ask(written(rows), "fork", "new", status=2)
    rows[0]["format"] = 99
    assert "Upgrade" in ask(written(rows), "audit", status=2)


def test_lucky_dice_are_remarked_on_without_accusation(ask):
    said = ask(party(*["check mara strength @ 9"] * 20), "audit")
    assert "20 fell high and 0 low" in said
    assert "proves nothing about anyone" in said


def test_why_lays_out_the_last_roll_that_stands(ask):
    made = party("check mara strength @ 4", "check dev strength @ 9", "undo")
    strength = made["mara"].attributes["strength"]
    said = ask(made, "why")
    assert "entry 4: > check mara strength" in said
    assert "4  d10, typed" in said
    assert f"= {4 + 2 * strength}  needed 9" in said
    assert "Printed rule" in said
    assert "withdrawn" in ask(made, "why", "5")
    assert "Withdrawn" in ask(made, "why", "#6")
    assert "No dice" in ask(table(rules="unisystem"), "why")


def test_why_sums_old_changes_and_leaves_out_withdrawn_ones(ask):
    made = party(*["stock food 5 the shop", "stock food -1 rats"] * 20, "stock food 50 a dream", "undo")
    said = ask(made, "why", "food")
    assert said.startswith(
        "Food, in meals: 80\n37 earlier changes brought it to 77:\n  +95: the shop\n  -18: rats"
    )
    assert "dream" not in said
    assert len(said.splitlines()) < 20
    assert len(ask(made, "why", "food", "--all", "--json")["links"]) == 40


@pytest.mark.parametrize("thing", ["mary-ann.life", "Mary Ann life", "MARY.LIF", "mary ann's health?"])
def test_a_value_is_named_as_people_type_it(ask, thing):
    made = table('random "Mary Ann" role medic', "hurt mary 3", "heal mary 1", rules="unisystem")
    trace = ask(made, "why", *thing.split(), "--json")
    top = made["mary-ann"].pools["life"].max
    assert (trace["start"], trace["value"]) == (top, top - 2)
    assert [link["choice"] for link in trace["links"]] == ["hurt mary 3", "heal mary 1"]
    assert trace["rules"] == [{"id": "gm", "source": "gm", "text": ""}]


def test_a_wound_is_traced_to_its_own_attack_and_no_other(ask):
    made = party("spawn zombie", "fight")
    made.do("attack z1 dev @ 9 2 3")
    made.decline()
    (link,) = ask(made, "why", "dev.life", "--json")["links"]
    assert link["events"][0]["text"].startswith("z1 attacks Dev")
    assert [event["faces"] for event in link["events"] if "faces" in event] == [[9], [2], [3]]


def test_a_haul_is_traced_to_the_search_behind_it(ask):
    campaign = in_memory(new_setup(rules="unisystem", seed="haul"))
    play_out(campaign, policy("careful", "haul"), most=30)
    links = ask(campaign.log.to_bytes(), "why", "food", "--all", "--json")["links"]
    chains = [[event["type"] for event in link["events"]] for link in links]
    search = chains.index(["checked", "scavenged"])
    assert "stores_gained" in next(chain for chain in chains[search:] if "scavenged" not in chain)


@pytest.mark.parametrize(
    ("thing", "hint"), [("marra", "Did you mean Mara?"), ("mara.lfe", "life"), ("99", "99")]
)
def test_why_refuses_what_it_cannot_find(ask, thing, hint):
    assert hint in ask(party(), "why", thing, status=2)


def test_the_players_see_no_difference_when_a_secret_changes(ask):
    def campaign(victim, wound, name):
        secrets = (
            f"secret infect {victim}",
            f"secret hurt mara {wound}",
            f"secret spawn zombie called {name}",
        )
        return party(*secrets, f"secret check dev strength @ {wound}", "hurt mara 1", "check june strength")

    one, other = campaign("june", 2, "Lurker"), campaign("dev", 5, "Watcher")
    for thing in ("", "june", "dev", "mara", "mara.life", "4", "5", "6", "7", "8"):
        assert ask(one, "why", thing) == ask(other, "why", thing)
        assert ask(one, "why", thing, "--json") == ask(other, "why", thing, "--json")
    assert ask(one, "why", "lurker", status=2) == ask(other, "why", "lurker", status=2)
    assert ask(one, "compare", "3") == ask(other, "compare", "3")
    assert ask(one, "why", "june", "--gm").startswith("June is infected")
    assert "Lurker" in ask(one, "compare", "3", "--gm")


def test_all_four_work_at_the_prompt(ask, monkeypatch, tmp_path, capsys):
    path = tmp_path / "table.jsonl"
    path.write_bytes(party("hurt mara 2", "sleep").campaign.log.to_bytes())
    monkeypatch.setattr(
        "sys.stdin",
        io.TextIOWrapper(io.BytesIO(b"why mara.life all\naudit session 1\ncompare 3 4\nfork b day 2\n")),
    )
    assert run(["play", str(path)]) == 0
    said = capsys.readouterr().out
    for expected in ("Mara's Life is", "passes its audit", "Overridden: 1", "Mara: Life ", "deadlog play b"):
        assert expected in said
