from functools import partial

import pytest

from deadlog.cli.repl.interpreter import Interpreter
from deadlog.engine.mechanics import cast, turn_order
from deadlog.engine.mechanics.changes import set_score
from deadlog.engine.rulesets.zombocalypse.combat import melee
from deadlog.engine.rulesets.zombocalypse.field import ground
from deadlog.engine.rulesets.zombocalypse.turns import blows
from deadlog.engine.text.catalogue import because
from deadlog.events.characters import DamageTaken, Died
from deadlog.events.errors import Refusal
from deadlog.events.fights import Attacked, FightEnded, ShotFired
from deadlog.scenarios.bots import tactician
from deadlog.scenarios.solo import facts, keys, views
from tests.support import replace_rule

DEAD = {
    "zombocalypse": "average",
    "d6": "average",
    "undead-survival": "infected",
    "unisystem": "zombie",
    "zombieworld": "zombie",
}
THREE = ["average"] * 3


def grab(game, foe, who):
    game.run(lambda play: ground.grab(play, game.foe(foe), play[who]))


@pytest.mark.parametrize("rules", DEAD)
def test_a_typed_target_is_attacked_and_enter_fires_nothing(arena, rules):
    game = arena(rules).fight(*[DEAD[rules]] * 3)
    assert (game.prompt.id, game.prompt.default) == ("fight", "go")
    game.do("attack mara f3")
    assert (game.order("mara"), game.order("june")[0]) == (("attack", "f3"), "attack")
    game.choose("go")
    assert (game.attacks("mara")[0], game.all(ShotFired), game.state.stores["ammo"]) == ("f3", [], 10)


@pytest.mark.parametrize("rules", DEAD)
def test_a_shot_is_ordered_by_number(arena, rules):
    game = arena(rules).fight(*[DEAD[rules]] * 3)
    game.choose("order:dev")
    assert "loud" in [stake.id for stake in game.offered["shoot"].stakes]
    game.choose("shoot")
    assert game.order("dev")[0] == "shoot"
    game.dice |= {6: 3}
    game.choose("go")
    assert {shot.who for shot in game.all(ShotFired)} == {"dev"}


@pytest.mark.parametrize(
    ("rules", "own"),
    [
        ("zombocalypse", {"fall-back", "all-out", "aim", "guard", "called-blow", "killing-machine"}),
        ("d6", {"aim", "fall-back"}),
        ("undead-survival", {"cover", "fight-back", "fall-back"}),
        ("unisystem", {"hang-back", "fall-back"}),
        ("zombieworld", {"read", "throw"}),
    ],
)
def test_each_rulebook_has_orders_of_its_own(arena, rules, own):
    assert own <= set(arena(rules).fight(*[DEAD[rules]] * 3).menu("mara"))


@pytest.mark.parametrize(("dead", "asked"), [(2, False), (3, True)])
@pytest.mark.rule("solo.orders")
def test_fewer_of_the_dead_than_the_team_need_no_orders_and_their_ends_are_counted(arena, dead, asked):
    game = arena()
    game.face = 99
    game.fight(*["weak"] * dead)
    assert bool(game.state.fight) == asked
    if not asked:
        assert ("Dev puts down two." in game.told, [line for line in game.told if "f1" in line]) == (True, [])


@pytest.mark.rule("solo.orders")
@pytest.mark.rule("zomb.solo-orders")
def test_an_order_goes_to_the_next_foe_when_its_own_has_fallen(arena):
    game = arena().fight(*THREE, "average")
    game.do("tell mara goes all out f3")
    game.kill("f3")
    assert game.order("mara") == ("all-out", "f1")
    game.choose("go")
    assert game["mara"].pools["breath"].now == 11 - 2 * 2


