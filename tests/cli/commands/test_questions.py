"""What a table asks of its log between evenings. Every expected figure is worked out from the typed dice."""

import re
from functools import cache
from typing import NamedTuple

import pytest

from deadlog.cli.exports import FORMATS
from deadlog.cli.library import tail
from deadlog.engine.rulesets import RULESET_IDS, ruleset
from deadlog.events.rolls import Checked
from tests.cli.prompt import Prompt
from tests.cli.shell import deadlog
from tests.cli.stories import printed, saved, solo, table


class Book(NamedTuple):
    gun: str
    miss: str  # a check of Lou's that fails
    odds: float  # of that check
    shot: str  # one of Lou's that hits and spends a round
    hit: float
    medkit: str
    bite: str
    bite_odds: str


# Seed 1 makes Kit and Lou. The comments give what their sheets bring to the check, the shot and the bite.
BOOKS = {
    # Search d8, Handguns d8+2 and Guts d8 each need 7.
    "zombocalypse": Book(
        "pistol", "check lou search @ 1", 2 / 8, "attack lou z1 @ 8 1 1 1", 4 / 8,
        "hurt kit 2; treat lou kit medkit @ 6 2", "attack z1 kit @ 8 1 9 1; 2 @ 3", "25%",
    ),
    # d6 and d6+2 need 4. A bite always infects, and d6+1 needs 3 to land. Only a day's job opens a medkit.
    "d6": Book(
        "pistol", "check lou strength @ 1", 3 / 6, "shoot lou z1 @ 2", 5 / 6,
        "hurt kit 2; stock medkits -1 Lou treats Kit", "attack z1 kit @ 6", "83%",
    ),
    # STR 6 x 5, Firearms 65, CON 10 x 5.
    "undead-survival": Book(
        "pistol", "check lou str @ 80", 0.30, "attack lou z1 @ 60 1 1", 0.65,
        "hurt kit 10; aid lou kit @ 10 1", "option shallow-bites on; expose kit @ 90", "50%",
    ),
    # d10+6, d10 and d10+4 each need 9.
    "unisystem": Book(
        "handgun", "check lou strength @ 1", 8 / 10, "attack lou z1 @ 10 1", 2 / 10,
        "hurt kit 15; treat lou kit @ 10", "option bites-infect on; attack z1 kit no-dodge @ 10 5 1", "60%",
    ),
    # 2d6, 2d6+2 and 2d6 each need 7.
    "zombieworld": Book(
        "handgun", "check lou brawn @ 1 1", 21 / 36, "shoot lou z1 @ 3 3 1; 2", 30 / 36,
        "hurt kit 9; treat lou kit @ 6 6",
        "heal kit 9; attack z1 kit @ 1 1; n @ 5; attack z1 kit @ 1 1; n @ 1 1 1", "58%",
    ),
}  # fmt: skip


def play(script, rules="zombocalypse"):
    """An offer that is left open is declined by the next command."""
    lines = [line.strip() for line in re.split("[;\n]", script) if line.strip()]
    return Prompt(*lines, rules=rules)


@cache
def two_evenings(rules):
    book = BOOKS[rules]
    return play(
        f"""
        random Kit; random Lou; give lou {book.gun}; stock ammo 10; stock medkits 1; spawn zombie
        {book.miss}; {book.shot}; note the first evening; endsession
        {book.shot}; {book.shot}; stock food 9; {book.shot}; stock fuel 1; undo; undo; undo
        secret {book.miss}; {book.miss}; {book.medkit}; {book.bite}
        set lou {ruleset(rules).health.pool} 3 a cruelty
        note the second evening; endsession
        """,
        rules,
    )


@pytest.fixture(params=RULESET_IDS)
def rules(request):
    return request.param


@pytest.fixture
def log(rules, tmp_path):
    return saved(two_evenings(rules).campaign, tmp_path / "weekly.jsonl")


def figures(log, *flags):
    return {one.pop("name"): one for one in deadlog("stats", log, "--json", *flags).json["survivors"]}


def test_one_command_settles_each_of_six_disputes(rules, log):
    book = BOOKS[rules]

    last_medkit = deadlog("why", log, "medkits", "--json").json["links"][-1]
    assert re.match("(treat|aid) lou|.* Lou treats", last_medkit["choice"])
    assert [(one["before"], one["after"]) for one in last_medkit["events"] if "after" in one] == [(1, 0)]

    spent = {name: (one["shots"], one["ammo"]) for name, one in figures(log, "--session", 2).items()}
    assert spent == {"Kit": (0, 0), "Lou": (2, 2)}  # a third was undone

    odds = re.findall("([0-9]+%) to succeed", printed("why", log, "kit.infection", "--gm"))
    assert odds[-1] == book.bite_odds

    fudged = deadlog("audit", log, "--strict", "--json").json
    assert fudged["ok"] and "a cruelty" in [one["reason"] for one in fudged["report"]["overrides"]]
    assert [one["after_roll"]["who"] for one in fudged["report"]["undos"] if one["after_roll"]] == ["Lou"]

    _, *failed = printed("replay", log, "--who", "lou", "--outcome", "failure").splitlines()
    assert len(failed) == 2 and all(re.fullmatch(r"  Lou \[.*\] failure", line) for line in failed)

    changed = deadlog("compare", log, "session", 1, "session", 2, "--json").json["differences"]
    changed = {(one["owner"], one["what"]): (one["before"], one["after"]) for one in changed}
    assert changed["", "medkits"] == (1, 0) and changed["Lou", ruleset(rules).health.pool][1] == 3


