import pytest

from deadlog.engine.core.state import DAWN, DAY
from deadlog.engine.history.audit.verdict import audit
from deadlog.engine.history.explain.compare import Difference, differences, two_moments
from deadlog.engine.history.fork import fork
from deadlog.engine.history.moments import moment
from deadlog.events.entry import Command
from deadlog.events.errors import DamagedLog, LogError, Refusal
from deadlog.events.log import LogFile
from deadlog.scenarios.games import game_for, reopen
from tests.engine.history.logs import audited, rows_of, solo, table

# Day 2 dawns at entry 3, is undone, and dawns again at entry 6. Entry 8 runs through days 3 and 4.
LINES = ("random Mara role builder", "stock food 9", "sleep", "undo", "stock food 3", "sleep", "hurt mara 2")


@pytest.fixture
def parent(tmp_path):
    path = tmp_path / "parent.jsonl"
    path.write_bytes(table(*LINES, "wait 50h", rules="unisystem").campaign.log.to_bytes())
    return path


def test_a_dawn_is_the_one_that_stands(parent):
    dawn = moment(LogFile(parent), day=2)
    assert (dawn.seq, dawn.entries, dawn.position.state.stores["food"]) == (6, 7, 9)
    assert moment(LogFile(parent), at=3).position.state.stores["food"] == 6


@pytest.mark.parametrize("day", [1, 2, 3, 4])
def test_a_dawn_is_found_even_within_a_long_wait(parent, day):
    state = moment(LogFile(parent), day=day).position.state
    assert (state.day, state.clock) == (day, (day - 1) * DAY + DAWN)


@pytest.mark.parametrize("when", [{"day": 0}, {"day": 5}, {"at": -1}, {"at": 9}, {"day": 1, "at": 1}])
def test_a_moment_that_never_was_is_refused(parent, when):
    with pytest.raises(Refusal):
        moment(LogFile(parent), **when)


@pytest.mark.parametrize("at", range(9))
def test_a_fork_passes_the_audit_names_its_parent_and_plays_on(parent, tmp_path, at):
    before, child = parent.read_bytes(), tmp_path / "child.jsonl"
    point = fork(parent, child, game_for, at=at)
    campaign = reopen(child)
    assert campaign.state == point.position.state
    campaign.submit(Command("stock", {"store": "fuel", "by": 1}))
    campaign.close()
    verdict = audit(LogFile(child), game_for, seal=point.seal, strict=True)
    assert verdict.ok
    assert "Forked from parent" in verdict.notes[-1].text
    assert parent.read_bytes() == before


@pytest.mark.parametrize("day", [1, 2])
def test_a_solo_game_forks_at_the_mornings_first_choice(tmp_path, day):
    parent, child = tmp_path / "solo.jsonl", tmp_path / "child.jsonl"
    parent.write_bytes(solo("unisystem"))
    fork(parent, child, game_for, day=day)
    campaign = reopen(child)
    assert (campaign.resume(), campaign.state.day, bool(campaign.state.survivors)) == ((), day, True)
    assert campaign.prompt
    campaign.close()


def test_a_fork_rescues_what_came_before_damage(parent, tmp_path):
    lines = parent.read_bytes().splitlines()
    parent.write_bytes(b"\xef\xbb\xbf" + b"\r\n\r\n".join([*lines[:7], b"garbage", *lines[8:]]))
    for name, when in (("a.jsonl", {"at": 6}), ("b.jsonl", {"day": 2})):
        fork(parent, tmp_path / name, game_for, **when)
        assert (tmp_path / name).read_bytes().splitlines()[:-1] == lines[:7]
    with pytest.raises(DamagedLog):
        fork(parent, tmp_path / "c.jsonl", game_for, at=7)
    assert not (tmp_path / "c.jsonl").exists()


def test_a_fork_never_overwrites_and_never_lands_on_another_day(parent, tmp_path):
    before = parent.read_bytes()
    with pytest.raises(LogError, match="already exists"):
        fork(parent, parent, game_for, at=2)
    assert parent.read_bytes() == before
    with pytest.raises(Refusal, match="entry 7 or 8"):
        fork(parent, tmp_path / "child.jsonl", game_for, day=3)


def test_a_fork_vouches_for_what_it_copied(parent, tmp_path):
    child = tmp_path / "child.jsonl"
    fork(parent, child, game_for, at=2)
    rows = rows_of(child.read_bytes())
    rows[2]["command"]["line"] = "something else"
    assert audited(child, rows).faults[0].seq == 3


@pytest.mark.parametrize(
    ("text", "seqs"), [("day 2", (6, 8)), ("D1 to day2", (0, 6)), ("#3 entry 7", (3, 7)), ("now 2", (8, 2))]
)
def test_moments_are_named_as_people_type_them(parent, text, seqs):
    assert tuple(point.seq for point in two_moments(LogFile(parent), text)) == seqs


@pytest.mark.parametrize("text", ["", "tuesday", "1 2 3", "day", "2x"])
def test_other_text_names_no_moments(parent, text):
    with pytest.raises(Refusal, match="one or two moments"):
        two_moments(LogFile(parent), text)


def test_a_comparison_holds_what_changed_and_nothing_else(parent):
    before, after = (point.position.state for point in two_moments(LogFile(parent), "2 7"))
    life = before.characters["mara"].pools["life"].now
    assert differences(before, after) == [Difference("Mara", "pool", "life", life, life - 2)]
