"""Every query. One table feeds parsing, help and completion."""

from deadlog.cli.repl.queries import basic, freeform, history, replay, scenario

QUERIES = {
    query.name: query for part in (basic, history, replay, freeform, scenario) for query in part.QUERIES
}
