import pytest

from deadlog.events.campaign import CampaignEnded
from deadlog.events.characters import DamageTaken, Died, Joined
from deadlog.events.fights import FightBegan
from deadlog.scenarios.solo import facts
from deadlog.scenarios.solo.conditions import candidates, holds
from deadlog.scenarios.solo.story import effects


@pytest.mark.parametrize(
    ("effect", "read", "value"),
    [
        ("food -7", lambda state: state.stores["food"], 83),
        ("spoil food", lambda state: state.stores["food"], 60),
        ("wall +5", lambda state: state.sanctuary["wall"], 15),
        ("wall +99", lambda state: state.sanctuary["wall"], 40),
        ("wall -99", lambda state: state.sanctuary["wall"], 0),
        ("threat +2", facts.threat, 5),
        ("threat -9", facts.threat, 0),
        ("horde +3", facts.next_horde, (4, 8)),
        ("horde -9", facts.next_horde, (4, 1)),
        ("complications +2", lambda state: state.complications, 3),
        ("drawn +2", lambda state: state.drawn, 2),
        ("scout yard", lambda state: state.places["yard"].scouted, True),
        ("lead bridge", lambda state: (state.places["bridge"].lead, state.stores["rumor"]), (True, 20)),
        ("lead any", lambda state: sum(place.lead for place in state.places.values()), 2),
        ("recruit ada", lambda state: state.survivors[-1].name, "Ada"),
        ("recruit stranger", lambda state: state.survivors[-1].name, "Ada"),
        ("recruit dev", lambda state: len(state.survivors), 3),
        ("leave dev", lambda state: (state.characters["dev"].fate, facts.lost(state)), ("gone", [])),
        (
            "mark rest odd",
            lambda state: [who.id for who in candidates(state, ["marked:odd"])],
            ["dev", "june"],
        ),
        ("mark other odd", lambda state: [who.id for who in candidates(state, ["marked:odd"])], ["june"]),
        ("mark all odd", lambda state: len(candidates(state, ["marked:odd"])), 3),
        ("wear who", lambda state: state.characters["mara"].readied("melee").kind != "", True),
    ],
)
def test_each_effect_moves_what_it_names(town, effect, read, value):
    game = town("pressure.hordes = { 4 = 5 }")
    before = game.state
    game.apply(effect, who="mara", other="june")
    assert read(game.state) == value
    assert (game.state != before) == (effect != "recruit dev")


@pytest.mark.parametrize(
    ("effect", "calls"),
    [
        ("hearten who music", [("hearten", "mara", "music")]),
        ("horrify rest child", [("horrify", "dev", "child"), ("horrify", "june", "child")]),
        ("deed other vile", [("weigh_deed", "june", "vile")]),
        ("bond who all -2", [("shift_bond", "mara", "dev", -2), ("shift_bond", "mara", "june", -2)]),
        ("reward dev", [("reward", "dev", "good-deed")]),
    ],
)
def test_an_effect_on_the_heart_goes_to_the_rulebook(town, monkeypatch, effect, calls):
    game = town()
    asked = game.spy(monkeypatch, "hearten", "horrify", "weigh_deed", "shift_bond", "reward")
    game.apply(effect, who="mara", other="june")
    assert asked == calls


def test_harm_has_its_own_cause_and_healing_mends_it(town):
    game = town()
    game.wound("mara", 0.5)
    life = game["mara"].pools["life"].now
    game.apply("heal mara 3", "heal dev 3")
    assert game["mara"].pools["life"].now == life + 3
    game.apply("harm dev fall")
    assert (game.one(DamageTaken).who, game.one(DamageTaken).cause_id) == ("dev", "fall")


@pytest.mark.parametrize(("cast", "killer"), [({"other": "june"}, "june"), ({}, "mara")])
def test_mercy_is_by_the_other_hand_and_nobody_rises(town, cast, killer):
    game = town()
    game.apply("infect dev", "mercy dev", **cast)
    assert (game.one(Died).killer, game["dev"].fate, game["dev"].cause_id) == (killer, "dead", "mercy")


