import re
import shutil
from collections import Counter
from pathlib import Path

import pytest

from deadlog.engine.core.asides import Asides
from deadlog.engine.core.timeline import fold
from deadlog.events.asides import DiceRolled, Imagined, OracleAnswered
from deadlog.events.characters import Joined
from deadlog.events.codec import from_plain, to_plain
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Pool
from deadlog.scenarios.freeform.oracle import answer_for, read_question
from deadlog.scenarios.freeform.words import word_lists
from tests.support import Table

PANTRY = Path(__file__).parents[1] / "random_tables" / "samples" / "pantry.md"


@pytest.fixture
def table():
    return Table("zombieworld")


def told(table, line):
    return "\n".join(event.told() for event in table.do(line))


def asides(table):
    return table.campaign.position.asides


def join(table, name, **fields):
    table.run(lambda play: play.emit(Joined(character=Character(name.lower(), name, "npc", **fields))))


def test_notes_and_the_journal_keep_their_text(table):
    assert told(table, "note meet [b]Dev @ 5") == "Note: meet [b]Dev @ 5"
    assert told(table, "journal Rain all day.") == "Rain all day."


def test_a_free_roll_takes_typed_dice(table):
    assert (
        told(table, "roll d% vs <=45 # climb @ 00") == "d% [100] = 100, needing 45 or less: failure  # climb"
    )
    assert told(table, "roll d6/4 @ 5").startswith("d6 [5] / 4 = 1.25")
    assert table.one(DiceRolled).total == 1


@pytest.mark.parametrize("line", ["roll d6 @ 7", "roll d6 @ 1 2", "roll 2d", "table gone", "thread pick"])
def test_a_refused_aside_writes_nothing(table, line):
    with pytest.raises(Refusal):
        table.do(line)
    assert (table.campaign.timeline.entries, asides(table)) == (1, Asides())


def test_asides_leave_the_game_alone_and_outlive_an_undo(table):
    join(table, "Wren")
    state = table.state
    for line in (
        "roll 3d6",
        "oracle",
        "generate place",
        "secret twist",
        "clock add Dusk",
        f'import "{PANTRY}"',
    ):
        table.do(line)
    assert table.state == state
    kept = asides(table)
    table.campaign.undo()
    assert not table.state.characters
    assert asides(table) == kept == fold(table.campaign.log).position.asides
    assert from_plain(to_plain(kept), Asides) == kept


def test_a_table_is_copied_into_the_campaign(table, tmp_path):
    path = Path(shutil.copy(PANTRY, tmp_path))
    assert told(table, f'import "{path}"').startswith("Imported Kitchen finds: 1d6, 3 rows.")
    path.write_text("d1 CELLAR\n1-1 Flooded", encoding="utf-8")
    assert told(table, "table kit @ 6 1").startswith("Kitchen finds: Rope | twine")
    assert told(table, f'import "{path}"').startswith("Replaced Cellar")
    assert told(table, "table kit @ 6 1").startswith("Kitchen finds: Flooded")


def test_a_later_import_may_call_an_earlier_one(table, tmp_path):
    (tmp_path / "yard.txt").write_text("`dice: [[cellar]]`", encoding="utf-8")
    assert "not here" in told(table, f'import "{tmp_path}"')
    table.do(f'import "{PANTRY}"')
    assert "not here" not in told(table, f'import "{tmp_path}"')


def test_a_secret_table_needs_a_secret_roll(table):
    table.do(f'secret import "{PANTRY}"')
    with pytest.raises(Refusal, match="no tables"):
        table.do("table cellar")
    assert all(event.secret for event in table.do("secret table cellar"))


@pytest.mark.parametrize(
    ("text", "question", "chance"),
    [
        ("is it locked", "Is it locked?", 50),
        ("Very Unlikely: is it locked?", "Is it locked?", 10),
        ("is it locked? likely", "Is it locked?", 70),
        ("is it locked (unlikely)", "Is it locked?", 30),
        ("is that likely", "Is that likely?", 50),
        ('35% "Is it locked?"', "Is it locked?", 35),
        ("certain", "", 90),
    ],
)
def test_the_likelihood_is_read_from_the_question(text, question, chance):
    assert read_question(text) == (question, chance)


