"""Running the command line in this process, with a script on standard input."""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from deadlog.cli.main import run

SAMPLES = Path(__file__).parent / "samples"


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def deadlog(*arguments, script=""):
    """`script` is text, bytes or a binary stream."""
    data = script.encode() if isinstance(script, str) else script
    stdin = io.TextIOWrapper(io.BytesIO(data) if isinstance(data, bytes) else data)
    out, err = io.StringIO(), io.StringIO()
    with patch.object(sys, "stdin", stdin), redirect_stdout(out), redirect_stderr(err):
        status = run([str(argument) for argument in arguments])
    return Result(status, out.getvalue(), err.getvalue())


def events_in(path):
    return [event for line in path.read_bytes().splitlines() for event in json.loads(line)["events"]]
