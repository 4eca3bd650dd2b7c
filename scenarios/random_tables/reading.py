"""Reads the tables of a file or a folder, telling the format from the content."""

import re
from pathlib import Path

from attrs import evolve

from deadlog.engine.text.files import MAX_BYTES, parse_toml, read_text
from deadlog.events.errors import Refusal
from deadlog.scenarios.random_tables.calls import with_calls_checked
from deadlog.scenarios.random_tables.draft import Draft, finish, tidy
from deadlog.scenarios.random_tables.embedded import tables_from_dicts
from deadlog.scenarios.random_tables.formats.datasworn import read_datasworn
from deadlog.scenarios.random_tables.formats.delimited import read_delimited, separator_of, single_column
from deadlog.scenarios.random_tables.formats.documents import documents_in
from deadlog.scenarios.random_tables.formats.foundry import read_foundry
from deadlog.scenarios.random_tables.formats.markdown import has_pipe_table, read_markdown
from deadlog.scenarios.random_tables.formats.prose import read_prose
from deadlog.scenarios.random_tables.model import MAX_TABLES, Table, key

_SUFFIXES = (".md", ".markdown", ".csv", ".tsv", ".txt", ".json", ".db")
_NOTES = (".md", ".markdown")
_YAML = (".yaml", ".yml")
_MAX_JSON = 20_000_000  # bytes. A whole Datasworn package is several million
_JSON = re.compile(r'\s*+(?://.*\s*+)*+(?:\[\s*+)?\{\s*"')
_SENTENCE = re.compile(r"(?m)[.!?][\"”]? *$")
_MAX_NAME = 80
_MAX_LINE = 20_000
_MAX_LINES = 50_000


def read_tables(path: Path) -> tuple[Table, ...]:
    return with_calls_checked(read_unchecked(path))


def read_unchecked(path: Path) -> list[Table]:
    """Without warnings about calls, which may be to tables that a campaign already holds."""
    try:
        is_folder = path.expanduser().is_dir()
    except (OSError, RuntimeError):
        is_folder = False
    tables = _read_folder(path.expanduser()) if is_folder else _read_file(path)
    if len(tables) > MAX_TABLES:
        raise Refusal(f"{path} holds more than the limit of {MAX_TABLES:,} tables.")
    return _named_apart(tables)


def _read_folder(folder: Path) -> list[Table]:
    tables: list[Table] = []
    skipped = []
    for path in sorted(folder.rglob("*")):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if hidden or path.suffix.lower() not in _SUFFIXES + _YAML or not path.is_file():
            continue
        try:
            tables += _read_file(path, in_a_vault=True)
        except Refusal as error:
            is_a_note = isinstance(error, _NoTable) and path.suffix.lower() in _NOTES
            skipped += [f"Left out. {error}"] * (not is_a_note)
        if len(tables) > MAX_TABLES:
            break
    if not tables:
        raise Refusal("\n".join([f"The folder {folder} holds no random table.", *skipped[:10]]))
    return [evolve(tables[0], warnings=(*tables[0].warnings, *skipped)), *tables[1:]]


class _NoTable(Refusal):
    """Most notes of a vault are something else, and are not worth a warning."""


def _read_file(path: Path, *, in_a_vault: bool = False) -> list[Table]:
    text = read_text(
        path, what="table file", limit=_MAX_JSON if path.suffix.lower() == ".json" else MAX_BYTES
    )
    if path.suffix.lower() == ".toml":
        records = {key(name): value for name, value in parse_toml(text, subject=str(path)).items()}.get(
            "tables"
        )
        if not records:
            raise Refusal(f"{path} has no [[tables]] section.")
        return list(tables_from_dicts(records, str(path)))
    try:
        return _tables(_drafts(text, path.suffix.lower(), in_a_vault), tidy(path.stem))
    except Refusal as error:
        raise (_NoTable if isinstance(error, _NoTable) else Refusal)(
            f"Cannot read the table file {path}: {error}"
        ) from None


def _drafts(text: str, suffix: str, in_a_vault: bool) -> list[Draft]:
    if _JSON.match(text) or (suffix == ".json" and ("{" in text or text.lstrip().startswith("["))):
        documents, repairs = documents_in(text)
        drafts = read_datasworn(documents) or read_foundry(documents)
        drafts[0].warnings += repairs
        return drafts
    if suffix in _YAML:
        raise Refusal("it is YAML, which is not read. Datasworn publishes the same tables as JSON: use that.")
    if text.count("\n") > _MAX_LINES:
        raise Refusal(f"it is longer than the limit of {_MAX_LINES:,} lines.")
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > _MAX_LINE:
            raise Refusal(f"line {number} is longer than the limit of {_MAX_LINE:,} characters.")
    if has_pipe_table(text) and (drafts := read_markdown(text)):
        return drafts
    spreadsheet = suffix in (".csv", ".tsv")
    if separator := separator_of(text, spreadsheet=spreadsheet):
        return read_delimited(text, separator)
    if not spreadsheet:
        note = suffix in _NOTES
        return read_prose(
            text, markdown=note, lists_only=note and in_a_vault and bool(_SENTENCE.search(text))
        )
    drafts = read_prose(column := single_column(text))
    if drafts and drafts[0].rows and drafts[0].rows[0][1] == tidy(column.strip().partition("\n")[0]):
        drafts[0].warnings.append(
            "The first line was read as a row. If it is a heading, end it with a colon."
        )
    return drafts


def _tables(drafts: list[Draft], stem: str) -> list[Table]:
    if len(drafts) > MAX_TABLES:
        raise Refusal(f"it holds more than the limit of {MAX_TABLES:,} tables.")
    tables: list[Table] = []
    lost: list[str] = []
    for draft in sorted(drafts, key=lambda draft: draft.spare):
        ids = [alias[1:] for alias in draft.aliases if alias.startswith("^")]
        draft.name = (draft.name or (ids[0] if ids else stem) or "Table")[:_MAX_NAME]
        draft.aliases += [alias for each in ids for alias in (f"{stem}^{each}", each)]
        if draft.column:
            _name_by_column(draft)
        if any(text for _, text in draft.rows):
            draft.aliases += [] if tables else [stem]
            tables.append(finish(draft))
        elif draft.warnings or draft.dice or draft.rows:
            lost.append(
                " ".join([f'The table "{draft.name}" has no rows and was left out.', *draft.warnings[:3]])
            )
    if not tables:
        raise (Refusal if lost else _NoTable)(" ".join(["it holds no random table.", *lost[:3]]))
    return [evolve(tables[0], warnings=(*tables[0].warnings, *lost)), *tables[1:]]


def _name_by_column(draft: Draft) -> None:
    whole = [draft.name, *draft.aliases]
    draft.aliases = [
        *(f"{name}|{draft.column}" for name in whole),
        *(() if draft.spare else whole),
        draft.column,
    ]
    if key(draft.name) != key(draft.column):
        draft.name = f"{draft.name}: {draft.column}"[:_MAX_NAME]


def _named_apart(tables: list[Table]) -> list[Table]:
    taken: set[str] = set()
    named = []
    for table in tables:
        name, number = table.name, 1
        while key(name) in taken:
            number += 1
            name = f"{table.name} {number}"
        taken.add(key(name))
        renamed = [f'Another table is called "{table.name}", so this one is "{name}".'] if number > 1 else []
        named.append(evolve(table, name=name, warnings=(*table.warnings, *renamed)))
    return named
