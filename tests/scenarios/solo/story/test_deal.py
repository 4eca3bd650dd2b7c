import pytest

from deadlog.events.errors import Faults
from deadlog.events.records import Returner
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.day.status import briefing
from deadlog.scenarios.solo.people import party
from tests.scenarios.solo.testville import RULES, Town

DECK = """
intro = "You have {home}."
piles = { home = 0, turn = 2 }
pressure.hordes = { 5 = 7 }
start.dealt = "books +3"
cards.mill = { pile = "home", name = "Mill", home = "the mill", effects = "wall +1" }
cards.inn = { pile = "home", name = "Inn", home = "the inn", effects = "wall +5" }
cards.damp = { pile = "turn", name = "Damp", when = "dealt mill" }
places.cafe = { name = "the cafe", mission = "food" }
people.bo = { name = "Bo", role = "medic", meet = "{who} nods." }
people.cy = { name = "Cy", role = "scout", meet = "{who} runs." }
people.tot = { name = "Tot", role = "ward", meet = "{who} stares." }

[cards.flood]
pile = "turn"
name = "Flood"
text = "The river rises."
hordes = { 3 = 4, 5 = 2 }
goals = [{ text = "Keep four books dry", done = "books >= 4" }]
"""


def dealt(monkeypatch, more="", **setup):
    return Town(monkeypatch, more + DECK, start="dealt", **setup)


def names(town):
    return [who.name for who in town.state.survivors]


def test_a_classic_start_is_dealt_nothing(monkeypatch):
    town = Town(monkeypatch, DECK)
    assert "You have the shelter." in town.told and names(town) == ["Mara", "Dev", "June"]
    town.pass_day()
    assert (facts.hand(town.state), town.state.stores.get("books", 0)) == ({}, 0)


@pytest.mark.rule("solo.deal")
def test_the_top_face_deals_the_last_home_and_a_party_with_no_ward(monkeypatch):
    town = dealt(monkeypatch)
    assert "You have the inn." in town.told and names(town) == ["Mara", "Cy", "Bo"]
    assert (town.state.sanctuary["wall"], town.state.stores["books"]) == (15, 3)
    assert [place.id for place in town.state.places.values() if place.lead] == ["cafe"]


@pytest.mark.rule("solo.deal")
def test_the_least_seen_is_dealt_and_then_the_most_specific(monkeypatch):
    seen = {"card:inn": 2, "card:mill": 1, "person:bo": 1, "person:cy": 1, "place:cafe": 1}
    town = dealt(monkeypatch, seen=seen)
    assert names(town) == ["Mara", "Dev", "Ada"] and town.state.places["shop"].lead
    town.pass_day()
    assert list(facts.hand(town.state)) == ["mill", "damp"]
    again = dealt(monkeypatch, seen=seen | {"card:damp": 1})
    again.pass_day()
    assert list(facts.hand(again.state)) == ["mill", "flood"]


@pytest.mark.rule("solo.deal")
def test_a_later_card_waits_for_its_dawn_and_brings_its_goal_and_its_hordes(monkeypatch):
    town = dealt(monkeypatch)
    assert briefing(town.state) == ["Threat 3. A horde of 7 comes on night 5."]
    town.pass_day()
    assert "The river rises." in town.told
    assert briefing(town.state) == ["[ ] Keep four books dry", "Threat 3. A horde of 4 comes on night 3."]
    town.pass_day()
    town.run(lambda play: play.add(keys.HORDE_CAME))
    assert facts.next_horde(town.state) == (5, 9)


@pytest.mark.rule("solo.deal")
@pytest.mark.parametrize(
    ("seen", "face", "told"), [({}, 3, "Plain"), ({}, 2, "Exact"), ({"event:plain": 1}, 3, "Exact")]
)
def test_a_chance_event_is_the_least_seen_and_weighted_by_its_conditions(monkeypatch, seen, face, told):
    events = """
    pressure.stories.evening = 6
    events.exact = { at = "evening", when = "day = 1", text = "Exact." }
    events.plain = { at = "evening", text = "Plain." }
    """
    town = dealt(monkeypatch, events, seen={**seen, "campaign:any": 9})
    town.dice[3] = face
    town.pass_day()
    assert [word for word in ("Exact", "Plain") if word in town.told] == [told]


def test_an_author_can_start_at_an_event_of_a_card(monkeypatch):
    event = 'events.x = { at = "dawn", when = "dealt mill", text = "Rats in {home}." }\n'
    assert "Rats in the mill." in Town(monkeypatch, event + DECK, rehearsal="x").told


