import pytest

from deadlog.engine.mechanics import turn_order
from deadlog.engine.mechanics.changes import change_sanctuary, change_store
from deadlog.engine.rulebook.vocabulary import Attempt, Concept, Night, Vitals
from deadlog.engine.text.catalogue import because
from deadlog.engine.text.words import option
from deadlog.events.campaign import Narrated
from deadlog.events.characters import Died
from deadlog.events.errors import Refusal
from deadlog.events.records import Place, Stake
from deadlog.events.rolls import Checked
from deadlog.events.world import MissionBegan, PlaceLearned
from tests.engine.rulesets.zombieworld.support import (
    WREN,
    act,
    health,
    hurt,
    learn_of_a_shop,
    said,
    seated,
    solo_fight,
    take,
)

HELD = "attack z1 wren helpless @ 5"


def solo(wounds=0, **stores):
    table = seated(gm=False, others=["Dev"])
    hurt(table, "wren", wounds)
    for store, amount in stores.items():
        table.run(lambda play, s=store, n=amount: change_store(play, s, n, rule="gm", cause=because("gm")))
    return table


def attempt(table, task, *faces):
    return act(table, table.rules.checks.attempt, "wren", faces=faces, more=[task])


def jobs(table, who="wren"):
    return {job.key: job for job in table.rules.days.jobs(table.state, table[who], table.state.survivors)}


@pytest.mark.parametrize(
    ("ties", "difficulty", "chance"),
    [
        (None, 0, 21 / 36),
        (None, 2, 10 / 36),
        (None, 3, 10 / 36),
        (None, -2, 30 / 36),
        (0, 0, 21 / 36 + 21 / 36 * 5 / 36),
        (2, 0, 21 / 36 + 30 / 36 * 5 / 36),
        (-1, 0, 21 / 36 * 21 / 36 + 15 / 36 * 10 / 36),
    ],
)
def test_the_chance_of_a_task_counts_difficulty_and_a_helper_s_ties(ties, difficulty, chance):
    table = seated(f"ties dev wren {ties or 0}", others=["Dev"])
    helpers = [table["wren"], *([] if ties is None else [table["dev"]])]
    assert table.rules.checks.chance(
        table.state, table["wren"], "leads", difficulty, helpers
    ) == pytest.approx(chance)


def test_the_fallen_can_only_lie_there():
    table = solo(13)
    assert table.rules.checks.chance(table.state, table["wren"], "leads") == 0
    assert (attempt(table, "leads"), list(jobs(table))) == (Attempt(False), ["rest"])
    table.run(jobs(table)["rest"].act)
    assert health(table, "wren") == 0


@pytest.mark.rule("zw.costs")
def test_a_partial_success_takes_stores_yield_health_or_else_nerve():
    table = solo(food=1)
    attempt(table, "persuade", 4, 4)
    assert (table.state.stores["food"], said(table)) == (0, ["spends-persuade"])
    attempt(table, "persuade", 4, 4)
    assert ("shaken" in table["wren"].conditions, said(table)) == (True, ["cost-nerve"])
    table = solo(10)
    assert (attempt(table, "electronics", 4, 4), said(table)) == (Attempt(True, 2), ["cost-less"])
    assert (attempt(table, "force", 4, 4), said(table)) == (Attempt(True), ["cost-harm"])
    attempt(table, "force", 4, 4)
    assert health(table, "wren") == 2


@pytest.mark.parametrize(
    ("task", "face", "forward"),
    [("leads", 5, True), ("leads", 4, False), ("build", 5, False), ("notice", 5, True)],
)
def test_a_clean_lead_or_watch_helps_the_search(task, face, forward):
    table = solo()
    attempt(table, task, face, face)
    assert ("forward:search" in table["wren"].conditions, said(table)) == (forward, [])


@pytest.mark.parametrize(
    ("stock", "visit", "news"),
    [(12, 1, ["place-rich"]), (11, 1, ["place-thin"]), (1, 1, ["place-thin"]), (0, 1, []), (9, 2, [])],
)
def test_the_first_watch_in_a_place_reads_it(stock, visit, news):
    table = solo()
    table.run(
        lambda play: play.emit(PlaceLearned(place=Place("shop", "the shop", "food", stock, visits=visit - 1)))
    )
    table.run(lambda play: play.emit(MissionBegan(place="shop", team=("wren",), visit=visit)))
    attempt(table, "notice", 4, 4)
    assert [event.text.values["news"].key for event in table.all(Narrated)] == news
    assert not table.state.places["shop"].scouted