@pytest.mark.rule("solo.orders")
def test_a_grab_voids_the_orders_before_it_and_a_rescue_ends_with_the_grip(arena):
    game = arena().fight(*THREE)
    game.do("tell june guard")
    grab(game, "f2", "mara")
    assert (game.order("june"), game.order("mara")[0]) == (("attack", "f2"), "shove")
    grab(game, "f3", "dev")
    Interpreter(game.campaign, None, lambda *_: None).feed("June frees dev")
    assert game.order("june") == ("attack", "f3")
    game.run(lambda play: ground.release(play, game.foe("f3")))
    assert game.order("june") == ("attack", "f2")


def test_a_friend_can_be_shoved_free(arena):
    game = arena().fight(*THREE)
    grab(game, "f1", "june")
    game.do("tell dev shove")
    game.dice = {6: 6, 8: 2}
    game.choose("go")
    assert (game.told[0], "June" in game.told[1]) == ("Dev shoves f1 back.", True)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("tell june free mara", "Nothing has hold of Mara"),
        ("tell june shoot", "The orders open to her are attack"),
        ("tell june attack mara", "Mara is on your side"),
        ("tell june dance", "no order called"),
    ],
)
def test_an_order_that_cannot_be_followed_is_refused(arena, typed, why):
    with pytest.raises(Refusal, match=why):
        arena().fight(*THREE).do(typed)


def test_there_are_no_orders_outside_a_fight(arena):
    with pytest.raises(Refusal, match="no fight going on"):
        arena().do("tell june wait")


def test_a_called_shot_needs_four_more(arena):
    game = arena().fight(*THREE)
    game.do("attack mara f2 at head")
    assert game.order("mara") == ("at-head", "f2")
    game.choose("go")
    assert {e.target for e in game.events if e.rule == "zomb.called-shot" and e.tag == "checked"} == {11}


@pytest.mark.rule("zomb.solo-orders")
def test_everybody_falls_back_until_the_room_runs_out(arena):
    game = arena().fight(*THREE)
    game.choose("all-fall-back")
    game.choose("go")
    # Her Speed of 9 from arm's length, less the zombie's 4.
    assert (game.attacks("mara"), game.state.distance("mara", game.foe("f1").id)) == (["f1"], 6)
    for left in (True, False):
        game.run(lambda play: ground.move(play, game.foe("f1"), play["mara"], 30))
        assert ("fall-back" in game.menu("mara")) == left
        if left:
            game.do("tell mara falls back")
            game.choose("go")


def test_nobody_is_out_of_reach_of_one_that_moves_first(arena):
    game = arena().fight("fast", "average", "average")
    safe = [
        "out-of-reach" in [one.id for one in game.menu(who)["fall-back"].stakes] for who in ("dev", "mara")
    ]
    assert (safe, "all-fall-back" in game.options) == ([True, False], False)


@pytest.mark.rule("solo.orders")
def test_somebody_who_is_down_can_be_dragged_and_then_all_can_run(arena):
    game = arena("unisystem").fight(*["zombie"] * 3)
    game.drain("june", "life", 0)
    assert "flee" not in game.options
    game.do("tell dev drag june")
    game.choose("go")
    game.choose("flee")
    assert (game.one(FightEnded).outcome, game["june"].in_play) == ("fled", True)


@pytest.mark.parametrize(("dead", "usual"), [(6, "go"), (7, "flee")])
def test_enter_runs_from_more_than_two_to_one(arena, dead, usual):
    assert arena().fight(*["average"] * dead).prompt.default == usual


def test_enter_takes_the_karma_against_a_bite_and_against_infection(arena):
    game = arena().fight(*THREE)
    game.run(lambda play: play.rules.health.harm(play, play["mara"], "bite", because("bite")))
    usual = []
    for _ in range(2):
        usual.append(game.prompt.default)
        game.choose("no")
    assert usual == ["absorb-karma", "reroll"]


def test_with_no_karma_left_enter_spends_cp_against_infection(arena):
    game = arena().fight(*THREE)
    game.run(partial(set_score, who="mara", score="cp", value=20, rule=""))
    game.dice = {10: 6}
    game.run(lambda play: play.rules.health.harm(play, play["mara"], "bite", because("bite")))
    game.choose("no")
    while game.prompt.default == "reroll":
        game.choose("reroll")
    assert ("infection" in game.prompt.text, game.prompt.default) == (True, "cp")


