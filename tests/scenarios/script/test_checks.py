import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deadlog.events.errors import Faults, Refusal
from deadlog.scenarios.script import language, library

PAGES = Path(__file__).parents[3] / "docs" / "authors"
MANUAL = (PAGES / "scenario-format.md").read_text("utf-8")
GUIDE = (PAGES / "writing-scenarios.md").read_text("utf-8")
FERRY = "\n".join(re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL))
EVENT = '\n[events.x]\nat = "evening"\n'


def load(tmp_path, text):
    path = tmp_path / "ferry.toml"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return library.load(str(path))


def faults(tmp_path, text):
    with pytest.raises(Faults) as raised:
        load(tmp_path, text)
    return raised.value.faults


@pytest.mark.parametrize("scenario", [listing.id for listing in library.shipped()])
def test_each_shipped_scenario_passes_the_checks_that_users_get(scenario):
    path = Path(library.__file__).parents[1] / "content" / f"{scenario}.toml"
    assert library.load_file(path) == library.load(scenario)


@pytest.mark.parametrize(
    ("added", "fault"),
    [
        (EVENT + 'txet = "a"', "events.x.txet: there is no such field. Did you mean text?"),
        ('\n[events.x]\nat = "evning"', 'events.x.at: "evning" is not allowed. Did you mean evening?'),
        ('\n[events.x]\ntext = "a"', "events.x.at: it is missing"),
        (EVENT + 'weight = "lots"', "events.x.weight: it should be a whole number"),
        (EVENT + 'when = "visited garrage"', 'there is no place called "garrage". Did you mean garage?'),
        (EVENT + 'when = "remembered skiper"', 'no effect remembers "skiper". Did you mean skipper?'),
        (EVENT + 'effects = "deisel +1"', "Did you mean diesel?"),
        (EVENT + 'effects = "diesel 1"', "with its sign"),
        (EVENT + 'effects = "import os"', 'no effect starts with "import"'),
        (EVENT + 'effects = "fight 2"', 'write it as "fight AMOUNT FOE"'),
        (EVENT + 'effects = "fight 900 zombies"', "1 to 60"),
        (EVENT + 'effects = "harm who bite"', 'nobody is cast as "who"'),
        (EVENT + 'text = "{who.__class__}"\nwho = "any"', "no placeholder {who.__class__}"),
        (EVENT + 'text = "[[loot]]"', 'no table called "loot"'),
        (EVENT + 'who = "medick"', "Did you mean medic?"),
        (EVENT + 'when = "day > 6"', "events.x: it can never happen: no day"),
        (EVENT + 'when = ["food > 5", "food < 3"]', "can never happen: no food"),
        (EVENT + 'when = ["gunfire", "not gunfire"]', "its opposite"),
        (EVENT + 'when = "here garage"', "only on a mission"),
        (
            EVENT + 'when = "remembered egg"\neffects = "remember egg"',
            'nothing that can happen remembers "egg"',
        ),
        ('\n[events.x]\nat = "then"', '"then x"'),
        (
            EVENT + 'options = [{label = "Pay", effects = "food -3"}]',
            "one must have no conditions and no cost",
        ),
        ('\n[endings.y]\nwon = false\nreason = "a"', "endings.y: it can never happen"),
        ('\n[places.y]\nname = "Y"\nmission = "fod"', "Did you mean food?"),
        ("\n[goods.ration]\nprice = 0", "goods.ration.price: it should be 1 or more"),
        ("\n[lines]\nquiet-nihgt = 'a'", "Did you mean quiet-night?"),
        ("\n[[tables]]\nname = 'a'\nrows = ['[[a]]']", "a"),
    ],
)
def test_a_fault_is_named_with_its_place(tmp_path, added, fault):
    found = faults(tmp_path, FERRY + added)
    assert any(fault in one for one in found), found


def test_every_fault_comes_at_once(tmp_path):
    text = (
        FERRY.replace('"mara"', '"marra"')
        .replace("days = 6", "dayz = 6")
        .replace("price = 4", "price = true")
    )
    places = [fault.split(":")[0] for fault in faults(tmp_path, text)]
    assert {"dayz", "start.party", "goods.diesel.price"} <= set(places)


def test_an_empty_file_says_what_it_needs(tmp_path):
    assert {fault.split(":")[0] for fault in faults(tmp_path, "# nothing yet\n")} == {"title", "start.party"}


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + FERRY.replace("\n", "\r\n").encode(),
        FERRY.encode("utf-16"),
        FERRY.replace("[places.garage]", "[Places.Garage]")
        .replace('"evening"', '" Evening"')
        .replace("days = 6", 'Days = "6"'),
        FERRY.replace('party = ["mara"', 'party = ["Mara "').replace("\n", "  \n\n"),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(tmp_path, saved):
    assert load(tmp_path, saved) == load(tmp_path, FERRY)


@pytest.mark.parametrize(
    ("typed", "clean"), [("Food+3", "food +3"), (" food  − 3", "food -3"), ("REMEMBER A", "remember a")]
)
def test_an_effect_reads_the_same_in_any_case_and_spacing(typed, clean):
    assert language.effect(typed) == language.effect(clean)


def test_a_condition_reads_the_same_in_any_case_and_spacing():
    assert language.condition("NOT Day>=3") == language.condition("not day >= 3")


_WORDS = st.sampled_from(
    [*language.CONDITIONS, *language.EFFECTS, "not", "who", "food", ">=", "3", "+3", "-", "²", "not:"]
)


@settings(max_examples=200)
@given(
    st.lists(_WORDS | st.text(max_size=3), max_size=4).map(" ".join),
    st.sampled_from([lambda text: language.condition(text)[0][0], language.effect]),
)
def test_any_text_is_a_clause_or_our_own_error(text, parse):
    try:
        clause = parse(text)
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert len(clause.words) == len(clause.kinds)


def test_the_manual_names_every_number_and_selector():
    words = (*language.READINGS, *language.DIALS, *language.STATES, *language.PREFIXES)
    assert [word for word in words if f"`{word}" not in MANUAL] == []
