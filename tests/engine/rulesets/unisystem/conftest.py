import tomllib
from pathlib import Path

import pytest

from tests.support import Table


@pytest.fixture
def theo():
    """Strength 2, Dexterity 3, Constitution 2, Intelligence 3, Perception 2, Willpower 2."""
    return tomllib.loads((Path(__file__).parent / "samples" / "theo.toml").read_text(encoding="utf-8"))


@pytest.fixture
def table(theo):
    table = Table("unisystem")
    table.add(theo)
    return table


@pytest.fixture
def pair(table, theo):
    """With Kai, who passes First Aid on a 3."""
    table.add({**theo, "name": "Kai", "skills": {"first aid": 3}})
    return table
