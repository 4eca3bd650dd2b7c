import pytest

from deadlog.engine.rulebook.vocabulary import Attempt, Concept, Night, Vitals
from deadlog.engine.text.catalogue import because
from deadlog.engine.text.words import option
from deadlog.events.campaign import Narrated
from deadlog.events.characters import PointsGained, PointsSpent
from deadlog.events.records import Stake
from tests.engine.rulesets.d6.support import act, seated, shown, toughness


def with_bob(*lines, **setup):
    table = seated(**setup)
    table.add({"name": "Bob"})
    for line in lines:
        table.do(line)
    return table


def jobs(table):
    return {job.key: job for job in table.rules.days.jobs(table.state, table["ann"], [table["bob"]])}


@pytest.mark.rule("d6.tasks")
@pytest.mark.parametrize(
    ("task", "difficulty", "helpers", "sixths"),
    [
        ("build", 0, [], 3),
        ("build", 0, ["bob"], 4),
        ("build", 0, ["ann"], 3),
        ("sneak", 0, ["bob"], 3),
        ("search", 0, ["bob"], 4),
        ("build", 2, [], 2),
        ("build", 3, [], 1),
        ("build", -4, [], 5),
    ],
)
def test_a_knack_or_else_a_helper_adds_one(task, difficulty, helpers, sixths):
    table = with_bob(sheet={"knacks": ["search"]})
    helping = [table[who] for who in helpers]
    assert table.rules.checks.chance(table.state, table["ann"], task, difficulty, helping) == sixths / 6


@pytest.mark.parametrize(
    ("task", "face", "gives"),
    [
        ("build", 3, Attempt(False)),
        ("build", 5, Attempt(True, 3)),
        ("search", 5, Attempt(True, 5)),
        ("climb", 5, Attempt(True)),
    ],
)
def test_work_yields_the_total_less_two(task, face, gives):
    table = seated(sheet={"knacks": ["search"]})
    assert act(table, table.rules.checks.attempt, "ann", faces=(face,), more=[task]) == gives


def test_the_dead_attempt_nothing():
    table = seated("kill ann")
    assert act(table, table.rules.checks.attempt, "ann", more=["build"]) == Attempt(False)


@pytest.mark.parametrize(("hurt", "sixths"), [(7, 3), (8, 2)])
def test_a_third_of_toughness_takes_one_from_checks(hurt, sixths):
    table = seated(f"hurt ann {hurt}")
    assert table.rules.checks.odds(table.state, table["ann"], "str")[0] == sixths / 6


def test_jobs_are_worth_as_much_as_they_are_needed():
    assert {key: job.worth for key, job in jobs(with_bob()).items()} == {"rest": 0}
    table = with_bob("hurt ann 3", "hurt bob 6")
    rest, treat = jobs(table).values()
    assert (rest.worth, treat.worth, option("treat", treat.label).chance) == (0.125, 0.25, 0.5)
    assert treat.label.key == "treats"
    assert "Ann and Bob" in rest.label.again(who=[table["ann"], table["bob"]])
    for job, faces in ((rest, ()), (treat, (3,)), (treat, (4,))):
        table.run(job.act, faces)
    assert (toughness(table), toughness(table, "bob")) == (10, 9)


@pytest.mark.parametrize(
    ("harm", "left", "vitals"),
    [("fall", 8, {}), ("illness", 9, {"ill": True}), ("bite", 12, {"infected": True})],
)
def test_mishaps(harm, left, vitals):
    table = seated()
    act(table, table.rules.health.harm, "z1", more=[harm, because(harm)])
    assert not table.events
    act(table, table.rules.health.harm, "ann", more=[harm, because(harm)])
    assert table.rules.health.vitals(table["ann"]) == Vitals(health=left / 12, **vitals)


@pytest.mark.parametrize(
    ("meals", "night", "healed"),
    [
        (3, {"hours": 6}, 3),
        (3, {"hours": 5}, 0),
        (3, {"wakings": 2}, 3),
        (3, {"wakings": 3}, 0),
        (3, {"beds": True}, 4),
        (2, {}, 2),
        (4, {}, 3),
        (1, {}, 0),
    ],
)
def test_a_night_s_recovery(meals, night, healed):
    table = seated("hurt ann 6")
    act(table, table.rules.days.pass_night, more=[Night({"ann": meals}, **night)])
    assert toughness(table) == 6 + healed


def test_karma_is_won_by_a_feat_and_its_price_is_data():
    table = seated(gear=["club"])
    act(table, table.rules.growth.reward, "ann", more=[because("gm")])
    assert table.one(PointsGained).after == 1
    table.do("attack ann z1 @ 5")
    assert table.state.question.options[0].stakes == (Stake("karma", 1),)


