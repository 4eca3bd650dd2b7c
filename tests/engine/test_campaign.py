from contextlib import closing

import pytest

from deadlog.engine.campaign import Campaign
from deadlog.engine.core.timeline import QUICK_UNDOS, fold
from deadlog.engine.mechanics.changes import change_store
from deadlog.engine.text.words import verbatim
from deadlog.events.campaign import Undone
from deadlog.events.errors import DamagedLog, Refusal
from deadlog.events.records import Option, Setup
from deadlog.events.rolls import Rolled
from deadlog.scenarios import games
from tests.support import Table

YES = [Option("yes", "Yes")]


@pytest.fixture
def table():
    table = Table("unisystem")
    table.do("random Ann")
    return table


def faces(table, line):
    table.do(line)
    return [roll.faces for roll in table.all(Rolled)]


def roll_ask_roll(play):
    play.roll(6, purpose="first", rule="")
    if play.offer(verbatim("More?"), YES):
        change_store(play, "food", 1, rule="", cause="asked")
    play.roll(6, purpose="second", rule="")


def test_undo_gives_no_new_dice_even_after_free_and_secret_rolls(table):
    first = [faces(table, "check ann strength") for _ in range(5)]
    for _ in first:
        table.campaign.undo()
        table.do("roll 3d6")
        table.do("secret roll d20")
    table.do("secret check ann strength")
    assert [faces(table, "check ann strength") for _ in first] == first


def test_undo_goes_to_any_depth_and_stays_in_the_log(table):
    states = []
    for _ in range(2 * QUICK_UNDOS + 5):
        states.append(table.state)
        table.do("stock food 1")
        table.do("stock ammo 1")
        table.campaign.undo()
    entries = table.campaign.timeline.entries
    for state in reversed(states):
        table.campaign.undo()
        assert table.state == state
    assert table.campaign.timeline.entries == entries + len(states)
    assert fold(table.campaign.log).position == table.campaign.position
    table.campaign.undo()
    with pytest.raises(Refusal, match="nothing to undo"):
        table.campaign.undo()


def test_an_aside_leaves_a_question_open_and_outlives_an_undo(table):
    table.run(roll_ask_roll)
    table.do("thread add Who locked the cellar")
    assert table.state.question.text == "More?"
    table.choose("yes")
    table.campaign.undo()
    assert (table.state.question, table.state.stores) == (None, {})
    assert table.campaign.position.asides.shared.threads


def test_in_solo_play_undo_reopens_the_question():
    table = Table("unisystem", gm=False)
    table.run(roll_ask_roll)
    table.choose("yes")
    table.campaign.undo()
    assert (table.state.question.text, table.state.stores) == ("More?", {})


def test_the_next_command_declines_an_offer_and_one_undo_brings_it_back(table):
    table.run(roll_ask_roll)
    before = table.state
    table.do("stock ammo 1")
    assert (table.state.question, table.state.stores, table.one(Rolled).purpose) == (
        None,
        {"ammo": 1},
        "second",
    )
    (step,) = table.campaign.undo()
    assert (table.state, step.entry.events[0].what) == (before, "stock ammo 1")


def test_a_command_is_refused_when_declining_would_raise_a_required_question(table):
    table.run(
        lambda play: (
            play.offer(verbatim("More?"), YES)
            or play.ask(verbatim("Which?"), [*YES, Option("other", "Other")])
        )
    )
    before = table.campaign.timeline.entries
    with pytest.raises(Refusal, match="another question follows"):
        table.do("stock ammo 1")
    assert (table.campaign.timeline.entries, table.state.question.text) == (before, "More?")


def test_typed_faces_wait_across_an_offer(table):
    table.run(roll_ask_roll, faces=[2, 5])
    table.decline()
    assert [(roll.faces, roll.typed) for roll in table.all(Rolled)] == [((2,), (0,)), ((5,), (0,))]


@pytest.mark.parametrize(("typed", "says"), [([2, 5, 1], "left over"), ([2, 7], "1 to 6"), ([0], "1 to 6")])
def test_a_spare_or_impossible_face_refuses_the_line_even_beyond_an_offer(table, typed, says):
    before = table.campaign.position
    with pytest.raises(Refusal, match=says):
        table.run(roll_ask_roll, faces=typed)
    assert table.campaign.position is before


def test_a_question_that_changed_rules_would_not_ask_is_withdrawn_on_resuming(table):
    sides = [6]
    table.run(lambda play: play.offer(verbatim(str(play.roll(sides[0], purpose="die", rule="").total)), YES))
    reopened = Campaign(table.campaign.log, lambda _: table.campaign.game)
    assert not reopened.resume()
    sides[0] = 8
    (step,) = reopened.resume()
    assert [event.lapsed for event in step.entry.events if isinstance(event, Undone)] == [True]
    assert reopened.state.question is None
    assert fold(reopened.log).position == reopened.position


def test_public_changes_after_a_secret_one_do_not_give_it_away(table):
    full = table["ann"].pools["life"].now
    table.do("secret hurt ann 4")
    (step,) = table.campaign.submit(table.parse("hurt ann 1"))
    assert (step.public[0].before, step.public[0].after) == (full, full - 1)
    assert table["ann"].pools["life"].now == full - 5
    table.do("reveal ann")
    assert table.campaign.position.seen.characters["ann"] == table["ann"]


def test_a_log_that_cannot_be_opened_is_not_left_locked(tmp_path):
    path = tmp_path / "torn.jsonl"
    games.create(path, Setup(rules="d6", gm=True)).close()
    sound = path.read_bytes()
    path.write_bytes(sound + b"nonsense\nmore\n")
    with pytest.raises(DamagedLog) as held:  # which keeps the writer alive
        games.reopen(path)
    path.write_bytes(sound)
    with closing(games.reopen(path)) as campaign:
        assert (campaign.timeline.entries, held.value.seq) == (1, 1)
