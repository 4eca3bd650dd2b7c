"""An event that does not fit its state is a Mismatch, and one that fits changes only what it says."""

import pytest
from attrs import evolve

from deadlog.engine.core.reducers import Mismatch, reduce
from deadlog.engine.core.state import DAWN, Fight, Memory, State
from deadlog.events import campaign, characters, fights, world
from deadlog.events.records import Character, Condition, Item, Place, Pool, Setup

AXE = Item("axe", "axe")
KIT = Character(
    "kit",
    "Kit",
    pools={"hp": Pool(3, 5)},
    scores={"cp": 3},
    attributes={"str": 3},
    skills={"climb": 3},
    bonds={"dev": 3},
    items={"axe": AXE},
)
SCOPES = {"turn", "round", "fight", "day", "session", "campaign"}
CALM = State(
    Setup(rules="d6", options=("a",)),
    characters={"kit": KIT},
    tallies={scope: {"kit uses": 3} for scope in SCOPES},
    distances={"kit z1": 2, "kitty z1": 4},
    drawn=3,
    gunfire=True,
    stores={"food": 3},
    sanctuary={"wall": 3},
    complications=3,
    places={"shop": Place("shop", "the shop", "food", stock=3)},
)
FIGHT = evolve(CALM, fight=Fight("close", (), {"kit": (2,), "z1": (1,)}, 1, "z1", ("kit", "z1")))


@pytest.mark.parametrize(
    ("kind", "fields", "name", "actual"),
    [
        (characters.DamageTaken, {"who": "kit", "pool": "hp"}, "kit.hp", 3),
        (characters.PointsSpent, {"who": "kit", "pool": "cp"}, "cp", 3),
        (characters.MaximumChanged, {"who": "kit", "pool": "hp"}, "the top of kit.hp", 5),
        (characters.MaximumChanged, {"who": "kit", "pool": "new"}, "the top of kit.new", 0),
        (characters.ScoreChanged, {"who": "kit", "score": "new"}, "new", 0),
        (characters.AttributeChanged, {"who": "kit", "attribute": "str"}, "str", 3),
        (characters.SkillChanged, {"who": "kit", "skill": "climb"}, "climb", 3),
        (characters.BondChanged, {"who": "kit", "other": "dev"}, "dev", 3),
        (campaign.TimePassed, {}, "the clock", DAWN),
        (campaign.Tallied, {"who": "kit", "tally": "uses", "scope": "day"}, "kit uses", 3),
        (fights.ZombiesDrawn, {}, "the zombies drawn", 3),
        (world.StoresGained, {"store": "food"}, "food", 3),
        (world.Built, {"work": "wall"}, "wall", 3),
        (world.ComplicationsChanged, {}, "Complication Points", 3),
        (world.Scavenged, {"who": "kit", "points": 1, "place": "shop"}, "the stock of shop", 3),
    ],
)
def test_a_change_must_start_where_the_number_stands(kind, fields, name, actual):
    moved = reduce(CALM, kind(before=actual, after=9, **fields))
    for state, before, stood in ((CALM, actual + 1, actual), (moved, actual, 9)):
        with pytest.raises(Mismatch) as raised:
            reduce(state, kind(before=before, after=1, **fields))
        assert str(raised.value) == f"it moves {name} from {before}, but that stood at {stood}"
        assert raised.value.actual == stood


