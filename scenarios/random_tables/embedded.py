"""Tables written as `[[tables]]` in a scenario. Their author is at hand, so every flaw is a fault."""

from collections.abc import Mapping, Sequence

from deadlog.engine.notation.cursor import NotationError
from deadlog.engine.notation.parser import parse
from deadlog.engine.notation.syntax import MAX_SIDES
from deadlog.events.errors import Faults, Refusal, did_you_mean
from deadlog.scenarios.random_tables.calls import CallGraph, broken_references
from deadlog.scenarios.random_tables.draft import Draft, finish
from deadlog.scenarios.random_tables.model import MAX_TABLES, Table, index, key


def tables_from_dicts(records: object, subject: str = "The list of tables") -> tuple[Table, ...]:
    """Each record has `name`, `rows` (texts, or {low, high, text}) and perhaps `dice`. Raises Faults."""
    if not isinstance(records, list | tuple) or len(records) > MAX_TABLES:
        raise Faults(
            subject, [f"tables: write each as a [[tables]] section, at most {MAX_TABLES:,} of them."]
        )
    faults: list[str] = []
    tables: dict[str, Table] = {}
    for number, record in enumerate(records, 1):
        try:
            table = finish(_draft(record))
        except Refusal as error:
            faults.append(f"tables[{number}]: {error}")
            continue
        if key(table.name) in tables:
            faults.append(f'tables[{number}]: another table is already called "{table.name}".')
        tables[key(table.name)] = table
    found = tuple(tables.values())
    known, graph = index(found), CallGraph(found)
    for table in found:
        flaws = [*table.warnings, *broken_references(table, known, links_too=True)]
        if table.name in graph.endless:
            flaws.append(graph.warning(table.name))
        faults += [f'table "{table.name}": {flaw.replace(", and is rolled again", "")}' for flaw in flaws]
    if faults:
        raise Faults(subject, faults)
    return found


def latest(records: Sequence[Mapping[str, object]]) -> list[Mapping[str, object]]:
    """From several files, of which the last to name a table stands."""
    return list({key(str(record.get("name"))): record for record in records}.values())


def _fields(record: Mapping[str, object], allowed: Sequence[str]) -> dict[str, object]:
    fields = {key(name): value for name, value in record.items()}
    for name in fields:
        if name not in allowed:
            raise Refusal(f'"{name}" is not one of {", ".join(allowed)}.{did_you_mean(name, allowed)}')
    return fields


def _draft(record: object) -> Draft:
    fields = _fields(record, ("name", "dice", "rows")) if isinstance(record, Mapping) else {}
    name, dice, rows = fields.get("name"), fields.get("dice") or "", fields.get("rows")
    if not isinstance(name, str) or not name.strip():
        raise Refusal('a table needs a name, as in name = "Cellar".')
    if not isinstance(rows, list | tuple) or not rows:
        raise Refusal("rows must be a list of texts, or of { low, high, text }.")
    if not isinstance(dice, str):
        raise Refusal('dice must be text, as in dice = "2d6".')
    try:
        draft = Draft(name, dice and parse(dice).text.replace(" ", ""))
    except NotationError as error:
        raise Refusal(f'dice "{dice[:40]}": {error.problem}') from None
    for number, row in enumerate(rows, 1):
        if isinstance(row, str):
            draft.append(row)
            continue
        cells = _fields(row, ("low", "high", "text")) if isinstance(row, Mapping) else {}
        low, high, text = cells.get("low"), cells.get("high", cells.get("low")), cells.get("text")
        if not (type(low) is int and type(high) is int and isinstance(text, str)):
            raise Refusal(f"row {number} must be a text, or have whole numbers low and high and a text.")
        if max(abs(low), abs(high)) > MAX_SIDES:
            raise Refusal(f"row {number} is numbered past the limit of {MAX_SIDES:,}.")
        draft.add([(low, high)], text)
    return draft