@pytest.mark.parametrize(
    ("words", "kind", "cause"),
    [
        ("1", PointsGained, "in-character"),
        ("-1", PointsSpent, "out-of-character"),
        ("1 brave", PointsGained, "reason"),
    ],
)
def test_an_award_has_a_cause(words, kind, cause):
    assert seated(f"karma ann {words}").one(kind).cause_id == cause


@pytest.mark.parametrize(("hurt", "options"), [(8, []), (9, ["1", "no"])])
def test_solo_play_offers_karma_against_a_shot_that_would_kill(hurt, options):
    table = seated(gm=False, kind="raider", options=("starting-karma",))
    act(table, table.rules.health.hurt, "ann", more=[hurt, ""])
    act(table, table.rules.combat.tactics.foe_turn, "r1", faces=(4,))
    assert table.options == options


@pytest.mark.parametrize(("balance", "key"), [(4, "inherits"), (5, "inherits-more"), (-5, "inherits-less")])
def test_an_heir_is_told_what_karma_is_worth(balance, key):
    table = seated(f"karma ann {balance}", "retire ann")
    table.add({"name": "Bob"})
    assert table.one(Narrated).text.key == key


@pytest.mark.parametrize(
    ("legacy", "karma"),
    [({"karma": 4}, 4), ({"karma": 1000}, 0), ({"karma": "4"}, 0), ({"karma": 4, "rules": "other"}, 0)],
)
def test_only_a_sound_legacy_is_inherited(legacy, karma):
    assert seated(legacies={"old": {"rules": "d6", **legacy}})["ann"].scores["karma"] == karma


@pytest.mark.parametrize(("strength", "warnings"), [(2, 1), (3, 0)])
def test_unspent_points_are_warned_of(strength, warnings):
    table = seated()
    table.add({"name": "Bob", "attributes": {"strength": strength}})
    assert len(table.all(Narrated)) == warnings


@pytest.mark.parametrize(
    ("role", "ready_made", "knacks"), [("scout", True, 3), ("scout", False, 2), ("fighter", False, 1)]
)
def test_a_rolled_survivor_lacks_a_knack_but_never_the_first(role, ready_made, knacks):
    table = seated()
    made = act(table, table.rules.sheets.make_survivor, more=[Concept("Kit", role, ready_made=ready_made)])
    assert len(made.traits) == knacks
    assert next(iter(made.traits)) in ("sneak", "intimidate")


def test_a_raider_is_a_frail_and_untrained_shot():
    raider = seated(kind="raider")["r1"]
    assert (raider.pools["toughness"].max, list(raider.skills.values())) == (8, [0, 0, -1])


@pytest.mark.parametrize(
    ("name", "benefit"), [("club", 1), ("fine axe", 3), ("pistol", 2.2), ("leathers", 2), ("map", 0)]
)
def test_gear_is_compared_by_its_add_range_and_quality(name, benefit):
    table = seated()
    equipment = table.rules.equipment
    assert equipment.benefit(table.state, table["ann"], equipment.make(name)) == pytest.approx(benefit)


def figures(lines):
    return [
        int(word)
        for word in " ".join(lines).replace("(", " ").replace(")", " ").split()
        if word.lstrip("+-").isdigit()
    ]


def test_a_sheet_shows_what_follows_from_the_stats():
    sheet = {
        "attributes": {"strength": 5, "dexterity": 1},
        "training": {"melee": "advanced", "guns": "untrained"},
    }
    table = seated(
        "hurt ann 2", "bite ann", "karma ann 2", "give ann leathers", sheet=sheet, gear=["fine axe"]
    )
    portrait = shown(table, "ann")
    assert figures(portrait.sections["Attacks"]) == [3, -3, -10]
    assert figures(portrait.sections["Body"]) == [12, 20, 40, 30, 100]
    assert figures(portrait.conditions) == [10, 12, 24, 30]
    assert figures([portrait.headline]) == [3, 5, 1, 2]
    assert portrait.sections["Gear"] == ["fine axe (quality +1, ready)", "leathers (armour 2, ready)"]
    table.do("kill ann")
    assert shown(table, "ann").conditions[1:] == ["bitten"]


@pytest.mark.parametrize(("kind", "rolls"), [("weak", [-1, 1]), ("head", [-1])])
def test_a_zombie_s_sheet_shows_its_rolls(kind, rolls):
    assert figures(shown(seated(kind=kind), "z1").sections["Rolls"]) == rolls
