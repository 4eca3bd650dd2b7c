"""Asides: they leave a question open, change nothing that a rule reads, and outlive an undo."""

from deadlog.events.base import Event, event


@event()
class Aside(Event):
    pass


@event("noted")
class Noted(Aside):
    text: str
