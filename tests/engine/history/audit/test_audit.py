import pytest
from attrs import evolve

from deadlog.engine.campaign import Campaign
from deadlog.engine.core.reducers.registry import REDUCERS
from deadlog.engine.history.audit import arithmetic
from deadlog.engine.history.audit.verdict import audit
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.events.characters import DamageTaken, Healed
from deadlog.events.errors import NewerLog, Refusal
from deadlog.events.log import LogFile, MemoryLog
from deadlog.events.records import Modifier
from deadlog.scenarios.games import game_for
from tests.engine.history.logs import PARTY, audited, evening, events_of, rows_of, solo, table, written

RULES = "unisystem"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "log.jsonl"


@pytest.fixture
def rows(short_log):
    return rows_of(short_log)


@pytest.fixture(scope="module")
def short_log():
    """Entry 4 is a seeded check, 5 a typed one, 6 is undone by 7, and 8 is a note."""
    lines = ("check mara strength", "check mara strength @ 5", "hurt dev 2", "undo a slip", "note hm")
    return table(*PARTY, *lines, "hurt june 3", "heal june 1", rules=RULES)


def first(verdict):
    assert not verdict.ok
    return verdict.faults[0].seq, verdict.faults[0].kind


RELEASED = "45f9283b"  # a revision of format 1


def relabelled(rows):
    return [{**row, "revision": RELEASED} for row in rows]


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_an_honest_log_passes_even_strictly(rules, path):
    rows = rows_of(evening(rules))
    assert events_of(rows, "undone")
    verdict = audited(path, rows, strict=True, seal=rows[-1]["hash"])
    assert verdict.faults == ()
    assert [note.kind for note in verdict.notes] == ["seal"]
    assert verdict.entries == len(rows)
    assert verdict.seeded_dice > 0 < verdict.typed_dice


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_a_solo_game_passes(rules, path):
    verdict = audited(path, rows_of(solo(rules)), strict=True)
    assert (verdict.faults, verdict.notes) == ((), ())


@pytest.mark.parametrize("rules", RULESET_IDS)
@pytest.mark.parametrize("played", [evening, solo])
def test_honest_results_follow_from_their_numbers_so_new_rules_cannot_accuse_them(played, rules, path):
    path.write_bytes(played(rules))
    events = [event for entry in LogFile(path).entries() for event in entry.events]
    assert not [reason for event in events if (reason := arithmetic.unexplained(event))]


def test_a_plain_edit_breaks_the_chain(rows, path):
    rows[8]["events"][0]["text"] = "hmm"
    assert first(audited(path, rows, rehash=False)) == (8, "chain")


@pytest.mark.parametrize("label", [list, relabelled])
def test_a_forged_die_is_named_though_its_sum_and_hashes_agree(rows, path, label):
    check = rows[4]["events"][0]
    true, forged = check["faces"][0], check["faces"][0] % 9 + 1
    check["faces"][0], check["total"] = forged, check["total"] + forged - true
    verdict = audited(path, label(rows))
    assert first(verdict) == (4, "dice")
    assert f"shows {forged} on a d10, where the seed gives {true}" in verdict.faults[0].text


@pytest.mark.parametrize("label", [list, relabelled])
@pytest.mark.parametrize(
    ("change", "kind"),
    [
        ({"total": 99}, "arithmetic"),
        ({"dropped": [3]}, "arithmetic"),
        ({"outcome": "fumble", "note": ""}, "arithmetic"),
        ({"faces": [11]}, "dice"),
        ({"sides": [0]}, "dice"),
        ({"sides": []}, "dice"),
        ({"counter": 0}, "state"),
    ],
)
def test_dice_and_sums_hold_under_any_revision(rows, path, label, change, kind):
    rows[5]["events"][0].update(change)
    assert first(audited(path, label(rows))) == (5, kind)


def test_a_typed_face_must_be_the_one_in_its_command(rows, path):
    rows[5]["command"]["faces"] = [6]
    assert first(audited(path, relabelled(rows))) == (5, "dice")


