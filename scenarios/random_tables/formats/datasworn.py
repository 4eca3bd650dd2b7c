"""Reads the oracles of Datasworn JSON: one table, a collection, or a whole package."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from deadlog.scenarios.random_tables.draft import Draft, tidy
from deadlog.scenarios.random_tables.formats.markup import from_markdown
from deadlog.scenarios.random_tables.ranges import spans_in

_DEEPEST = 24


def read_datasworn(documents: list[object]) -> list[Draft]:
    """None at all for other JSON."""
    found = list(_oracles(documents, "", 0))
    uses = Counter(str(oracle.get("name")) for _, oracle in found)
    return [_draft(oracle, within * (uses[str(oracle.get("name"))] > 1)) for within, oracle in found]


def _oracles(value: object, within: str, depth: int) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each with the name of what holds it."""
    if isinstance(value, dict):
        is_oracle = value.get("type") == "oracle_rollable" or "oracle_type" in value
        if is_oracle and isinstance(value.get("rows"), list):
            yield within, value
            return
        within, value = tidy(str(value.get("name") or within)), list(value.values())
    for inner in value if isinstance(value, list) and depth < _DEEPEST else ():
        yield from _oracles(inner, within, depth + 1)


def _draft(oracle: dict[str, Any], within: str) -> Draft:
    name = ": ".join(filter(None, (within, tidy(str(oracle.get("name") or "")))))
    draft = Draft(name, tidy(str(oracle.get("dice") or "")))
    draft.aliases += [tidy(oracle["_id"]).rpartition(":")[2]] if isinstance(oracle.get("_id"), str) else []
    for number, row in enumerate(oracle["rows"], 1):
        row = row if isinstance(row, dict) else {"min": "?", "text": row}
        roll = row["roll"] if isinstance(row.get("roll"), dict) else row
        if roll.get("min") is None:
            continue  # a row that is only there to be read
        ends = (str(end).removesuffix(".0") for end in (roll["min"], roll.get("max", roll["min"])))
        if spans := spans_in(" to ".join(ends)):
            draft.add(spans, _text(row))
        else:
            draft.warnings.append(f"Row {number} has no range that can be read and was left out.")
    return draft


def _text(row: dict[str, Any]) -> str:
    text = ": ".join(from_markdown(str(row[key])) for key in ("text", "text2", "text3") if row.get(key))
    further = row.get("oracle_rolls")
    for roll in further if isinstance(further, list) else ():
        if isinstance(roll, dict) and roll.get("auto") and (oracle := roll.get("oracle")):
            path, times = str(oracle).rpartition(":")[2], roll.get("number_of_rolls", 1)
            if path not in text:  # where the text links to it, that is the call
                text += f": `dice: {times}[[{path}]]`"
    return text
