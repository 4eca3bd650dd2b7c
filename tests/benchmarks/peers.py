"""What a replay is measured against."""

from hashlib import sha256
from pathlib import Path

import orjson
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event


def read_hash_and_parse(path: Path) -> None:
    """The least that any verified replay has to do."""
    previous = b""
    with path.open("rb") as file:
        for line in file:
            previous = sha256(previous + line[: line.rindex(b',"hash":')]).hexdigest().encode()
            assert orjson.loads(line)["hash"].encode() == previous


class Record(Aggregate):
    """The peer only counts the events; it is not asked to fold a campaign's state."""

    def __init__(self):
        self.count = 0

    @event("Happened")
    def happen(self, fields):
        self.count += 1


def eventsourcing_store(log: Path, database: Path):
    """Store the log's events with the library's defaults. Gives a function that rebuilds from them."""
    application = Application(
        env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(database)}
    )
    record = Record()
    with log.open("rb") as file:
        for line in file:
            for fields in orjson.loads(line)["events"]:
                record.happen(fields)
    application.save(record)

    def rebuild():
        assert application.repository.get(record.id).count == record.count

    return rebuild
