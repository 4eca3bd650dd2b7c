"""The hash chain: how an entry becomes a line, and a line an entry."""

from hashlib import sha256

import orjson
from attrs import evolve

from deadlog.events.codec import UnknownShape, from_plain, stored, to_json
from deadlog.events.entry import Entry
from deadlog.events.errors import DamagedLog, NewerLog, Refusal
from deadlog.events.formats import FORMAT, upcast

MAX_LINE = 16_000_000

_HASH_KEY = b',"hash":"'
_TAIL = len(_HASH_KEY) + 64 + len(b'"}')
_UPGRADE = "Upgrade deadlog to open it."


def link(previous: str, body: bytes) -> str:
    return sha256(previous.encode() + body).hexdigest()


def seal(entry: Entry, previous: str) -> tuple[Entry, bytes]:
    """The entry with its hash, and its line."""
    fields = stored(entry)
    fields.pop("hash", None)
    fields["events"] = fields.pop("events")  # last but for the hash, so that the head of a line reads well
    try:
        body = to_json(fields)[:-1]
    except orjson.JSONEncodeError as error:
        raise Refusal(f"That cannot be stored in the log: {error}.") from error
    if len(body) + _TAIL > MAX_LINE:
        raise Refusal(f"That is too much for one entry of the log, which holds {MAX_LINE:,} bytes.")
    digest = link(previous, body)
    return evolve(entry, hash=digest), b'%s%s%s"}\n' % (body, _HASH_KEY, digest.encode())


def is_sealed(line: bytes, previous: str) -> bool:
    return line[-_TAIL:] == b'%s%s"}' % (_HASH_KEY, link(previous, line[:-_TAIL]).encode())


def unseal(line: bytes, seq: int, previous: str) -> Entry:
    """Read the line that should be entry `seq`. It comes without its line end."""
    try:
        data = orjson.loads(line)
    except orjson.JSONDecodeError as error:
        raise DamagedLog(seq, "it is not valid JSON") from error
    if type(data) is not dict:
        raise DamagedLog(seq, "it is not a JSON object")
    if type(data.get("format")) is int and data["format"] > FORMAT:
        raise NewerLog(f"This log is in format {data['format']}; this deadlog reads {FORMAT}. {_UPGRADE}")
    if data.get("seq") != seq:
        raise DamagedLog(
            seq, f"entry {data.get('seq')!r:.20} stands in its place, so a line is lost or moved"
        )
    if not is_sealed(line, previous):
        raise DamagedLog(seq, "its hash does not match, so it was changed after it was written")
    try:
        return from_plain(upcast(data), Entry)
    except UnknownShape as error:
        raise NewerLog(f"Entry {seq} holds {error}, which this deadlog does not know. {_UPGRADE}") from error
    except ValueError as error:
        raise DamagedLog(seq, str(error), "shape") from error
