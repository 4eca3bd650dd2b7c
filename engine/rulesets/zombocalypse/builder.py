"""Making a survivor question by question."""

from typing import get_args

from deadlog.engine.names import match
from deadlog.engine.play import Play
from deadlog.engine.rulesets.zombocalypse import roles
from deadlog.engine.terms import Concept, Role
from deadlog.events.records import Character

_ROLES: dict[str, Role] = {role: role for role in get_args(Role)}


def build(play: Play, name: str) -> Character:
    typed = play.ask_text(f"What is {name} good at?", words=_ROLES, default="fighter")
    return roles.make(play, Concept(name, _ROLES[match(typed, list(_ROLES), "role")]))
