from types import MappingProxyType

import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st

from deadlog.events.base import EVENT_TYPES, Event, event
from deadlog.events.campaign import Narrated
from deadlog.events.characters import Joined
from deadlog.events.codec import UnknownShape, from_plain, to_plain
from deadlog.events.entry import Command, Entry
from deadlog.events.frame import seal, unseal
from deadlog.events.records import Character, Condition, Item, Pool

DAMAGE = {"type": "damage_taken", "who": "mara", "pool": "blood", "before": 12, "after": 9}
ROLL = {"type": "rolled", "sides": [6], "faces": [4], "counter": 0, "purpose": "damage", "total": 4}


@pytest.mark.parametrize(
    "plain",
    [
        {**DAMAGE, "secret": "false"},
        {**DAMAGE, "after": 3.9},
        {**DAMAGE, "after": True},
        {**DAMAGE, "after": "9"},
        {**DAMAGE, "who": None},
        {**DAMAGE, "parts": "abc"},
        {**DAMAGE, "parts": [["armour", -2]]},
        {**DAMAGE, "parts": [{"label": "armour", "amount": 1}, {"label": "armour", "amount": True}]},
        {**ROLL, "faces": "4"},
        {**ROLL, "faces": [4.0]},
        {**ROLL, "faces": [4, True]},
        {**ROLL, "stream": "loaded"},
        {**ROLL, "stream": None},
        {"type": "joined", "character": {"id": "a", "name": "A", "absent_since": "3"}},
        {"type": "joined", "character": {"id": "a", "name": "A", "rolls": {"blood": [6, "4"]}}},
        {"type": "campaign_began", "setup": {"options": "abc"}},
        {"type": "campaign_began", "setup": {"options": ["abc", 1]}},
        {"type": "campaign_began", "setup": {"script": []}},
        {key: value for key, value in DAMAGE.items() if key != "after"},
        {key: value for key, value in DAMAGE.items() if key != "type"},
        {"type": "joined", "character": {"id": "a", "name": "A", "skills": {"search": "3"}}},
        {"type": "joined", "character": {"id": "a", "name": "A", "skills": [["search", 3]]}},
        ["damage_taken"],
    ],
)
def test_a_value_of_the_wrong_type_is_an_error_and_never_a_guess(plain):
    with pytest.raises(ValueError) as raised:
        from_plain(plain, Event)
    assert not isinstance(raised.value, UnknownShape)


@pytest.mark.parametrize("plain", [{**DAMAGE, "colour": "red"}, {"type": "exploded"}])
def test_what_a_later_version_wrote_is_told_from_damage(plain):
    with pytest.raises(UnknownShape):
        from_plain(plain, Event)


def test_defaults_are_left_out():
    assert to_plain(from_plain(DAMAGE, Event)) == DAMAGE


@pytest.mark.parametrize("until", [None, 0, 3])
def test_a_field_that_may_be_empty_takes_null_or_its_own_type(until):
    assert from_plain({"id": "groggy", "until": until}, Condition).until == until


def test_a_character_comes_back_whole():
    mara = Character(
        "mara",
        "Mara",
        pools={"blood": Pool(-2, 22)},
        conditions={"groggy": Condition("groggy", "groggy", until=0)},
        items={"axe": Item("axe", "Axe", slot="melee", stats={"durability": 8}, tags=("tool",))},
        rolls={"blood": (6, 4)},
    )
    assert from_plain(to_plain(Joined(character=mara)), Event) == Joined(character=mara)


@given(st.text())
def test_any_text_stays_on_one_line_and_comes_back(text):
    entry, line = seal(Entry(seq=3, events=(Narrated(text=text),)), "before")
    assert line.count(b"\n") == 1
    assert unseal(line.strip(), 3, "before") == entry


def test_a_tag_cannot_be_used_twice():
    with pytest.raises(TypeError, match="slept"):

        @event("slept")
        class Napped(Event):
            pass


def test_a_gm_with_jq_can_find_the_main_kinds():
    assert {
        "rolled",
        "checked",
        "damage_taken",
        "spirit_lost",
        "scavenged",
        "slept",
        "infection_checked",
    } <= set(EVENT_TYPES)


def test_events_are_frozen():
    with pytest.raises(AttributeError):
        Narrated(text="a").text = "b"


def test_an_event_class_is_strict_from_its_very_first_use():
    @event()
    class Dozed(Event):
        hours: int

    @event()
    class Dreamt(Dozed):
        of: str = "home"

    with pytest.raises(TypeError):
        Dreamt()
    assert vars(Dreamt(hours=2)) == {"rule": "", "secret": False, "hours": 2, "of": "home"}
    with pytest.raises(TypeError):
        Dozed(hours=2, of="home")


def test_a_line_holds_what_to_plain_gives_whatever_the_containers():
    mara = Character("mara", "Mara", pools=MappingProxyType({"blood": Pool(3, 9)}), rolls={"blood": (6, 4)})
    entry = Entry(seq=3, command=Command("add", {"by": {1: ("a",)}}), events=(Joined(character=mara),))
    sealed, line = seal(entry, "")
    assert orjson.loads(line) == to_plain(sealed)
