"""Telling what happened from how it was worded, so that rewording a line changes no past game."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import attrs

from deadlog.events.records import TOLD


@cache
def _fact_fields(kind: type, causes: bool) -> tuple[str, ...]:
    return tuple(
        field.name
        for field in attrs.fields(kind)
        if TOLD not in getattr(field.type, "__metadata__", ()) and (causes or field.name != "cause_id")
    )


def facts_of(value: Any, *, causes: bool = True) -> Any:
    """An event or a record as plain values, less each field that is `Told`. Format 1 had no cause ids."""
    if isinstance(value, tuple | list):
        return [facts_of(part, causes=causes) for part in value]
    if isinstance(value, Mapping):
        return {key: facts_of(part, causes=causes) for key, part in value.items()}
    kind: type = type(value)
    if attrs.has(kind):
        return {name: facts_of(getattr(value, name), causes=causes) for name in _fact_fields(kind, causes)}
    return value