@pytest.mark.parametrize(
    ("event", "reason"),
    [
        (campaign.CampaignBegan(setup=Setup()), "already begun"),
        (campaign.QuestionAnswered(key="y", label=""), "never asked"),
        (campaign.SessionEnded(session=2), "ends game session 2 during game session 1"),
        (characters.Joined(character=KIT), "adds kit a second time"),
        (characters.ItemGained(who="kit", item=AXE), "a second item called axe"),
        (characters.ItemChanged(who="kit", before=evolve(AXE, count=2), after=AXE), "not as it says"),
        (characters.ItemLost(who="kit", item=Item("saw", "saw")), "'saw', which was not there"),
        (characters.TraitLost(who="kit", trait="brave", label=""), "'brave', which"),
        (characters.ConditionEnded(who="kit", condition="ill"), "'ill', which"),
        (characters.Removed(who="dev"), "'dev', which"),
        (world.Forgotten(flag="robbed"), "'robbed', which"),
        (world.LeadFound(place="yard"), "'yard', which"),
        (fights.InitiativeSet(initiative={}), "there was none"),
        (fights.RoundBegan(round=1), "there was none"),
        (fights.TurnBegan(who="kit"), "there was none"),
        (fights.LeftFight(who="kit"), "there was none"),
        (fights.FightEnded(outcome="won"), "there was none"),
    ],
)
def test_an_event_that_does_not_fit(event, reason):
    with pytest.raises(Mismatch, match=reason):
        reduce(CALM, event)


@pytest.mark.parametrize(
    ("event", "cleared"),
    [
        (fights.TurnBegan(who="kit"), {"turn"}),
        (fights.RoundBegan(round=2), {"turn", "round"}),
        (fights.FightBegan(range="far"), {"turn", "round", "fight"}),
        (fights.FightEnded(outcome="won"), {"turn", "round", "fight"}),
        (campaign.DayBegan(day=2), {"day"}),
        (campaign.SessionEnded(session=1), {"session"}),
    ],
)
def test_each_boundary_clears_its_own_tallies(event, cleared):
    assert reduce(FIGHT, event).tallies.keys() == SCOPES - cleared


@pytest.mark.parametrize(
    ("event", "changes"),
    [
        (campaign.DayBegan(day=2), {"day": 2, "gunfire": False}),
        (campaign.SessionEnded(session=1), {"session": 2}),
        (campaign.OptionSwitched(option="a", on=True), {}),
        (campaign.OptionSwitched(option="a", on=False), {"setup": Setup(rules="d6")}),
        (campaign.OptionSwitched(option="b", on=True), {"setup": Setup(rules="d6", options=("a", "b"))}),
        (characters.Removed(who="kit"), {"characters": {}, "distances": {"kitty z1": 4}}),
        (fights.LeftFight(who="kit"), {"fight": Fight("close", (), {"z1": (1,)}, 1, "z1", ("z1",))}),
        (fights.FightEnded(outcome="won"), {"fight": None, "distances": {}}),
        (world.Scavenged(who="kit", points=1, before=7, after=6), {}),
        (world.Remembered(flag="a", day=4, who="kit", text="b"), {"memories": {"a": Memory(4, "kit", "b")}}),
    ],
)
def test_an_event_changes_only_what_it_says(event, changes):
    assert evolve(reduce(FIGHT, event), tallies={}) == evolve(FIGHT, tallies={}, **changes)


@pytest.mark.parametrize(
    ("event", "changes"),
    [
        (characters.BondChanged(who="kit", other="dev", before=3, after=0), {"bonds": {}}),
        (
            characters.MaximumChanged(who="kit", pool="new", before=0, after=2),
            {"pools": {"hp": Pool(3, 5), "new": Pool(0, 2)}},
        ),
        (
            characters.ConditionGained(who="kit", condition=Condition("ill"), secret=True),
            {"conditions": {"ill": Condition("ill", secret=True)}},
        ),
        (
            characters.Disclosed(who="kit", part="items", key="axe", known=Character("kit", ""), label=""),
            {"items": {}},
        ),
    ],
)
def test_an_event_changes_one_part_of_a_character(event, changes):
    assert reduce(CALM, event).characters["kit"] == evolve(KIT, **changes)


def test_the_file_prepared_last_comes_last():
    state = CALM
    for source in "aba":
        state = reduce(state, world.Prepared(source=source, prep={}))
    assert list(state.prep) == ["b", "a"]
