"""Following a log while it is being written."""

from contextlib import closing

import pytest
from prompt_toolkit.input import DummyInput, create_pipe_input
from prompt_toolkit.output import DummyOutput

from deadlog.cli.commands import watch as command
from deadlog.cli.repl.interpreter import Interpreter
from deadlog.cli.terminal.output import plain
from deadlog.cli.viewer.following import Follower, told
from deadlog.cli.viewer.watch import Watch
from deadlog.engine.core.timeline import QUICK_UNDOS
from deadlog.scenarios.games import create
from deadlog.scenarios.setups import new_setup
from tests.cli.shell import deadlog
from tests.cli.stories import saved, table, type_in


@pytest.fixture
def game(tmp_path):
    """It holds the log's lock throughout."""
    with closing(create(tmp_path / "g.jsonl", new_setup(gm=True, seed="1", rules="unisystem"))) as campaign:
        yield type_in(campaign, "random Ann", "stock food 5")


@pytest.fixture
def watch(game, tmp_path):
    return Watch(Follower(tmp_path / "g.jsonl"), input=DummyInput(), output=DummyOutput())


def shown(watch):
    watch.catch_up()
    return "\n".join(map(plain, watch.draw(100, 24)))


def test_what_is_undone_leaves_the_story_and_a_redo_brings_it_back(game, watch):
    type_in(game, "stock food +2 a gift", "note rain")
    assert "Meals 7▲" in shown(watch)
    type_in(game, "undo")
    now = shown(watch)
    assert ("Meals 5▼" in now, "5 -> 7" in now, "Note: rain" in now, "▌Withdr" in now) == (
        True,
        False,
        True,
        True,
    )
    type_in(game, "redo")
    assert "5 -> 7" in shown(watch)
    assert watch.follower.position == game.position
    assert not watch.catch_up()


def test_an_undo_that_goes_further_back_than_it_remembers(tmp_path):
    campaign = table(*["stock food +1"] * (QUICK_UNDOS + 1))
    follower = Follower(saved(campaign, tmp_path / "g.jsonl"))
    saved(type_in(campaign, f"undo {QUICK_UNDOS}", "undo"), follower.path)
    assert len(follower.poll()) == QUICK_UNDOS + 1
    assert (follower.position.seen.stores, list(told(follower.standing()))) == ({}, [])


def test_an_amendment_rewrites_the_story_and_only_the_correction_is_news(game, watch):
    entry = game.timeline.entries
    type_in(game, "stock food +2", "stock ammo 3")
    shown(watch)
    amend(game, f"amend {entry} stock food +4")
    now = shown(watch)
    assert ("Meals 9▲" in now, "5 -> 7" in now, "▌  Meals 5 -> 9" in now) == (True, False, True)
    assert (now.count("0 -> 3"), "▌  Ammo" in now) == (1, False)
    assert now.index("5 -> 9") < now.index("0 -> 3")


def amend(game, line):
    Interpreter(game, None, lambda line, hang: None).feed(f"{line}\ny")


def test_a_secret_moves_nothing_on_the_screen(game, watch):
    entry = game.timeline.entries
    type_in(game, "secret mark ann feverish", "hurt ann 2")
    watch.catch_up()
    before = watch.draw(100, 24)
    for line in (
        "secret spawn zombie",
        "undo",
        "secret check ann strength",
        "secret note x",
        "secret clock add Y 4",
    ):
        type_in(game, line)
        assert watch.catch_up()
        assert watch.draw(100, 24) == before, line
    amend(game, f"amend {entry} secret mark ann cold")
    watch.catch_up()
    assert watch.draw(100, 24) == before


def test_a_torn_line_waits_for_its_end_and_damage_leaves_the_last_good_view(tmp_path):
    path = saved(table("note one", "note two", "note three"), tmp_path / "g.jsonl")
    whole = path.read_bytes()
    path.write_bytes(whole[:-30])
    watch = Watch(Follower(path), input=DummyInput(), output=DummyOutput())
    for data, three, trouble in (
        (whole[:-20], False, False),
        (whole[:-1], True, False),
        (whole + b'{"seq":4,"for', True, False),
        (whole + b"rubbish\n" * 2, True, True),
        (whole, True, False),
    ):
        path.write_bytes(data)
        now = shown(watch)
        assert (now.count("Note: two"), now.count("Note: three"), "cannot be read" in now) == (
            1,
            three,
            trouble,
        )
    path.unlink()
    assert "cannot be read" in shown(watch)
    saved(table("note another"), path)
    now = shown(watch)
    assert ("another" in now, "two" in now) == (True, False)


@pytest.mark.parametrize(
    ("keys", "there", "gone"),
    [
        ("", "line 39", "line 9 "),
        ("kkk", "End the latest", "line 39"),
        ("k\x1b[F", "line 39", "End the"),
        ("\t", "line 39", "Party"),
        ("h", "Handouts", "line 39"),
    ],
)
def test_its_keys(keys, there, gone, tmp_path):
    prep = tmp_path / "prep.toml"
    prep.write_text('[handouts.rota]\ntext = "One name is left."\n')
    campaign = table(f'prep "{prep}"', "show rota", *(f"note line {n}" for n in range(40)), rules="d6")
    with create_pipe_input() as pipe:
        watch = Watch(Follower(saved(campaign, tmp_path / "g.jsonl")), input=pipe, output=DummyOutput())
        pipe.send_text(keys + "q")
        watch.run()
    now = shown(watch)
    assert (there in now, gone in now) == (True, False)


def test_off_a_terminal_it_prints_public_lines_as_they_are_written(game, tmp_path, monkeypatch):
    lines = ["secret note the cellar", "note rain", "stock food +1", "undo"]

    def meanwhile(_):
        if not lines:
            raise KeyboardInterrupt
        type_in(game, lines.pop(0))

    monkeypatch.setattr(command, "sleep", meanwhile)
    result = deadlog("watch", tmp_path / "g.jsonl")
    *_, first, note, stocked, undone = result.out.splitlines()
    assert (result.status, "0 -> 5" in first, note, "5 -> 6" in stocked, undone[:6]) == (
        0,
        True,
        "Note: rain",
        True,
        "Withdr",
    )
    assert "There is no campaign" in deadlog("watch", "nothing").err