@pytest.mark.parametrize(
    ("wounds", "food", "key", "use"),
    [
        (6, 12, "sees-wounds", "medicine"),
        (5, 12, "sees-wall", "build"),
        (0, 11, "sees-food-low", "search"),
        (0, 5, "sees-food-gone", "search"),
    ],
)
def test_reading_home_finds_the_most_pressing_need(wounds, food, key, use):
    table = solo(wounds, food=food)
    learn_of_a_shop(table, go=False)
    table.do("read wren @ 5 5")
    assert (said(table), list(table["wren"].conditions)) == ([key], [f"forward:{use}"])


@pytest.mark.parametrize(("go", "drawn", "key"), [(True, 1, "learns-nothing"), (False, 0, "recalls-nothing")])
def test_a_missed_read_draws_a_zombie_on_a_mission(go, drawn, key):
    table = solo()
    learn_of_a_shop(table, go=go)
    table.do("read wren @ 1 1")
    assert (table.state.drawn, said(table)) == (drawn, [key])


def test_a_quick_recall_scouts_nothing_and_is_for_those_who_are_there():
    table = solo()
    learn_of_a_shop(table, go=False)
    table.do("recall wren @ 4 4")
    assert (said(table), table.state.places["shop"].scouted, table["wren"].conditions) == (
        ["recalls-place"],
        False,
        {},
    )
    table.run(lambda play: play.emit(MissionBegan(place="shop", team=("wren",), visit=1)))
    for line in ("read dev", "read wren mod 1"):
        with pytest.raises(Refusal):
            table.do(line)


def test_jobs_are_worth_as_much_as_they_are_needed():
    assert {key: job.worth for key, job in jobs(solo()).items()} == {"rest": 0}
    table = solo(6)
    learn_of_a_shop(table, go=False)
    need, chance = 6 / 13, 21 / 36
    rest, treat, recall = jobs(table).values()
    assert [rest.worth, treat.worth, recall.worth] == pytest.approx(
        [0.7 * need, 1.5 * need * chance, 0.4 * chance]
    )
    assert (treat.label.key, option("", treat.label).chance) == ("treats-self", pytest.approx(chance))
    act(table, table.rules.morale.horrify, "wren", faces=(1, 1), more=["horde"])
    table.run(rest.act)
    assert (health(table, "wren"), table["wren"].conditions) == (8, {})


@pytest.mark.rule("zw.healing")
@pytest.mark.parametrize(("wounds", "face", "left", "kits"), [(8, 5, 11, 1), (9, 4, 11, 0), (9, 1, 4, 1)])
def test_a_medkit_is_opened_at_a_third_and_an_infirmary_adds_two(wounds, face, left, kits):
    table = solo(wounds, medkits=1)
    table.run(lambda play: change_sanctuary(play, "infirmary", 1, rule="gm", cause=because("gm")))
    table.run(jobs(table, "dev")["treat"].act, (face, face))
    assert (health(table, "wren"), table.state.stores["medkits"]) == (left, kits)


def patch_up(table, *faces):
    table.run(lambda play: play.rules.health.patch_up(play, [play["wren"], play["dev"]]), faces)


def test_after_a_fight_those_at_two_thirds_are_treated_once_a_day():
    table = solo(4)
    patch_up(table)
    assert not table.events
    hurt(table, "wren", 1)
    patch_up(table, 1, 1)
    assert said(table) == ["still-bleeding"]
    patch_up(table)
    assert not table.events


@pytest.mark.parametrize(
    ("faces", "left", "told"),
    [((4, 4), 2, []), ((1, 1, 3, 3), 1, ["comes-round"]), ((1, 1, 2, 3), 0, ["slips-away"])],
)
def test_after_a_fight_the_fallen_are_treated_or_must_hang_on(faces, left, told):
    table = solo(13)
    patch_up(table, *faces)
    assert (health(table, "wren"), said(table)[1:], table.all(Checked)[0].who) == (left, told, "dev")
    assert [died.cause for died in table.all(Died)] == [because("wounds")] * (not left)


@pytest.mark.parametrize(
    ("meals", "night", "healed"),
    [
        (3, {"hours": 6}, 4),
        (3, {"hours": 5}, 0),
        (3, {"wakings": 2}, 4),
        (3, {"wakings": 3}, 0),
        (3, {"beds": True}, 5),
        (2, {}, 3),
        (4, {}, 4),
        (1, {}, 0),
    ],
)
def test_a_night_s_healing(meals, night, healed):
    table = solo(6)
    act(table, table.rules.days.pass_night, more=[Night({"wren": meals}, **night)])
    assert health(table, "wren") == 7 + healed


