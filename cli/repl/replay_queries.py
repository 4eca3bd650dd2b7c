"""Telling the campaign again from the prompt."""

from deadlog.cli.repl.queries import Query

QUERIES: list[Query] = []