def test_luck_is_measured_against_the_odds_of_each_check(rules, log):
    book, lou = BOOKS[rules], figures(log, "--session", 1)["Lou"]
    assert (lou["checks"], lou["successes"]) == (2, 1)
    assert lou["expected_successes"] == pytest.approx(book.odds + book.hit, abs=1e-5)
    assert figures(log)["Lou"]["shots"] == 3
    assert figures(log)["Lou"]["damage_taken"] == 0  # `set` is a correction


def test_the_players_edition_counts_no_secret_roll(rules, log):
    shown, all_of_it = (figures(log, *flags)["Lou"] for flags in ([], ["--gm"]))
    assert all_of_it["checks"] - shown["checks"] == 1
    gap = all_of_it["expected_successes"] - shown["expected_successes"]
    assert gap == pytest.approx(BOOKS[rules].odds, abs=1e-5)
    assert printed("replay", log, "--who", "lou", "--outcome", "failure", "--gm").count("failure") == 3
    assert ("%" in printed("why", log, "kit.infection")) == (rules == "d6")  # where everybody sees the bite


def test_a_wound_counts_once_and_a_kill_goes_to_its_killer(tmp_path):
    # A scratch of 2 comes off an arm and off Blood. A shot of 9 to the head finds only 5 to take.
    fought = play(
        "random Kit; random Lou; give lou pistol; spawn zombie; attack z1 kit @ 8 1 9 2; 2 @ 8"
        "; attack lou z1 @ 8 12 5 4; kill kit by lou; secret random Mask"
    )
    found = figures(saved(fought.campaign, tmp_path / "a.jsonl"))
    blows = {name: (one["damage_dealt"], one["damage_taken"], one["kills"]) for name, one in found.items()}
    assert blows == {"Kit": (0, 2, 0), "Lou": (5, 0, 1)}


def test_a_burst_is_one_shot_and_all_of_its_rounds():
    fired = play("random Kit; random Lou; give lou assault rifle; stock ammo 20; spawn zombie", "d6")
    fired.type("shoot lou z1 burst @ 2")
    assert re.search(r"Lou +1 +1 +\S+ +\S+ +1 +3 ", fired.type("stats"))


@pytest.mark.parametrize(
    ("rules", "line", "chance"),
    [
        ("zombocalypse", "check lou search bonus 9 @ 5", "88%"),  # a natural 1 still fails
        ("undead-survival", "check lou str mod 80 @ 50", "94%"),  # 95 and over still fumble
        ("unisystem", "check lou strength mod 5 @ 1", "100%"),
        ("d6", "check lou strength mod -3 @ 6", "0%"),
        ("zombieworld", "check lou brawn mod 4 @ 6 6", "97%"),
    ],
)
def test_why_gives_the_chance_with_the_rulebooks_fumbles(rules, line, chance):
    assert f" {chance}  to succeed" in play(f"random Kit; random Lou; {line}", rules).type("why")


def test_the_best_of_two_dice_and_an_amended_total():
    best = Checked(
        sides=(8, 6), faces=(7, 2), dropped=(1,), counter=0, purpose="", total=7, target=6, outcome="success"
    )
    assert best.chance == pytest.approx(1 - 5 / 8 * 5 / 6)
    assert best.altered(sides=(), faces=()).chance is None


def test_every_reading_command_takes_a_game_session(rules, log, tmp_path):
    assert [deadlog("state", log, "--session", n, "--json").json["stores"]["medkits"] for n in (1, 2, 3)] == [
        1,
        0,
        0,
    ]
    assert printed("why", log, "medkits", "--session", 1).startswith("Medkits: 1\n")
    assert "Medkits 1 -> 0" not in two_evenings(rules).type("why medkits session 1")
    printed("fork", log, tmp_path / "b.jsonl", "--session", 1)
    assert printed("replay", tmp_path / "b.jsonl", "--kind", "session_ended").count("ends") == 1
    readers = [("export", "-f", name) for name in FORMATS] + [("replay",), ("recap",)]
    for name, *flags in readers:
        told = [printed(name, log, *flags, "--session", n) for n in (1, 2)]
        assert [re.findall(r"the (\w+) evening", one) for one in told] == [["first"], ["second"]]