@pytest.mark.parametrize(
    ("harm", "faces", "left", "vitals"),
    [
        ("fall", (4,), 9, {}),
        ("gunshot", (4, 4), 7, {}),
        ("bite", (4, 1, 1), 11, {"infected": True}),
        ("illness", (4,), 9, {"ill": True}),
    ],
)
def test_armour_helps_against_some_mishaps(harm, faces, left, vitals):
    table = seated("give wren leathers")
    act(table, table.rules.health.harm, "wren", faces=faces, more=[harm, because(harm)])
    assert table.rules.health.vitals(table["wren"]) == Vitals(health=left / 13, **vitals)


@pytest.mark.parametrize(
    ("lines", "keys"),
    [
        (["attack wren z1 @ 6 6 1"], "punch"),
        (["give wren club", "attack wren z1 @ 6 6 5"], "strike"),
        (["give wren club", "attack wren z1 @ 6 6 6"], "destroyed"),
        (["give wren club", "shoot wren z1 thrown @ 6 6 1"], "thrown"),
        (["give wren handgun", "shoot wren z1 @ 6 6 1"], "shot"),
        (["give wren handgun", "shoot wren z1 @ 6 6 6"], "dropped"),
        (["give wren handgun", "shoot wren z1 @ 1 1 1"], "wide mauled"),
        (["give wren rifle", "spawn raider", "shoot wren r1 @ 6 6 8"], "killed"),
        (["spawn raider", "attack wren r1 @ 1 1 6"], "miss raided"),
        (["attack wren z1 busy @ 3 3 4"], "glancing"),
        (["attack z1 wren @ 6 6"], "dodged"),
        (["attack z1 wren @ 3 3 6"], "mauled"),
        ([HELD], "grabbed"),
        ([HELD, "attack wren z1 @ 6 6 1"], "punch freed"),
        ([HELD, "attack z1 wren @ 6 6"], "freed dodged"),
        ([HELD, "attack z1 wren @ 1 1 1 6 6"], "bitten bled-clean"),
        ([HELD, "spawn zombie", "attack z2 wren helpless @ 5"], "mauled"),
        (["check wren brains @ 5 5"], "does-it"),
        (["check wren brains @ 4 4"], "does-it-in-part"),
        (["check wren brains @ 1 1"], "setback"),
        (["read wren @ 1 1"], "gets-nothing"),
        (["standing bold"], "standing-bold"),
    ],
)
def test_each_outcome_is_told(lines, keys):
    assert said(seated(*lines)) == keys.split()


@pytest.mark.parametrize(
    ("line", "keys"),
    [
        ("order wren kit @ 1 1", "balks"),
        ("order wren kit @ 4 4", "wavers"),
        ("order wren kit @ 6 6", "obeys"),
        ("order wren kit routine", "routine"),
        ("ties wren kit 0", "ties-unchanged"),
        ("check wren brains assist kit @ 6 6 1 1", "too-slow does-it"),
        ("check wren brains assist kit @ 6 6 4 4", "assist-bonus does-it"),
        ("check wren brains oppose kit @ 6 6 4 4", "oppose-penalty does-it"),
    ],
)
def test_what_others_do_is_told(line, keys):
    assert said(seated("side kit npc", line, others=["Kit"])) == keys.split()


@pytest.mark.parametrize(("opening", "exposed"), [("close", True), ("near", False)])
def test_a_shot_at_a_distant_zombie_exposes_nobody_and_its_ammo_is_data(opening, exposed):
    table = seated("give wren handgun", f"fight range {opening}", "shoot wren z1 @ 3 3 4")
    assert ("exposed" in table.options) == exposed
    assert table.state.question.options[1].stakes == (Stake("ammo", 1),)


@pytest.mark.parametrize(("wounds", "damage", "asked"), [(4, 4, False), (3, 4, True), (0, 1, False)])
def test_solo_play_does_not_ask_when_half_damage_is_as_good(wounds, damage, asked):
    table = solo_fight()
    hurt(table, "z1", wounds)
    take(table, "wren", "attack", (3, 3, damage))
    assert bool(table.options) == asked


def test_boldness_can_stand_for_a_fight_until_a_new_order():
    table = solo_fight()
    take(table, "wren", "attack", (3, 3, 2))
    table.choose("always-bold", (1,))
    take(table, "wren", "attack", (3, 3, 2, 1))
    assert (health(table, "z1"), health(table, "wren")) == (2, 11)
    table.do("standing ask")
    take(table, "wren", "attack", (3, 3, 2))
    assert table.options