@pytest.mark.parametrize(("won", "told"), [("true", True), ("false", False)])
def test_an_epilogue_for_a_win_is_not_told_after_a_loss(monkeypatch, won, told):
    town = Town(
        monkeypatch,
        f'endings.x = {{ won = {won}, reason = "Over.", when = "day = 2" }}\n'
        'epilogues.y = { won = true, text = "Soup." }',
    )
    town.pass_day()
    assert town.state.ending and ("Soup." in town.told) == told


@pytest.mark.parametrize(
    ("added", "fault"),
    [
        ('cards.x = { pile = "hom", name = "X" }', "Did you mean home?"),
        ('cards.home = { pile = "home", name = "X" }', "a pile has that name"),
        ('cards.x = { pile = "home", name = "X", effects = "fod +1" }', "Did you mean food?"),
        ('cards.x = { pile = "turn", name = "X", hordes = { 1 = 3 } }', "that night is over"),
        ('cards.x = { pile = "turn", name = "X", when = "day > 20" }', "cards.x: it can never happen"),
        ('events.x = { at = "dawn", when = "dealt mil" }', "Did you mean mill?"),
        ('events.x = { at = "dawn", when = ["dealt mill", "dealt inn"] }', "two cards of one pile"),
    ],
)
def test_the_check_covers_cards(monkeypatch, added, fault):
    with pytest.raises(Faults, match=fault):
        dealt(monkeypatch, added + "\n")


def test_a_pile_needs_a_day_of_the_scenario_and_a_card_that_can_always_be_dealt(monkeypatch):
    with pytest.raises(Faults, match=r"(?s)not a day.*needs a card with no conditions"):
        Town(monkeypatch, "piles.late = 10")


def waiting_for(monkeypatch, alive, days):
    town = dealt(monkeypatch, "pressure.threat = 0\n", returning=(Returner("bo", alive, "the barn"),))
    assert "Bo" not in names(town) and "bo" not in party.strangers(town.state)
    while "the barn" not in town.prompt.text:
        town.choose("stay" if "stay" in town.labels else town.prompt.default)
    assert town.state.day == days
    return town


@pytest.mark.rule("solo.returning")
@pytest.mark.parametrize(("answer", "joins"), [("take", True), ("pass", False)])
def test_one_who_lived_comes_on_day_seven(monkeypatch, answer, joins):
    town = waiting_for(monkeypatch, True, 7)
    leads = sum(place.lead for place in town.state.places.values())
    town.choose(answer)
    assert ("Bo" in names(town)) == joins and "stay" in town.labels
    assert sum(place.lead for place in town.state.places.values()) == leads + (not joins)


@pytest.mark.rule("solo.returning")
def test_one_who_died_is_fought_on_day_three_or_joins_the_horde(monkeypatch):
    town = waiting_for(monkeypatch, False, 3)
    town.choose("leave")
    assert facts.next_horde(town.state) == (3, 5)
    town = waiting_for(monkeypatch, False, 3)
    town.choose("rest")
    assert "the dead Bo" in repr(town.events)
    assert facts.next_horde(town.state) == (3, 4)


def test_a_classic_start_comes_to_its_own_cards_on_their_days(monkeypatch):
    town = Town(monkeypatch, 'start.cards = "flood"' + DECK)
    assert list(facts.hand(town.state)) == []
    town.pass_day()
    assert list(facts.hand(town.state)) == ["flood"]


@pytest.mark.parametrize(
    ("met", "played", "rested"), [(0, 0, True), (1, 2, False), (1, 3, True), (2, 5, False)]
)
def test_an_event_rests_until_it_has_been_met_in_one_campaign_in_three(monkeypatch, met, played, rested):
    town = dealt(monkeypatch, seen={"event:knock": met, "campaign:any": played})
    assert facts.is_rested(town.state, "knock") == rested


def test_no_chance_event_comes_while_it_rests(monkeypatch):
    event = 'pressure.stories.evening = 6\nevents.knock = { at = "evening", text = "Knock." }\n'
    town = dealt(monkeypatch, event, seen={"event:knock": 1, "campaign:any": 2})
    town.pass_day()
    assert "Knock" not in town.told


@pytest.mark.parametrize(("start", "size"), [("classic", 8), ("dealt", 13)])
def test_a_start_is_tuned_for_every_rulebook_and_for_one(monkeypatch, start, size):
    added = {"classic": 1, "dealt": 2, f"{RULES}-dealt": 4, "d6-dealt": 8}
    tuning = "".join(f"tuning.{name}.horde = {more}\n" for name, more in added.items())
    assert facts.next_horde(Town(monkeypatch, tuning + DECK, start=start).state) == (5, size)