@pytest.mark.parametrize(
    ("kind", "before", "after", "parts", "explained"),
    [
        (DamageTaken, 10, 7, (5, -2), True),
        (DamageTaken, 10, 9, (5, -2), False),
        (DamageTaken, 10, 6, (5, -2), False),
        (DamageTaken, 2, 0, (5, -2), True),
        (DamageTaken, 10, 9, (2, -2), True),
        (Healed, 9, 10, (4,), True),
        (Healed, 2, 10, (4,), False),
    ],
)
def test_a_change_must_be_what_its_parts_can_give(kind, before, after, parts, explained):
    parts = tuple(Modifier("part", amount) for amount in parts)
    change = kind(who="mara", pool="blood", before=before, after=after, parts=parts)
    assert (not arithmetic.unexplained(change)) == explained


def test_a_changed_dropped_or_added_event_is_put_in_words(rows, path):
    healed = rows[10]["events"][0]
    for events, words in (
        ([{**healed, "after": healed["after"] + 1}], f"has after {healed['after'] + 1} where the rules give"),
        ([], "it lacks the healed event for june"),
        ([healed, {"type": "slept", "who": "dev", "hours": 8}], "it has an extra slept event for dev"),
    ):
        verdict = audited(path, [*rows[:10], {**rows[10], "events": events}])
        assert first(verdict) == (10, "decision")
        assert words in verdict.faults[0].text


@pytest.mark.parametrize(
    ("seq", "change"),
    [
        (0, {"format": 0}),
        (4, {"by": "program"}),
        (4, {"follows": 3}),
        (4, {"command": None}),
        (7, {"withdraws": 5}),
        (7, {"by": "program"}),
        (7, {"events": []}),
        (8, {"aside": False}),
        (8, {"follows": 5}),
    ],
)
def test_the_frame_is_checked_under_any_revision(rows, path, seq, change):
    rows[seq].update(change)
    assert first(audited(path, relabelled(rows))) == (seq, "frame")


def test_an_undo_cannot_reach_past_the_last_choice_or_misname_it(rows, path):
    rows[7]["events"][0]["what"] = "nothing much"
    assert first(audited(path, rows)) == (7, "frame")
    rows[7]["withdraws"] = rows[7]["events"][0]["first"] = 4
    assert "where an undo would withdraw entry 6" in audited(path, rows).faults[0].text


def test_a_command_cannot_pass_for_an_aside_to_escape_the_fold(rows, path):
    rows[10]["aside"] = True
    assert first(audited(path, rows)) == (10, "decision")


@pytest.mark.parametrize("args", [{"who": ["june"]}, {"who": "june", "amount": "1"}, {"x": 1}, {"who": 7}])
def test_forged_arguments_are_a_fault_whatever_the_rule_raises(rows, path, args):
    rows[10]["command"]["args"] = args
    assert first(audited(path, rows)) == (10, "decision")


def test_other_rules_are_counted_and_accuse_nobody(rows, path):
    rows = relabelled(rows)
    assert audited(path, rows).notes == ()
    rows[9]["command"]["args"]["amount"] = rows[10]["command"]["args"]["amount"] = 2
    verdict = audited(path, rows)
    assert (verdict.ok, verdict.unconfirmed) == (True, 2)
    assert [(note.seq, note.kind) for note in verdict.notes] == [(9, "unconfirmed")]
    assert first(audited(path, rows, strict=True)) == (9, "unconfirmed")


def test_a_lone_foreign_revision_is_noted(rows, path):
    rows[5]["revision"] = RELEASED
    (note,) = audited(path, rows).notes
    assert (note.seq, note.kind) == (5, "revision")


def test_a_seal_catches_a_cut_end_and_a_rewritten_note(rows, path):
    earlier, last = rows[8]["hash"], rows[-1]["hash"]
    assert "but not the 2 entries after it" in audited(path, rows, seal=earlier[:12].upper()).notes[0].text
    assert audited(path, rows[:-1]).ok
    assert first(audited(path, rows[:-1], seal=last)) == (10, "seal")
    rows[8]["events"][0]["text"] = rows[8]["command"]["args"]["text"] = "rewritten"
    assert audited(path, rows).ok
    assert first(audited(path, rows, seal=earlier)) == (11, "seal")


