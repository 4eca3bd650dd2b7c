"""What a level and a trait come to under each rulebook."""

import pytest

from deadlog.engine.homebrew import lessons
from deadlog.engine.rulebook.vocabulary import Task
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.engine.rulesets.unisystem.figures import qualities
from deadlog.engine.text.catalogue import because
from tests.support import Table


def with_kit(rules):
    table = Table(rules)
    table.do("random Kit")
    return table


@pytest.mark.parametrize(
    ("rules", "part", "levels"),
    [
        ("zombocalypse", "attributes", [4, 6, 8, 10, 12, 12]),
        ("zombocalypse", "skills", [0, 1, 2, 3, 4, 5]),
        ("undead-survival", "attributes", [8, 10, 12, 14, 16, 18]),
        ("undead-survival", "skills", [20, 35, 50, 65, 80, 95]),
        ("unisystem", "attributes", [1, 2, 3, 4, 5, 5]),
        ("unisystem", "skills", [0, 1, 2, 3, 4, 5]),
    ],
)
def test_each_level_and_the_ends_of_a_lesson(rules, part, levels):
    table = with_kit(rules)
    ranks = {task: table.rules.lore.rank(table["kit"], task) for task in Task.__args__}
    task, key = next((task, rank.key) for task, rank in ranks.items() if rank.part == part)

    def from_(value):
        who = lessons.with_value(table["kit"], part, key, value)
        return [getattr(lessons.at_level(table.rules, who, task, n), part)[key] for n in range(6)]

    assert from_(1) == levels
    assert from_(99) == ([99] * 6 if part == "attributes" else levels)
    table.run(lambda play: lessons.teach(play, play["kit"], task, 9, rule="", cause=because("gm")))
    assert getattr(table["kit"], part)[key] == levels[-1]


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_a_trait_is_granted_once_and_an_unknown_one_never(rules):
    table = with_kit(rules)
    for name in [*table.rules.lore.traits()][:1]:
        table.run(lambda play, name=name: lessons.grant(play, play["kit"], name, rule=""))
        assert lessons.trait_key(table.rules, name) in table["kit"].traits
    before = table["kit"]
    for name in [*[*table.rules.lore.traits()][:1], "no such trait"]:
        table.run(lambda play, name=name: lessons.grant(play, play["kit"], name, rule=""))
    assert table["kit"] == before


def test_a_quality_or_a_drawback_comes_at_its_lowest_level():
    table = with_kit("unisystem")
    new = {key: row for key, row in qualities().items() if key not in table["kit"].traits}
    life = table["kit"].pools["life"].max
    table.run(lambda play: [lessons.grant(play, play["kit"], key, rule="") for key in new])
    levels = {key: int(table["kit"].traits[key]) for key in new}
    assert {key: abs(level) for key, level in levels.items()} == {k: row.points[0] for k, row in new.items()}
    assert {key for key in new if levels[key] < 0} == {key for key in new if new[key].side == "drawback"}
    assert table["kit"].pools["life"].max == life + sum(new[key].life * levels[key] for key in new)
