"""Whole screens, at 80 columns. Each file in `transcripts/` holds its commands and what they print.

    $$ ARGUMENTS      the `deadlog` command
    $$ open FLAGS     a campaign, as JSON for `new_setup`; `>>> LINE` is then typed at its prompt
    $$ file NAME TEXT a file, with \\n for its line ends

After a change that is meant, run `python -m tests.cli.test_transcripts` and read the difference in git.
"""

import json
import os
import shlex
import tempfile
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

import pytest

from deadlog.cli.repl.interpreter import Interpreter
from deadlog.cli.terminal import output
from deadlog.events.errors import Refusal
from deadlog.scenarios.games import in_memory
from deadlog.scenarios.setups import new_setup
from tests.cli.shell import deadlog

TRANSCRIPTS = sorted((Path(__file__).parent / "transcripts").glob("*.txt"))


def _rows(line, hang=None, err=False):
    return output.wrap(line, 79, hang)


def replayed(path):
    told, prompt = [], None

    def show(line, hang=None):
        told.extend(output.plain(row).rstrip() for row in _rows(line, hang))

    for line in path.read_text("utf-8").split("\n"):
        if not line.startswith(("$$ ", ">>>")):
            continue
        told.append(line)
        if line.startswith("$$ file "):
            _, _, name, text = line.split(" ", 3)
            Path(name).write_text(text.replace("\\n", "\n").replace("\\t", "\t"), "utf-8")
            continue
        if line.startswith("$$ open "):
            prompt = Interpreter(in_memory(new_setup(**json.loads(line[8:]))), None, show)
            prompt.resume()
        elif line.startswith("$$ "):
            result = deadlog(*shlex.split(line[3:]))
            told += [
                *(result.out + result.err).splitlines(),
                *[f"[exit {result.status}]"] * bool(result.status),
            ]
            continue
        else:
            try:
                prompt.feed(line[4:])
            except Refusal as refusal:
                show(f"[refused] {refusal}")
                continue
        for asked in [*prompt.prompt_lines(), *[prompt.label] * prompt.wants_faces]:
            show(asked)
    return [*told, ""]


def in_a_clean_folder(path):
    with (
        tempfile.TemporaryDirectory() as folder,
        chdir(folder),
        patch.object(output, "rows_of", _rows),
        patch.dict(os.environ, COLUMNS="80", LINES="24", DEADLOG_HOME=folder),
    ):
        return replayed(path)


@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: path.stem)
def test_it_prints_what_it_did(path):
    assert in_a_clean_folder(path) == path.read_text("utf-8").split("\n")


if __name__ == "__main__":
    for transcript in TRANSCRIPTS:
        transcript.write_text("\n".join(in_a_clean_folder(transcript)), "utf-8", newline="\n")
