"""Whole screens, at 80 columns. Each file in `transcripts/` holds its commands and what they print.

    $$ ARGUMENTS      the `deadlog` command; after a `<`, the lines of its script, parted by `;`
    $$ open FLAGS     a campaign, as JSON for `new_setup`; `>>> LINE` is then typed at its prompt
    $$ bot POLICY N   a bot makes that many of its decisions
    $$ anything N     that many lines are made up from the verb table, and answered at random
    $$ auto N         that many turns of a fight, taking the first option of each offer
    $$ file NAME TEXT a file, with \\n for its line ends

After a change that is meant, run `python -m tests.cli.test_transcripts` and read the difference in git.
"""

import json
import os
import re
import shlex
import tempfile
from contextlib import chdir
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest

from deadlog.cli.repl.interpreter import Interpreter
from deadlog.cli.terminal import output
from deadlog.events.errors import Refusal
from deadlog.scenarios.bots.policies import policy
from deadlog.scenarios.games import in_memory
from deadlog.scenarios.setups import new_setup
from tests.cli.shell import deadlog
from tests.lines import made_up_line

TRANSCRIPTS = sorted((Path(__file__).parent / "transcripts").glob("*.txt"))


def _rows(line, hang=None, err=False):
    return output.wrap(line, 79, hang)


class Transcript:
    def __init__(self):
        self.told, self.prompt = [], None

    def show(self, line, hang=None):
        self.told += [output.plain(row).rstrip() for row in _rows(line, hang)]

    def ask(self):
        for line in [*self.prompt.prompt_lines(), *[self.prompt.label] * self.prompt.wants_faces]:
            self.show(line)

    def type(self, line):
        try:
            self.prompt.feed(line)
        except Refusal as refusal:
            self.show(f"[refused] {refusal}")
        self.ask()

    def file(self, rest):
        name, text = rest.split(" ", 1)
        Path(name).write_text(text.replace("\\n", "\n").replace("\\t", "\t"), "utf-8")

    def open(self, flags):
        self.campaign = in_memory(new_setup(**json.loads(flags)))
        self.prompt = Interpreter(self.campaign, None, self.show)
        self.prompt.resume()
        self.ask()

    def bot(self, rest):
        name, most = rest.split()
        bot = policy(name, "transcript")
        for _ in range(int(most)):
            if asked := self.campaign.prompt:
                keys = [option.key for option in asked.options]
                self.echo(str(keys.index(bot(self.campaign.view, asked)) + 1))

    def anything(self, most):
        random = Random(most)
        for _ in range(int(most)):
            self.echo(made_up_line(self.campaign, random.choice))
            while (asked := self.campaign.state.question) and asked.options:
                self.echo(str(random.randint(1, len(asked.options))))
            if asked:
                self.echo("undo")

    def auto(self, most):
        for _ in range(int(most)):
            self.echo("auto")
            while self.campaign.state.question:
                self.echo("1")

    def echo(self, line):
        self.told.append(f"> {line}")
        self.type(line)

    def follow(self, line):
        self.told.append(line)
        word, _, rest = line[3:].partition(" ")
        if line.startswith(">>>"):
            self.type(rest)
        elif word in ("file", "open", "bot", "anything", "auto"):
            getattr(self, word)(rest)
        else:
            command, _, script = line[3:].partition(" < ")
            status, out, err = deadlog(
                *shlex.split(command), script=script.replace(";", "\n") + "\n" * bool(script)
            )
            out = re.sub("Seal: [0-9a-f]+", "Seal:", out)  # it covers the time of writing
            said = (out + err).replace(f"home{os.sep}", "home/")
            self.told += [*said.splitlines(), *[f"[exit {status}]"] * bool(status)]


def replayed(path):
    transcript = Transcript()
    for line in path.read_text("utf-8").split("\n"):
        if line.startswith(("$$ ", ">>>")):
            transcript.follow(line)
    return [*transcript.told, ""]


def in_a_clean_folder(path):
    with (
        tempfile.TemporaryDirectory() as folder,
        chdir(folder),
        patch.object(output, "rows_of", _rows),
        patch.dict(os.environ, COLUMNS="80", LINES="24", DEADLOG_HOME="home"),
    ):
        return replayed(path)


@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: path.stem)
def test_it_prints_what_it_did(path):
    assert in_a_clean_folder(path) == path.read_text("utf-8").split("\n")


if __name__ == "__main__":
    for transcript in TRANSCRIPTS:
        transcript.write_text("\n".join(in_a_clean_folder(transcript)), "utf-8", newline="\n")
