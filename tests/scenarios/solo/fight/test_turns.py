import pytest

from deadlog.engine.mechanics import tactics, turn_order
from deadlog.events.characters import Died, Joined
from deadlog.events.fights import FightEnded, ShotFired
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.fight import encounters
from tests.support import replace_rule


def fighting(town, dead, *, pace="blow", kind="zombie", away=True, **how):
    """Every d10 shows 1, so nobody hits anybody."""
    game = town()
    game.do(f"pace {pace}")
    if away:
        game.do("go yard")
    game.dice[10] = 1
    game.run(lambda play: encounters.start(play, dead, kind, opening="close", **how))
    return game


def outcomes(game):
    return [ended.outcome for ended in game.all(FightEnded)]


@pytest.mark.parametrize(("dead", "chosen", "asked"), [(3, False, False), (4, False, True), (4, True, False)])
def test_the_player_is_asked_when_outnumbered_in_a_fight_not_chosen(town, monkeypatch, dead, chosen, asked):
    monkeypatch.setattr(tactics, "take_turn", lambda *_, **__: None)
    game = fighting(town, dead, pace="auto", chosen=chosen)
    assert (game.prompt.id == "fight") == asked
    assert outcomes(game) == ([] if asked else ["drawn"])
    if not asked:
        assert (game.state.scene, game.state.foes) == ("afternoon", [])


def test_a_new_peril_stops_the_fight_once(town, monkeypatch):
    monkeypatch.setattr(tactics, "take_turn", lambda *_, **__: None)
    game = fighting(town, 1)
    game.wound("dev", 0.5)
    game.do("pace auto")
    assert "Dev is badly hurt" in game.prompt.text
    game.choose(next(key for key in game.options if key.startswith("other")))
    assert outcomes(game) == ["drawn"]


def test_a_wound_that_they_came_with_is_no_news(town, monkeypatch):
    monkeypatch.setattr(tactics, "take_turn", lambda *_, **__: None)
    game = town()
    game.wound("mara", 0.5)
    game.run(lambda play: encounters.start(play, 1))
    assert outcomes(game) == ["drawn"]


def test_a_choice_is_played_and_passes_the_turn_and_guns_stay_called_for(town):
    game = fighting(town, 2)
    while turn_order.acting(game.state).id != "dev":
        before = game.state.fight.acting
        game.choose(game.prompt.default)
        assert game.state.fight.acting != before
    assert game.prompt.default.startswith("melee")
    game.choose("open-fire")
    assert (game.one(ShotFired).who, game.state.count(keys.GUNS)) == ("dev", 1)
    while turn_order.acting(game.state).id != "dev":
        game.choose(game.prompt.default)
    assert (game.prompt.default.partition(":")[0], "open-fire" in game.options) == ("shoot", False)


@pytest.mark.parametrize(
    ("dead", "health", "ways"),
    [
        (4, 1, {"flee"}),
        (5, 1, {"flee", "hold-the-door"}),
        (1, 0.4, {"flee", "hold-the-door"}),
        (1, 0, {"abandon", "hold-the-door"}),
    ],
)
def test_the_ways_out_open_as_the_fight_goes_badly(town, dead, health, ways):
    game = fighting(town, dead)
    game.wound("june", health)
    assert set(game.options) & {"flee", "abandon", "hold-the-door"} == ways


def test_the_odds_of_running_are_the_teams_mean_and_the_bitten_hold_the_door(town):
    game = fighting(town, 5)
    game.apply("infect june")
    each = [game.rules.combat.escape_chance(game.state, who) for who in game.state.survivors]
    assert game.offered["flee"].chance == pytest.approx(sum(each) / 3)
    assert (game.offered["hold-the-door"].who, game.offered["hold-the-door"].tone) == ("june", "careful")


def test_leaving_somebody_is_their_death_and_weighs_on_whoever_led_the_run(town, monkeypatch):
    game = fighting(town, 1)
    game.wound("june", 0)
    calls = game.spy(monkeypatch, "weigh_deed")
    game.choose("abandon")
    assert (game["june"].cause_id, calls) == ("left-behind", [("weigh_deed", "mara", "abandon", "june")])
    assert (outcomes(game), game.state.count(keys.WANDERING.of("june"))) == (["fled"], 1)


def test_running_at_home_abandons_it(town):
    game = fighting(town, 1, away=False)
    assert "home" in [stake.id for stake in game.offered["flee"].stakes]
    game.choose("flee")
    assert (game.state.sanctuary["wall"], game.state.stores["food"], game.state.count(keys.WAKINGS)) == (
        0,
        45,
        2,
    )


@pytest.mark.parametrize(("kind", "deaths", "food"), [("zombie", 3, 90), ("raider", 0, 0)])
def test_the_dead_finish_the_helpless_and_raiders_only_rob_them(town, kind, deaths, food):
    game = fighting(town, 1, kind=kind)

    def fell(play):
        for who in play.state.survivors:
            play.rules.health.hurt(play, who, who.pools["life"].now, "")

    game.run(fell)
    assert outcomes(game) == ["lost"]
    assert (
        len([died for died in game.all(Died) if died.cause_id == "overrun"]),
        game.state.stores["food"],
    ) == (deaths, food)


def test_the_larger_half_comes_first(town):
    game = fighting(town, 5, halves=True)
    assert (len(game.state.foes), game.prompt.text) == (3, "Five still standing.")
    game.win_fight()
    assert (len(game.all(Joined)), outcomes(game)) == (2, [])
    game.win_fight()
    assert outcomes(game) == ["won"]


def test_a_gm_who_took_over_steps_through_the_foes_turns(town):
    game = fighting(town, 1)
    game.do("takeover")
    while not turn_order.acting(game.state).hostile:
        game.choose(game.prompt.default)
    assert (game.prompt.id, game.options) == ("gm-turn", ["go-on"])


@pytest.mark.parametrize(("answer", "treated"), [("first-aid", 3), ("no", 1)])
def test_with_tending_off_first_aid_is_offered(town, monkeypatch, answer, treated):

    teams = []
    replace_rule(monkeypatch, "unisystem", "health", patch_up=lambda _, team: teams.append(len(team)))
    game = fighting(town, 1)
    game.do("tending off")
    game.wound("june", 0)
    game.win_fight()
    game.choose(answer)
    assert (teams, facts.tending(game.state)) == ([treated], False)