@pytest.mark.parametrize(
    ("effect", "side", "surprised"), [("fight 2 raiders", "raider", 0), ("ambush 2 zombies", "zombie", 3)]
)
def test_a_story_may_start_a_fight(town, effect, side, surprised):
    game = town()
    game.do("pace blow")
    game.apply(effect)
    assert [joined.character.side for joined in game.all(Joined)] == [side, side]
    began = game.one(FightBegan)
    assert (len(began.surprised), began.range) == (surprised, "close" if surprised else "near")


def test_a_memory_is_kept_until_it_is_forgotten(town):
    game = town()
    game.apply("remember fed", "forget never", who="dev")
    assert holds(game.state, ["remembered fed", "since fed = 0", "with remembered:fed scout"])
    game.apply("forget fed")
    assert holds(game.state, ["not remembered fed", "not since fed >= 0"])


@pytest.mark.parametrize(("haul", "food"), [("haul +2", 90 + 21), ("haul -99", 90)])
def test_a_team_that_is_turned_back_brings_what_is_left_of_its_haul(town, haul, food):
    game = town()
    game.do("go shop")
    game.choose("sneak")
    game.apply(haul, "retreat")
    assert (game.state.scene, game.state.stores["food"]) == ("afternoon", food)


@pytest.mark.parametrize(
    ("effect", "most", "payable"),
    [
        ("ammo -10", 6, True),
        ("ammo -11", 6, False),
        ("threat -11", 6, True),
        ("recruit ada", 4, True),
        ("recruit ada", 3, False),
        ("recruit dev", 6, False),
    ],
)
def test_an_option_must_be_paid_for_and_have_room(town, effect, most, payable):
    assert effects.can_pay(town(f"pressure.most_survivors = {most}").state, [effect]) == payable


@pytest.mark.parametrize(
    ("condition", "true"),
    [
        ("here shop", True), ("mission food", True), ("mission supplies", False), ("feature dark", True),
        ("feature glass", False), ("visited shop", True), ("visited yard", False), ("secured shop", False),
        ("present = 2", True), ("with medic", False), ("with gun", True), ("with armour", False),
        ("with blade builder", True), ("with blade scout", False), ("with hurt builder", True),
        ("with hurt scout", False), ("with low", False), ("with healthy any", True), ("with newcomer", False),
        ("with down", False), ("horde-in > 50", True), ("who scout", True), ("other scout", False),
    ],
)  # fmt: skip
def test_conditions_on_a_mission_see_the_place_and_the_team(town, condition, true):
    game = town('places.shop.features = "dark"')
    game.wound("mara", 0.7)
    game.do("go shop mara dev")
    assert holds(game.state, [condition], {"who": "dev", "other": "mara"}) == true


def test_an_event_for_each_comes_once_to_each(town):
    game = town(
        'events.x = { at = "dawn", urgent = true, repeat = "each", who = "any", effects = "books +1" }'
    )
    game.pass_day()
    assert game.state.stores["books"] == 3


def test_two_parts_are_never_played_by_one_survivor_and_the_one_named_rolls(town):
    game = town("""
        [events.x]
        at = "dawn"
        urgent = true
        who = "medic"
        other = "not:builder"
        text = "{who} and {other}."
        options = [{ label = "Lift", check = "force", by = "other", difficulty = 2 }, { label = "No" }]
    """)
    lift = game.offered["1"]
    assert (game.prompt.text, game.prompt.topic, lift.who) == ("June and Dev.", "story", "dev")
    assert lift.chance == pytest.approx(game.rules.checks.chance(game.state, game["dev"], "force", 2))
    game.choose("1")
    assert ("force", 2) in game.attempts


def test_time_runs_out_after_the_last_day_and_the_epilogue_counts_the_lost(town):
    game = town("""
        days = 2
        start.effects = ["leave dev", "kill june a fever"]
        epilogues.alone = { when = "survivors = 1", text = "Only {names}." }
        epilogues.crowd = { when = "survivors > 1", text = "A crowd." }
    """)
    game.pass_day()
    assert not game.state.ending
    game.pass_day()
    assert (game.one(CampaignEnded).ending, game.state.ending.won, game.state.session) == (
        "out-of-time",
        False,
        2,
    )
    assert "Only Mara." in game.told
    assert "A crowd." not in game.told
    assert "2 days: Dev (left), June (a fever)" in game.told
