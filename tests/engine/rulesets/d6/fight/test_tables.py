import pytest

from deadlog.events.errors import Refusal
from deadlog.events.rolls import Checked
from tests.engine.rulesets.d6.support import COLE, result, seated, shown, total, toughness

FACES = range(1, 7)


@pytest.mark.rule("d6.zombie-attack", "d6.zombie.average")
def test_the_zombie_table():
    rows = [result(seated(f"attack z1 ann @ {face}")) for face in FACES]
    assert rows == ["miss", "miss", "push back", "grapple", "bite", "major bite"]


@pytest.mark.rule("d6.melee-attack")
def test_the_melee_table():
    rows = [result(seated(f"attack ann z1 @ {face}")) for face in FACES]
    assert rows == ["miss", "miss", "keep at bay", "push back", "blow", "killing blow"]


@pytest.mark.rule("d6.ranged-attack")
def test_the_distance_table():
    rows = [result(seated(f"shoot ann z1 at 30 @ {face}", gear=["pistol"])) for face in FACES]
    assert rows == ["jam", "miss", "miss", "blow", "dismembering blow", "killing blow"]


@pytest.mark.rule("d6.frenzy")
def test_the_frenzy_table_and_what_it_does_to_a_move():
    tables = [seated(f"taunt ann z1 fence @ {face}") for face in FACES]
    assert [result(table) for table in tables] == [
        "confusion",
        "no frenzy",
        "no frenzy",
        "lunge",
        "frenzy",
        "frenzy",
    ]
    for table in tables:
        table.do("distance ann z1 50")
        table.do("attack z1 ann")
    assert [table.state.distance("ann", "z1") for table in tables] == [45, 40, 40, 40, 30, 30]


@pytest.mark.parametrize(
    ("kind", "attack", "frenzy", "feet"),
    [
        pytest.param("weak", 2, 4, 10, marks=pytest.mark.rule("d6.zombie.weak")),
        pytest.param("average", 3, 3, 10, marks=pytest.mark.rule("d6.movement")),
        pytest.param("strong", 4, 3, 5, marks=pytest.mark.rule("d6.zombie.strong")),
        pytest.param("fast", 2, 3, 30, marks=pytest.mark.rule("d6.zombie.fast")),
    ],
)
def test_the_four_kinds(kind, attack, frenzy, feet):
    assert total(seated("attack z1 ann @ 3", kind=kind)) == attack
    assert total(seated("taunt ann z1 @ 3", kind=kind)) == frenzy
    assert seated("distance ann z1 50", "attack z1 ann", kind=kind).state.distance("ann", "z1") == 50 - feet


@pytest.mark.rule("d6.movement")
def test_humans_go_first_walk_twenty_and_jog_thirty():
    table = seated("fight range far", "attack ann z1")
    assert (table.state.fight.order, table.state.distance("ann", "z1")) == (["ann", "z1"], 40)
    table.do("retreat ann")
    assert table.state.distance("ann", "z1") == 70


@pytest.mark.rule("d6.zombie.intelligence")
def test_wits_move_frenzy_and_only_the_cunning_aim():
    totals = [total(seated(f"wits z1 {wits}", "taunt ann z1 @ 2")) for wits in ("dim", "clever", "cunning")]
    assert totals == [3, 1, 1]
    assert total(seated("wits z1 cunning", "aim z1", "attack z1 ann @ 3")) == 4
    with pytest.raises(Refusal, match="cunning"):
        seated("wits z1 clever", "aim z1")


@pytest.mark.rule("d6.frenzy.trigger")
def test_frenzy_follows_a_missed_grab_and_needs_the_zombie_close():
    assert "frenzied" in seated("attack z1 ann @ 1 5")["z1"].conditions
    assert len(seated("attack z1 ann @ 3").all(Checked)) == 1
    with pytest.raises(Refusal, match="within 10"):
        seated("distance ann z1 11", "taunt ann z1")


@pytest.mark.rule("d6.lunge")
def test_a_lunge_grapples_or_falls():
    assert shown(seated("taunt ann z1 @ 4 4"), "ann").conditions == ["held by z1"]
    table = seated("taunt ann z1 @ 4 3")
    assert shown(table, "z1").conditions == ["floored"]
    table.do("attack z1 ann")
    assert (table.all(Checked), shown(table, "z1").conditions) == ([], [])


@pytest.mark.rule("d6.adds", "d6.weapon-quality")
@pytest.mark.parametrize(("weapon", "rolled"), [("club", 5), ("spear", 6), ("fine spear", 7)])
def test_weapons_add_and_a_total_past_six_reads_as_six(weapon, rolled):
    table = seated("attack ann z1 @ 5", gear=[weapon])
    assert (total(table), result(table)) == (rolled, "blow" if rolled == 5 else "killing blow")


