"""What lines mean, on a toy game that asks every kind of question on demand."""

import io
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deadlog.cli.repl.completion import suggest
from deadlog.cli.repl.interpreter import Interpreter
from deadlog.cli.repl.loop import converse
from deadlog.cli.repl.queries.table import QUERIES
from deadlog.cli.terminal import output
from deadlog.cli.terminal.plain import Console
from deadlog.engine.campaign import Campaign, first_entry
from deadlog.engine.core.verbs import Verb
from deadlog.engine.game import Menu, Pick
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.engine.text.words import verbatim
from deadlog.events.campaign import CampaignEnded
from deadlog.events.errors import Refusal
from deadlog.events.log import MemoryLog
from deadlog.events.records import Option, Setup
from deadlog.scenarios.games import game_for, in_memory
from tests.cli.shell import SAMPLES


def gamble(play):
    with play.quietly():
        play.check([6], purpose="luck", rule="", target=4)
    play.say(
        verbatim(
            "Tried again."
            if play.offer(verbatim("Try again?"), [Option("again", "Reroll")])
            else "Let it be."
        )
    )


def fork(play):
    play.say(
        verbatim(
            "Went "
            + play.ask(
                verbatim("Which way?"), [Option("left", "Left"), Option("right", "Right")], default="right"
            )
        )
    )


def christen(play):
    play.say(
        verbatim(
            "Called "
            + play.ask_text(verbatim("Its name?"), words=["Rex", "Old Shep", "roll over"], default="Dog")
        )
    )


def trap(play):
    if not play.offer(verbatim("Duck?"), [Option("duck", "Duck")]):
        fork(play)


class Crossroads:
    def advice(self, word):
        return ""

    def next(self, state):
        picks = [
            Pick("gamble", verbatim("Gamble"), gamble),
            Pick("rest", verbatim("Rest"), lambda play: play.say(verbatim("Rested."))),
            Pick(
                "end", verbatim("Give up"), lambda play: play.emit(CampaignEnded(won=False, reason="tired"))
            ),
        ]
        return Menu("day", "What now?", picks, "rest", hint="Rest is safe.")


def toy_game(setup):
    game = game_for(Setup(rules=setup.rules))
    game.director = Crossroads() if setup.title else None
    game.verbs |= {
        act.__name__ + "!": Verb(act.__name__ + "!", act, where="anywhere")
        for act in (gamble, fork, christen, trap)
    }
    return game


class Player:
    def __init__(self, menu=False, gm=True, **more):
        setup = Setup(rules="unisystem", seed="toy", gm=gm and not menu, title="Toy" * menu, **more)
        self.campaign = Campaign(MemoryLog([first_entry(toy_game(setup), setup)]), toy_game)
        self.shown = []
        self.interpreter = Interpreter(
            self.campaign, None, lambda line, hang: self.shown.append(output.plain(line))
        )
        self.session = self.interpreter.session

    def types(self, *lines):
        self.shown.clear()
        for line in lines:
            self.interpreter.feed(line)
            self.shown += map(output.plain, self.interpreter.prompt_lines())
        return "\n".join(self.shown)

    def refused(self, line):
        before = self.campaign.timeline.entries, self.campaign.position
        with pytest.raises(Refusal) as refusal:
            self.types(line)
        assert (self.campaign.timeline.entries, self.campaign.position) == before
        return str(refusal.value)

    def script(self, text, monkeypatch):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        return converse(self.interpreter, Console())

    def completes(self, line):
        return [line[: len(line) - found.replaces] + found.text for found in suggest(self.session, line)]


def test_a_menu_is_numbered_with_its_default_marked_and_its_hint_given_once():
    player = Player(menu=True)
    first = [output.plain(line) for line in player.interpreter.prompt_lines()]
    assert first == ["Tip: Rest is safe.", "What now?", "  1 Gamble   2 Rest [Enter]   3 Give up"]
    assert player.types("") == "Rested.\nWhat now?\n  1 Gamble   2 Rest [Enter]   3 Give up"


def test_an_offer_shows_the_quiet_roll_that_it_is_about():
    assert "[Luck d6:2, needed 4] failure\nTry again?" in Player(menu=True).types("1 @ 2")


@pytest.mark.parametrize(
    ("answer", "told"),
    [("1", "Tried"), ("y", "Tried"), ("YES", "Tried"), ("2", "Let it"), ("", "Let it"), ("No", "Let it")],
)
def test_answers_to_an_offer(answer, told):
    assert told in Player().types("gamble!", answer)


@pytest.mark.parametrize("line", ["0", "3", "-1", "1 2", "²", "maybe", "y", "random Kit", "1 @ 5"])
def test_a_required_question_refuses_everything_but_its_options(line):
    player = Player()
    player.types("fork!")
    assert player.refused(line)
    assert player.types("") == "Went right"


def test_queries_asides_and_refusals_leave_an_offer_open_and_a_game_command_declines_it():
    player = Player()
    player.types("gamble!", "status", "help", "note hm", "roll d6", "# a comment")
    player.refused("hurt nobody 1")
    assert player.campaign.state.question.text == "Try again?"
    assert player.types("random Kit").startswith("Let it be.\nKit")


def test_a_command_is_refused_when_declining_would_raise_a_required_question():
    player = Player()
    player.types("trap!")
    assert "offer first" in player.refused("random Kit")


@pytest.mark.parametrize(
    ("answer", "name"),
    [("", "Dog"), ("Why Not", "Why Not"), ('"undo"', "undo"), ("roll over", "roll over"), ("7", "7")],
)
def test_a_text_question_takes_any_words(answer, name):
    assert Player().types("christen!", answer).endswith(f"Called {name}")


