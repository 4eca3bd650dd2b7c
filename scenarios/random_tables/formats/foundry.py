"""Reads Foundry VTT RollTables: one export, a list of them, or a compendium with one on each line."""

import json
import re
from collections.abc import Iterator, Mapping

from deadlog.events.errors import Refusal
from deadlog.scenarios.random_tables.draft import Draft, tidy
from deadlog.scenarios.random_tables.formats.markup import from_html
from deadlog.scenarios.random_tables.ranges import Span, spans_in

_ROW_KEYS = ("results", "entries", "rows")
_STRING = r'(?s)("(?:[^"\\]|\\.)*+"?)'
_SPARE_COMMA = re.compile(_STRING + r"|,(?=\s*+[\]}])")
_COMMENT = re.compile(_STRING + r"|//[^\n]*|/\*.*?(?:\*/|\Z)")
_WRAPPING = 4


def read_foundry(text: str) -> list[Draft]:
    documents, repairs = _documents(text)
    # A compendium appends each edit as a new line, so the last one with an id stands.
    latest: dict[object, Mapping[str, object]] = {}
    for number, table in enumerate(_tables(documents, 0)):
        latest[table["_id"] if isinstance(table.get("_id"), str) else number] = table
    for document in documents:
        if isinstance(document, dict) and document.get("$$deleted"):
            latest.pop(str(document.get("_id")), None)
    if not latest:
        raise Refusal('this JSON holds no RollTable: nothing in it has a list of "results".')
    drafts = [_draft(table) for table in latest.values()]
    drafts[0].warnings += repairs
    return drafts


def _documents(text: str) -> tuple[list[object], list[str]]:
    text = _COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    mended = _SPARE_COMMA.sub(lambda found: found[1] or " ", text)
    repairs = ["The JSON has a comma before a closing bracket, which was ignored."] if mended != text else []
    try:
        try:
            return _decode(mended, strict=True), repairs
        except json.JSONDecodeError:
            raw = "The JSON has raw tabs or line breaks inside its text, which were read as spaces."
            return _decode(mended, strict=False), [*repairs, raw]
    except json.JSONDecodeError as error:
        problem = error.msg.lower().removesuffix(" at").removesuffix(" starting")
        raise Refusal(f"line {error.lineno}, column {error.colno}: the JSON is broken ({problem}).") from None
    except (RecursionError, ValueError):
        raise Refusal("the JSON nests too deep, or holds a number thousands of digits long.") from None


def _decode(text: str, *, strict: bool) -> list[object]:
    decoder, documents, at = json.JSONDecoder(strict=strict), [], 0
    while start := re.compile(r"\S").search(text, at):
        document, at = decoder.raw_decode(text, start.start())
        documents.append(document)
    return documents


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
    draft = Draft(from_html(_string(table, "name")), tidy(_string(table, "formula", "dice")))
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
    return ": ".join(dict.fromkeys(filter(None, (name, description))))
