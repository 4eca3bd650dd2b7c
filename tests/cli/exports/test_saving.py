import errno
import io
import os
import sys

import pytest

from deadlog.cli import api
from deadlog.cli.main import run
from deadlog.events.errors import Refusal
from tests.cli.stories import printed, saved, solo, table


@pytest.fixture
def log(tmp_path):
    return saved(table("note the boiler", "secret note the cellar"), tmp_path / "night.jsonl")


@pytest.mark.parametrize(
    ("name", "format"),
    [
        ("a.md", "markdown"),
        ("a.HTML", "html"),
        ("a.csv", "csv"),
        ("a.lonelog.md", "lonelog"),
        ("a", "markdown"),
    ],
)
def test_a_file_holds_what_would_be_printed_in_the_format_of_its_ending(log, name, format):
    file = log.with_name(name)
    file.write_text("an older export")
    assert printed("export", log, "-o", file) == ""
    assert file.read_bytes().decode() == printed("export", log, "--format", format, "-o", "-")
    assert {path.name for path in log.parent.iterdir()} == {log.name, name}


def test_standard_output_is_utf_8_whatever_the_locale(tmp_path, monkeypatch):
    stream = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    monkeypatch.setattr(sys, "stdout", stream)
    assert run(["export", str(saved(table("note 山田"), tmp_path / "a.jsonl"))]) == 0
    assert "山田".encode() in stream.buffer.getvalue()


def _link(make):
    def place(log, other):
        try:
            make(log, other)
        except OSError:
            pytest.skip("this system makes no such link")

    return place


@pytest.mark.parametrize(
    "place",
    [
        _link(os.symlink),
        _link(os.link),
        lambda log, other: other.write_bytes(log.read_bytes()),
        lambda log, other: other.write_bytes(b"\xef\xbb\xbf\r\n" + log.read_bytes().replace(b"\n", b"\r\n")),
        lambda log, other: other.write_bytes(log.read_text().encode("utf-16")),
        lambda log, other: other.write_bytes(b"<<<<<<< HEAD\n" + log.read_bytes()[9:]),
    ],
    ids=["symlink", "hard link", "copy", "as an editor saved it", "UTF-16", "damaged"],
)
def test_a_log_under_any_name_is_never_overwritten(log, place):
    other = log.with_name("diary.md")
    place(log, other)
    if not other.exists():
        pytest.skip("this system makes no such link")
    before = log.read_bytes(), other.read_bytes()
    for target in (log, other):
        assert "never overwrites" in printed("export", log, "-o", target, status=2)
    assert (log.read_bytes(), other.read_bytes()) == before


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("new.jsonl", "would pass for a campaign"),
        (".", "is not a file"),
        ("", "is not a file"),
        ("missing/a.md", "there is no folder"),
        ("a" * 400, "Cannot write"),
        ("a\0b", "Cannot write"),
    ],
)
def test_a_bad_place_is_refused_and_nothing_is_made(log, monkeypatch, name, error):
    monkeypatch.chdir(log.parent)
    assert error in printed("export", log, "-o", name, status=2)
    assert list(log.parent.iterdir()) == [log]


def test_a_full_disk_or_a_damaged_log_leaves_the_older_export_whole(log, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    file = log.with_name("a.md")
    file.write_text("older")
    monkeypatch.setattr(os, "fsync", full)
    assert "no space left" in printed("export", log, "-o", file, status=2)
    log.write_bytes(log.read_bytes().replace(b"cellar", b"garret"))
    assert "is damaged" in printed("export", log, "-o", file, status=2)
    assert file.read_text() == "older"
    assert set(log.parent.iterdir()) == {log, file}


def test_the_prompt_exports_for_the_players_unless_told_and_picks_a_free_name(log, monkeypatch):
    monkeypatch.chdir(log.parent)
    with api.resume(log) as game:
        for line in (
            "export markdown",
            "export markdown",
            "export markdown gm",
            'export html "my page.html" gm',
        ):
            game.send(line)
        with pytest.raises(Refusal, match="never overwrites"):
            game.send("export csv night.jsonl")
    names = ("night.md", "night-2.md", "night-gm.md", "my page.html")
    assert ["cellar" in log.with_name(name).read_text("utf-8") for name in names] == [
        False,
        False,
        True,
        True,
    ]


def test_a_solo_player_is_not_given_the_gms_edition_at_the_prompt(tmp_path):
    with api.resume(saved(solo(), tmp_path / "a.jsonl")) as game, pytest.raises(Refusal, match="secrets"):
        game.send("export html gm")
