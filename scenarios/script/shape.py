"""Checking a scenario's TOML against the model, field by field, and gathering every fault."""

import re
from collections.abc import Mapping
from typing import Any, Literal, get_args, get_origin

import attrs

from deadlog.engine.text.files import clean_text
from deadlog.engine.text.names import fold_name, listed
from deadlog.events.errors import did_you_mean

MAX_NUMBER = 9999
MAX_TEXT = 4000

# Lists of ids, which match in any case just as the ids themselves do.
_ID_FIELDS = {
    "id",
    "rules",
    "without",
    "like",
    "gear",
    "foe",
    "place",
    "party",
    "companions",
    "leads",
    "mission",
    "features",
    "bundles",
    "person",
    "pile",
    "cards",
    "district",
    "between",
    "sells",
    "store",
    "wants",
}
_SPELLINGS = {"npcs": "people", "behaviors": "behaviours"}
_WHOLE = re.compile(r"[+-]?[0-9]{1,9}")


def to_id(text: str) -> str:
    return fold_name(text).replace(" ", "-")


def tidy(value: Any, kind: Any, path: str, faults: list[str], *, ids: bool = False) -> Any:
    """`value` in its one proper spelling, or None after a fault. What is missing is not looked for."""
    origin, inner = get_origin(kind), get_args(kind)
    if kind is Any:
        return value
    if attrs.has(kind) or origin is Mapping:
        if not isinstance(value, dict):
            return _fault(faults, path, f"it should be a table, such as [{path}]")
        return (
            _record(value, kind, path, faults) if attrs.has(kind) else _mapping(value, inner[1], path, faults)
        )
    if origin is tuple:
        values = value if isinstance(value, list) else [value]
        tidied = [tidy(one, inner[0], f"{path}[{n}]", faults, ids=ids) for n, one in enumerate(values, 1)]
        return [one for one in tidied if one is not None]
    if kind is bool:
        said = {"true": True, "yes": True, "false": False, "no": False}.get(str(value).strip().casefold())
        return _fault(faults, path, "it should be true or false") if said is None else said
    if kind is int:
        return _number(value, path, faults)
    if not isinstance(value, str):
        return _fault(faults, path, "it should be text in double quotes")
    if len(value) > MAX_TEXT:
        return _fault(faults, path, f"it is longer than {MAX_TEXT:,} characters")
    if origin is Literal and to_id(value) not in inner:
        known = [word for word in inner if word]
        hint = did_you_mean(value, known) or f" Use {listed(known, 'or')}."
        return _fault(faults, path, f'"{value}" is not allowed.{hint}')
    return to_id(value) if ids or origin is Literal else _paragraphs(value)


def merge(base: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """Tables merge key by key; anything else is replaced."""
    merged = dict(base)
    for key, value in over.items():
        both = isinstance(base.get(key), dict) and isinstance(value, dict)
        merged[key] = merge(base[key], value) if both else value
    return merged


def _paragraphs(text: str) -> str:
    """Lines wrapped in the file are joined; a blank line starts a paragraph."""
    return "\n".join(" ".join(part.split()) for part in re.split(r"\n\s*\n", clean_text(text).strip()))


def _fault(faults: list[str], path: str, problem: str) -> Any:
    faults.append(f"{path}: {problem}")


def _number(value: Any, path: str, faults: list[str]) -> Any:
    if (isinstance(value, str) and _WHOLE.fullmatch(value.strip())) or (
        isinstance(value, float) and value.is_integer()
    ):
        value = int(value)
    if type(value) is not int or abs(value) > MAX_NUMBER:
        return _fault(faults, path, f"it should be a whole number, at most {MAX_NUMBER}")
    return value


def _mapping(table: dict[str, Any], kind: Any, path: str, faults: list[str]) -> dict[str, Any]:
    if kind is Any:
        return table
    found = {}
    for key, value in table.items():
        if to_id(key) in found:
            _fault(faults, f"{path}.{key}", "it is given twice")
        elif not re.fullmatch(r"[\w-]{1,60}", to_id(key)):
            _fault(faults, f"{path}.{key}", "an id is made of letters, digits and hyphens")
        elif (tidied := tidy(value, kind, f"{path}.{key}", faults)) is not None:
            found[to_id(key)] = tidied
    return found


def _record(table: dict[str, Any], kind: Any, path: str, faults: list[str]) -> dict[str, Any]:
    fields = attrs.fields_dict(kind)
    found: dict[str, Any] = {}
    for key, value in table.items():
        name, place = to_id(key).replace("-", "_"), f"{path}.{key}" if path else key
        name = _SPELLINGS.get(name, name)
        if name not in fields:
            _fault(
                faults,
                place,
                f"there is no such field.{did_you_mean(key, fields) or f' There is {listed(fields)}.'}",
            )
        elif (tidied := tidy(value, fields[name].type, place, faults, ids=name in _ID_FIELDS)) is not None:
            if name in found and not isinstance(tidied, dict):
                _fault(faults, place, "it is given twice")
            found = merge(found, {name: tidied})  # [Places.a] and [places.b] are one table
    return found


def drop_incomplete(value: Any, kind: Any, path: str, faults: list[str]) -> Any:
    """Report each required field that is missing once the packs are merged, and leave its record out."""
    origin, inner = get_origin(kind), get_args(kind)
    if origin is tuple:
        kept = [drop_incomplete(one, inner[0], f"{path}[{n}]", faults) for n, one in enumerate(value, 1)]
        return [one for one in kept if one is not None]
    if origin is Mapping and inner[1] is not Any:
        named = {key: drop_incomplete(one, inner[1], f"{path}.{key}", faults) for key, one in value.items()}
        return {key: one for key, one in named.items() if one is not None}
    if not attrs.has(kind):
        return value
    fields = attrs.fields_dict(kind)
    missing = [name for name, field in fields.items() if field.default is attrs.NOTHING and name not in value]
    for name in missing:
        if not any(fault.startswith(f"{path}.{name}:".lstrip(".")) for fault in faults):
            _fault(faults, f"{path}.{name}".lstrip("."), "it is missing")
    if missing and path:
        return None
    whole = {**dict.fromkeys(missing, ""), **value}
    return {
        key: drop_incomplete(one, fields[key].type, f"{path}.{key}".lstrip("."), faults)
        for key, one in whole.items()
    }
