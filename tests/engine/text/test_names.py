import pytest

from deadlog.engine.text.names import check_name, find, fresh_id, match
from deadlog.events.errors import Refusal


@pytest.mark.parametrize("name", ["a" * 60, f" {'a' * 60} ", "a\u200db"])
def test_a_name_may_have_60_characters_and_joiners(name):
    check_name(name)
    assert find(name, {name: "id"}) == "id"


@pytest.mark.parametrize(
    ("name", "why"),
    [("a" * 61, "1 to 60"), (" \u200d", "1 to 60"), ("a\u2028b", "one line"), ("-_", "dashes")],
)
def test_an_unfit_name_is_refused(name, why):
    with pytest.raises(Refusal, match=why):
        check_name(name)


@pytest.mark.parametrize(
    ("typed", "exact", "found"),
    [("zoe", False, 1), ("zoë", False, 2), ("an", False, 3), ("an", True, None), (" ", False, None)],
)
def test_the_nearest_spelling_wins(typed, exact, found):
    assert find(typed, {"Zoë": 2, "Zoe": 1, "Ann": 3}, exact=exact) == found


def test_an_ambiguous_name_lists_six_at_most():
    with pytest.raises(Refusal, match="could be a1, a2, a3, a4, a5 or a6\\. "):
        match("a", [f"a{n}" for n in range(7, 0, -1)], "thing")


@pytest.mark.parametrize(("count", "listed"), [(0, False), (1, True), (12, True), (13, False)])
def test_a_miss_lists_up_to_twelve_names(count, listed):
    with pytest.raises(Refusal) as refusal:
        match("zzz", [f"a{n}" for n in range(count)], "thing")
    assert ('"zzz". There is' in str(refusal.value)) == listed


def test_a_later_word_matches_only_where_that_is_asked_for():
    assert match("ax", ["fire axe", "pickaxe"], "thing", by_any_word=True) == "fire axe"
    with pytest.raises(Refusal, match="no thing called"):
        match("ax", ["fire axe"], "thing")


@pytest.mark.parametrize(
    ("name", "taken", "made"),
    [
        ("Dr. O’Brien!", [], "dr-obrien"),
        ("?", [], "someone"),
        ("A", ["a"], "a-2"),
        ("A", ["a", "a-2"], "a-3"),
    ],
)
def test_an_id_is_plain_and_free(name, taken, made):
    assert fresh_id(name, taken) == made