@pytest.mark.parametrize("command", ["state", "why", "stats", "recap", "export", "audit"])
@pytest.mark.parametrize("session", [0, 4])
def test_a_game_session_that_never_was_is_refused(command, session, tmp_path):
    log = saved(two_evenings("d6").campaign, tmp_path / "a.jsonl")
    assert f"There is no game session {session}." in printed(command, log, "--session", session, status=2)


def test_a_withdrawn_end_is_not_where_a_game_session_ends(tmp_path):
    log = saved(
        table("stock fuel 1", "endsession", "undo", "stock fuel 1", "endsession", "stock fuel 1"),
        tmp_path / "a.jsonl",
    )
    assert deadlog("state", log, "--session", 1, "--json").json["stores"]["fuel"] == 2


def test_replay_tells_one_fight(rules, tmp_path):
    lines = ["random Kit", "spawn zombie", "fight", "undo", "note before"]
    for word in ("first", "second"):
        lines += ["fight", f"note {word}", "endfight", "note between"]
    log = saved(table(*lines, rules=rules), tmp_path / "a.jsonl")
    told = printed("replay", log, "--fight", 2)
    assert re.findall("Note: (.*)", told) == ["second"] and told.count("A fight begins") == 1
    assert re.findall("Note: (.*)", printed("replay", log, "--fight", "1-")) == ["first", "second"]
    assert "has had 2 fights" in printed("replay", log, "--fight", 3, status=2)


def test_the_page_charts_the_figures_and_names_stay_text(tmp_path):
    named = play('random Kit; random "Lou<b>&"; check lou search @ 1; check lou search @ 8; hurt kit 2')
    page = printed("export", saved(named.campaign, tmp_path / "a.jsonl"), "-f", "html")
    bar = 'Lou&lt;b&gt;&amp; <b>1 of 2, luck +0.5</b><i><i style="width:50%"></i><u style="left:25%">'
    assert bar in page and 'Kit <b>2</b><i><i style="width:100%">' in page
    assert "Lou<b>" not in page and "Ammunition spent" not in page


EVENING = """
    random Kit; random Lou; random Dev; note long ago; endsession
    thread add Find the bus; secret thread add The cellar; thread add Keys; thread close keys
    clock add Dusk 4; secret clock add The horde 6; note the roof leaks; secret note Lou lied
    secret random Mask; spawn zombie 2; fight kit lou z1 z2; kill z1 by lou; kill z2; endfight
    kill kit "a slip"; undo; sleep; kill dev "a fall"
    hurt kit 2; secret hurt lou 1; endsession; stock food 1; stock food 1; stock food 1
"""
STORY = """\
Game session 2
  Day 1: Thread closed: Keys
  Day 1: A fight: 2 foes down (Lou 1).
  Day 2: Dev died (a fall).
"""


def evening(rules):
    return table(*(line.strip() for line in re.split("[;\n]", EVENING.strip())), rules=rules)


def test_the_recap_has_two_editions(rules, tmp_path):
    log = saved(evening(rules), tmp_path / "a.jsonl")
    players, resumed = printed("recap", log), printed("play", log)
    assert players.startswith(STORY)
    assert players.endswith(
        "Open threads\n  Find the bus\nClocks\n  Dusk [....] 0/4\nNotes\n  the roof leaks\n"
    )
    assert re.search(r"Hurt: Kit \(\w+ [0-9]+/[0-9]+\)\n", players)
    assert not re.search("GM ONLY|Mask|cellar|horde|lied", players)
    assert players in deadlog("play", log, script="recap players\n").out
    for told in (resumed, printed("recap", log, "--gm")):
        for secret in ("Day 1: Mask joined.", "The cellar", "The horde [......] 0/6", "Lou lied"):
            assert f"  GM ONLY: {secret}\n" in told
        assert re.search("Hurt: Kit .*, Lou ", told) and "Dev died (a fall)" in told
        assert not re.search("long ago|a slip", told)


def test_resuming_reads_only_the_end_of_the_log_for_its_recap(tmp_path, monkeypatch):
    log = saved(evening("d6"), tmp_path / "a.jsonl")
    data = log.read_bytes()
    monkeypatch.setattr(tail, "_REACH", len(data) - data.index(b"a slip"))
    resumed = printed("play", log)
    assert "Game session 2\n  Day 2: Dev died (a fall).\n" in resumed and "Find the bus" in resumed


def test_a_solo_game_has_a_recap_and_figures(rules, tmp_path):
    campaign = solo(rules)
    log = saved(campaign, tmp_path / "a.jsonl")
    assert all(who.name in printed("recap", log) for who in campaign.state.survivors)
    assert sum(one["checks"] for one in figures(log).values()) > 0


def test_a_shot_spends_a_round_where_the_stores_count_none():
    prompt = Prompt("random Kit", "give kit pistol", "spawn zombie", "shoot kit z1 @ 2", rules="d6")
    assert prompt.type("stats").splitlines()[2].split()[5:7] == ["1", "1"]


def test_compare_tells_who_was_away():
    prompt = Prompt("random Kit", "endsession", "absent kit")
    assert prompt.type("compare session 1 session 2").endswith("Kit: now absent")
