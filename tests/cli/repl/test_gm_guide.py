"""The evening in the GM's guide is what deadlog really prints."""

from tests.cli.shell import deadlog
from tests.test_docs import blocks

PROMPT = "gm>"


def paragraphs(text):
    """Each command with its output, however the lines were wrapped."""
    return [" ".join(part.split()) for part in text.split(PROMPT)[1:]]


def test_the_transcript_replays(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mara.toml").write_text(blocks("zombocalypse-characters.md", "toml")[0], "utf-8")
    (transcript,) = blocks("running-a-table.md", "transcript")
    typed = [line.removeprefix(PROMPT) for line in transcript.splitlines() if line.startswith(PROMPT)]
    result = deadlog("new", "pharmacy", "--gm", "--seed", 7, script="\n".join(typed) + "\n")
    assert (result.status, len(typed) > 20) == (0, True), result.err
    assert paragraphs(result.out.partition("Saved. Resume")[0]) == paragraphs(transcript)
