"""Looking at odds, tables and the threads of a story."""

from deadlog.cli.repl.queries import Query

QUERIES: list[Query] = []