@pytest.mark.rule("freeform.oracle")
def test_a_fifth_of_each_side_is_and_and_a_fifth_is_but():
    answers = Counter(answer_for(face, 70) for face in range(1, 101))
    assert list(answers.items()) == [
        ("yes, and", 14),
        ("yes", 42),
        ("yes, but", 14),
        ("no, but", 6),
        ("no", 18),
        ("no, and", 6),
    ]


@pytest.mark.rule("freeform.twist")
def test_twists_come_more_often_as_the_threat_grows(table):
    table.do("oracle likely Is it locked? @ 69 3")
    assert (table.one(OracleAnswered).answer, table.all(Imagined)) == ("yes, but", [])
    table.do("clock add Horde 2")
    table.do("clock tick horde 2")
    table.do("oracle likely Is it locked? @ 71 3")
    assert (table.one(OracleAnswered).answer, table.one(Imagined).kind) == ("no, but", "twist")


def twists(table, line="twist", count=40):
    return [told(table, line) for _ in range(count)]


@pytest.mark.rule("freeform.twist-weight")
def test_twists_grow_worse_with_the_threat(table):
    def disasters():
        shapes = [re.sub(r"\\\{\w+\\\}", ".*", re.escape(each)) for each in word_lists()["twist_disaster"]]
        return sum(any(re.fullmatch(f"Twist: {shape}", text) for shape in shapes) for text in twists(table))

    assert disasters() == 0
    for name in "abcdefg":
        table.do(f"clock add {name} 2")
        table.do(f"clock tick {name} 2")
    assert disasters() == 40


def test_twists_reuse_the_story_and_keep_its_secrets():
    plain, secretive = Table("zombieworld"), Table("zombieworld")
    join(secretive, "Lurker", hidden=True)
    for line in (
        "generate survivor",
        "thread add The mole",
        "clock add Doom 2",
        "clock tick doom 2",
        "oracle",
    ):
        secretive.do(f"secret {line}")
    for table in (plain, secretive):
        join(table, "Wren")
        table.do("thread add Find the {bus}")
        place = table.do("generate place")[0].name
    seen = twists(plain)
    assert twists(secretive) == seen
    assert all(name in " ".join(seen) for name in ("Wren", "Find the {bus}", place))
    assert "Lurker" in " ".join(twists(secretive, "secret twist", 150))


@pytest.mark.parametrize("line", ["prompt", "twist", "generate survivor", "generate place", "generate loot"])
def test_generators_vary_and_fill_every_blank(table, line):
    texts = {told(table, line) for _ in range(12)}
    assert len(texts) > 6
    assert not any("{" in text for text in texts)


def test_every_blank_names_a_list():
    blanks = {
        name for entries in word_lists().values() for name in re.findall(r"\{(\w+)\}", " ".join(entries))
    }
    assert blanks - set(word_lists()) == {"thread"}


def test_a_clock_fills_and_stops(table):
    assert told(table, 'clock add "Ward 3" 4') == "New clock: Ward 3 [....] 0/4"
    assert told(table, "clock tick ward 3") == "Ward 3 [#...] 1/4"
    assert told(table, "clock tick ward 9") == "Ward 3 [####] 4/4, full"
    with pytest.raises(Refusal, match="already stands at 4"):
        table.do("clock tick ward")
    assert told(table, "clock tick ward -2") == "Ward 3 [##..] 2/4"
    table.do("clock remove ward")
    assert not asides(table).shared.clocks


def test_a_secret_clock_is_apart_until_revealed(table):
    table.do("secret clock add The horde arrives")
    table.do("secret clock tick horde 2")
    with pytest.raises(Refusal, match="is secret"):
        table.do("clock tick horde")
    table.do("clock reveal horde")
    assert (asides(table).shared.clocks, asides(table).hidden.clocks) == (
        {"The horde arrives": Pool(2, 6)},
        {},
    )


def test_threads_open_and_close(table):
    table.do("thread add Find the bus")
    table.do("secret thread add The mole")
    table.do("thread reveal mole")
    with pytest.raises(Refusal, match="already"):
        table.do("thread add find the BUS")
    assert told(table, "thread close bus: burned out") == "Thread closed: Find the bus: burned out"
    assert told(table, "thread pick") == "Thread: The mole"


@pytest.mark.parametrize("line", ["prompt", "twist", "generate survivor", "generate place", "generate loot"])
def test_nobody_is_asked_to_roll_for_a_word_list(line):
    (imagined,) = Table("d6", typed_dice=True).do(line)
    assert imagined.faces and not imagined.typed
