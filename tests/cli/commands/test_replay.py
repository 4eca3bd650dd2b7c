import pytest

from deadlog.cli import api
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.engine.text.words import verbatim
from deadlog.events.records import Option
from tests.cli.stories import evening, printed, saved, solo, table
from tests.support import Table


@pytest.fixture
def log(tmp_path):
    return saved(evening(), tmp_path / "evening.jsonl")


def days_in(text):
    return [int(line.split()[2]) for line in text.splitlines() if line.startswith("== Day")]


def test_the_story_is_told_in_order_under_a_heading_for_each_day(log):
    text = printed("replay", log)
    told = ["== Day 1", "Note: Mara takes", "== Day 2", "A fight begins", "== Day 3", "dies (a fall)"]
    assert [text.index(words) for words in told] == sorted(text.index(words) for words in told)
    assert "DAY" not in text
    assert "\x1b" not in text


def test_the_players_see_no_secret_no_undo_and_no_entry_number(log):
    text = printed("replay", log)
    for hidden in ("cellar", "feverish", "wrong person", "#"):
        assert hidden not in text


def test_the_gm_sees_secrets_and_undos_beside_their_entries(log):
    lines = printed("replay", log, "--gm").splitlines()
    seq = next(entry.seq for entry in evening().log.entries() if entry.command and entry.command.secret)
    assert f"#{seq:<5} GM ONLY: Note: the cellar is not empty" in lines
    assert any("wrong person" in line for line in lines)


@pytest.mark.parametrize("flags", [(), ("--gm",), ("--detail",)])
def test_a_withdrawn_entry_is_not_told(log, flags):
    assert "Mara" not in printed("replay", log, "--kind", "damage", "--day", "1", *flags)


def test_a_detailed_replay_mentions_the_undo_and_the_bookkeeping(log):
    text = printed("replay", log, "--detail")
    assert "wrong person" in text
    assert "Mara sleeps 8 hours." in text
    assert "cellar" not in text


def test_a_note_outlives_the_undo_of_the_night_before_it(tmp_path):
    log = saved(
        table("random Mara", "sleep", "note written on a day that never was", "undo"), tmp_path / "a.jsonl"
    )
    text = printed("replay", log)
    assert days_in(text) == [1]
    assert "a day that never was" in text


@pytest.mark.parametrize(("days", "shown"), [("2", [2]), ("1-2", [1, 2]), ("2-", [2, 3]), ("2..9", [2, 3])])
def test_days_are_picked(log, days, shown):
    assert days_in(printed("replay", log, "--day", days)) == shown


def test_an_entry_that_runs_past_dawn_is_told_on_both_days(log):
    assert "Meals 40 ->" in printed("replay", log, "--day", "1")
    assert "Meals 40 ->" not in printed("replay", log, "--day", "2")


def test_a_game_session_is_picked(log):
    first, second = (printed("replay", log, "--session", number) for number in "12")
    assert "Game session 1 ends." in first
    assert "a fall" not in first
    assert second.splitlines()[:2] == ["== Day 3 ==", "Note: Dev O'Brien kept the keys."]


def test_a_survivor_is_picked_by_any_prefix_with_the_prose_that_names_them(log):
    text = printed("replay", log, "--who", "MA")
    assert "Mara takes the first watch" in text
    assert "Postman is destroyed" in text
    assert "a fall" not in text
    assert "Meals" not in text


def test_a_name_is_not_found_inside_a_longer_one(tmp_path):
    log = saved(table("random Ann", "random Anna", "note Anna sings"), tmp_path / "a.jsonl")
    assert "Anna" not in printed("replay", log, "--who", "ann")


def test_somebody_who_has_left_the_table_can_be_picked(log):
    assert "Enter Postman" in printed("replay", log, "--who", "postman")


@pytest.mark.parametrize(
    ("kind", "there", "absent"),
    [
        ("notes", "We found the school", "Meals"),
        ("stores", "(rats)", "Note"),
        ("deaths", "dies (a fall)", "Postman"),
        ("fights", "Postman is destroyed", "a fall"),
        ("rolls", "Starting Blood", "Note"),
        ("undos", "wrong person", "Note"),
        ("stores_gained", "Meals 0 -> 40", "rats"),
        ("note,death", "a fall", "Meals"),
    ],
)
def test_a_kind_of_event_is_picked(log, kind, there, absent):
    text = printed("replay", log, "--kind", kind)
    assert there in text
    assert absent not in text


def test_an_infection_is_picked_only_for_those_who_know_of_it(tmp_path):
    log = saved(table("random June", "secret infect june"), tmp_path / "a.jsonl")
    assert "June: infected" in printed("replay", log, "--kind", "infection", "--gm")
    assert printed("replay", log, "--kind", "infection") == "Nothing in the story matches that.\n"


def test_a_question_reads_as_prose_above_its_answer(tmp_path):
    played = Table()
    played.run(
        lambda play: play.ask(
            verbatim("Someone knocks."), [Option("open", "Open it"), Option("wait", "Wait")]
        )
    )
    played.choose("wait")
    log = saved(played.campaign, tmp_path / "a.jsonl")
    assert printed("replay", log) == "== Day 1 ==\nSomeone knocks.\n> Wait\n"
    assert "Someone knocks.\n\n**→ Wait**" in printed("export", log)
    assert "=> Someone knocks.\n\n@ Wait" in printed("export", log, "--format", "lonelog")


def test_filters_combine(log):
    text = printed("replay", log, "--kind", "notes", "--who", "mara", "--day", "1-3")
    assert text == "== Day 1 ==\nNote: Mara takes the first watch.\n"


@pytest.mark.parametrize(
    ("flags", "error"),
    [
        (("--day", "9"), "There is no day 9. This campaign has reached day 3."),
        (("--day", "0"), '"0" is not a day'),
        (("--day", "3-2"), '"3-2" is not a day'),
        (("--day", "²"), "is not a day"),
        (("--session", "3"), "This campaign has had 2 game sessions."),
        (("--who", "marra"), "Did you mean Mara?"),
        (("--kind", "deths"), "Did you mean deaths"),
        (("--kind", "d"), "could be damage or deaths"),
    ],
)
def test_a_bad_filter_names_its_fault(log, flags, error):
    assert error in printed("replay", log, *flags, status=2)


def test_an_empty_table_says_so(tmp_path):
    assert printed("replay", saved(table(), tmp_path / "a.jsonl")) == "Nothing has happened yet.\n"


def test_a_damaged_log_is_told_up_to_the_damage(log):
    log.write_bytes(log.read_bytes().replace(b"rats", b"mice"))
    assert "is damaged" in printed("replay", log, status=2)
    assert days_in(printed("replay", log, "--day", "1")) == [1]


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_a_solo_game_replays_under_every_rulebook_and_its_log_is_untouched(tmp_path, rules):
    log = saved(solo(rules), tmp_path / "a.jsonl")
    before = log.read_bytes()
    assert days_in(printed("replay", log)) == list(range(1, solo(rules).state.day + 1))
    assert log.read_bytes() == before


def test_the_prompt_replays_for_the_gm_or_for_the_players(log):
    with api.resume(log) as game:
        assert "cellar" in "".join(game.send("replay day 1 kind notes"))
        assert game.send("replay kind notes who mara session 1 players") == [
            "== Day 1 ==",
            "Note: Mara takes the first watch.",
        ]
