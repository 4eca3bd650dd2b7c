import hashlib
import weakref
from collections import Counter

import pytest

from deadlog.engine.core.dice import half_up, seeded_die
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.rulesets import ruleset
from deadlog.engine.text.words import percent
from deadlog.events.entry import Command
from deadlog.events.records import Setup


def test_known_answers_pin_the_stream():
    assert [seeded_die("7", "game", counter, 20) for counter in range(8)] == [16, 19, 5, 3, 18, 20, 1, 2]


def test_a_die_is_the_hash_that_the_manual_describes():
    value = int.from_bytes(hashlib.sha256(b"seed:secret:41:0").digest()[:8], "big")
    assert seeded_die("seed", "secret", 41, 12) == value % 12 + 1


def test_a_value_that_would_favour_low_faces_is_hashed_again():
    sides = 2**63 + 1  # nearly half of all hashes are rejected

    def value(counter, attempt):
        return int.from_bytes(hashlib.sha256(f"s:game:{counter}:{attempt}".encode()).digest()[:8], "big")

    counter = next(n for n in range(99) if value(n, 0) >= sides > value(n, 1))
    assert seeded_die("s", "game", counter, sides) == value(counter, 1) + 1


def test_every_face_comes_up_about_as_often():
    faces = Counter(seeded_die("fair", "game", counter, 6) for counter in range(6000))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in faces.values())


@pytest.mark.parametrize(
    ("top", "bottom", "rounded"), [(5, 2, 3), (1, 2, 1), (49, 100, 0), (66, 4, 17), (4, 2, 2)]
)
def test_halves_round_up(top, bottom, rounded):
    assert half_up(top, bottom) == rounded


@pytest.mark.parametrize(
    ("chance", "shown"), [(0, "0%"), (0.001, "1%"), (0.125, "13%"), (0.999, "99%"), (1, "100%")]
)
def test_only_a_certainty_reads_as_one(chance, shown):
    assert percent(chance) == shown


def test_a_play_that_has_rolled_is_freed_without_the_collector():
    play = Play(ruleset("d6"), State(Setup("d6")), Command("roll"))
    play.roll(6, purpose="luck", rule="")
    alive = weakref.ref(play)
    del play
    assert alive() is None