@pytest.mark.parametrize("seal", ["", "abc", "z" * 64])
def test_what_is_not_a_seal_is_refused(rows, path, seal):
    with pytest.raises(Refusal, match="not a seal"):
        audited(path, rows, seal=seal)


def test_a_torn_last_line_is_a_note(rows, path):
    path.write_bytes(written(rows)[:-30])
    verdict = audit(LogFile(path), game_for)
    assert (verdict.ok, verdict.entries, [note.kind for note in verdict.notes]) == (True, 10, ["torn"])


def test_a_newer_log_cannot_be_judged_but_hides_no_earlier_fault(rows, path):
    rows[9]["events"].append({"type": "from_the_future"})
    with pytest.raises(NewerLog):
        audited(path, rows)
    rows[5]["events"][0]["total"] += 1
    assert first(audited(path, rows)) == (5, "arithmetic")


def test_an_action_may_lapse_only_when_the_rules_have_changed(path):
    entries = list(table(*PARTY, "dice typed", "check mara strength", rules=RULES).campaign.log.entries())
    asked = entries[-1].events[-1]
    other = asked.altered(question=evolve(asked.question, kind="text"))
    log = MemoryLog([*entries[:-1], evolve(entries[-1], revision="0ld0ld00", events=(other,))])
    (lapse,) = Campaign(log, game_for).resume()
    assert audit(log, game_for).ok
    assert first(audit(MemoryLog([*entries, lapse.entry]), game_for)) == (6, "decision")


def test_a_step_of_the_program_cannot_be_skipped_or_unhooked_from_its_choice(path):
    rows = rows_of(solo(RULES))
    seq = next(row["seq"] for row in rows if row.get("follows") and row.get("by") == "program")
    assert audited(path, rows[:seq]).notes[-1].kind == "unfinished"
    instead = {
        "seq": seq,
        "format": rows[0]["format"],
        "revision": rows[0]["revision"],
        "command": {"name": "dice", "args": {"kind": "typed"}},
        "events": [{"type": "dice_changed", "typed_dice": True}],
    }
    assert "should have come before it" in audited(path, [*rows[:seq], instead]).faults[0].text
    del rows[seq]["follows"]
    assert first(audited(path, relabelled(rows))) == (seq, "frame")


def test_a_scenario_that_cannot_be_read_is_a_fault(path):
    rows = rows_of(solo(RULES))
    rows[0]["events"][0]["setup"]["script"] = {"id": 3}
    assert first(audited(path, rows)) == (1, "decision")


@pytest.mark.parametrize(
    ("kind", "field"), [("narrated", "text"), ("checked", "purpose"), ("stores_gained", "cause")]
)
def test_other_wording_is_a_note_under_the_same_revision_and_nothing_under_another(path, kind, field):
    rows = rows_of(table(*PARTY, "wait 1h", "check mara strength", "stock food 3", rules=RULES))
    row, event = events_of(rows, kind)[-1]
    event[field] = "put another way"
    verdict = audited(path, rows)
    assert (verdict.ok, verdict.unconfirmed) == (True, 0)
    assert [(note.seq, note.kind) for note in verdict.notes] == [(row["seq"], "wording")]
    assert first(audited(path, rows, strict=True)) == (row["seq"], "wording")
    verdict = audited(path, relabelled(rows), strict=True)
    assert (verdict.faults, verdict.notes, verdict.unconfirmed) == ((), (), 0)


def test_the_id_of_a_cause_is_a_fact_and_no_entry_can_pass_for_an_older_format(path):
    rows = rows_of(table(*PARTY, "kill mara", rules=RULES))
    row, event = events_of(rows, "died")[0]
    event["cause_id"] = "mercy"
    assert first(audited(path, rows)) == (row["seq"], "decision")
    del row["format"]
    assert first(audited(path, rows)) == (row["seq"], "frame")


def test_events_that_a_reducer_cannot_take_are_a_fault(path, rows, monkeypatch):
    monkeypatch.setitem(REDUCERS, Healed, lambda state, event: 1 // 0)
    assert first(audited(path, rows)) == (10, "state")
