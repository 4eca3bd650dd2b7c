import pytest

from deadlog.engine.rulesets.d6.wording import line
from deadlog.events.campaign import Narrated
from deadlog.events.characters import Died, InfectionChecked, ItemChanged
from deadlog.events.errors import Refusal
from deadlog.events.rolls import Checked
from tests.engine.rulesets.d6.support import act, seated, toughness

HELD = ("attack z1 ann @ 4",)


def said(table):
    """The keys of the lines told, with a "?" after one that a summary passes over."""
    return [event.text.key + "?" * event.quiet for event in table.all(Narrated)]


@pytest.mark.parametrize(
    ("gear", "lines", "keys"),
    [
        ("club", ["attack ann z1 @ 2"], "miss"),
        ("club", ["attack ann z1 @ 3"], "keep-at-bay"),
        ("club", ["attack ann z1 @ 4 5"], "push-back floored"),
        ("club", [*HELD, "attack ann z1 @ 5"], "blow freed"),
        ("club", ["attack ann z1 @ 6"], "killing-blow"),
        ("axe", [*HELD, "attack ann z1 @ 6"], "severed freed"),
        ("axe", ["attack ann z1 @ 6", "attack ann z2 @ 3"], "crushed"),
        ("club", ["fight range far", "attack ann z1"], "moves-toward"),
        ("club", ["shoot ann z1 thrown @ 2"], "clatters"),
        ("club", ["spawn raider", "attack ann r1 @ 5"], "wounded"),
        ("pistol", ["shoot ann z1 @ 1"], "jam"),
        ("pistol", ["shoot ann z1 @ 1", "reload ann"], "clears-jam"),
        ("pistol", ["shoot ann z1 @ 2"], "wide"),
        ("pistol", ["shoot ann z1 @ 4 3"], "crippled"),
        ("pistol", ["shoot ann z1 @ 4 5"], "maimed"),
        ("pistol", ["shoot ann z1 @ 5"], "head-shot"),
        ("club", ["attack z1 ann @ 2 2"], "gropes no-frenzy"),
        ("club", [*HELD, "attack z1 ann @ 1"], "gropes"),
        ("club", ["attack z1 ann @ 3"], "shoves"),
        ("club", HELD, "grapple"),
        ("club", [*HELD, "attack z1 ann @ 3"], "keeps-hold"),
        ("club", ["attack z1 ann @ 5"], "bite"),
        ("club", ["attack z1 ann @ 6"], "major-bite"),
        ("club", ["give ann leathers", "attack z1 ann @ 5 6"], "turned-aside"),
        ("club", ["spawn head", "attack z2 ann @ 5"], "snaps"),
        ("club", ["fight range far", "attack z1 ann"], "comes-on"),
        ("club", ["attack ann z1 @ 4 5", "attack z1 ann"], "rises"),
        ("club", ["taunt ann z1 @ 4 3"], "lunge falls"),
        ("club", ["taunt ann z1 fence @ 4"], "lunge barrier-holds"),
        ("club", ["bite ann", "dress ann"], "binds-own"),
        ("club", ["retreat ann"], "jogs-clear"),
        ("club", ["check ann strength @ 4"], "manages"),
        ("club", ["check ann strength @ 3"], "fails"),
    ],
)
def test_each_outcome_is_told(gear, lines, keys):
    assert said(seated(*lines, gear=[gear])) == keys.split()


@pytest.mark.parametrize(
    ("lines", "verb", "who", "faces", "keys"),
    [
        ((), "attack", ("ann", "z1"), (5,), "blow?"),
        (HELD, "attack", ("ann", "z1"), (5,), "blow freed"),
        ((), "shoot", ("ann", "z1"), (4, 1), "crippled"),
        ((), "taunt", ("ann", "z1"), (5,), "frenzy"),
        ((), "taunt", ("ann", "z1"), (1,), "confusion?"),
    ],
)
def test_a_summary_keeps_only_what_matters(lines, verb, who, faces, keys):
    table = seated(*lines, gear=["club", "pistol"])

    def quietly(play, *args):
        with play.quietly():
            table.campaign.game.verbs[verb].run(play, *args)

    act(table, quietly, *who, faces=faces)
    assert said(table) == keys.split()


def test_a_table_is_told_the_row():
    assert seated("attack ann z1 @ 2").one(Narrated).text.startswith(line("row", result="miss"))


@pytest.mark.parametrize(
    ("typed", "target", "outcome"),
    [
        ("attack ann z1 @ 2", 3, "failure"),
        ("attack ann z1 @ 3", 3, "success"),
        ("attack z1 ann @ 3", 3, "success"),
        ("shoot ann z1 @ 1", 4, "failure"),
        ("taunt ann z1 @ 1", 4, "failure"),
        ("taunt ann z1 @ 5", 4, "success"),
    ],
)
def test_a_roll_is_logged_with_what_it_needed(typed, target, outcome):
    check = seated(typed, gear=["club", "pistol"]).one(Checked)
    assert (check.target, check.outcome) == (target, outcome)


