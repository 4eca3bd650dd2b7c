import pytest
from attrs import evolve

from deadlog.engine.core.timeline import QUICK_UNDOS, fold, walk
from deadlog.engine.history.audit.verdict import audit
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.events.errors import Refusal
from deadlog.events.log import MemoryLog
from deadlog.scenarios.games import game_for
from tests.cli.prompt import Prompt


def standing(prompt):
    steps = (step for step in walk(prompt.campaign.log) if step.entry.withdraws is None)
    return [step.entry.command.line for step in steps if step.entry.command and not step.withdrawn]


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_redo_walks_forward_through_the_undos(rules):
    prompt = Prompt("random Kit", "stock food 3", rules=rules)
    three = prompt.campaign.position
    prompt.type("stock food 5")
    five = prompt.campaign.position
    prompt.type("undo 2")
    assert prompt.type("redo") == 'Brought back: "stock food 3".'
    assert prompt.campaign.position == three
    assert standing(prompt) == ["random Kit", "stock food 3"]
    prompt.type("redo")
    assert prompt.campaign.position == five == fold(prompt.campaign.log).position
    prompt.type("undo 3\nnote an aside is no obstacle\nredo 3")
    assert prompt.state == five.state
    assert standing(prompt)[:3] == ["random Kit", "stock food 3", "stock food 5"]
    assert prompt.audit().faults == ()


def test_redo_is_refused_without_an_undo_to_take_back():
    prompt = Prompt("stock food 3", "undo")
    with pytest.raises(Refusal, match="Only 1 undo can"):
        prompt.type("redo 2")
    prompt.type("stock food 4")
    with pytest.raises(Refusal, match="nothing to redo"):
        prompt.type("redo")


def test_redo_goes_deeper_than_the_positions_at_hand():
    prompt = Prompt(*(f"stock food {meals}" for meals in range(1, QUICK_UNDOS + 9)))
    end = prompt.state
    prompt.type("undo 30\nundo 25\nredo 30\nredo 25")
    assert prompt.state == end
    assert prompt.audit().faults == ()


def test_the_players_are_told_no_secret_by_a_redo():
    prompt = Prompt("secret spawn zombie", "undo", "redo")
    assert not any(step.public for step in list(walk(prompt.campaign.log))[1:])


def test_the_audit_refuses_a_redo_of_anything_but_the_last_undo():
    *entries, redo = Prompt("stock food 3", "stock food 5", "undo 2", "redo").entries
    skipping = evolve(redo, withdraws=3, events=(redo.events[0].altered(first=3, what="stock food 5"),))
    (fault,) = audit(MemoryLog([*entries, skipping]), game_for).faults
    assert "not the last undo" in fault.text
