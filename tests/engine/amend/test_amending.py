import pytest
from attrs import evolve

from deadlog.cli.render.story.beats import beats
from deadlog.engine.amend.keeping import rolls_in
from deadlog.engine.core.timeline import QUICK_UNDOS, fold, walk
from deadlog.engine.history.audit.verdict import audit
from deadlog.engine.history.moments import moment, until
from deadlog.events.campaign import Amended, AmendmentProposed
from deadlog.events.errors import Refusal
from deadlog.events.fights import Attacked
from deadlog.events.log import LogFile, MemoryLog
from deadlog.scenarios.games import game_for
from tests.cli.prompt import Prompt
from tests.cli.shell import deadlog


def armed(*lines, **setup):
    """Its own lines are entries 1 to 3."""
    return Prompt("random Kit role fighter", "give kit machete", "spawn average 2", *lines, **setup)


def standing(table, first=4):
    steps = (step for step in walk(table.campaign.log) if step.entry.seq >= first and not step.withdrawn)
    return [(roll.purpose, *roll.faces) for step in steps for roll in rolls_in(step.entry.events)]


def amend(table, correction):
    shown = table.type(f"amend {correction}").replace("GM ONLY: ", "")
    table.type("y")
    assert table.audit().faults == ()
    return shown


def test_it_shows_what_would_change_and_changes_nothing_until_accepted():
    table = armed("attack kit z1 @ 9 5 1", "hurt z1 1 head", "hurt z2 1d4 head")
    before, (*_, later) = table.state, standing(table)
    assert table.type("amend 4 @ 9 12 8").replace("GM ONLY: ", "").splitlines()[:-1] == [
        'Entry 4: "attack kit z1 @ 9 5 1" becomes "attack kit z1 @ 9 12 8".',
        "  Was: Kit [Location d12:5]",
        "  Was: Kit [Damage d12:1 +3 machete = 4]",
        "  Now: Kit [Location d12:12]",
        "  Now: Kit [Damage d12:8 +3 machete = 11]",
        "1 later command stands, with the dice that it rolled.",
        "1 later command no longer applies:",
        "  5 hurt z1 1 head: z1 is dead.",
        "What would change:",
        "  z1: now dead, a blow; Head 4 -> 0",
        "Amend entry 4?",
    ]
    assert evolve(table.state, question=None) == before
    table.type("n")
    assert table.state == before
    amend(table, "4 @ 9 12 8")
    assert standing(table) == [("Blades", 9), ("Location", 12), ("Damage", 8), later]
    assert not table.state.characters["z1"].in_play
    after = table.state
    table.type("undo")
    assert table.state == before
    table.type("redo")
    assert (table.state, table.audit().faults) == (after, ())


def test_faces_that_a_miss_left_unused_are_used_by_the_hit():
    table = armed("attack kit z1 @ 2 12 8", "n")
    amend(table, "4 @ 9")
    assert standing(table) == [("Blades", 9), ("Location", 12), ("Damage", 8)]


@pytest.mark.parametrize("entry", [4, 5])
def test_a_line_of_the_players_dice_is_amended_by_its_own_entry_or_its_commands(entry):
    table = armed("attack kit z1", "2 12 8", "n", "hurt z2 1d4 head", players_dice=True)
    later = standing(table)[-1]
    assert 'Entry 5: "attack kit z1: 2 12 8" becomes "attack kit z1: 9 12 8".' in amend(table, f"{entry} @ 9")
    assert standing(table) == [("Blades", 9), ("Location", 12), ("Damage", 8), later]


def test_an_answer_is_amended_and_new_dice_come_after_all_that_were_seen():
    table = armed("check kit search @ 1", "n", "hurt z2 1d4 head")
    seen = table.state.dice
    assert "The program rolls 1 new die." in amend(table, "5 1")
    reroll, later = (roll for entry in table.entries[8:] for roll in rolls_in(entry.events))
    assert (reroll.reroll, reroll.counter, reroll.kept, later.kept) == (True, seen, (), (0,))
    assert table.state.dice == seen + 1


@pytest.mark.parametrize("answer", ["1", "2", "3"])
def test_an_answer_to_a_list_of_offers_is_given_again(answer):
    table = armed("random Lou", "stock food 1", f"check all search @ 1 1\n{answer}", players_dice=True)
    while table.state.question:
        table.type("8" if table.interpreter.wants_faces else "n")
    before, rolls = table.state.characters, standing(table, 5)
    assert "never asked" not in amend(table, "5 stock food 2")
    assert (table.state.characters, standing(table, 5)) == (before, rolls)


