import pytest

from deadlog.engine.mechanics import turn_order
from deadlog.events.campaign import Bequeathed, Inherited
from deadlog.events.errors import Faults, Refusal
from deadlog.events.rolls import Checked
from tests.engine.rulesets.d6.support import COLE, result, seated, shown, total, toughness
from tests.support import Table


@pytest.mark.rule("d6.stats")
def test_the_sample_sheet_and_the_average_one():
    table = seated()
    table.add(COLE)
    cole = shown(table, "cole")
    assert (cole.pools, cole.scores) == ({}, {"endurance": 3, "strength": 4, "dexterity": 2, "karma": 0})
    assert cole.sections["Attacks"][:2] == ["+1 in melee", "-1 shooting"]
    assert table["ann"].attributes == {"endurance": 3, "strength": 3, "dexterity": 3}


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"attributes": {"strength": 4}}, "add up to 10"),
        ({"attributes": {"strength": 0}}, "outside 1 to 5"),
        ({"training": {"guns": "advanced", "melee": "advanced"}}, "one kind"),
        ({"training": {"guns": "expert"}}, "no level"),
        ({"knacks": ["sneak", "search", "build", "drive"]}, "most is 3"),
    ],
)
def test_a_bad_sheet_names_its_fault(fields, fault):
    with pytest.raises(Faults, match=fault):
        seated(sheet=fields)


@pytest.mark.rule("d6.bio")
def test_a_bio_is_kept_and_adds_nothing():
    table = seated("check ann persuade @ 3", sheet={"bio": "Very charming."})
    assert (total(table), shown(table, "ann").sections["Bio"]) == (3, ["Very charming."])
    with pytest.raises(Refusal):
        table.do("check ann charisma")


def test_the_builder_keeps_the_budget_and_its_sheet_reads_back():
    table = seated("create Kit")
    table.choose("5")
    with pytest.raises(Refusal, match="1, 2 or 3"):
        table.choose("4")
    for answer in ("1", "3", "guns", "sneak, drive", "A driver."):
        table.choose(answer)
    copy = table.add({"name": "Copy", **table.rules.sheets.write(table["kit"])})
    assert copy.attributes == {"endurance": 5, "strength": 1, "dexterity": 3}
    assert (copy.skills["guns"], set(copy.traits)) == (1, {"sneak", "drive"})


@pytest.mark.rule("d6.tasks")
def test_a_check_needs_four():
    assert [seated(f"check ann strength @ {face}").one(Checked).passed for face in (3, 4)] == [False, True]
    table, done = seated(sheet={"knacks": ["build"]}), []
    table.run(lambda play: done.append(play.rules.checks.attempt(play, play["ann"], "build")), (5,))
    assert (done[-1].points, table.rules.checks.chance(table.state, table["ann"], "build")) == (
        5,
        pytest.approx(4 / 6),
    )


@pytest.mark.rule("d6.bite", "d6.endurance", "d6.death")
@pytest.mark.parametrize(("face", "endurance", "hours"), [(5, 3, 24), (6, 3, 3), (5, 2, 16)])
def test_a_dressed_bite_still_kills_and_the_body_rises(face, endurance, hours):
    sheet = {"attributes": {"endurance": endurance}}
    table = seated(f"attack z1 ann @ {face}", "dress ann", f"wait {hours * 60 - 1}m", sheet=sheet)
    assert table["ann"].in_play
    table.do("wait 1m")
    assert table["ann"].cause == "a bite"
    table.do("wait 1h")
    assert table["ann"].fate == "risen"


def test_a_second_bite_never_buys_time():
    table = seated("bite ann major", "bite ann", "dress ann")
    assert shown(table, "ann").conditions == ["badly bitten (3 hours left)"]


@pytest.mark.rule("d6.bleeding")
@pytest.mark.parametrize(("face", "turns"), [(5, 30), (6, 6)])
def test_an_undressed_bite_bleeds_out(face, turns):
    table = seated(f"attack z1 ann @ {face}", f"wait {6 * turns - 1}s")
    assert table["ann"].in_play
    table.do("wait 1s")
    assert table["ann"].cause == "bleeding out"


