"""Real logs of every rulebook, changed in one place."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deadlog.engine.rulesets import RULESET_IDS
from tests.engine.history.logs import audited, evening, rows_of, solo

OUTCOMES = ("success", "failure", "partial", "critical", "fumble")


def _places(rows, wanted):
    return [(row["seq"], index) for row in rows for index, event in enumerate(row["events"]) if wanted(event)]


def _seeded(event):
    sides = enumerate(event.get("sides", ()))
    return [index for index, size in sides if size > 1 and index not in event.get("typed", ())]


def forge_a_die(draw, rows):
    seq, index = draw(st.sampled_from(_places(rows, _seeded)))
    event = rows[seq]["events"][index]
    die = draw(st.sampled_from(_seeded(event)))
    sides, face = event["sides"][die], event["faces"][die]
    event["faces"][die] = (face + draw(st.integers(0, sides - 2))) % sides + 1
    if "total" in event and draw(st.booleans()):
        event["total"] += event["faces"][die] - face
    if draw(st.booleans()):
        rows[seq]["revision"] = "0ld0ld00"
    return seq


def change_an_outcome(draw, rows):
    seq, index = draw(st.sampled_from(_places(rows, lambda event: event["type"] == "checked")))
    event = rows[seq]["events"][index]
    event["outcome"] = draw(st.sampled_from([other for other in OUTCOMES if other != event["outcome"]]))
    if "note" not in event and draw(st.booleans()):
        rows[seq]["revision"] = "0ld0ld00"
    return seq


def change_a_number(draw, rows):
    seq, index = draw(st.sampled_from(_places(rows, lambda event: type(event.get("after")) is int)))
    rows[seq]["events"][index]["after"] += draw(st.sampled_from([-1, 1, 5]))
    return seq


def drop_an_event(draw, rows):
    seq, index = draw(st.sampled_from(_places(rows, bool)))
    del rows[seq]["events"][index]
    return seq


def add_an_event(draw, rows):
    seq, index = draw(st.sampled_from(_places(rows, bool)))
    row = draw(st.sampled_from(rows))
    row["events"].insert(draw(st.integers(0, len(row["events"]))), rows[seq]["events"][index])
    return row["seq"]


FORGERIES = (forge_a_die, change_an_outcome, change_a_number, drop_an_event, add_an_event)


@pytest.mark.parametrize("rules", RULESET_IDS)
@settings(max_examples=3)
@given(data=st.data())
def test_the_audit_names_the_entry_that_was_changed(rules, tmp_path, data):
    for forge in FORGERIES:
        rows = rows_of(data.draw(st.sampled_from([evening, solo]))(rules))
        seq = forge(data.draw, rows)
        rehash = data.draw(st.sampled_from([True, True, False]))
        fault = audited(tmp_path / "forged.jsonl", rows[: seq + 2], rehash=rehash, strict=True).faults[0]
        assert (fault.seq, fault.kind == "chain") == (seq, not rehash)
