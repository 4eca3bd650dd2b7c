import pytest

from deadlog.cli.library import tail
from tests.cli.stories import saved, table


@pytest.mark.parametrize(("first", "short_by", "begins"), [(0, 0, 0), (2, 0, 2), (3, 0, 3), (0, 9, 1)])
def test_the_tail_goes_back_to_an_entry_or_to_the_last_whole_one_in_reach(
    first, short_by, begins, tmp_path, monkeypatch
):
    path = saved(table("note a", "note b", "note c"), tmp_path / "g.jsonl")
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes() + b"\r\n")
    monkeypatch.setattr(tail, "_REACH", path.stat().st_size - short_by)
    assert [entry.seq for entry in tail.last_entries(path, first)] == list(range(begins, 4))
