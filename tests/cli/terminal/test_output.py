import io
import os
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deadlog.cli import paths
from deadlog.cli.terminal import output
from deadlog.cli.terminal.plain import script_lines
from deadlog.engine.text.files import MAX_BYTES
from deadlog.events.errors import LogError


class Screen(io.StringIO):
    def isatty(self):
        return True


pretended = pytest.mark.skipif(os.name == "nt", reason="Windows tells a real console from a Screen")


def wrapped(line, columns, hang=None):
    return [output.plain(row) for row in output.wrap(line, columns, hang)]


def test_wrapping_counts_columns_and_hangs_clear_of_a_key():
    assert wrapped("漢字 漢字 漢字", 10) == ["漢字 漢字", "漢字"]
    assert wrapped([("key", "  1 "), ("", "creep to the door")], 16) == ["  1 creep to the", "    door"]
    assert wrapped("  set in and long\nnext", 12) == ["  set in and", "  long", "next"]


@given(st.text(alphabet="ab 漢\n", max_size=90), st.integers(20, 40))
def test_wrapping_loses_nothing_and_overruns_nowhere(text, columns):
    rows = wrapped(text, columns)
    assert "".join("".join(rows).split()) == "".join(text.split())
    assert all(output.width(row) <= columns for row in rows)


@pytest.mark.parametrize("stream", [pytest.param(Screen, marks=pretended), io.StringIO])
def test_text_cannot_command_the_terminal(stream, monkeypatch):
    monkeypatch.setattr(sys, "stdout", stream())
    output.show("a\x1b]0;title\x07\x9b2J\r\u202eb[bold]\ud800")
    assert sys.stdout.getvalue() == "a�]0;title��2J��b[bold]�\n"


@pretended
@pytest.mark.parametrize(
    ("stream", "no_color", "bold"), [(Screen, "", True), (Screen, "1", False), (io.StringIO, "", False)]
)
def test_colour_only_on_a_terminal_that_wants_it(stream, no_color, bold, monkeypatch):
    monkeypatch.setattr(sys, "stdout", stream())
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm")
    output.show([("bold", "loud")])
    assert "1mloud" in sys.stdout.getvalue() if bold else sys.stdout.getvalue() == "loud\n"


@pretended
@pytest.mark.parametrize(("patience", "shown"), [(0, True), (60, False)])
def test_progress_shows_only_for_slow_work_and_wipes_itself(patience, shown, monkeypatch):
    monkeypatch.setattr(sys, "stderr", Screen())
    monkeypatch.setattr(output, "_PATIENCE", patience)
    with output.progress("Reading", 4) as update:
        update(1)
        update(2)
    assert ("Reading" in sys.stderr.getvalue()) == shown
    assert not sys.stderr.getvalue().rstrip("\r").rpartition("\r")[2].strip()


@pretended
def test_progress_waits_half_a_second_afresh_for_each_piece_of_work(monkeypatch):
    monkeypatch.setattr(sys, "stderr", Screen())
    bar = output.Progress("Reading")
    for now, done in ((10, 1), (10.4, 4), (20, 1), (20.4, 2), (20.5, 3)):
        assert sys.stderr.getvalue() == ""
        monkeypatch.setattr(output, "monotonic", lambda now=now: now)
        bar.update(done, 4)
    assert "Reading:  75%" in sys.stderr.getvalue()
    bar.clear()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_long_script_keeps_every_line_and_an_accent_that_comes_late(encoding):
    lines = [*(f"note {number}" for number in range(30_000)), "note José’s tin"]
    assert list(script_lines(io.BytesIO("\r\n".join(lines).encode(encoding)))) == lines


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_script_reads_the_same_however_it_was_saved(encoding, end):
    saved = end.join(["note José’s tin  ", "", "\xa0 2", "quit", "\x1a"]).encode(encoding)
    assert list(script_lines(io.BytesIO(saved))) == ["note José’s tin", "", "2", "quit"]


def test_an_endless_line_is_not_waited_for():
    class Endless:
        def read1(self, size):
            return b"y" * size

        readline = read1

    assert len(next(script_lines(Endless()))) < 2 * MAX_BYTES


@pytest.mark.parametrize("name", ["", "..", ".hidden", "NUL", "com1.old", "a\nb", "x" * 300, "a\0/b"])
def test_names_that_could_leave_the_data_folder_or_trouble_a_system_are_refused(name):
    with pytest.raises(LogError, match="cannot name a campaign"):
        paths.resolve(name)


def test_a_log_is_a_path_when_it_looks_like_one(home):
    assert paths.resolve("Öde night") == home / "Öde night.jsonl"
    assert [str(paths.resolve(log)) for log in ("g.jsonl", "./g")] == ["g.jsonl", "g"]
    for log in ("g", "g.jsonl", "./g"):
        assert paths.resolve(paths.spelled(paths.resolve(log))) == paths.resolve(log)


@pytest.mark.parametrize(("name", "file"), [("C:evil", "C%3Aevil.jsonl"), ("what?", "what%3F.jsonl")])
def test_punctuation_that_windows_forbids_is_quoted_in_the_files_name(home, name, file):
    assert (paths.resolve(name), paths.name_of(home / file)) == (home / file, name)