@pytest.mark.parametrize(("wounds", "offered"), [(9, []), (10, ["dev", "no"])])
def test_solo_play_offers_one_helper_against_a_likely_fall(wounds, offered):
    table = solo_fight(others=["Dev", "Kit"])
    hurt(table, "wren", wounds)
    take(table, "wren", "attack", (1, 1))
    assert table.options == offered


def test_a_helper_steps_in_once_a_round_and_the_closest_comes_first():
    table = seated("ties kit wren 2", "fight", "check wren brains @ 3 3", others=["Dev", "Kit"])
    assert table.options == ["kit", "dev", "no"]
    table.choose("kit", (1, 1))
    table.do("check wren brains @ 3 3")
    assert table.options == ["dev", "no"]


@pytest.mark.parametrize(
    "lines",
    [
        ["attack wren wren"],
        ["shoot wren z1"],
        ["shoot wren z1 thrown"],
        ["treat dev wren"],
        ["hurt dev 13", "check wren body assist dev"],
        ["check wren body forward"],
        ["check wren body mod 6"],
        ["check wren body mod -6"],
        ["ties wren wren 1"],
        ["ties wren dev 4"],
        ["set wren guts 4 why"],
        ["set wren guts -4 why"],
        ["set z1 damage 0 why"],
    ],
)
def test_what_cannot_be_done_is_refused(lines):
    table = seated(*lines[:-1], others=["Dev"])
    with pytest.raises(Refusal):
        table.do(lines[-1])


def test_a_weapon_is_damaged_and_then_broken():
    table = seated("give wren club")
    assert act(table, table.rules.equipment.wear_out, "wren")
    assert table["wren"].items["club"].stats["bonus"] == -1
    assert [act(table, table.rules.equipment.wear_out, "wren") for _ in range(2)] == [True, False]


@pytest.mark.parametrize(("name", "benefit"), [("axe", 5), ("handgun", 6), ("leathers", 2), ("map", 0)])
def test_gear_is_compared_by_its_damage_and_a_gun_by_body_too(name, benefit):
    table = seated()
    equipment = table.rules.equipment
    assert equipment.benefit(table.state, table["wren"], equipment.make(name)) == benefit


@pytest.mark.parametrize(("ready_made", "total"), [(True, 3), (False, 2)])
def test_a_rolled_survivor_has_a_weak_point(ready_made, total):
    table = seated()
    made = act(table, table.rules.sheets.make_survivor, more=[Concept("Kit", "scout", ready_made=ready_made)])
    assert (sum(made.attributes.values()), made.attributes["body"]) == (total, 2)


@pytest.mark.parametrize(("body", "keys"), [(2, []), (1, ["could-be-higher"])])
def test_low_stats_are_warned_of(body, keys):
    table = seated()
    table.add({**WREN, "name": "Dev", "attributes": {**WREN["attributes"], "body": body}})
    assert said(table) == keys


def test_a_sheet_shows_ties_gear_and_what_the_dead_still_carry():
    table = seated(
        "ties wren dev 2",
        "give wren rifle",
        "give wren padding",
        "give wren knife",
        "infect wren",
        "hurt wren 13",
        others=["Dev"],
    )
    portrait = table.rules.sheets.portray(table.state, table["wren"])
    assert portrait.sections == {
        "Ties": ["Dev +2"],
        "Gear": ["rifle (d8+2, ammo 3, ready)", "padding (armour 1, ready)", "knife (d6, ready)"],
    }
    assert (portrait.conditions, portrait.headline) == (["infected", "down"], "Health 0/13  Body +2")
    table.do("kill wren")
    assert table.rules.sheets.portray(table.state, table["wren"]).conditions == ["infected"]
    assert table.rules.sheets.portray(table.state, table["z1"]).sections == {"Attack": ["d6"]}


def test_exactly_a_third_of_health_opens_a_medkit():
    table = seated("set wren brawn 0 weaker", "hurt wren 8", "stock medkits 1", "treat wren wren @ 5 5")
    assert health(table, "wren") == 11


def test_snake_eyes_pass_with_enough_added():
    table = seated()
    assert table.rules.checks.chance(table.state, table["wren"], "sneak", -4) == 1


def test_only_a_forward_for_attacking_ends_with_the_fight():
    table = solo_fight()
    take(table, "wren", "read", (6, 6))
    act(table, table.rules.morale.hearten, "wren", more=["music"])
    table.run(lambda play: turn_order.end(play, "won"))
    assert list(table["wren"].conditions) == ["forward:any"]
