"""Looking at the game, and steering the sitting."""

from deadlog.cli.repl.queries import Query

QUERIES: list[Query] = []
