"""Unless a test says otherwise, every wave presses the last post, and its strays come at the one before."""

import pytest

from deadlog.events.errors import Refusal
from deadlog.events.fights import Attacked, FightBegan, RoundBegan
from deadlog.scenarios.bots import careful
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.siege import forecast, posts
from tests.scenarios.solo.day.test_days import resting
from tests.scenarios.solo.testville import RULES
from tests.support import replace_rule


@pytest.fixture
def besieged(town, monkeypatch):
    def make(size=6, wall=24, more="", scouted=False):
        monkeypatch.setattr(forecast, "_rate", lambda *_: 0.5)
        game = resting(
            town,
            f'include = ["posts", "special-dead"]\npressure.hordes = {{ 1 = {size} }}\n'
            f"start.sanctuary.wall = {wall}\n{more}",
        )
        if scouted:
            game.do("scout shop")
            game.choose("stay")
        else:
            game.pass_day()
        return game

    return make


def field(game):
    return posts.field_of(game.state)


@pytest.mark.rule("solo.posts")
def test_the_wall_is_shared_out_and_the_horde_comes_in_waves(besieged):
    game = besieged(12)
    assert (field(game).strength, field(game).dead, field(game).strays) == ((8, 6, 6, 4), (0, 0, 0, 3), 1)
    assert (game.prompt.id, game.options[:4]) == ("siege", ["hold", "guns", "slip-away", "move"])
    assert field(game).posted == (3, 3, -1)
    game.choose("hold")
    assert (field(game).strength, game.state.sanctuary["wall"]) == ((8, 6, 6, 3), 23)
    game.choose("hold")
    game.choose("hold")
    assert (game.state.day, game.state.foes, game.state.count(keys.BREACHES)) == (2, [], 0)


@pytest.mark.rule("solo.posts")
def test_scouting_shows_where_the_rest_will_come(besieged):
    game = besieged(scouted=True)
    assert (field(game).dead, field(game).strays) == ((0, 0, 1, 2), 0)


def test_shots_are_told_and_draw_one_more(besieged, monkeypatch):
    game = besieged()
    blow = game._blow

    def shoot(play, who, foe, shot):
        if shot:
            play.emit(Attacked(who=who.id, target=foe.id, weapon=who.readied("gun").name))
        blow(play, who, foe, shot)

    replace_rule(monkeypatch, RULES, "combat", defend_wall=shoot)
    game.choose("guns")
    assert "Dev fires 1 shot." in game.told
    assert sum(field(game).dead) + field(game).strays == 3 + 1


def test_somebody_is_moved_by_menu_or_by_typing(besieged):
    game = besieged()
    game.do("post mara back door")
    game.choose("move")
    game.do("2")
    assert game.offered["windows"].chance < game.offered["gate"].chance
    game.do("1")
    assert field(game).posted[:2] == (1, 0)


def test_nobody_is_posted_by_day(town):
    with pytest.raises(Refusal, match="when a wave"):
        town('include = ["posts"]').do("post mara gate")


@pytest.mark.rule("solo.breach")
def test_a_breach_is_fought_by_whoever_is_there_until_the_third_round(besieged):
    game = besieged(2, wall=12, more="posts.windows.share = 1")
    game.blows_land = False
    for order in ("post mara windows", "post dev gate", "post june gate"):
        game.do(order)
    game.choose("hold")
    assert [who.id for who in game.state.combatants if not who.hostile] == ["mara"]
    assert (len(game.state.foes), game.state.count(keys.BREACHES)) == (2, 1)
    game.run(lambda play: play.emit(RoundBegan(round=3)))
    assert {who.id for who in game.state.combatants if not who.hostile} == {"mara", "dev", "june"}


@pytest.mark.rule("solo.breach")
def test_a_post_that_falls_with_nobody_at_it_surprises_everyone(besieged):
    game = besieged(2, wall=0)
    for who in ("mara", "dev", "june"):
        game.do(f"post {who} gate")
    game.choose("hold")
    assert game.one(FightBegan).surprised == ("mara", "dev", "june")


@pytest.mark.rule("solo.defences")
def test_a_defence_is_paid_for_and_spent_once_a_wave_where_it_is_needed(besieged):
    game = besieged(15, more="start.sanctuary.traps = 1\nstores.materials.start = 6")
    game.dice[4] = 2
    assert game.offered["spend:traps"].chance < game.offered["hold"].chance
    game.choose("spend:boards")
    game.choose("spend:traps")
    assert (field(game).strength[3], field(game).dead[3]) == (7, 2)
    assert (game.state.sanctuary["wall"], game.state.stores["materials"]) == (27, 3)
    assert not game.state.sanctuary["traps"]
    assert [key for key in game.options if key.startswith("spend:")] == []


@pytest.mark.rule("solo.last-resort")
@pytest.mark.parametrize(("failing", "left"), [(set(), 3), ({"sneak"}, 2)])
def test_somebody_may_lead_off_a_wave_that_would_get_in(besieged, failing, left):
    game = besieged(5, wall=1)
    game.failing = failing
    game.choose("lead-off")
    game.do("1")
    assert (len(game.state.survivors), game.state.count(keys.BREACHES)) == (left, 0)
    assert ("sneak", 2) in game.attempts


def test_the_careful_bot_moves_people_to_where_the_dead_are(besieged):
    game = besieged(scouted=True)
    for who in facts.able(game.state):
        game.do(f"post {who.id} gate")
    for _ in range(3):
        game.campaign.choose(careful.choose(game.campaign.view, game.prompt))
    assert field(game).posted.count(0) == 2
