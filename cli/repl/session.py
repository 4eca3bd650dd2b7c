"""One sitting at a campaign: what a query is given."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from deadlog.cli.library.logs import to_read
from deadlog.cli.terminal.output import Styled
from deadlog.cli.terminal.plain import Screen
from deadlog.engine.campaign import Campaign
from deadlog.engine.core.state import State
from deadlog.engine.core.timeline import Step
from deadlog.engine.core.verbs import Param, Verb
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.events.classes import record
from deadlog.events.log import Log

# Prints one line; the number is how far to indent the rows that it wraps onto.
Printer = Callable[[Styled, int | None], None]


@record
class Query:
    """It prints with `session.show`, and raises Refusal when it cannot answer."""

    name: str
    # Given the Session, then the arguments by name; a Who arrives as the Character. It gives back any
    # steps that it appended.
    run: Callable[..., Sequence[Step] | None]
    params: tuple[Param, ...] = ()
    gm_only: bool = False
    writes: bool = False  # so it must be typed in full
    words: Callable[["Session"], Iterable[str]] | None = None  # completions for a Text parameter


class Session:
    def __init__(
        self,
        campaign: Campaign,
        path: Path | None,
        printer: Printer,
        queries: Callable[[], Mapping[str, Query]],
        screen: Screen,
    ) -> None:
        self.campaign = campaign
        self.path = path  # None for a campaign that is only in memory
        self.screen = screen
        self.players_looking = False  # until the next line is typed
        self.detail = False
        self.leaving = False
        self._printer = printer
        self._queries = queries

    @cached_property
    def queries(self) -> Mapping[str, Query]:
        """They are loaded when the first command is typed, as the game's verbs are."""
        return self._queries()

    @property
    def gm(self) -> bool:
        """Whether the person at the keyboard may see secrets."""
        return self.campaign.state.setup.gm

    @property
    def view(self) -> State:
        return self.campaign.view

    @property
    def on_show(self) -> State:
        return self.campaign.position.seen if self.players_looking else self.view

    def turn_to_the_players(self) -> None:
        self.players_looking = True
        self.screen.clear()

    @property
    def rules(self) -> Ruleset:
        return self.campaign.game.rules

    def commands(self) -> dict[str, Verb | Query]:
        """Everything that can be typed here."""
        allowed = {name: query for name, query in self.queries.items() if self.gm or not query.gm_only}
        return {**allowed, **self.campaign.game.available(self.campaign.state)}

    def log(self) -> Log:
        """A reader of its own over everything so far, to `walk`."""
        return to_read(self.path) if self.path else self.campaign.log

    def show(self, *lines: Styled, hang: int | None = None) -> None:
        for line in lines:
            self._printer(line, hang)
