import tomllib
from pathlib import Path

import pytest

from tests.support import Table


@pytest.fixture
def ines():
    """STR 13, CON 12, DEX 11, MS 15; Firearms 60, Dodge 45 and the rest 25. Her id needs no accent here."""
    sheet = tomllib.loads((Path(__file__).parent / "samples" / "ines.toml").read_text(encoding="utf-8"))
    return {**sheet, "name": "Ines"}


@pytest.fixture
def table(ines):
    table = Table("undead-survival")
    table.add(ines)
    return table


@pytest.fixture
def solo(ines):
    table = Table("undead-survival", gm=False)
    table.add(ines)
    return table


@pytest.fixture
def pair(table, ines):
    """With Kit, who has her numbers but First Aid 60."""
    table.add({**ines, "name": "Kit", "skills": {"first aid": 60}})
    return table
