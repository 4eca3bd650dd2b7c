"""Looking at a scenario."""

from deadlog.cli.repl.queries import Query

QUERIES: list[Query] = []
