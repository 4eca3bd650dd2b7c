"""Unless a test says otherwise, every wave presses the last post, and its strays come at the one before."""

import pytest
from attrs import evolve

from deadlog.engine.core import dice
from deadlog.engine.mechanics.changes import give_item, take_item
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.events.errors import Refusal
from deadlog.events.fights import Attacked, FightBegan, RoundBegan
from deadlog.scenarios.bots import sieges
from deadlog.scenarios.script.library import assemble, load, shipped
from deadlog.scenarios.script.model import script_from
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.siege import arms, assault, posts
from tests.scenarios.solo.testville import Town
from tests.support import Table

POSTS = 'include = ["posts", "special-dead"]\n'


@pytest.fixture
def besieged(town, monkeypatch):
    def make(size=6, wall=24, more="", *, scouted=False, night=1, hour=False):
        monkeypatch.setattr(arms, "rate", lambda state, who, shoot: 0.9 if shoot else 0.5)
        without = "" if hour else "events.the-last-hour.urgent = false\n"
        game = town(
            f"{POSTS}{without}pressure.hordes = {{ {night} = {size} }}\nstart.sanctuary.wall = {wall}\n"
            f"stores.materials.start = 0\n{more}"
        )
        for line in (*(f"job {who.id} rest" for who in game.state.survivors), "pace blow"):
            game.do(line)
        if scouted:
            game.do("scout shop")
        while game.prompt.id in ("morning", "afternoon") if hasattr(game.prompt, "id") else False:
            game.choose("stay")
        return game

    return make


def field(game):
    return posts.field_of(game.state)


def spends(game):
    return [key.removeprefix("spend:") for key in game.options if key.startswith("spend:")]


@pytest.mark.rule("solo.posts")
def test_the_wall_is_shared_out_and_each_wave_takes_from_the_post_that_it_presses(besieged):
    game = besieged(12, wall=25)
    assert game.options == ["hold", "guns", "slip-away", "move"]
    assert [row for row in game.prompt.text.splitlines()[:7] if "?" not in row] == [
        "Wave 1 of 2: 6 of them, and 6 more behind.",
        "             Wall Dead Falls",
        "  windows       4    4   50%  Mara and June",
        "  reserve                     Dev",
    ]
    game.choose("hold")
    assert (field(game).strength, game.state.sanctuary["wall"]) == ((9, 6, 4, 3), 22)
    assert "Mara and June" in game.told
    game.choose("hold")
    assert (game.state.day, game.state.foes, game.state.count(keys.BREACHES)) == (2, [], 0)


@pytest.mark.rule("solo.posts")
@pytest.mark.parametrize(("size", "waves"), [(4, [4]), (5, [2, 3]), (12, [6, 6]), (13, [3, 4, 6])])
def test_a_larger_horde_comes_in_more_waves(besieged, size, waves):
    game, met = besieged(size, wall=40), []
    while game.state.day == 1:
        met.append(field(game).size)
        game.choose("hold")
    assert met == waves


@pytest.mark.rule("solo.posts")
@pytest.mark.parametrize(("night", "dead", "strays"), [(3, (0, 0, 1, 2), 0), (4, (0, 0, 0, 2), 1)])
def test_scouting_in_the_last_two_days_shows_where_they_will_all_come(besieged, night, dead, strays):
    game = besieged(scouted=True, night=night, more="pressure.threat = 0\npressure.specials = 0")
    assert (field(game).dead, field(game).strays) == (dead, strays)
    assert ("The next will press the windows." in game.prompt.text) == (not strays)


@pytest.mark.parametrize(("failing", "strays"), [(set(), 0), ({"climb"}, 1)])
def test_somebody_may_go_and_watch_them_come(besieged, failing, strays):
    game = besieged(hour=True)
    game.failing = failing
    game.campaign.choose("2")
    assert field(game).strays == strays


@pytest.mark.rule("solo.posts")
def test_shots_are_told_and_draw_one_more(besieged, monkeypatch):
    def shoot(game, play, who, foe, shot, blow=Town._blow):
        if shot:
            play.emit(Attacked(who=who.id, target=foe.id, weapon=who.readied("gun").name))
        blow(game, play, who, foe, shot)

    monkeypatch.setattr(Town, "_blow", shoot)
    game = besieged()
    game.do("post dev windows")
    assert [one.id for one in game.offered["guns"].stakes] == ["torn", "shots", "draws-one"]
    game.choose("guns")
    assert "Dev fires 1 shot." in game.told
    assert field(game).size == 3 + 1
    assert [one.id for one in game.offered["guns"].stakes] == ["torn", "shots"]