def test_a_key_benefit_that_was_ordered_is_what_enter_takes(arena):
    game = arena().fight("strong", "strong", "strong")
    game.do("tell mara killing machine")
    game.dice = {12: 4}
    game.choose("go")
    assert (game.prompt.who, game.prompt.default) == ("mara", "killing-machine")


def test_a_screamer_is_listed_first_and_is_the_one_proposed(arena):
    game = arena().fight(*["weak"] * 5, "screamer")
    assert game.prompt.text.split("\n")[1].split() == ["f6", "calls", "more,", "head", "3"]
    assert game.order("mara")[1] == "f6"


def test_the_tactician_goes_for_a_spitter(arena):
    game = arena().fight(*["weak"] * 5, "spitter")
    assert game.order("mara")[1] == "f1"
    assert tactician.better(game.state, game["mara"]) == f"target:{game.foe('f6').id}"


@pytest.mark.parametrize(("dead", "backs"), [(3, False), (4, True)])
def test_the_tactician_falls_back_from_more_than_it_can_drop(arena, dead, backs):
    game = arena().fight(*["average"] * dead)
    assert (tactician.choose(game.state, game.prompt) == "all-fall-back") == backs


@pytest.mark.parametrize("rules", DEAD)
@pytest.mark.rule("solo.parley")
def test_the_living_can_be_talked_down_for_three_meals_each(arena, rules):
    game = arena(rules).fight("raider", "raider")
    game.face, game.dice = 99, {100: 5, 10: 9}
    game.choose("persuade")
    assert (game.one(FightEnded).outcome, game.state.stores["food"]) == ("won", 90 - 6)


@pytest.mark.rule("solo.parley")
def test_a_failed_talk_costs_the_speakers_turn_and_is_not_offered_again(arena):
    game = arena("unisystem").fight("raider", "raider")
    speaker = game.offered["persuade"].who
    game.choose("persuade")
    assert {"persuade", f"order:{speaker}"}.isdisjoint(game.options)


@pytest.mark.parametrize(
    ("choice", "gained", "deaths", "weighs"),
    [("spare", (0, 0, 2), 0, False), ("rob", (6, 4, 0), 0, True), ("kill", (6, 4, 0), 2, True)],
)
@pytest.mark.rule("solo.parley")
def test_those_who_yield_are_spared_robbed_or_killed(arena, choice, gained, deaths, weighs):
    game = arena().fight("raider", "raider")
    game.run(lambda play: play.once(keys.YIELDED))
    before, who = game.state, facts.able(game.state)[0]
    game.choose(choice)
    assert tuple(game.state.stores[one] - before.stores[one] for one in ("food", "ammo", "rumor")) == gained
    assert (len(game.all(Died)), game[who.id].scores["humanity"] < who.scores["humanity"]) == (deaths, weighs)


