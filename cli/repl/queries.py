"""Commands of the prompt that are not game commands. One table feeds parsing, help and completion."""

from collections.abc import Callable
from functools import cache
from importlib import import_module

from attrs import frozen

from deadlog.engine.verbs import Param

_MODULES = ("basic_queries", "history_queries", "replay_queries", "freeform_queries", "scenario_queries")


@frozen
class Query:
    """It prints with `session.show`, and raises Refusal when it cannot answer."""

    name: str
    params: tuple[Param, ...]
    help: str
    run: Callable[..., None]  # given the Session, then the arguments by name; a Who arrives as the Character
    topic: str = "Looking"
    example: str = ""
    gm_only: bool = False


@cache
def queries() -> dict[str, Query]:
    return {
        query.name: query for name in _MODULES for query in import_module(f"{__package__}.{name}").QUERIES
    }