def test_a_weapon_that_breaks_is_told_and_the_best_spare_is_drawn(besieged, monkeypatch):
    def snap(game, play, who, foe, shot, blow=Town._blow):
        if old.id in who.items:
            take_item(play, who, old.id, quiet=True)
        blow(game, play, who, foe, shot)

    monkeypatch.setattr(Town, "_blow", snap)
    game = besieged(2)
    make, old = game.rules.equipment.make, game["mara"].readied("melee")
    game.run(lambda play: [give_item(play, play["mara"], make(name)) for name in ("knife", "axe")])
    game.choose("hold")
    assert f"Mara's {old.name} has broken." in game.told
    assert game["mara"].readied("melee").name == "axe"


def test_somebody_is_moved_by_menu_or_by_typing(besieged):
    game = besieged(8)
    game.do("post mara back door")
    game.choose("move")
    game.choose("dev")
    assert game.offered["windows"].chance < game.offered["gate"].chance
    game.choose("gate")
    assert field(game).posted[:2] == (1, 0)


def test_nobody_is_posted_by_day(town):
    with pytest.raises(Refusal, match="when a wave"):
        town(POSTS).do("post mara gate")


@pytest.mark.rule("solo.breach")
def test_a_breach_is_fought_by_whoever_is_there_until_the_third_round(besieged):
    game = besieged(2, wall=12, more="posts.windows.share = 1")
    game.blows_land = False
    for order in ("post mara windows", "post dev gate", "post june gate"):
        game.do(order)
    game.choose("hold")
    assert "They are through the windows: two of them." in game.told
    assert (len(game.state.foes), game.state.count(keys.BREACHES)) == (2, 1)
    assert [who.id for who in game.state.combatants if not who.hostile] == ["mara"]
    assert not assault.relief(evolve(game.state, fight=evolve(game.state.fight, round=2)))
    game.run(lambda play: play.emit(RoundBegan(round=3)))
    assert {who.id for who in game.state.combatants if not who.hostile} == {"mara", "dev", "june"}


@pytest.mark.rule("solo.breach")
def test_two_of_the_next_wave_come_in_through_a_breach(besieged):
    game = besieged(10, wall=24, more="posts = { windows.share = 0, yard.share = 0, back.share = 0 }")
    game.blows_land = False
    game.choose("hold")
    assert (len(game.state.foes), game.state.count(keys.TO_COME)) == (5 + 2, 5 - 2)


@pytest.mark.rule("solo.breach")
def test_a_post_that_falls_with_nobody_at_it_surprises_everyone(besieged):
    game = besieged(2, wall=0)
    for who in ("mara", "dev", "june"):
        game.do(f"post {who} gate")
    game.choose("hold")
    assert game.one(FightBegan).surprised == ("mara", "dev", "june")


@pytest.mark.rule("solo.defences")
def test_a_defence_is_paid_for_and_spent_once_a_wave_where_the_player_says(besieged):
    game = besieged(18, more='start.sanctuary.traps = 1\nstart.effects = "materials +6"')
    game.dice[4] = 2
    assert spends(game) == ["traps", "boards"]
    assert game.offered["spend:traps"].chance < game.offered["hold"].chance
    for where in ("never-mind", "gate"):
        game.choose("spend:boards")
        assert game.prompt.default == "windows"
        game.choose(where)
    game.choose("spend:traps")
    assert "two" in game.told
    assert (field(game).strength, field(game).dead) == ((11, 6, 6, 4), (0, 0, 0, 2))
    assert (game.state.sanctuary["wall"], game.state.stores["materials"]) == (27, 3)
    assert (game.state.sanctuary["traps"], spends(game)) == (0, [])
    game.choose("hold")
    assert spends(game) == ["boards"]


@pytest.mark.rule("solo.defences")
def test_a_home_has_its_own_ways_in_and_one_thing_to_spend_once(besieged):
    game = besieged(18, wall=36, more='home = "the mill"')
    assert (field(game).strength, field(game).traits) == ((12, 16, 8), ("narrow", "", "cramped"))
    assert ("At the wheel pit there is room" in game.prompt.text, spends(game)) == (True, ["sluice"])
    game.choose("spend:sluice")
    assert (game.state.count(keys.TO_COME), field(game).size) == (13 - 3, 5)
    game.choose("hold")
    assert spends(game) == []


def test_traps_are_kept_for_the_horde(town):
    game = town(f"{POSTS}pressure.threat = 6\nstart.sanctuary.traps = 1")
    game.dice[12] = 2
    game.pass_day()
    assert (game.state.day, game.state.sanctuary["traps"]) == (2, 1)


@pytest.mark.parametrize(("wall", "usual"), [(40, "hold"), (18, "spend:traps")])
def test_enter_spends_something_only_when_a_breach_is_likely(besieged, wall, usual):
    more = "start.sanctuary.traps = 1\nstores.ammo.start = 0\nposts.stairs.inner = 1"
    assert besieged(12, wall=wall, more=more).prompt.default == usual


