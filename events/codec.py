"""Entries to JSON and back. Strict: a value of the wrong type is an error, never a guess."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache, partial
from types import NoneType
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

import attrs
import orjson

from deadlog.events import asides, campaign, characters, fights, rolls, world
from deadlog.events.base import EVENT_TYPES, Event
from deadlog.events.records import Condition, Item, Modifier, Option, Question

# An event's tag is registered when its module is imported.
VOCABULARY = (asides, campaign, characters, fights, rolls, world)

_SCALARS = (int, float, str, bool)
# The same few small records make up half of all those in a log, so each is read once.
_SHARED = (Modifier, Condition, Item, Option, Question)

_T = TypeVar("_T")
_Reader = Callable[[Any], Any]


class UnknownShape(ValueError):
    """An event or a field that this version has never heard of."""


@cache
def _reader(kind: Any) -> _Reader:
    """From a plain value to one of this annotation."""
    origin, inner = get_origin(kind), get_args(kind)
    if kind is Any:
        return lambda value: value
    if kind in _SCALARS:
        return partial(_exactly, kind)
    if kind is Event:
        return _read_event
    if kind in _SHARED:
        return lambda data: _shared(orjson.dumps(data).decode(), kind)  # orjson's own bytes take 4 KB each
    if origin is Literal:
        return partial(_one_of, inner)
    if origin is tuple:
        return _tuple_reader(inner[0])
    if origin is Mapping:
        return _mapping_reader(inner[1])
    if inner[1:] == (NoneType,):
        read = _reader(inner[0])
        return lambda value: None if value is None else read(value)
    return _record_reader(kind)


def _exactly(kind: type, value: Any) -> Any:
    if type(value) is not kind:
        raise TypeError(f"{value!r:.40} is not of type {kind.__name__}")
    return value


def _one_of(words: tuple[str, ...], value: Any) -> Any:
    if value not in words:
        raise ValueError(f"{value!r:.40} is not one of {', '.join(map(repr, words))}")
    return value


def _tuple_reader(kind: Any) -> _Reader:
    read, only = _reader(kind), frozenset([kind] if kind in _SCALARS else [])

    def read_all(values: Any) -> tuple[Any, ...]:
        """Faces and sentences are the commonest lists, and they skip the call for each."""
        if type(values) is list and only.issuperset(map(type, values)):
            return tuple(values)
        return tuple(map(read, _exactly(list, values)))

    return read_all


def _mapping_reader(kind: Any) -> _Reader:
    if kind is Any:
        return partial(_exactly, dict)
    read = _reader(kind)
    return lambda values: {key: read(value) for key, value in _exactly(dict, values).items()}


@cache
def _record_reader(kind: type) -> _Reader:
    """It goes by the keys that are there, which are few: a log leaves out every default."""
    fields = attrs.fields(kind)
    types = {one.name: _unmarked(one.type) for one in fields}
    required = {one.name for one in fields if one.default is attrs.NOTHING}
    # A call matches its keywords far sooner when they are the class's own strings, and not equal ones.
    known = {name: (name, inner, _reader(inner)) for name, inner in types.items()}

    def read(data: dict[str, Any]) -> Any:
        try:
            values = {}
            for key, value in dict.items(data):
                name, inner, read_field = known[key]
                values[name] = value if type(value) is inner else read_field(value)
            return kind(**values)
        except (KeyError, TypeError):
            if unknown := _exactly(dict, data).keys() - types.keys():
                raise UnknownShape(f"a field named {min(unknown)!r:.40}") from None
            if missing := required - data.keys():
                raise KeyError(min(missing)) from None
            raise

    return read


def _unmarked(kind: Any) -> Any:
    return get_args(kind)[0] if get_origin(kind) is Annotated else kind


@cache
def _event_reader(tag: str) -> _Reader:
    if tag not in EVENT_TYPES:
        raise UnknownShape(f"an event of type {tag!r:.40}")
    kind: type = EVENT_TYPES[tag]
    return _record_reader(kind)


def _read_event(data: dict[str, Any]) -> Any:
    fields = dict.copy(data)  # a TypeError for anything but a dict
    return _event_reader(fields.pop("type"))(fields)


@lru_cache(maxsize=4096)
def _shared(text: str, kind: type) -> Any:
    return _record_reader(kind)(orjson.loads(text))


def from_plain(data: object, kind: type[_T]) -> _T:
    """Raises UnknownShape for what a later version may have written, ValueError for anything else."""
    annotation: type = kind
    try:
        value: _T = _reader(annotation)(data)
    except KeyError as error:
        raise ValueError(f"the field {error} is missing") from error
    except TypeError as error:
        raise ValueError(str(error)) from error
    return value


@cache
def _defaults(kind: type) -> list[tuple[str, object]]:
    """Each field's name and its default. Required ones come first."""
    return [
        (one.name, one.default.factory() if hasattr(one.default, "factory") else one.default)
        for one in sorted(attrs.fields(kind), key=lambda one: one.default is not attrs.NOTHING)
    ]


_ATOMS, _SEQUENCES = (str, int, float, type(None)), (tuple, list)  # made once: a scenario is many values


def _plain(value: Any) -> Any:
    if isinstance(value, _ATOMS):
        return value
    if isinstance(value, _SEQUENCES):
        return [part if type(part) is str else _plain(part) for part in value]
    if type(value) is dict or isinstance(value, Mapping):
        return {str(key): part if type(part) is str else _plain(part) for key, part in value.items()}
    return to_plain(value)


def to_plain(value: attrs.AttrsInstance | Event) -> dict[str, Any]:
    """An entry, an event or any record as JSON-ready values, with defaults left out."""
    plain: dict[str, Any] = {"type": value.tag} if isinstance(value, Event) else {}
    kind: type = type(value)
    for name, default in _defaults(kind):
        if (held := getattr(value, name)) != default:
            plain[name] = _plain(held)
    return plain
