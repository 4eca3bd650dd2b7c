import pytest

from deadlog.events import frame
from deadlog.events.campaign import Narrated
from deadlog.events.entry import Entry
from deadlog.events.errors import DamagedLog, Faults, Refusal, did_you_mean


def test_a_line_may_be_as_long_as_the_limit_and_no_longer(monkeypatch):
    entry = Entry(seq=0, events=(Narrated(text="a"),))
    _, line = frame.seal(entry, "")
    monkeypatch.setattr(frame, "MAX_LINE", len(line.strip()))
    assert frame.seal(entry, "")[1] == line
    with pytest.raises(Refusal, match="too much for one entry"):
        frame.seal(Entry(seq=0, events=(Narrated(text="ab"),)), "")


@pytest.mark.parametrize(
    ("line", "why"),
    [(b"{", "not valid JSON"), (b"[]", "not a JSON object"), (b'{"seq":2}', "entry 2 stands in its place"),
     (b'{"seq":1,"format":"9"}', "hash does not match")],
)  # fmt: skip
def test_damage_is_named(line, why):
    with pytest.raises(DamagedLog, match=why) as damage:
        frame.unseal(line, 1, "")
    assert (damage.value.seq, damage.value.kind) == (1, "chain")


def test_faults_are_counted_and_two_guesses_are_enough():
    assert [str(Faults("It", faults)) for faults in ("a", "ab")] == [
        "It has 1 fault:\n  a",
        "It has 2 faults:\n  a\n  b",
    ]
    assert did_you_mean("REST", ["Rests", "rested", "resting"]) == " Did you mean Rests or rested?"
