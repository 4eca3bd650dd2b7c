import pytest

from deadlog.scenarios.solo import keys
from deadlog.scenarios.solo.conditions import holds
from deadlog.scenarios.solo.people import party


def test_a_find_goes_to_whoever_it_helps_most_and_what_it_replaces_goes_down_the_line(town):
    game = town()
    spare = game.rules.equipment.make("padding")
    game.apply("gear padding", "gear riot-gear")
    worn = [who.readied("armour") for who in game.state.survivors]
    assert sorted(item.kind == spare.kind for item in worn if item) == [False, True]


def test_a_find_that_helps_nobody_is_left(town):
    game = town('start.effects = ["gear riot-gear", "gear riot-gear", "gear riot-gear"]')
    assert game.apply("gear padding") == []


def test_a_newcomer_is_marked_brings_their_story_and_never_shares_a_name(town):
    game = town('people.ada = { name = "Dev", want = "tea", gear = ["axe"] }')
    game.apply("recruit ada")
    who = game.state.survivors[-1]
    assert (who.name, who.details["want"], bool(who.readied("melee"))) == ("Other Dev", "tea", True)
    assert holds(game.state, ["with newcomer ada", "not with newcomer dev"])
    assert party.strangers(game.state) == []


@pytest.mark.parametrize(("answer", "survivors", "deeds"), [("take", 4, 1), ("pass", 3, 0)])
def test_a_stranger_is_met_once_and_a_rescue_is_a_good_deed(town, monkeypatch, answer, survivors, deeds):
    game = town("places.school.zombies = -7")
    calls = game.spy(monkeypatch, "weigh_deed")
    game.do("go school")
    game.choose(answer)
    assert (len(game.state.survivors), party.strangers(game.state), len(calls)) == (survivors, [], deeds)
    assert "go:school" not in game.options


def test_a_full_house_is_offered_no_rescue(town):
    assert "go:school" not in town("pressure.most_survivors = 3").options


@pytest.mark.parametrize(
    ("effect", "deeds", "gun_kept", "wandering"),
    [
        ("kill dev a fall", ["burial"], True, 0),
        ("vanish dev a crowd", [], False, 1),
        ("leave dev", [], False, 0),
    ],
)
def test_the_buried_leave_their_gear_and_the_unburied_wander(
    town, monkeypatch, effect, deeds, gun_kept, wandering
):
    game = town()
    calls = game.spy(monkeypatch, "weigh_deed")
    game.apply(effect)
    assert [call[2] for call in calls] == deeds
    assert any(who.readied("gun") for who in game.state.survivors) == gun_kept
    assert (game.state.count(keys.WANDERING.of("dev")), game.state.count(keys.MOURNED.of("dev"))) == (
        wandering,
        1,
    )


def test_a_risen_friend_is_a_horror_until_they_are_laid_to_rest(town, monkeypatch):
    game = town('start.effects = "vanish dev a crowd"')
    game.do("pace blow")
    game.pass_day()
    game.pass_day()
    calls = game.spy(monkeypatch, "horrify", "weigh_deed")
    game.dice[10] = 1
    game.apply("fight 1 zombies")
    game.win_fight()
    assert [call[1:3] for call in calls] == [
        ("mara", "friend-risen"),
        ("june", "friend-risen"),
        ("mara", "lay-to-rest"),
    ]
    assert game.state.count(keys.WANDERING.of("dev")) == 0
    assert game.state.count(keys.MARKED.of("dev", keys.AT_REST))