def test_commands_still_work_at_a_text_question():
    player = Player()
    assert "Nobody is here" in player.types("christen!", "status")
    assert "question first" in player.refused("spawn zombie 2")
    player.types("undo")
    assert player.campaign.state.question is None


def test_typed_dice_are_asked_for_until_the_face_is_possible():
    player = Player(typed_dice=True)
    player.types("gamble!")
    assert player.interpreter.label == "Luck, roll d6: "
    assert "A d6 shows 1 to 6" in player.types("7")
    assert "left over" in player.refused("3 3")
    assert "d6:5" in player.types("5")


def test_an_aside_asks_for_its_dice_and_enter_leaves_the_rest_to_the_program():
    player = Player(typed_dice=True)
    assert "A d6 shows" in player.types("roll 3d6", "9")
    player.types("4", "")
    (rolled,) = list(player.campaign.log.entries())[-1].events
    assert (rolled.faces[0], len(rolled.faces), rolled.typed) == (4, 3, (0,))
    assert not player.interpreter.wants_faces


def test_an_impossible_face_after_an_at_sign_refuses_the_line():
    assert "A d6 shows" in Player(typed_dice=True).refused("gamble! @ 7")


def test_a_query_may_be_cut_short_unless_it_writes():
    player = Player()
    assert "Nobody is here" in player.types("statu")
    player.types("random Kit")
    assert "Did you mean undo?" in player.refused("und")
    assert "Did you mean spawn?" in player.refused("spwan zombie")


def test_a_dash_after_a_name_is_not_part_of_it():
    player = Player()
    player.types("finish won - at last")
    assert player.campaign.state.ending.reason == "- at last"


def test_nothing_asked():
    player = Player()
    assert player.types("", "  ") == ""
    assert "Nothing has been asked" in player.refused("1")


def test_a_solo_player_cannot_ask_for_a_gms_things():
    player = Player(menu=True)
    assert "for a GM" in player.refused("players")
    assert "takeover" in player.refused("spawn zombie")
    assert not player.completes("spa")


def test_the_end_of_a_script_declines_an_offer_and_quit_does_not(monkeypatch):
    for script, still_open in (
        ("gamble!\n", False),
        ("gamble!\nquit\n", True),
        ("gamble!\nnonsense\n", True),
    ):
        player = Player()
        assert player.script(script, monkeypatch) == ("nonsense" in script)
        assert bool(player.campaign.state.question) == still_open


def test_a_script_stops_at_the_ending_but_may_begin_by_undoing_one(monkeypatch):
    player = Player(menu=True)
    assert player.script("3\nundo\nnonsense\n", monkeypatch) == 0
    assert player.script("\nundo\n", monkeypatch) == 0
    assert player.campaign.state.ending
    player.script("undo\n", monkeypatch)
    assert not player.campaign.state.ending


def test_completion_of_commands_names_words_keywords_and_paths():
    player = Player()
    player.types('random "Mary Ann"', 'give mary called "road map"')
    assert player.completes("secret spa") == ["secret spawn"]
    assert player.completes("hurt m") == player.completes("hurt mary a") == ["hurt Mary Ann"]
    assert player.completes('hurt "ma') == ['hurt "Mary Ann"']
    assert player.completes("take mary ann ro") == ["take mary ann road map"]
    assert player.completes("fight ra") == ["fight range"]
    assert player.completes("fight range n") == ["fight range near"]
    assert player.completes(f'add "{SAMPLES}/th')[0].rstrip('"').endswith("theo.toml")
    assert player.completes("help typ") == ["help typing"]
    player.types("christen!")
    assert player.completes("old s") == ["Old Shep"]


def test_the_players_view_and_its_completions_hold_no_secret():
    player = Player(menu=True, scenario="toy")
    player.types("takeover", "random Kit", "secret spawn zombie called Lurker", "secret mark kit cursed")
    status = player.types("status")
    assert "Lurker" in status and "GM ONLY: cursed" in status
    seen = player.types("players", "players kit")
    player.types("handback")
    seen += (
        player.types("status", "sheet kit") + str(player.completes("sheet ")) + player.refused("sheet lurk")
    )
    assert "Lurker" not in seen and "cursed" not in seen


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_help_fits_the_screen_and_covers_every_command(rules):
    campaign, rows = in_memory(Setup(rules=rules, gm=True)), []
    interpreter = Interpreter(campaign, None, lambda line, hang: rows.extend(output.wrap(line, 79, hang)))
    session = interpreter.session
    assert not set(QUERIES) & set(campaign.game.verbs)
    interpreter.feed("help")
    assert len(rows) <= 22
    assert set(session.commands()) <= set(" ".join(map(output.plain, rows)).split())
    for name in session.commands():
        rows.clear()
        interpreter.feed(f"help {name}")
        assert output.plain(rows[0]).startswith(name)


_WORDS = [
    "hurt",
    "kit",
    "z1",
    "fight",
    "next",
    "sheet",
    "give",
    "undo",
    "why",
    "help",
    "rule",
    "secret",
    "wait",
]
_WORDS += [
    "@",
    "3",
    "-1",
    "9" * 30,
    '"',
    "called",
    "range",
    "2h",
    "y",
    "roll",
    "set",
    "\x1b[2J",
    "\ud800",
    "\0",
]


@settings(max_examples=25)
@given(
    st.lists(st.lists(st.sampled_from(_WORDS) | st.text(max_size=4), max_size=5).map(" ".join), max_size=6)
)
def test_any_line_is_done_or_refused_and_can_be_completed(lines):
    player = Player()
    player.types("random Kit", "spawn zombie")
    for line in lines:
        before = player.campaign.timeline.entries
        player.completes(line)
        player.interpreter.toolbar(line)
        try:
            player.types(line)
        except Refusal:
            assert player.campaign.timeline.entries == before