@pytest.mark.parametrize(("words", "left"), [("", 9), ("burst", 7)])
def test_a_burst_uses_three_rounds(words, left):
    table = seated("stock ammo 10", f"shoot ann z1 {words} @ 6", gear=["assault rifle"])
    assert table.state.stores["ammo"] == left


@pytest.mark.parametrize("typed", ["shoot ann z1 @ 3", "shoot ann z1 thrown @ 4"])
def test_any_hit_finishes_a_head(typed):
    assert seated(typed, kind="head", gear=["club", "pistol"])["z1"].fate == "dead"


def test_a_severed_head_joins_the_fight():
    assert "z2" in seated("fight", "attack ann z1 @ 6", gear=["axe"]).state.fight.initiative


def test_a_shove_moves_only_the_free_and_a_zombie_holds_one_at_a_time():
    assert seated("attack z1 ann @ 3").state.distance("ann", "z1") == 5
    table = seated(*HELD, "attack z1 ann @ 2")
    assert not table.state.distance("ann", "z1")
    table.add({"name": "Bob", "gear": ["club"]})
    table.do("attack z1 bob @ 4")
    assert (list(table["ann"].conditions), list(table["bob"].conditions)) == ([], ["held:z1"])


def test_a_lunge_covers_the_gap_and_uses_up_an_aim():
    table = seated("wits z1 cunning", "aim z1", "distance ann z1 10", "taunt ann z1 @ 5 3")
    assert (table.state.distance("ann", "z1"), list(table["z1"].conditions)) == (0, [])


def test_a_foe_closes_on_the_whole_party():
    table = seated()
    table.add({"name": "Bob"})
    for typed in ("fight range far", "attack z1 ann"):
        table.do(typed)
    assert table.state.distance("bob", "z1") == 50


def test_a_bite_in_the_open_gives_away_a_secret_one_and_armour_leaves_a_bruise():
    table = seated("secret infect ann", "bite ann")
    assert table.one(InfectionChecked).infected
    assert not table["ann"].conditions["bitten"].secret
    assert toughness(seated("give ann leathers", "attack z1 ann @ 5 6")) == 11


@pytest.mark.parametrize(
    ("lines", "cause", "rule"),
    [
        (["bite ann", "wait 5m"], "bleeding-out", "d6.bleeding"),
        (["bite ann major", "dress ann", "wait 3h"], "bite", "d6.death"),
        (["set ann toughness 0 why"], "wounds", "d6.death"),
        (["attack ann z1 @ 6"], "killing-blow", "d6.kill"),
        (["hurt ann 11", "spawn raider", "shoot r1 ann @ 6"], "gunshot", "d6.death"),
    ],
)
def test_a_death_names_its_cause(lines, cause, rule):
    died = seated(*lines).one(Died)
    assert (died.cause_id, died.rule) == (cause, rule)


@pytest.mark.parametrize(
    "lines",
    [
        ["attack ann ann"],
        ["spawn weak", "attack z1 z2"],
        [*HELD, "retreat ann"],
        [*HELD, "spawn weak", "distance ann z2 5", "attack ann z2"],
        ["attack ann z1 @ 4 5", "attack z1 ann @ 3"],
        ["shoot ann"],
        ["shoot ann ann"],
        ["shoot ann z1 horde"],
        ["shoot ann z1 burst"],
        ["shoot ann z1 slug"],
        ["shoot ann horde at 41"],
        ["shoot ann ann thrown"],
        ["shoot ann z1 thrown slug"],
        ["stock ammo 1", "shoot ann z1 @ 2", "shoot ann z1"],
        ["take ann pistol", "shoot ann z1"],
        ["reload ann"],
        ["aim ann", "aim ann"],
        ["taunt ann z1 @ 5", "taunt ann z1"],
        ["spawn head", "taunt ann z2"],
        ["dress ann"],
        ["karma ann 0"],
        ["karma z1 1"],
        ["wits ann dim"],
        ["heal z1 1"],
        ["check ann strength mod 6"],
        ["check ann strength mod -6"],
        ["set ann guns 2 why"],
    ],
)
def test_what_cannot_be_done_is_refused(lines):
    table = seated(*lines[:-1], gear=["club", "pistol"])
    with pytest.raises(Refusal):
        table.do(lines[-1])


@pytest.mark.parametrize(
    ("gun", "face", "rule"),
    [("pistol", 1, "d6.jam"), ("bolt-action hunting rifle", 2, "d6.weapon.bolt-action")],
)
def test_a_stoppage_and_its_clearing_cite_their_rule(gun, face, rule):
    table = seated(f"shoot ann z1 @ {face}", gear=[gun])
    assert table.one(ItemChanged).rule == rule
    table.do("reload ann")
    assert table.one(ItemChanged).rule == rule
