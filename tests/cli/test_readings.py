"""What each reading command makes of two fixed logs, whole.

After a change that is meant, run `python -m tests.cli.test_readings` and read the difference in git.
"""

import shlex
from pathlib import Path

import pytest

from deadlog.cli.render.story.filters import Sieve
from deadlog.cli.terminal import output
from deadlog.cli.viewer.launch import reel_of
from deadlog.cli.viewer.screen import Screen
from deadlog.events.log import LogFile
from tests.cli.stories import printed

FOLDER = Path(__file__).with_name("readings")
LOGS = {
    "table": FOLDER / "table.jsonl",
    "solo": FOLDER.parents[1] / "released/format-1/mid-play/fourteen-days-zombocalypse.jsonl",
}
WHYS = ("", "dev", "mara", "dev.blood", "dev spirit --all", "mara.speed", "june pistol", "food", "wall", "14")
READINGS = {
    "table-diary": ["export --gm"],
    "table-page": ["export -f html --gm"],
    "table-lonelog": ["export -f lonelog", "export -f lonelog --gm"],
    "table-sheet": ["export -f csv --gm"],
    "table-replay": ["replay --gm --detail", "replay --who june", "replay --session 2 --kind roll"],
    "table-why": [*(f"why {thing} --gm" for thing in WHYS), "why dev.spirit --json", "why dev"],
    "table-compare": ["compare 3 day 2 --gm", "compare day 2", "compare 5 5", "compare day 2 day 3 --json"],
    "table-state": ["state --at 15 --gm", "state --day 3", "state --day 2 --json"],
    "table-audit": ["audit --all", "audit --session 2"],
    "solo-page": ["export -f html"],
    "solo-lonelog": ["export -f lonelog"],
    "solo-why": [
        "why",
        "why food",
        "why mara",
        "why wall --all",
        "why rumor",
        "compare day 1 day 4",
        "state",
    ],
}


def read(name):
    log = LOGS[name.partition("-")[0]]
    if name.endswith("viewer"):
        return "\n".join(map(output.plain, screens(log))) + "\n"
    parts = []
    for line in READINGS[name]:
        command, *rest = shlex.split(line)
        text = printed(command, log, *rest).replace("\r\n", "\n")
        # The verdict above the seal depends on today's rules. The report beneath it does not.
        parts += [f"$ deadlog {line}\n", text.partition("Seal:")[2] if command == "audit" else text, "\n"]
    return "".join(parts)


def screens(log):
    reel = reel_of(LogFile(log), Sieve(), gm=True, detail=False)
    for size, index in (((80, 24), 12), ((120, 30), reel.last // 2), ((60, 15), reel.last)):
        reel.index = index
        screen = Screen(reel, lambda size=size: size)
        yield screen.header()
        yield from screen.body()


NAMES = (*READINGS, "table-viewer", "solo-viewer")


@pytest.mark.parametrize("name", NAMES)
def test_it_reads_as_recorded(name):
    assert read(name).split("\n") == (FOLDER / f"{name}.txt").read_text("utf-8").split("\n")


if __name__ == "__main__":
    for name in NAMES:
        (FOLDER / f"{name}.txt").write_text(read(name), "utf-8", newline="\n")
