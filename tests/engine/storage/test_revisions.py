from pathlib import Path

from deadlog.engine.storage import revisions
from deadlog.engine.storage.revisions import fingerprint


def test_any_source_or_data_file_at_any_depth_changes_it_but_not_line_ends_or_an_editors_files(tmp_path):
    (tmp_path / "deep").mkdir()
    seen = {fingerprint([tmp_path])}
    for name in ("rule.py", "deep/lines.toml"):
        (tmp_path / name).write_bytes(b"one\ntwo\n")
        seen.add(last := fingerprint([tmp_path]))
    assert len(seen) == 3
    (tmp_path / "rule.py").write_bytes(b"one\r\ntwo\r\n")
    (tmp_path / "deep" / "._lines.toml").write_bytes(b"\0")
    (tmp_path / ".#rule.py").symlink_to("gone")
    assert fingerprint([tmp_path]) == last


def test_it_covers_every_folder_but_the_shell():
    root = Path(__file__).parents[3]
    assert revisions.revision() == fingerprint([root / name for name in ("events", "engine", "scenarios")])
