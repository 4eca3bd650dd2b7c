"""Entries to JSON and back. Strict: a value of the wrong type is an error, never a guess."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from itertools import repeat
from typing import Annotated, Any, TypeVar, get_args, get_origin

import attrs
import cattrs
import orjson

from deadlog.events import asides, campaign, characters, fights, rolls, world
from deadlog.events.base import EVENT_TYPES, Event
from deadlog.events.records import Condition, Item, Modifier, Option, Question

# An event's tag is registered when its module is imported.
VOCABULARY = (asides, campaign, characters, fights, rolls, world)

_T = TypeVar("_T")
_Hook = Callable[[Any, Any], Any]


class UnknownShape(ValueError):
    """An event or a field that this version has never heard of."""


def _exactly(kind: type) -> _Hook:
    def check(value: Any, _: Any) -> Any:
        if type(value) is not kind:
            raise TypeError(f"{value!r:.40} is not of type {kind.__name__}")
        return value

    return check


_as_list, _as_dict = _exactly(list), _exactly(dict)


def _is(origin: object) -> Callable[[Any], bool]:
    return lambda annotation: get_origin(annotation) is origin


def _tuple_hook(annotation: Any) -> _Hook:
    inner = get_args(annotation)[0]
    hook, only = _converter.get_structure_hook(inner), frozenset([inner] if inner in (int, str) else [])

    def read(values: Any, _: Any) -> tuple[Any, ...]:
        """Faces and sentences are the commonest lists, so they skip the call for each."""
        if type(values) is list and only.issuperset(map(type, values)):
            return tuple(values)
        return tuple(map(hook, _as_list(values, None), repeat(inner)))

    return read


@cache
def _record_hook(kind: type) -> _Hook:
    """It goes by the keys that are there, which are few: a log leaves out every default."""
    fields = attrs.fields(kind)
    types = {one.name: get_args(one.type)[0] if _is(Annotated)(one.type) else one.type for one in fields}
    required = {one.name for one in fields if one.default is attrs.NOTHING}
    # A call matches its keywords far sooner when they are the class's own strings, and not equal ones.
    known = {name: (name, inner, _converter.get_structure_hook(inner)) for name, inner in types.items()}

    def read(data: dict[str, Any], _: Any) -> Any:
        try:
            values = {}
            for key, value in dict.items(data):
                name, inner, hook = known[key]
                values[name] = value if type(value) is inner else hook(value, inner)
            return kind(**values)
        except (KeyError, TypeError):
            if unknown := _as_dict(data, None).keys() - types.keys():
                raise UnknownShape(f"a field named {min(unknown)!r:.40}") from None
            if missing := required - data.keys():
                raise KeyError(min(missing)) from None
            raise

    return read


def _mapping_hook(annotation: Any) -> _Hook:
    inner = get_args(annotation)[1]
    if inner is Any:
        return lambda values, _: _as_dict(values, None)
    hook = _converter.get_structure_hook(inner)
    return lambda values, _: {key: hook(value, inner) for key, value in _as_dict(values, None).items()}


@cache
def _reader(tag: str) -> _Hook:
    if tag not in EVENT_TYPES:
        raise UnknownShape(f"an event of type {tag!r:.40}")
    kind: type = EVENT_TYPES[tag]
    return _record_hook(kind)


def _read_event(data: dict[str, Any], _: Any) -> Any:
    fields = dict.copy(data)  # a TypeError for anything but a dict
    return _reader(fields.pop("type"))(fields, None)


def _read_shared(data: dict[str, Any], kind: type) -> Any:
    """The same few small records make up half of all those in a log, so each is read once."""
    return _shared(orjson.dumps(data).decode(), kind)  # orjson's own bytes take 4 KB each


@lru_cache(maxsize=4096)
def _shared(text: str, kind: type) -> Any:
    return _record_hook(kind)(orjson.loads(text), kind)


_converter = cattrs.BaseConverter(detailed_validation=False)
_converter.register_structure_hook_factory(attrs.has, _record_hook)
for _kind in (int, float, str, bool):
    _converter.register_structure_hook(_kind, _exactly(_kind))
for _record in (Modifier, Condition, Item, Option, Question):
    _converter.register_structure_hook(_record, _read_shared)
_converter.register_structure_hook_factory(_is(tuple), _tuple_hook)
_converter.register_structure_hook_factory(_is(Mapping), _mapping_hook)
_converter.register_structure_hook_func(lambda kind: kind is Event, _read_event)


@cache
def _defaults(kind: type) -> list[tuple[str, object]]:
    """Each field's name and its default. Required ones come first."""
    return [
        (one.name, one.default.factory() if hasattr(one.default, "factory") else one.default)
        for one in sorted(attrs.fields(kind), key=lambda one: one.default is not attrs.NOTHING)
    ]


_ATOMS, _SEQUENCES = (str, int, float, type(None)), (tuple, list)


def _plain(value: Any) -> Any:
    if isinstance(value, _ATOMS):
        return value
    if isinstance(value, _SEQUENCES):
        return [_plain(part) for part in value]
    if type(value) is dict or isinstance(value, Mapping):
        return {str(key): _plain(part) for key, part in value.items()}
    return to_plain(value)


def stored(value: attrs.AttrsInstance | Event) -> dict[str, Any]:
    """The fields of an entry, an event or any record, with defaults left out."""
    fields: dict[str, Any] = {"type": value.tag} if isinstance(value, Event) else {}
    kind: type = type(value)
    for name, default in _defaults(kind):
        if (held := getattr(value, name)) != default:
            fields[name] = held
    return fields


def to_plain(value: attrs.AttrsInstance | Event) -> dict[str, Any]:
    """Those fields as JSON-ready values."""
    return {name: _plain(held) for name, held in stored(value).items()}


def to_json(fields: dict[str, Any]) -> bytes:
    """What `to_plain` would give, but orjson walks the lists and tables itself."""
    return orjson.dumps(
        fields,
        default=lambda part: stored(part) if attrs.has(type(part)) else _plain(part),
        option=orjson.OPT_NON_STR_KEYS,
    )


def from_plain(data: object, kind: type[_T]) -> _T:
    """Raises UnknownShape for what a later version may have written, ValueError for anything else."""
    try:
        return _converter.structure(data, kind)
    except UnknownShape:
        raise
    except KeyError as error:
        raise ValueError(f"the field {error} is missing") from error
    except Exception as error:  # cattrs raises a bare Exception for a bad Literal
        raise ValueError(str(error)) from error
