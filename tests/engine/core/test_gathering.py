import pytest

from deadlog.engine.rulesets import RULESET_IDS
from deadlog.events.campaign import QuestionAsked
from deadlog.events.errors import Refusal
from deadlog.events.fights import Attacked
from deadlog.events.rolls import Rolled
from tests.cli.prompt import Prompt


def armed(*names, rules="zombocalypse", seed="1"):
    party = [f"random {name} role fighter" for name in names or ["Kit"]]
    return Prompt(*party, "give all machete", "spawn average 3", rules=rules, seed=seed, players_dice=True)


def rolls(table):
    found = (event for event in table.events if isinstance(event, Rolled) and event.typed)
    return [(roll.purpose, *roll.faces) for roll in found]


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_only_the_survivors_dice_are_asked_for(rules):
    table = armed("Kit", "Lou", rules=rules)
    for line in ("fight", "attack kit z1", "foes", "hurt z3 1d2"):
        table.type(line)
        while question := table.state.question:
            table.type(" ".join("2" for _ in question.dice))
    thrown = [event for event in table.events if isinstance(event, Rolled)]
    assert {roll.who for roll in thrown if roll.typed} in ({"kit"}, {"kit", "lou"})
    assert table.audit().faults == ()


def test_a_secret_roll_is_the_programs():
    table = armed()
    table.type("secret check kit perception")
    assert not table.interpreter.wants_faces
    assert table.last(Rolled)[0].typed == ()


def test_an_attacks_dice_come_on_one_line():
    table = armed()
    assert table.type("attack kit z1").endswith("Kit: Blades d12, Location d12, Damage d12")
    assert table.interpreter.label == "Kit, roll d12 d12 d12: "
    assert "more than the 3 dice" in table.type("9 12 5 5")
    assert "not 13 (Kit: Damage)" in table.type("9 12 13")
    assert "z1 is destroyed" in table.type("9 12 5")
    assert rolls(table) == [("Blades", 9), ("Location", 12), ("Damage", 5)]


def test_enter_leaves_the_whole_line_to_the_program():
    table = armed()
    table.type("attack kit z1 bonus 9")
    table.type("")
    table.campaign.decline_offers()
    assert not table.state.question
    assert "Damage" in [event.purpose for event in table.events if isinstance(event, Rolled)]
    assert rolls(table) == []


def test_a_reroll_keeps_the_other_dice_of_its_line():
    table = armed()
    for line in ("attack kit z1", "2 12 5", "1"):
        table.type(line)
    assert table.interpreter.label == "Kit: Blades, roll d12: "
    table.type("9")
    assert rolls(table) == [("Blades", 2), ("Blades", 9), ("Location", 12), ("Damage", 5)]
    assert table.audit().faults == ()


def test_dice_that_were_not_needed_do_not_serve_the_next_attack():
    table = armed()
    for line in ("attack kit z1", "2 12 5", "attack kit z1"):
        table.type(line)
    assert len(table.state.question.dice) == 3


@pytest.mark.parametrize(("answer", "karma"), [("", 0), ("1", 1), ("2", 1)])
def test_offers_are_gathered_into_one(answer, karma):
    table = armed()
    before = table.state.characters["kit"].pools
    shown = table.type("attack z1 kit @ 1 2")
    assert "[1] Kit fails: Brains" in shown
    assert "[2] Kit is about to lose" in shown
    table.type(f"{answer} @ 8" if answer else "")
    after = table.state.characters["kit"].pools
    assert not table.state.question
    assert before["karma"].now - after["karma"].now == karma
    assert (after["spirit"].now < before["spirit"].now - 1) == (not karma)
    assert rolls(table)[-1][0] == (
        "Brains, to hold on" if answer == "2" else "Brains against the first attack"
    )
    assert table.audit().faults == ()


def test_what_the_players_are_offered_does_not_give_a_secret_roll_away():
    def offers(guts):
        table = armed()
        table.type(f"attack z1 kit unaware @ 8 9 2 {guts} 2 2")
        table.campaign.decline_offers()
        asked = [event for event in table.events if isinstance(event, QuestionAsked)]
        assert any(event.secret for event in asked) or guts > 6
        return [event.question.text for event in asked if not event.secret]

    assert offers(1) == offers(8) != []


def test_a_round_of_four_survivors_and_three_zombie_attacks_takes_nine_entries():
    table = armed("Kit", "Lou", "Max", "Ned")
    table.type("spawn average")
    table.type("fight")
    first, second, third, fourth = table.state.fight.order[:4]
    typed = [
        f"attack {first} z1 @ 2 5 5",
        f"attack {second} z2 @ 9 5 1",
        f"attack {third} z3 @ 3 5 5",
        f"attack {fourth} z4 @ 9 12 6",
        "foes",
    ]
    for line in typed:
        table.type(line)
    while question := table.state.question:
        typed.append(" ".join(str(die.sides - 1) for die in question.dice))
        table.type(typed[-1])
    attackers = [event.who for event in table.events if isinstance(event, Attacked)]
    assert attackers == [first, second, third, fourth, "z1", "z2", "z3"]
    assert (table.state.fight.round, table.state.fight.acting) == (2, first)
    assert 5 < len(typed) <= 9
    names = [table.state.characters[who].name for who in (second, third, fourth)]
    assert [row for row in table.screen if "is still" in row] == [
        f"It is still {name}'s turn." for name in names
    ]
    assert table.audit().faults == ()


def test_the_setting_changes_at_the_prompt():
    table = armed()
    with pytest.raises(Refusal, match="already players"):
        table.type("dice players")
    table.type("dice typed")
    table.type("attack z1 kit")
    assert table.interpreter.label == "z1: Grab, roll d8: "