def test_a_new_question_gets_its_usual_answer_unless_it_is_the_last():
    table = armed("check kit search @ 8", "stock food 1")
    assert "What was never asked gets its usual answer:\n  4 Kit fails: Search." in amend(table, "4 @ 1")
    assert not table.state.question
    table = armed("check kit search @ 8")
    assert "You would then be asked: Kit fails: Search." in amend(table, "4 @ 1")
    table.type("1 @ 8")
    assert (standing(table), table.audit().faults) == ([("Search", 1), ("Search", 8)], ())


def test_a_choice_from_a_scenarios_menu_is_amended():
    table, right = (Prompt(scenario="fourteen-days") for _ in range(2))
    entry = table.campaign.timeline.entries
    first, second = (option.label for option in table.campaign.prompt.options[:2])
    table.type("1")
    while table.state.question:
        table.type("")
    assert f'"{first}" becomes "{second}"' in amend(table, f"{entry} 2")
    right.type("2")
    assert table.campaign.prompt.text == right.campaign.prompt.text
    with pytest.raises(Refusal, match="the program's own steps"):
        table.type("amend 1 @ 1")


def test_the_offer_takes_no_dice_and_lapses_under_other_rules(monkeypatch):
    table = armed("amend 3 spawn weak")
    with pytest.raises(Refusal, match="takes no dice"):
        table.type("y @ 4")
    assert not table.campaign.resume()
    monkeypatch.setattr("deadlog.engine.game.revision", lambda: "newer")
    assert table.campaign.resume()[0].entry.withdraws == 4


def test_later_lines_are_read_again():
    table = armed("kill foes", "rename kit Kat", "hurt kat 1")
    amend(table, "3 spawn average 3")
    assert [who.id for who in table.state.characters.values() if who.in_play] == ["kit"]
    renaming = next(entry.seq for entry in table.entries if entry.command and entry.command.again == 5)
    assert f"no longer applies:\n  {renaming + 1} hurt kat 1: " in amend(table, f"{renaming} rename kit Bo")


def test_a_look_is_in_the_audit_whether_or_not_it_was_taken():
    table = armed("stock food 1", "amend 4 hurt z1 2d4 head", "n", "amend 4 hurt z1 1d4 head", "y", "undo")
    looks = [(one.seq, one.made, one.event.new_dice) for one in table.report().amendments.kept]
    assert looks == [(5, None, 2), (7, 8, 1)]
    told = table.type("audit")
    assert "entry 5: looked at, and not made" in told
    assert '"stock food 1" becomes "hurt z1 1d4 head"' in told


def test_another_command_meets_the_die_that_is_on_the_table():
    table = armed("hurt z1 1d100 torso")
    (rolled,) = standing(table)
    assert "new di" not in amend(table, "4 hurt z2 1d100 torso")
    assert standing(table) == [rolled]


def test_why_shows_old_beside_new():
    table = armed("attack kit z1 @ 9 5 1")
    amend(table, "4 @ 9 12 8")
    for entry in (4, 7):
        told = table.type(f"why {entry}")
        assert "entry 4, withdrawn: > attack kit z1 @ 9 5 1" in told
        assert "entry 7, in place of entry 4: > attack kit z1 @ 9 12 8" in told


def test_the_players_learn_only_that_an_open_command_was_corrected():
    table = armed(
        "secret spawn strong", "stock food 1", "secret hurt kit 1d2", "amend 4 secret spawn fast", "y"
    )
    told = "\n".join(
        line.text for beat in beats(table.campaign.log, gm=False) for line in beat.told(detail=True)
    )
    assert [word for word in ("strong", "fast", "corrected", "mend", "Kit: Blood") if word in told] == []
    amend(table, "3 spawn weak 2")
    public = [event for step in walk(table.campaign.log) for event in step.public]
    assert [one for one in public if isinstance(one, Amended | AmendmentProposed)] == [
        Amended(first=0, was="", now="")
    ]


def test_notes_keep_their_game_session():
    table = armed("note one", "endsession", "note two", "stock food 1", "amend 3 spawn weak", "y")
    amend(table, "2 give kit axe")
    notes = [
        (beat.session, beat.events[0].text)
        for beat in beats(table.campaign.log, gm=True)
        if beat.step.entry.aside
    ]
    assert notes == [(1, "one"), (2, "two")]
    assert table.type("recap session 1").endswith("Notes\n  one")


def test_an_earlier_moment_has_none_of_the_asides_written_since():
    table = armed("thread add early", "sleep", "endsession", "thread add late", "thread close early")
    amend(table, "3 spawn weak")
    amend(table, "2 give kit axe")
    assert table.type("recap session 1").endswith("Open threads\n  early")
    assert table.type("recap session 2").endswith("Open threads\n  late")
    log = table.campaign.log
    for point in (moment(log, session=1), moment(log, day=2)):
        assert list(point.position.asides.shared.threads) == ["early"]
        assert fold(until(log, point)).position.asides == point.position.asides


