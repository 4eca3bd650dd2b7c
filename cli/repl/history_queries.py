"""Asking why things are as they are."""

from deadlog.cli.repl.queries import Query

QUERIES: list[Query] = []