@pytest.mark.parametrize("rules", DEAD)
@pytest.mark.rule("solo.parley")
def test_one_who_is_half_dead_runs_and_the_last_gives_up(arena, rules):
    game = arena(rules).fight("raider", "raider")
    foe, pool = game.foe("f1"), game.rules.health.pool
    game.drain(foe.id, pool, foe.pools[pool].max // 2)
    game.choose("go")
    assert (game.foe("f1").fate, game.prompt.id) == ("gone", "mercy")


@pytest.mark.rule("solo.parley")
@pytest.mark.parametrize(("chance", "offered"), [(0.0, False), (0.01, True)])
def test_no_talk_is_offered_that_cannot_work(arena, monkeypatch, chance, offered):
    replace_rule(monkeypatch, "zombocalypse", "checks", chance=lambda *_: chance)
    options = arena().fight("raider", "raider").options
    assert ("persuade" in options, "intimidate" in options) == (offered, offered)


@pytest.mark.parametrize(("dead", "usual"), [(2, "fight"), (5, "fight"), (6, "leave")])
def test_enter_does_not_wake_twice_as_many_sleepers_as_the_team(arena, dead, usual):
    game = arena()
    game.risk = 0
    assert game.at_the_door(dead, creeping=0.49).prompt.default == usual


def test_enter_creeps_past_sleepers_at_even_odds(arena):
    assert arena().at_the_door(6, creeping=0.5).prompt.default == "sneak"


def test_somebody_whose_weapon_has_gone_draws_the_spare(arena):
    game = arena()
    game.run(lambda play: cast.equip(play, play["mara"], play.rules.equipment.make("Knife")))
    game.fight(*THREE)
    assert game.order("mara")[0] == "attack"
    game.run(lambda play: melee.wear(play, play["mara"], play["mara"].readied("melee"), 99))
    assert game.order("mara")[0] == "draw-knife"
    game.choose("go")
    assert [one.weapon for one in game.all(Attacked) if one.who == "mara"] == ["knife"] * 2


@pytest.mark.parametrize("rules", ["unisystem", "zombieworld"])
def test_a_thrown_weapon_hurts_and_is_gone(arena, rules):
    game = arena(rules).fight(*["zombie"] * 3, opening="far")
    foe, weapon = game.foe("f1"), game["mara"].readied("melee")
    game.face, game.dice = 99, {10: 9}
    game.run(next(move for move in game.moves("mara") if move.key == "throw").act)
    assert (game.all(DamageTaken)[0].who, weapon.id in game["mara"].items) == (foe.id, False)


@pytest.mark.parametrize(("chance", "proposed"), [(0.0, "attack"), (0.01, "shoot")])
def test_a_shot_that_cannot_tell_is_not_proposed(arena, monkeypatch, chance, proposed):
    monkeypatch.setattr(blows, "prospect", lambda *_: chance)
    assert arena().fight(*THREE, guns=True).order("dev")[0] == proposed


def test_somebody_whose_plain_blow_cannot_tell_is_proposed_one_that_can(arena, monkeypatch):
    monkeypatch.setattr(blows, "prospect", lambda *given: 0.1 * given[-1].aims)
    assert arena().fight(*THREE).order("mara")[0] == "aim"


def test_nobody_offers_to_hold_the_door_until_somebody_is_in_trouble(arena):
    game = arena().fight(*THREE, *THREE)
    assert "hold-the-door" not in game.options
    game.drain("june", "blood", 8)
    assert "hold-the-door" in game.options


def test_the_death_of_a_living_enemy_is_told(arena):
    game = arena().fight("raider", "raider", "raider")
    game.drain(game.foe("f1").id, "head", 1)
    game.dice = {6: 5, 8: 2, 10: 9, 12: 12}
    game.choose("go")
    assert [line for line in game.told if "is dead" in line][:1] == ["f1 goes down, and is dead."]


def test_the_panel_is_told_whom_they_go_for_and_which_are_special(arena):
    game = arena().fight(*THREE, "bloater", "weak")
    game.do("attack mara f3")
    assert {game[foe].name for foe in views.foremost(game.state)} == {"f3", "f4"}


@pytest.mark.parametrize(
    ("typed", "foe"), [("postman", "the postman"), ("white coat at head", "the one in the white coat")]
)
def test_a_foe_is_named_as_the_panel_names_it(arena, typed, foe):
    game = arena().fight(*THREE)
    game.run(lambda play: turn_order.join(play, [cast.spawn(play, name=foe)]))
    game.do(f"attack mara {typed}")
    assert game.order("mara")[1] == foe


def test_the_rounds_after_one_that_was_played_are_counted_up(arena):
    game = arena()
    game.face = 99
    game.fight(*["weak"] * 7)
    game.choose("go")
    assert not game.state.fight
    assert any(" puts down " in line for line in game.told) and "Dev stops f1" in game.told[0]
