"""The two game sessions in the GM's guide are what deadlog really prints."""

import re

from tests.cli.shell import deadlog
from tests.test_docs import blocks, text_of

PAGE = "running-a-table.md"
_TYPED = re.compile(r"^(?:gm>|\w+, roll [^:]*:) (.*)", re.MULTILINE)


def test_two_game_sessions_replay_and_settle_six_disputes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mall.toml").write_text(blocks(PAGE, "toml")[0], "utf-8")
    commands = [block.split()[2:] for block in blocks(PAGE, "console")]
    for command, transcript in zip(commands, blocks(PAGE, "transcript"), strict=True):
        result = deadlog(*command, script="\n".join(_TYPED.findall(transcript)) + "\n")
        assert result.status == 0, result.err
        assert " ".join(transcript.split()) in " ".join(result.out.split())
    assert "Game session 2 ends." in result.out
    answers = (
        "treat dev lou medkit",
        "Kit 1 1 0.7 +0.3 1 1 5 0 1",
        "failure, typed; 40% to succeed",
        '"attack kit z1: 9 12 1 1" becomes "attack kit z1: 9 12 1 4"',
        "Lou [Dodge d8:1",
        "Medkits 1 -> 0",
    )
    for line, answer in zip(re.findall(r"\? \| `(.*)` \|", text_of(PAGE)), answers, strict=True):
        assert answer in " ".join(deadlog("play", "mall", script=f"{line}\n").out.split())
    assert deadlog("audit", "mall", "--strict").status == 0
