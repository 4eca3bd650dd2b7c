"""A campaign at one moment, for a script."""

from typing import Any

from deadlog.cli.render.views.sheets import sheet_json
from deadlog.engine.core.state import State
from deadlog.engine.core.timeline import Position
from deadlog.engine.game import Game, Menu
from deadlog.engine.history.moments import moment
from deadlog.events.classes import record
from deadlog.events.log import Log
from deadlog.events.records import Question
from deadlog.scenarios.games import game_for


@record
class Standing:
    """The counts and the seal are the whole log's, whichever moment `position` is."""

    game: Game
    position: Position
    entries: int
    events: int
    seal: str

    def asked(self, *, gm: bool) -> Question | Menu | None:
        return self.position.view(gm=gm).question or self.game.menu(self.position, gm=gm)

    def to_json(self, *, gm: bool) -> dict[str, Any]:
        view, asked = self.position.view(gm=gm), self.asked(gm=gm)
        party = [who for who in view.characters.values() if who.side == "survivor"]
        return {
            "rules": view.setup.rules,
            "scenario": view.setup.scenario or None,
            "day": view.day,
            "entries": self.entries,
            "events": self.events,
            "seal": self.seal,
            "stores": dict(view.stores),
            "sanctuary": dict(view.sanctuary),
            "survivors": [sheet_json(view, self.game.rules, who) for who in party],
            "question": asked and _question(asked, view),
            "fight": _fight(view),
            "ending": view.ending and {"won": view.ending.won, "reason": view.ending.reason},
        }


def _fight(view: State) -> dict[str, Any] | None:
    foes = [{"id": who.id, "name": who.name, "kind": who.kind} for who in view.combatants if who.hostile]
    order = [who.name for who in view.combatants]
    return {"round": view.fight.round, "order": order, "foes": foes} if view.fight else None


def _question(asked: Question | Menu, view: State) -> dict[str, Any]:
    names = {who.id: who.name for who in view.characters.values()}
    kind = asked.topic or (asked.id if isinstance(asked, Menu) else asked.kind)
    choices = [
        {"key": one.key, "label": str(one.label), "who": names.get(one.who), "chance": one.chance}
        for one in asked.options
    ]
    return {
        "text": str(asked.text),
        "options": [one["label"] for one in choices],
        "kind": kind,
        "choices": choices,
    }


def standing(
    log: Log, *, day: int | None = None, at: int | None = None, session: int | None = None
) -> Standing:
    then = moment(log, day=day, at=at, session=session)
    end = then if (day, at, session) == (None, None, None) else moment(log)
    return Standing(game_for(then.position.state.setup), then.position, end.entries, end.events, end.seal)