def test_a_secret_infection_is_not_shown_to_the_players():
    table = seated("secret infect ann")
    assert not table.campaign.position.view(gm=False).characters["ann"].conditions


@pytest.mark.rule("d6.armour", "d6.thick-sleeves")
@pytest.mark.parametrize(("line", "needed"), [("give ann leathers", 5), ("option thick-sleeves on", 5)])
def test_armour_may_stop_a_bite(line, needed):
    assert "bitten" in seated(line, f"attack z1 ann @ 5 {needed - 1}")["ann"].conditions
    table = seated(line, f"attack z1 ann @ 5 {needed}")
    assert (list(table["ann"].conditions), toughness(table)) == ([], 11)


@pytest.mark.rule("d6.grapple-first")
def test_with_grapple_first_only_a_holder_bites():
    table = seated("option grapple-first on", "attack z1 ann @ 6")
    assert shown(table, "ann").conditions == ["held by z1"]
    table.do("attack z1 ann @ 4")
    assert "bitten" in table["ann"].conditions


@pytest.mark.rule("d6.second-blow")
@pytest.mark.parametrize(("options", "fate"), [((), ""), (("second-blow",), "dead")])
def test_a_second_blow_kills_only_by_house_rule(options, fate):
    assert seated("attack ann z1 @ 5", "attack ann z1 @ 5", options=options)["z1"].fate == fate


@pytest.mark.rule("d6.recovery", "d6.hunger", "d6.endurance")
def test_sleep_mends_the_fed_and_hunger_wears_down_the_rest():
    table = seated("hurt ann 6", "heal ann 1", "sleep")
    assert toughness(table) == 10
    for line in ("sleep meals 0", "sleep meals 1", "check ann strength @ 4"):
        table.do(line)
    assert (toughness(table), total(table)) == (8, 3)


@pytest.mark.rule("d6.flight")
@pytest.mark.parametrize(("faces", "left"), [((3,), 12), ((2, 3), 9)])
def test_a_bad_getaway_hurts(faces, left):
    table = seated("fight")
    table.run(lambda play: play.rules.combat.escape(play, play["ann"]), faces)
    assert toughness(table) == left


@pytest.mark.rule("d6.karma.award", "d6.starting-karma")
def test_karma_is_one_signed_balance():
    assert seated("karma ann 2", "karma ann -3")["ann"].scores["karma"] == -1
    assert seated(options=("starting-karma",))["ann"].scores["karma"] == 2


@pytest.mark.rule("d6.karma.spend")
def test_karma_moves_your_die_up_and_a_zombie_s_down():
    table = seated("karma ann 4", "attack z1 ann @ 6")
    assert table.options == ["1", "2", "3", "4", "no"]
    table.choose("2")
    assert shown(table, "ann").conditions == ["held by z1"]
    table.do("attack ann z1 @ 4")
    table.choose("2")
    assert (result(table), table["z1"].fate, table["ann"].scores["karma"]) == ("killing blow", "dead", 0)


def test_karma_that_buys_a_shotgun_hit_buys_its_add_too():
    table = seated("karma ann 1", "shoot ann z1 @ 3", gear=["shotgun"])
    table.choose("1")
    assert (total(table), result(table)) == (6, "killing blow")


def test_solo_play_offers_karma_only_against_a_bite():
    table = seated(gm=False, options=("starting-karma",))
    table.run(lambda play: turn_order.begin(play, [play["ann"], play["z1"]]))
    table.run(lambda play: play.rules.combat.tactics.foe_turn(play, play["z1"]), (3,))
    assert table.options == []
    table.run(lambda play: play.rules.combat.tactics.foe_turn(play, play["z1"]), (6,))
    assert table.options == ["2", "no"]


