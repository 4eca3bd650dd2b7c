"""What a first prompt must not wait for. How long it does take is for the benchmarks."""

import re
import sys

import pytest

if sys.platform == "win32":
    pytest.skip("It needs a pseudo-terminal.", allow_module_level=True)

from tests.cli.screen.terminal import LEAVE, Terminal

LATER = re.compile(
    r"(chardet|icepool|jinja2|markdown_it|tabulate|tqdm)\b"
    r"|deadlog\.cli\.(exports|viewer|repl\.queries\.|render\.history)"
    r"|deadlog\.engine\.(amend|history|notation|rulesets\.(?!zombocalypse)|rulesets\.zombocalypse\.turns)"
    r"|deadlog\.scenarios\.(bots|freeform|random_tables|script\.checks|solo\.(siege|verbs|fight\.turns))"
)


def test_a_solo_game_begins_and_resumes_without_what_only_later_play_needs(tmp_path):
    listed = tmp_path / "modules.txt"
    prelude = (
        f"import atexit, sys; atexit.register(lambda: print(*sys.modules, file=open({str(listed)!r}, 'w')))"
    )
    for arguments in (("new", "first", "--seed", "1", "--start", "classic"), ("play", "first")):
        with Terminal(*arguments, prelude=prelude) as terminal:
            terminal.shows("Day 1, morning")
            terminal.press(LEAVE)
            assert terminal.ends() == 0
        loaded = listed.read_text().split()
        assert "deadlog.scenarios.solo.director" in loaded
        assert list(filter(LATER.match, loaded)) == []