@pytest.mark.rule("solo.fall-back")
def test_falling_back_brings_every_wave_to_the_stairs_and_costs_the_ground_floor(besieged):
    assert "fall-back" not in besieged(4, wall=40).options
    game = besieged(12, wall=9, more="start.sanctuary.traps = 1")
    food = game.state.stores["food"]
    game.choose("fall-back")
    assert (field(game).strength, field(game).dead, field(game).posted) == ((5,), (6,), (0, 0, 0))
    assert (game.state.sanctuary["wall"], game.state.stores["food"]) == (5, food - food // 3)
    assert game.options == ["hold", "guns", "slip-away"]
    game.choose("hold")
    assert (field(game).strength, field(game).dead, game.state.sanctuary["wall"]) == ((3,), (6,), 5)


@pytest.mark.rule("solo.last-resort")
@pytest.mark.parametrize(("failing", "left"), [(set(), 3), ({"sneak"}, 2)])
def test_somebody_may_lead_off_a_wave_that_would_get_in(besieged, failing, left):
    game = besieged(4, wall=1)
    game.failing = failing
    game.choose("lead-off")
    game.choose("mara")
    assert (len(game.state.survivors), game.state.count(keys.BREACHES)) == (left, 0)
    assert ("sneak", 2) in game.attempts


@pytest.mark.rule("solo.special-dead")
@pytest.mark.parametrize(
    ("kind", "order", "told"),
    [("bloater", "hold", "took three of them with it"), ("screamer", "hold", "The screamer called up"),
     ("drover", "guns", "one lost the thread")],
)  # fmt: skip
def test_a_special_one_comes_with_a_later_wave_and_what_it_did_is_told(besieged, kind, order, told):
    game = besieged(10, wall=60, more=f"specials.{kind}.day = 1")
    game.dice[6] = 2
    assert not field(game).special
    game.choose("hold")
    assert (f"The {kind} is at the windows." in game.prompt.text, field(game).size) == (True, 5)
    game.do("post dev windows")
    game.do("post mara yard")
    game.do("post june yard")
    game.choose(order)
    assert told in game.told


def bot_plays(game):
    chosen = []
    while game.state.count(keys.WAVE) == 1 and not game.state.fight and game.state.day == 1:
        chosen.append(sieges.choose(game.campaign.view, game.prompt))
        game.choose(chosen[-1])
    return chosen


def test_the_bot_moves_people_to_where_the_dead_are(besieged):
    game = besieged(scouted=True)
    for who in facts.able(game.state):
        game.do(f"post {who.id} gate")
    assert bot_plays(game)[:3] == ["move", "mara", "windows"]


@pytest.mark.parametrize(
    ("size", "wall", "ends"),
    [(6, 40, ["hold"]), (12, 24, ["spend:traps", "hold"]), (6, 0, ["fall-back", "hold"])],
)
def test_the_bot_spends_or_falls_back_only_at_need(besieged, size, wall, ends):
    game = besieged(size, wall=wall, more=f"start.sanctuary.traps = {int(bool(wall))}")
    assert [key for key in bot_plays(game) if key in ("hold", "guns", "spend:traps", "fall-back")] == ends


def test_every_shipped_home_that_hordes_come_to_has_a_strength_a_weakness_and_a_last_ditch():
    scripts = [script_from(load(one.id)) for one in shipped()]
    for script in (script for script in scripts if script.pressure.hordes):
        assert script.specials
        assert script.finds
        for home in {script.home, *(card.home for card in script.cards.values() if card.home)}:
            own = [post for post in script.posts.values() if post.home == home]
            traits = [post.trait for post in own if post.trait and not post.inner]
            assert sorted(trait in ("narrow", "overlooked") for trait in traits) == [False, True], home
            assert (len(own) in (4, 5), sum(bool(post.inner) for post in own)) == (True, 1)


@pytest.mark.parametrize("rules", RULESET_IDS)
@pytest.mark.parametrize("lucky", [True, False])
def test_each_rulebooks_own_blows_hold_a_post_or_lose_it(monkeypatch, tmp_path, rules, lucky):
    """The dice are forced only for the wave. Undead Survival wants them low."""
    written = {
        "title": "Siege", "days": 2, "include": ["posts"], "events": {"the-last-hour": {"urgent": False}},
        "start": {"party": ["mara", "dev", "june"], "sanctuary": {"wall": 24}},
        "pressure": {"hordes": {"1": 2}, "stories": {"dawn": 0, "evening": 0}},
        "endings": {"lived": {"won": True, "reason": "Lived.", "when": "day > 2"}},
    }  # fmt: skip
    game = Table(rules, gm=False, scenario="siege", script=assemble(written, tmp_path / "siege.toml"))
    while "hold" not in game.options:
        game.choose("stay" if "stay" in game.options else game.campaign.prompt.default)
    assert all(0 < rate < 1 for rate in arms.of(game.state, guns=False).by_hand)
    high = lucky != (rules == "undead-survival")
    monkeypatch.setattr(dice, "seeded_die", lambda seed, stream, n, sides: sides - 1 if high else 1)
    game.choose("hold")
    assert any(event.who == "mara" for event in game.all(Attacked))
    assert game.state.count(keys.BREACHES) == (not lucky)