@pytest.mark.rule("d6.karma.legacy")
@pytest.mark.parametrize(
    ("balance", "leaving", "stats", "left"),
    [(7, "retire ann", [3, 4, 3], 2), (-6, "kill ann", [3, 3, 2], -1), (4, "retire ann", [3, 4, 2], 4)],
)
def test_karma_passes_to_the_next_character_and_no_further(balance, leaving, stats, left):
    table = seated(f"karma ann {balance}", leaving)
    key = table.one(Bequeathed).key
    cole = table.add(COLE)
    assert (table.one(Inherited).key, table.one(Inherited).used_up) == (key, True)
    assert (list(cole.attributes.values()), cole.scores["karma"]) == (stats, left)
    assert table.add({**COLE, "name": "Third"}).scores["karma"] == 0


@pytest.mark.rule("d6.karma.legacy")
def test_an_ending_leaves_karma_to_a_later_campaign_whose_sheet_may_spend_it():
    left = seated("karma ann 5", "finish won the convoy came").one(Bequeathed)
    others = {"a": {"rules": "undead-survival"}, "b": {"rules": "d6", "karma": "lots"}}
    table = Table("d6", legacies={left.key: left.legacy, **others})
    kit = table.add({"name": "Kit", "attributes": {"endurance": 4}})
    assert (list(kit.attributes.values()), kit.scores["karma"], toughness(table, "kit")) == ([4, 3, 3], 0, 16)


def test_an_inherited_point_of_endurance_brings_its_toughness():
    assert toughness(seated(legacies={"old": {"rules": "d6", "karma": 5}})) == 16


def test_toughness_follows_endurance_and_an_impossible_number_is_refused():
    assert toughness(seated("hurt ann 2", "set ann endurance 4 training")) == 14
    with pytest.raises(Refusal, match="1 to 5"):
        seated("set ann strength 9 why not")


TOUGH = {"attributes": {"endurance": 4, "strength": 2}}


@pytest.mark.rule("d6.endurance", "d6.bleeding")
def test_endurance_sets_a_night_s_recovery_and_the_time_to_bleed_out():
    table = seated("hurt ann 6", "sleep", "bite ann", sheet=TOUGH)
    assert toughness(table) == 14
    assert "bleeding (40 turns left)" in shown(table, "ann").conditions


@pytest.mark.rule("d6.strength")
def test_strength_moves_the_jog():
    assert seated("distance ann z1 0", "retreat ann", sheet=TOUGH).state.distance("ann", "z1") == 25


@pytest.mark.rule("d6.recovery")
@pytest.mark.parametrize(
    ("lines", "left"),
    [(["hurt ann 8"], 7), (["hurt ann 8", "stock medkits 1"], 10), (["hurt ann 8", "stock infirmary 1"], 9)],
)
def test_treatment_with_a_medkit_or_an_infirmary(lines, left):
    table = seated(*lines)
    job = next(job for job in table.rules.days.jobs(table.state, table["ann"], []) if job.key == "treat")
    table.run(job.act, [6])
    assert toughness(table) == left


@pytest.mark.rule("d6.weapon-quality")
def test_a_weapon_is_damaged_and_then_broken():
    table = seated()
    table.run(lambda play: play.rules.equipment.wear_out(play, play["ann"]))
    table.do("attack ann z1 @ 3")
    assert total(table) == 2
    table.run(lambda play: play.rules.equipment.wear_out(play, play["ann"]))
    assert not table["ann"].items


@pytest.mark.rule("d6.karma.award")
@pytest.mark.parametrize(("deed", "karma"), [("rescue", 1), ("robbery", -1), ("abandon", -2), ("murder", -3)])
def test_deeds_move_karma_in_solo_play(deed, karma):
    table = seated(gm=False)
    table.run(lambda play: play.rules.conscience.weigh_deed(play, play["ann"], deed))
    assert table["ann"].scores["karma"] == karma


@pytest.mark.rule("d6.death")
@pytest.mark.parametrize(("words", "fate"), [("", "risen"), ("mercy by kit", "dead")])
def test_the_bitten_rise_unless_a_friend_makes_sure(words, fate):
    assert seated("random Kit", "bite ann", f"kill ann {words}", "wait 1h")["ann"].fate == fate