def test_an_old_number_leads_to_the_entry_that_took_its_place():
    table = armed("check kit search @ 1", "n", "stock food 1")
    amend(table, "5 1 @ 2")
    while table.state.question:
        table.type("n")
    amend(table, "6 stock food 2")
    assert '"stock food 2" becomes "stock food 3"' in amend(table, "6 stock food 3")
    assert table.state.stores["food"] == 3
    assert 'becomes "check kit search @ 1: No"' in amend(table, "5 n")


def readings(table, line, monkeypatch):
    """What a line shows, and how many times it has the log read."""
    log, begun = table.campaign.log, []
    entries = log.entries
    monkeypatch.setattr(log, "entries", lambda: begun.append(line) or entries())
    return table.type(line), len(begun)


def test_a_proposal_reads_the_log_once_though_an_answers_command_is_far_behind(monkeypatch):
    table = armed("check kit search @ 1", "roll d6", "n", "stock food 1")
    amend(table, "6 1 @ 8")
    copy = next(entry.seq for entry in table.entries if entry.command and entry.command.again == 6)
    shown, times = readings(table, f"amend {copy} stock food 5", monkeypatch)
    assert ('Entry 4: "check kit search @ 1" becomes "stock food 5".' in shown, times) == (True, 1)


def test_why_reads_the_log_once_for_an_entry_and_once_for_all_its_counterparts(monkeypatch):
    table = armed("stock food 1")
    amend(table, "4 stock food 2")
    amend(table, "7 stock food 3")
    told, times = readings(table, "why 7", monkeypatch)
    assert ([f"> stock food {number}" in told for number in (1, 2, 3)], times) == ([True] * 3, 2)


def test_it_shows_the_later_commands_that_go_another_way():
    table = armed(*["attack kit z1 @ 6 5 1"] * 4, "hurt z2 1d4 head", "option few-offers on")
    rows = amend(table, "2 set kit blades 0 a slip").splitlines()
    at = rows.index("  4 attack kit z1 @ 6 5 1: it goes another way.")
    assert rows[at + 1] == "    Was: Kit [Blades d12:6 +2 Blades = 8, needed 7] success"
    assert "  Others that go another way: 6, 7" in rows


def test_a_foe_whose_body_was_cleared_away_is_still_said_to_live_or_die():
    table = armed("fight", "kill z1", "endfight", "sleep")
    assert "z1" not in table.state.characters
    shown = amend(table, "5 kill z2")
    assert "  z1: no longer dead" in shown
    assert "  z2: now dead" in shown


def test_each_answer_stays_with_the_foe_that_it_was_about():
    table = Prompt("random Kit", "spawn average 2", "stock food 1", "fight", rules="undead-survival")
    table.type("foes\n1\n2")
    while table.state.question:
        table.type("")
    dodged, _ = (one.who for one in table.events if isinstance(one, Attacked))
    amend(table, f"3 kill {dodged}")
    again = (entry.command for entry in table.entries[1:] if entry.command.again)
    assert (
        next(one.args["answer"] for one in again if one.name == "answer")
        == table.entries[7].command.args["answer"]
    )


def test_it_says_when_it_would_be_and_says_it_all_again_after_a_query():
    table = armed("wait 1h", "stock food 1", "fight", "next")
    assert "would be" not in amend(table, "5 stock food 2")
    assert "It would be Kit's turn in round 1, in place of z1's turn in round 1." in amend(
        table, "7 stock food 1"
    )
    assert "It would be day 1 at 07:00, in place of Kit's" in table.type("amend 6 stock food 1")
    assert "GM ONLY: What would change:\n  Stores and places: " in table.type("status")


def test_dice_that_were_left_to_the_program_are_listed_by_their_faces():
    table = armed("hurt kit 1 torso", "check kit search", "", players_dice=True)
    assert f"> 6: rolled {standing(table, 5)[0][1]}" in table.type("amend")


def test_a_recap_has_what_a_redo_brought_back():
    assert "Kit and Lou joined" in Prompt("random Kit", "random Lou", "undo", "redo").type("recap")


def test_an_ending_is_amended_away_by_a_script():
    deadlog("new", "g", "--gm", script="stock food 1\nfinish lost starved\n")
    assert deadlog("play", "g", script="amend 2 stock food 2\ny\nstock food 3\n").status == 0
    state = deadlog("state", "g", "--json").json
    assert (state["ending"], state["stores"]["food"]) == (None, 6)


