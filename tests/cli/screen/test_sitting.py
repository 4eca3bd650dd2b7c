"""Where a typed line's words go, and what stands beside an option."""

import pytest

from deadlog.cli.screen.guests import Asked
from deadlog.cli.terminal.output import plain
from deadlog.scenarios.games import in_memory
from deadlog.scenarios.setups import new_setup
from deadlog.scenarios.solo.sums import sum_of
from tests.cli.screen.seats import Seat
from tests.cli.shell import deadlog
from tests.cli.stories import table


def solo(**setup):
    return Seat(in_memory(new_setup(seed="3", **setup)))


def story(seat):
    return [plain(line) for line, _ in seat.stage.story.paragraphs]


def test_a_query_opens_over_the_story_and_an_action_joins_it():
    seat = Seat(table("random Ann"))
    assert "Attributes:" in seat.types("sheet ann")
    assert "Esc closes" in seat.types("help blood")
    assert "is missing" in seat.types("hurt")
    assert story(seat) == []
    assert "is missing" not in seat.types("note rain\nstatus")
    assert (story(seat)[1], seat.stage.page) == ("Note: rain", None)


def test_an_answer_is_told_after_its_question():
    seat = solo()
    seat.until("Creep past")
    asked = seat.sitting.asked
    seat.types("")
    told = story(seat)
    echo = next(at for at, line in enumerate(told) if line.endswith(f"> {asked.options[asked.default]}"))
    assert told[echo - 1] == plain(asked.text[0])


def test_the_players_screen_has_nothing_of_the_gms_until_the_next_line():
    seat = Seat(table("random Ann"))
    assert seat.types("secret mark ann feverish").count("feverish") == 3
    assert "feverish" not in seat.types("players")
    assert not seat.stage.story.seek("feverish")
    assert seat.sitting.suggest("sheet ") == ()
    assert "For the players" in seat.rows()[0]
    assert seat.types("note rain").count("feverish") == 3


def test_handing_a_game_back_leaves_nothing_to_scroll_back_to():
    seat = solo()
    seat.types("takeover", "secret mark mara feverish", "undo", "handback")
    assert not seat.stage.story.seek("feverish")


def test_earlier_sittings_are_searched_and_are_told_once():
    seat = Seat(table("note the first night"))
    seat.types("note the second night")
    assert seat.stage.story.seek("first")
    assert [line.split()[-2] for line in story(seat) if "Note:" in line] == ["first", "second"]


def test_the_panel_takes_the_place_of_a_menus_own_figures():
    seat = solo()
    assert "Morning. What now?" in seat.text()
    assert ["MORNING" in seat.text(columns) for columns in (60, 59)] == [False, True]
    seat.types(str(next(n for n, one in enumerate(seat.sitting.asked.options, 1) if "Another plan" in one)))
    assert "│ Town" in seat.text()


@pytest.mark.parametrize("size", [(80, 22), (140, 43), (60, 12), (20, 5), (9, 2)])
def test_it_fits_with_wide_names(size):
    seat = Seat(table(*(f"random {'山田' * 9}{n}" for n in range(4)), "spawn zombie 2", rules="d6"))
    for line in ("fight", "help", "nonsense"):
        seat.types(line)
        seat.rows(*size)


def test_an_option_shows_the_sum_that_is_then_rolled_and_nothing_is_written():
    seat = solo()
    seat.until("Creep past")
    campaign, entries = seat.campaign, seat.campaign.timeline.entries
    creep = campaign.prompt.options[0]
    worked, seat.stage.picked = sum_of(campaign.game, campaign.position, creep), 0
    shown = seat.text(140, 43)
    assert f"{round(100 * creep.chance)}%  {worked.who} rolls Stealth" in shown
    assert f"d{worked.dice[0]} +" in shown and f", needs {worked.target}" in shown
    assert sum_of(campaign.game, campaign.position, campaign.prompt.options[-1]) is None
    assert campaign.timeline.entries == entries
    rolled = next(one for one in campaign.choose(creep.key)[0].entry.events if one.tag == "checked")
    assert (rolled.sides, rolled.modifiers, rolled.target) == (worked.dice, worked.parts, worked.target)


def test_a_fight_shows_each_orders_sum_beside_the_tracker():
    seat = solo()
    seat.until("Fight hand to hand")
    seat.types(str(next(n for n, one in enumerate(seat.sitting.asked.options, 1) if "hand to hand" in one)))
    shown = seat.until("Play the round")
    assert "Breath" in shown and " foes" in shown and "head " in shown and "Blood/Breath" not in shown
    who = seat.campaign.state.characters[seat.campaign.prompt.options[0].who]
    assert f"{who.name} rolls " in plain(seat.sitting.about_option(0)[0])
    cramped = [plain(row) for row in seat.sitting.panel(26).rows(4)]
    assert ("foes" in cramped[0], ["head " in row for row in cramped[1:]]) == (True, [True] * 3)
    told = story(seat)
    seat.types("1")
    assert any("the one " in option.label for option in seat.campaign.prompt.options)
    assert not any("the one " in label for label in seat.sitting.asked.options)
    seat.types("2")
    assert story(seat) == told


def test_help_gives_the_meaning_of_a_word_in_a_script_too():
    printed = deadlog("new", "g", script="help RUMOR\nhelp gm points\nhelp dark\nhelp terms\n").out
    for meaning in ("Rumor: What you have", "GM points: The game", "dark: The dark hides"):
        assert printed.count(meaning) == 2
    assert "zomb.humanity.vibe (" in deadlog("play", "g", script="help vibe\n").out


def test_the_odds_of_being_heard_are_explained_and_are_nobodys_sum():
    seat = solo()
    seat.until("something hears")
    about = [plain(line) for line in seat.sitting.about_option(len(seat.sitting.asked.options) - 1)]
    assert (" rolls " in about[0], about[1].partition(":")[0]) == (False, "something hears")


def test_the_ending_stays_in_sight_until_it_is_undone():
    seat = solo()
    seat.types("takeover", "kill party")
    assert seat.campaign.state.ending
    assert "Lost: " in plain(seat.sitting.asked.text[0])
    while seat.campaign.state.ending:
        seat.types("undo")
    assert "takes back the last choice" not in seat.text()


def test_a_long_menu_is_shown_whole_and_the_panel_shrinks_to_its_figures():
    seat = solo()
    seat.sitting.asked = Asked(["Well?"], [f"Plan {n} {'and so on ' * 5}" for n in range(1, 13)], 0)
    shown = seat.text()
    assert "Plan 1 " in shown and "Plan 12 " in shown
    assert all(words in shown for words in ("Mara ", "June ", "Food ", "Horde of "))
