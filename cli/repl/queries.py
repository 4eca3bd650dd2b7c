"""Commands of the prompt that are not game commands. One table feeds parsing, help and completion."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from attrs import frozen

from deadlog.engine.timeline import Step
from deadlog.engine.verbs import Param

if TYPE_CHECKING:
    from deadlog.cli.repl.session import Session

_MODULES = ("basic_queries", "history_queries", "replay_queries", "freeform_queries", "scenario_queries")


@frozen(slots=False, eq=False, repr=False)
class Query:
    """It prints with `session.show`, and raises Refusal when it cannot answer."""

    name: str
    params: tuple[Param, ...]
    help: str
    # Given the Session, then the arguments by name; a Who arrives as the Character. It gives back any
    # steps that it appended.
    run: Callable[..., Sequence[Step] | None]
    topic: str = "Looking"
    example: str = ""
    gm_only: bool = False
    writes: bool = False  # so it must be typed in full
    words: Callable[["Session"], Iterable[str]] | None = None  # completions for a Text parameter


@cache
def queries() -> dict[str, Query]:
    return {
        query.name: query for name in _MODULES for query in import_module(f"{__package__}.{name}").QUERIES
    }
