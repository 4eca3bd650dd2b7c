"""A misspelt tag would do nothing, so every tag is held to the one vocabulary."""

import ast
from functools import cache

import pytest

from deadlog.engine.rulebook.modifiers import Substitute
from deadlog.engine.rulesets.zombocalypse.character import conditions, vibes
from deadlog.engine.rulesets.zombocalypse.character.modifiers import CATALOGUE, bonus, forbidden, granted
from deadlog.engine.rulesets.zombocalypse.character.skills import ATTRIBUTES
from deadlog.engine.rulesets.zombocalypse.character.tags import NAMED, vocabulary
from deadlog.engine.rulesets.zombocalypse.checks import checks
from deadlog.engine.rulesets.zombocalypse.checks.moments import Moment
from deadlog.engine.rulesets.zombocalypse.creation import choices
from deadlog.engine.rulesets.zombocalypse.field import weapons
from deadlog.engine.rulesets.zombocalypse.figures import FOLDER, table
from deadlog.engine.rulesets.zombocalypse.morale import spirit
from tests.engine.rulesets.zombocalypse.support import Scene

EFFECTS = {"Add", "Forbid", "Grant", "Key", "Offer", "RollTwice", "Substitute"}
# The arguments of each call that hold a situation's tags.
ASKING = {
    **dict.fromkeys(("adjustments", "bonus", "forbidden", "granted"), slice(1, None)),
    "Check": slice(1, 2),
    "Moment": slice(1),
    "breakdown": slice(1, 2),
}


@cache
def nodes():
    paths = [path for path in FOLDER.rglob("*.py") if path.name != "tags.py"]
    return [node for path in paths for node in ast.walk(ast.parse(path.read_text("utf-8")))]


def calls(names):
    named = (
        (getattr(n.func, "attr", getattr(n.func, "id", "")), n) for n in nodes() if isinstance(n, ast.Call)
    )
    return [(name, call) for name, call in named if name in names]


def literals(*trees):
    """Less those that only decide which tags there are."""
    for tree in trees:
        if isinstance(tree, ast.Constant) and isinstance(tree.value, str):
            yield tree
        elif not isinstance(tree, ast.Compare):
            yield from literals(*ast.iter_child_nodes(tree))


def words(constants):
    return {word for constant in constants for word in constant.value.split()}


def every_effect():
    scene = Scene(traits="flaw.missing-limb=left_leg").play("set ann humanity 1 why", "set ann spirit 1 why")
    derived = [
        one
        for derive in (vibes.traits, spirit.traits, conditions.of_missing_limbs)
        for one in derive(scene["ann"])
    ]
    traits = [*CATALOGUE.traits.values(), *CATALOGUE.conditions.values(), *CATALOGUE.spends, *derived]
    return [effect for trait in traits for effect in trait.effects]


def test_every_tag_that_an_effect_waits_for_is_declared():
    awaited = {tag for effect in every_effect() for tag in effect.on | effect.unless}
    on_weapons = {f"tag:{tag}" for row in weapons.rows().values() for tag in row.get("tags", ())}
    chosen = {f"chosen:{trait}" for trait in CATALOGUE.traits if choices.subjects(trait)}
    assert awaited - vocabulary().known - on_weapons - chosen == set()
    assert {one.instead for one in every_effect() if isinstance(one, Substitute)} <= set(ATTRIBUTES)


def test_every_declared_tag_is_raised_by_some_rule():
    waiting = [part for _, call in calls(EFFECTS) for part in (*call.args[:1], *call.keywords)]
    raising = {node for node in nodes() if isinstance(node, ast.Constant)} - set(literals(*waiting))
    known = vocabulary().known
    raised = words(one for one in literals(*raising) if known.issuperset(one.value.split()))
    raised |= {tag for shock in spirit.SHOCKS.values() for tag in shock["tags"].split()}
    raised |= {tag for task in table("tasks").values() for tag in task.get("tags", "").split()}
    by_side = {f"toward:{side}" for side in ("survivor", "npc", "animal", "zombie", "raider")}
    assert set(NAMED.split()) - raised - by_side == set()


def test_every_tag_that_a_rule_spells_out_is_declared():
    asked = [argument for name, call in calls(ASKING) for argument in call.args[ASKING[name]]]
    for node in nodes():
        if isinstance(node, ast.Compare | ast.BinOp):
            sides = list(ast.iter_child_nodes(node))
            if {"moment.tags", "hand.situation"} & {ast.unparse(side) for side in sides}:
                asked += sides
    assert words(literals(*asked)) - vocabulary().known == set()


def test_a_misspelt_tag_stops_the_rule_that_asks():
    scene = Scene()
    for ask in (bonus, granted, forbidden):
        with pytest.raises(ValueError, match="brians"):
            ask(scene["ann"], "check", "brians")
    with pytest.raises(ValueError, match="faer"):
        checks.odds(scene.state, scene["ann"], checks.Check("brains", "faer"))
    with pytest.raises(ValueError, match="shakne"):
        Moment(frozenset({"shakne"}), "ann")
    assert bonus(scene["ann"], "damage", "tag:whatever-the-gm-said") == 0
