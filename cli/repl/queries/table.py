"""Every query. One table feeds parsing, help and completion."""

from deadlog.cli.repl.queries import amend, basic, freeform, history, notes, replay, scenario

QUERIES = {
    query.name: query
    for part in (basic, amend, history, notes, replay, freeform, scenario)
    for query in part.QUERIES
}