@pytest.mark.rule("d6.strength", "d6.dexterity")
def test_strength_is_for_melee_and_dexterity_for_shooting():
    sheet = {"attributes": COLE["attributes"]}
    assert total(seated("attack ann z1 @ 3", sheet=sheet)) == 4
    assert total(seated("shoot ann z1 at 30 @ 3", gear=["pistol"], sheet=sheet)) == 2


@pytest.mark.rule("d6.training")
@pytest.mark.parametrize(("level", "rolled"), [("untrained", 2), ("basic", 3), ("advanced", 4)])
def test_training_moves_attacks(level, rolled):
    assert total(seated("attack ann z1 @ 3", sheet={"training": {"melee": level}})) == rolled
    assert total(seated("shoot ann z1 @ 2", gear=["pistol"], sheet={"training": {"guns": level}})) == rolled


@pytest.mark.rule("d6.unarmed")
@pytest.mark.parametrize(("level", "lost"), [("untrained", 2), ("basic", 1), ("advanced", 0)])
def test_bare_hands_give_the_zombie_what_they_lose(level, lost):
    bare = {"gear": [], "sheet": {"training": {"unarmed": level}}}
    assert total(seated("attack ann z1 @ 3", **bare)) == 3 - lost
    assert total(seated("attack z1 ann @ 3", **bare)) == 3 + lost


@pytest.mark.rule("d6.keep-at-bay", "d6.aim")
@pytest.mark.parametrize(
    ("first", "attack", "totals"),
    [("attack ann z1 @ 3", "attack z1 ann @ 3 2", [2]), ("aim ann", "attack ann z1 @ 1", [2, 1])],
)
def test_keeping_at_bay_and_lining_up_each_last_one_attack(first, attack, totals):
    table = seated(first)
    for expected in totals:
        table.do(attack)
        assert total(table) == expected
    assert not table["z1"].conditions


@pytest.mark.rule("d6.blow")
def test_a_blow_halves_its_speed():
    assert (
        seated("attack ann z1 @ 5", "distance ann z1 50", "attack z1 ann").state.distance("ann", "z1") == 45
    )


@pytest.mark.rule("d6.push-back")
@pytest.mark.parametrize(("face", "left"), [(4, []), (5, ["floored"])])
def test_a_push_back_moves_it_and_may_floor_it(face, left):
    table = seated(f"attack ann z1 @ 4 {face}")
    assert (table.state.distance("ann", "z1"), shown(table, "z1").conditions) == (5, left)


@pytest.mark.rule("d6.dismember")
@pytest.mark.parametrize(("face", "feet", "attack"), [(3, 5, 4), (4, 10, 3), (5, 10, 3), (6, 5, 3)])
def test_dismembering_costs_speed_attack_or_both(face, feet, attack):
    table = seated(f"shoot ann z1 @ 4 {face}", "attack z1 ann @ 4", gear=["pistol"])
    assert total(table) == attack
    assert shown(table, "z1").headline.endswith(f" {feet} ft a turn")


@pytest.mark.rule("d6.kill")
def test_a_killing_blow_kills_and_a_severed_head_still_bites():
    assert seated("attack ann z1 @ 6").state.foes == []
    table = seated("attack ann z1 @ 6", gear=["machete"])
    assert (table["z1"].fate, table["z2"].kind) == ("dead", "head")
    table.do("attack z2 ann @ 6")
    assert "bitten" in table["ann"].conditions
    table.do("attack ann z2 @ 3")
    assert table.state.foes == []


@pytest.mark.rule("d6.grapple")
def test_the_held_cannot_move_are_easier_to_bite_and_need_a_push_back():
    table = seated("attack z1 ann @ 4", "attack z1 ann @ 3")
    assert total(table) == 4
    with pytest.raises(Refusal, match="held"):
        table.do("retreat ann")
    for face, held in ((3, True), (4, False)):
        table.do(f"attack ann z1 @ {face}")
        assert table.rules.health.vitals(table["ann"]).held == held


@pytest.mark.rule("d6.toughness", "d6.death")
def test_the_living_lose_toughness_to_the_same_tables():
    table = seated("shoot r1 ann @ 6", kind="raider")
    assert toughness(table) == 4
    table.do("attack ann r1 @ 6")
    assert (total(table), toughness(table, "r1")) == (5, 5)
    table.do("hurt ann 4")
    assert table["ann"].fate == "dead"


def test_dice_typed_for_an_attack_that_cannot_reach_are_refused_with_the_reason():
    with pytest.raises(Refusal, match="closing from 11 ft"):
        seated("distance ann z1 11", "attack z1 ann @ 6")


def test_hurting_a_zombie_goes_up_the_table():
    assert shown(seated("hurt z1 1"), "z1").conditions == ["slowed"]
    assert shown(seated("hurt z1 2 @ 4"), "z1").conditions == ["maimed"]
    assert seated("hurt z1 3")["z1"].fate == "dead"
