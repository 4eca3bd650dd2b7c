"""Bringing an entry that an earlier release wrote up to today's format. The file itself is never changed."""

from collections.abc import Callable
from typing import Any

Plain = dict[str, Any]

# The two causes that views treat apart, as format 1 worded them.
_CAUSE_IDS = {"the start": "start", "the GM's word": "gm"}


def _with_cause_ids(entry: Plain) -> None:
    for event in entry["events"]:
        if cause_id := _CAUSE_IDS.get(event.get("cause")):
            event["cause_id"] = cause_id


# The first takes a plain entry of format 1 to format 2, in place. A new format adds one at the end.
UPCASTERS: tuple[Callable[[Plain], None], ...] = (_with_cause_ids,)
FORMAT = len(UPCASTERS) + 1
FIRST_WITH_CAUSE_IDS = 2


def upcast(entry: Plain) -> Plain:
    """An old campaign is played on in the newest format, so each entry names its own. Format 1 did not."""
    try:
        for upcaster in UPCASTERS[max(1, entry.get("format", 1)) - 1 :]:
            upcaster(entry)
    except (KeyError, TypeError, AttributeError) as error:
        raise ValueError("it does not have the shape of an entry") from error
    return entry
