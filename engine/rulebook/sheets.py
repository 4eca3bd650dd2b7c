"""Reading a character sheet's fields, gathering every fault instead of stopping at the first."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from deadlog.engine.text.names import find, fold_name
from deadlog.events.errors import Faults, did_you_mean
from deadlog.events.records import Json

# What any sheet may hold. engine/table/people.py deals with `rules`, `pronoun`, `trade` and `gear`.
COMMON_FIELDS = ("rules", "name", "pronoun", "trade", "gear")
PRONOUNS: tuple[Literal["she", "he", "they"], ...] = ("she", "he", "they")

_WHOLE = re.compile(r"[+-]?[0-9]{1,9}")


class SheetReader:
    """Keys and names match in any case, and with spaces, hyphens or underscores."""

    def __init__(self, sheet: Json, fields: Iterable[str]) -> None:
        self.faults: list[str] = []
        self.fields = self.keys(sheet, "", [*COMMON_FIELDS, *fields], "field")
        self.name = self.text("name")
        if not self.name and "name" not in self.fields:
            self.fault("name", "it is missing")
        elif not self.name and isinstance(self.fields["name"], str):
            self.fault("name", "it is empty")

    def fault(self, field: str, problem: str) -> None:
        self.faults.append(f"{field}: {problem}")

    def finish(self) -> None:
        if self.faults:
            raise Faults(f"{self.name}'s sheet" if self.name else "The sheet", self.faults)

    def known(self, field: str, word: str, known: Iterable[str] | Mapping[str, str], what: str) -> str | None:
        spellings = known if isinstance(known, Mapping) else {name: name for name in known}
        found = find(word, spellings, exact=True)
        if found is None:
            self.fault(field, f'there is no {what} called "{word}".{did_you_mean(word, spellings)}')
        return found

    def keys(
        self, table: Json, path: str, known: Iterable[str] | Mapping[str, str] | None, what: str
    ) -> dict[str, Any]:
        """The table under its proper keys. With no `known` keys, any is allowed and comes back folded."""
        found: dict[str, Any] = {}
        for key, value in table.items():
            field = f"{path}.{key}" if path else key
            proper = fold_name(key) if known is None else self.known(field, key, known, what)
            if proper in found:
                self.fault(field, "it is given twice")
            elif proper is not None:
                found[proper] = value
        return found

    def table(self, field: str, known: Iterable[str] | Mapping[str, str] | None, what: str) -> dict[str, Any]:
        value = self.fields.get(field, {})
        if not isinstance(value, Mapping):
            self.fault(field, f"it should be a table, under a [{field}] heading")
            return {}
        return self.keys(value, field, known, what)

    def text(self, field: str) -> str:
        value = self.fields.get(field, "")
        if not isinstance(value, str):
            self.fault(field, "it should be text in double quotes")
            return ""
        return " ".join(value.split())

    def words(self, field: str) -> list[str]:
        value = self.fields.get(field, [])
        values = [value] if isinstance(value, str) else value
        if not isinstance(values, list | tuple) or not all(isinstance(word, str) for word in values):
            self.fault(field, 'it should be a list of names, such as ["One", "Another"]')
            return []
        return [" ".join(word.split()) for word in values if word.strip()]

    def number(self, field: str, value: object, low: int, high: int) -> int | None:
        if isinstance(value, str) and _WHOLE.fullmatch(text := value.strip().replace("−", "-")):
            value = int(text)
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not int:
            self.fault(field, f"{value!r:.40} is not a whole number")
        elif not low <= value <= high:
            self.fault(field, f"{value} is outside {low} to {high}")
        else:
            return value
        return None

    def numbers(
        self,
        field: str,
        known: Iterable[str] | Mapping[str, str],
        what: str,
        low: int,
        high: int,
        *,
        all_of: bool = False,
    ) -> dict[str, int]:
        """A table of whole numbers. With `all_of`, none may be left out."""
        table = self.table(field, known, what)
        if all_of:
            for key in known.values() if isinstance(known, Mapping) else known:
                if key not in table and f"{field}.{key}: it is missing" not in self.faults:
                    self.fault(f"{field}.{key}", "it is missing")
        read = {key: self.number(f"{field}.{key}", value, low, high) for key, value in table.items()}
        return {key: value for key, value in read.items() if value is not None}
