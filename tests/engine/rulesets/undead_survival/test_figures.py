import pytest

from deadlog.engine.rulesets.undead_survival.character import body
from deadlog.engine.rulesets.undead_survival.figures import capabilities, trait_of, traumas


def test_every_capability_and_trauma_adds_to_known_tags():
    for row in (*capabilities().values(), *traumas().values()):
        assert len(row.trait.effects) == len(row.adds)


def test_a_misspelt_tag_is_an_error_in_an_effect_and_in_a_situation(table):
    with pytest.raises(ValueError, match="doge"):
        trait_of("", "", {"doge": 1})
    with pytest.raises(ValueError, match="doge"):
        body.bonus(table["ines"], "doge")


def test_the_reference_gives_each_capability_its_faces(table):
    texts = {rule.id: rule.text for rule in table.rules.reference()}
    assert " 1 to 30." in texts["undead.capability.horn-hide"]
    assert " 31 to 60." in texts["undead.capability.dense-sinew"]
