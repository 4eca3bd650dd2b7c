from pathlib import Path

import pytest

from deadlog.events import formats
from deadlog.events.log import LogFile

RELEASED = Path(__file__).parents[1] / "released" / "format-1" / "d6-finished.jsonl"


def test_format_1_gains_the_cause_ids_that_views_go_by():
    events = [event for entry in LogFile(RELEASED).entries() for event in entry.events]
    assert {(event.cause, event.cause_id) for event in events if getattr(event, "cause_id", "")} == {
        ("the start", "start")
    }


@pytest.mark.parametrize(("entry", "steps"), [({}, [2, 3]), ({"format": 2}, [3]), ({"format": 3}, [])])
def test_an_entry_takes_each_step_after_its_own_format_in_order(entry, steps, monkeypatch):
    taken = []
    monkeypatch.setattr(formats, "UPCASTERS", (lambda _: taken.append(2), lambda _: taken.append(3)))
    formats.upcast(entry)
    assert taken == steps


@pytest.mark.parametrize("entry", [{}, {"events": [3]}, {"format": "one", "events": []}])
def test_what_is_no_entry_is_refused(entry):
    with pytest.raises(ValueError, match="shape"):
        formats.upcast(entry)
