"""The most that a user's file may hold."""

import pytest

from deadlog.engine.text.files import parse_toml, read_text
from deadlog.events.errors import Refusal


@pytest.mark.parametrize(
    ("most", "more"),
    [
        (f"a = {-(2**53)}", f"a = {-(2**53) - 1}"),
        ("a" + ".b" * 23 + " = 1", "a" + ".b" * 24 + " = 1"),
        ("a = " + "[" * 24 + "]" * 24, "a = " + "[" * 25 + "]" * 25),
    ],
)
def test_a_limit_is_allowed_and_one_more_is_not(most, more):
    assert list(parse_toml(most, subject="it")) == ["a"]
    with pytest.raises(Refusal, match=r"24 levels|not a number"):
        parse_toml(more, subject="it")


@pytest.mark.parametrize(
    ("saved", "text"),
    [
        ("a" * 20, "a" * 20),
        ("```toml\na\n```", "\na\n"),
        ("a ```b```", "a ```b```"),
        ("```a``` b", "```a``` b"),
    ],
)
def test_a_file_may_fill_its_limit_and_loses_only_a_fence_round_all_of_it(saved, text, tmp_path):
    (tmp_path / "f").write_bytes(saved.encode())
    assert read_text(tmp_path / "f", what="sheet", limit=20) == text


@pytest.mark.parametrize(
    ("text", "why"),
    [("a = 1\nb = [1", "line 2, column 7: a comma or a closing"), ("a = " + "z" * 200, "\n  a = z{96}$")],
)
def test_a_fault_shows_its_place_and_the_start_of_its_line(text, why):
    with pytest.raises(Refusal, match=why):
        parse_toml(text, subject="it")
