"""Reads Foundry VTT RollTables: one export, a list of them, or a compendium with one on each line."""

import re
from collections.abc import Iterator, Mapping

from deadlog.events.errors import Refusal
from deadlog.scenarios.random_tables.draft import Draft, tidy
from deadlog.scenarios.random_tables.formats.markup import from_html
from deadlog.scenarios.random_tables.ranges import Span, spans_in

_ROW_KEYS = ("results", "entries", "rows")
_WRAPPING = 4
_TERM = re.compile(r"(?i)(?<![a-z])([0-9]*d([0-9]+))((?:[a-z]{1,3}(?:[<>]?=?[0-9]+)?)+)")
_MODIFIER = re.compile(r"(?i)(xo|x|rr|r|cs|df|k[hl]?|d[hl]?|min|max|[a-z]+)([<>]?=?[0-9]+)?")
_INLINE = re.compile(r"\[\[[^\]]{1,300}\]\]")


def read_foundry(documents: list[object]) -> list[Draft]:
    # A compendium appends each edit as a new line, so the last one with an id stands.
    latest: dict[object, Mapping[str, object]] = {}
    for number, table in enumerate(_tables(documents, 0)):
        latest[table["_id"] if isinstance(table.get("_id"), str) else number] = table
    for document in documents:
        if isinstance(document, dict) and document.get("$$deleted"):
            latest.pop(str(document.get("_id")), None)
    if not latest:
        raise Refusal('this JSON holds no RollTable: nothing in it has a list of "results".')
    return [_draft(table) for table in latest.values()]


def translated(formula: str) -> str:
    """In Foundry x explodes, r rerolls once, rr as often as needed, and cs counts successes."""

    def modifier(found: re.Match[str], top: str) -> str:
        name, point = found[1].lower(), found[2] or ""
        counted = point if point[:1] in "<>=" and point else f"={point or top}"
        ours = {"x": f"!{point}", "r": f"ro{point}", "rr": f"r{point}", "df": f"f{point or 1}"}
        return ours.get(name) or (counted if name == "cs" else found[0].replace("xo", "?xo"))

    def term(found: re.Match[str]) -> str:
        explicit = re.sub(r"(?i)x(?=[a-np-z])", f"x{found[2]}", found[3])
        return found[1] + _MODIFIER.sub(lambda each: modifier(each, found[2]), explicit)

    return _TERM.sub(term, formula)


def _folded(value: Mapping[str, object]) -> dict[str, object]:
    return {name.strip().lower(): each for name, each in value.items()}


def _tables(value: object, depth: int) -> Iterator[Mapping[str, object]]:
    if isinstance(value, dict):
        table = _folded(value)
        rows = next((rows for name in _ROW_KEYS if isinstance(rows := table.get(name), list)), None)
        if rows is not None and not any(isinstance(row, dict) and "results" in row for row in rows):
            yield {**table, "results": rows}
            return
        value = list(value.values())
    if depth == 1 and isinstance(value, list) and value and all(isinstance(row, str) for row in value):
        yield {"results": value}
    elif isinstance(value, list) and depth < _WRAPPING:
        for each in value:
            yield from _tables(each, depth + 1)


def _string(record: Mapping[str, object], *names: str) -> str:
    values = (record.get(name) for name in names)
    return next((str(value) for value in values if type(value) in (str, int, float) and value != ""), "")


def _draft(table: Mapping[str, object]) -> Draft:
    draft = Draft(
        from_html(_string(table, "name")),
        translated(tidy(_string(table, "formula"))) or tidy(_string(table, "dice")),
    )
    source = re.search(r"RollTable\.(\w+)", str(table.get("flags")) + str(table.get("_stats")))
    draft.aliases += filter(None, (tidy(_string(table, "_id")), source and source[1]))
    if table.get("replacement") is False:
        draft.warnings.append("Foundry draws each row of this table once; here a row can come up again.")
    results = table["results"]
    assert isinstance(results, list)
    rows = [_folded(row) if isinstance(row, dict) else {"text": row} for row in results]
    if table.get("_key") and all(isinstance(row, str) for row in results):
        draft.warnings.append(
            "Its rows are stored elsewhere in the compendium. Export the table from Foundry."
        )
        return draft
    ranged = any(map(_spans, rows))
    for number, row in enumerate(rows, 1):
        if not ranged:
            weight = _string(row, "weight") or "1"
            if not re.fullmatch(r"[1-9][0-9]{0,5}(\.0)?", weight):
                draft.warnings.append(f'Result {number} has the weight "{tidy(weight)[:20]}", read as 1.')
                weight = "1"
            draft.append(_text(row), int(float(weight)))
        elif spans := _spans(row):
            draft.add(spans, _text(row))
        else:
            draft.warnings.append(f'Result {number} has no range and was left out: "{_text(row)[:60]}".')
    return draft


def _spans(row: Mapping[str, object]) -> list[Span] | None:
    ends = row.get("range", [row.get("low"), row.get("high", row.get("low"))])
    ends = ends if isinstance(ends, list) else [ends]
    return spans_in(" to ".join(str(end).strip().removesuffix(".0") for end in ends))


def _text(row: Mapping[str, object]) -> str:
    """Up to version 12 a result has `text`; from 13, `name` and `description`."""
    name, description = from_html(_string(row, "name")), from_html(_string(row, "description", "text"))
    uuid = _string(row, "documentuuid")
    kind = _string(row, "documentcollection", "collection")
    linked = _string(row, "type").lower() not in ("0", "text")
    if linked and ("RollTable." in uuid or re.search(r"(?i)^rolltable$|\..*tables?$", kind)):
        target = tidy(uuid.rpartition(".")[2] or _string(row, "documentid", "resultid"))
        call = f"@UUID[RollTable.{target}]{{{name or description}}}"
        return f"{call} {description}" if name and description != name else call
    text = ": ".join(dict.fromkeys(filter(None, (name, description))))
    return _INLINE.sub(lambda roll: translated(roll[0]), text)
