import pytest

from deadlog.engine.rulesets.zombocalypse.character import skills
from deadlog.events.campaign import Narrated
from deadlog.events.errors import Refusal
from deadlog.events.rolls import Rolled
from tests.engine.rulesets.zombocalypse.creation.test_creation import building, dice, finished
from tests.engine.rulesets.zombocalypse.field.support import told
from tests.support import Table


def answering(*answers):
    table = building()
    for answer in answers:
        table.choose(answer)
    return table


def lines(table):
    return [event.text for event in table.all(Narrated)]


def test_the_dice_are_explained_handed_out_and_rolled_quietly():
    table = Table()
    table.do("create Kit")
    assert told(table) == ["attributes-explained"]
    assert finished(table).attributes == dice(12, 8, 10, 8, 6)
    table = building()
    assert {(one.quiet, one.reroll) for one in table.all(Rolled)} == {(True, False)}
    assert told(table) == ["secondaries", "shop-explained"]
    assert lines(table)[0].values == {
        "values": "Blood 14, Breath 7, Spirit 9, Karma 3, Death 3, Speed 9, Humanity 13, Encumbrance 5",
        "relationships": 3,
    }


def test_each_list_holds_its_own_kind():
    listed = {one.values["name"]: one.values["text"].split(", ") for one in lines(answering("skills"))}
    assert {name: len(found) for name, found in listed.items()} == {
        "Meat": 7, "Grace": 9, "Brains": 26, "Wit": 10,
    }  # fmt: skip
    assert skills.skill("blades").name in listed["Meat"]
    rules = {rule.text: rule.id for rule in Table().rules.reference()}
    for kind, count in (("perk", 28), ("flaw", 24)):
        assert [rules[text].split(".")[1] for text in lines(answering(f"{kind}s"))] == [kind] * count
    assert [rules[text] for text in lines(answering("fit"))] == ["zomb.perk.fit"]


@pytest.mark.parametrize(
    ("answers", "question", "default"),
    [
        (["fit, klutz"], "shop", "done"),
        (["klutz"], "shop-with-spare-flaw", "done"),
        (["fit, klutz, ugly"], "shop-with-spare-flaw", "done"),
        (["language"], "which-specialty", ""),
        (["language (Welsh)"], "shop", "done"),
        (["craftsman"], "which-subject-of", ""),
        (["charismatic"], "which-subject-of", ""),
        (["fast learner"], "which-subject", ""),
        (["ally"], "which-ally", "Sam"),
        (["ally (Jo)"], "shop", "done"),
        (["done"], "which-prejudice", "looters"),
        (["done", "bikers"], "which-pronoun", "they"),
        (["lone wolf", "done", "looters"], "which-other-prejudice", "soldiers"),
    ],
)
def test_what_is_asked_next(answers, question, default):
    asked = answering(*answers).state.question
    assert (asked.text.key, asked.default) == (question, default)


@pytest.mark.parametrize(
    ("answers", "why"),
    [
        (["ally (Jo)", "lone wolf"], "no Ally"),
        (["fit", "fit 1"], "already"),
        (["blades 3", "blades"], "up to 3"),
        (["lone wolf", "done", "looters", "Looters"], "two different"),
        (["age (meat, meat)"], "two different"),
    ],
)
def test_what_the_builder_refuses(answers, why):
    table = answering(*answers[:-1])
    with pytest.raises(Refusal, match=why):
        table.choose(answers[-1])


def test_a_trait_can_be_dropped_and_the_end_brings_warnings():
    table = answering("fit, unfit, swift, blades", "swift 0", "done", "bikers", "she")
    kit = table["kit"]
    assert (list(kit.traits), kit.skills) == (["zomb.perk.fit", "zomb.flaw.unfit"], {"blades": 1})
    assert (kit.pronoun, kit.details["prejudice"], told(table)) == ("she", "bikers", ["traits-conflict"])


def test_a_fate_reroll_shows_what_it_could_better():
    table = building("fate-two")
    blood = table.state.question.options[0].label.values
    assert (table.state.question.text.values["left"], blood["rolled"], blood["best"]) == (2, 4, 22)
    table.choose("blood", [1, 1])
    assert (table.one(Rolled).reroll, table.state.question.text.values["left"]) == (True, 1)
    table.choose("no")
    assert finished(table).pools["blood"].max == 12