def test_alone_it_lists_the_latest_entries():
    assert armed("check kit search @ 1", "1 @ 8").type("amend").splitlines()[2:4] == [
        "   3  spawn average 2",
        "   4  check kit search @ 1  > 5: Spend 1 Karma on a reroll (...",
    ]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("amend 4", "Give an entry and its right faces"),
        ("amend 0 @ 1", "begins the campaign"),
        ("amend 8 @ 1", "There is no entry 8"),
        ("amend 5 @ 1", "is an aside"),
        ("amend 6 @ 1", "has been withdrawn"),
        ("amend 7 @ 1", "is an undo"),
        ("amend 4 @ 99", "At entry 4: .*not 99"),
        ("amend 4 8", "Faces follow an @"),
        ("amend 4 note it", "is an aside, so"),
        ("amend 4 status", "no move in the game"),
        ("amend 2 hurt z1 1", "At entry 2: .*z1"),
    ],
)
def test_a_refused_amendment_writes_nothing(line, reason):
    table = armed("check kit search @ 8", "note it", "stock food 1", "undo")
    with pytest.raises(Refusal, match=reason):
        table.type(line)
    assert len(table.entries) == 8


def test_one_that_is_cut_short_counts_for_nothing_and_is_offered_again(tmp_path):
    path = tmp_path / "g.jsonl"
    deadlog("new", path, "--gm", script="stock food 1\nstock medkits 1\namend 1 stock food 2\ny\n")
    whole = path.read_bytes()
    lines = whole.splitlines(keepends=True)
    for kept in range(4, 7):
        for extra in (0, 30, len(lines[kept]) - 3):
            path.write_bytes(whole[: len(b"".join(lines[:kept])) + extra])
            assert (fold(LogFile(path)).entries, LogFile(path).undos()) == (4, [])
    assert deadlog("play", path, script="y\n").status == 0
    assert deadlog("state", path, "--json").json["stores"]["food"] == 2
    assert deadlog("audit", path, "--strict").status == 0
    resumed = deadlog("play", path).out
    assert 'is now "stock food 2"' in resumed
    assert "0 -> 1 (the GM's word)" not in resumed


def test_a_deep_undo_after_one_keeps_the_chain_whole():
    lines = ["stock food 1", "amend 1 stock food 2", "y", *("stock food 1" for _ in range(QUICK_UNDOS + 2))]
    assert deadlog("new", "g", "--gm", script="\n".join([*lines, "undo 30", "undo 22\n"])).status == 0
    assert deadlog("audit", "g", "--strict").status == 0


def forged(entries):
    return audit(MemoryLog(entries), game_for).faults[0].text


def test_the_audit_works_an_amendment_out_again():
    table = armed("stock food 1", "hurt z1 1d100 torso", "hurt z2 1d100 torso", "amend 4 stock food 2", "y")
    *earlier, proposal, amended, corrected, first, second = table.entries
    start = [*earlier, proposal]
    assert "more or fewer entries" in forged([*start, evolve(amended, brings=2), corrected, first])
    other = evolve(corrected, command=evolve(corrected.command, args={**corrected.command.args, "amount": 9}))
    assert "not those that the amendment would play" in forged([*start, amended, other, first, second])
    lie = evolve(proposal, events=(proposal.events[0].altered(new_dice=1), proposal.events[1]))
    assert "how many new dice" in forged([*earlier, lie])
    roll = first.events[0]
    better = evolve(first, events=(roll.altered(faces=(100,), total=100), *first.events[1:]))
    assert "keeps a 100 on a d100" in forged([*start, amended, corrected, better, second])
    plain = evolve(corrected, command=evolve(corrected.command, again=0))
    assert "only the entries that an amendment brings" in forged([*start, amended, plain, first, second])
    elsewhere = evolve(amended, events=(amended.events[0].altered(now="stock food 3"),))
    assert "does not match what was offered" in forged([*start, elsewhere, corrected, first, second])
    assert "should follow its amendment" in forged(
        [*start, amended, evolve(corrected, follows=None), first, second]
    )
    shown = evolve(proposal, events=(proposal.events[0].altered(secret=False), proposal.events[1]))
    assert "a secret offer of that and nothing else" in forged([*earlier, shown])


def test_a_fork_may_be_taken_from_within_one():
    deadlog("new", "g", "--gm", script="stock food 1\nendsession\nstock food 4\namend 1 stock food 2\ny\n")
    assert deadlog("fork", "g", "then", "--session", 1).status == 0
    assert deadlog("play", "then", script="stock food 1\n").status == 0
    assert deadlog("state", "then", "--json").json["stores"]["food"] == 3
    assert deadlog("audit", "then", "--strict").status == 0
