"""The figures of figures.toml, read once."""

from collections.abc import Mapping
from pathlib import Path

from deadlog.engine.core.keys import AttributeKey
from deadlog.engine.rulesets.d6 import keys
from deadlog.engine.text.data import read_data
from deadlog.events.classes import record

STATS = (keys.ENDURANCE, keys.STRENGTH, keys.DEXTERITY)
AVERAGE, LOWEST, HIGHEST = 3, 1, 5
TRAININGS = (keys.MELEE, keys.UNARMED, keys.GUNS)
LEVELS = {"untrained": -1, "basic": 0, "advanced": 1}
NEEDED = 4  # for a check, and for a shot to hit
TURN = 6  # seconds

GRAPPLE_FIRST, THICK_SLEEVES = "grapple-first", "thick-sleeves"
SECOND_BLOW, STARTING_KARMA = "second-blow", "starting-karma"


@record
class Figures:
    walk: int
    jog: int
    push: int
    throw: int
    very_close: int
    toughness: int
    bite_hours: int
    major_bite_hours: int
    bleed_turns: int
    major_bleed_turns: int
    karma_per_stat: int
    starting_karma: int
    sleeves: int
    treatment: int
    medkit: int


@record
class Weapon:
    add: int
    feet: int = 0
    scoped: int = 0
    on_hit: bool = False
    edged: bool = False


@record
class Zombie:
    attack: int
    frenzy: int
    speed: int
    share: int


@record
class Wits:
    frenzy: int
    share: int


@record
class Role:
    stats: list[int]
    training: list[int]
    knacks: list[str]


_DATA = read_data(Path(__file__).with_name("figures.toml"))

FIGURES = Figures(**_DATA["figures"])
GUNS = {name: Weapon(**row) for name, row in _DATA["guns"].items()}
MELEE = {name: Weapon(**row) for name, row in _DATA["melee"].items()}
ZOMBIES = {name: Zombie(**row) for name, row in _DATA["zombies"].items()}
WITS = {name: Wits(**row) for name, row in _DATA["wits"].items()}
ROLES = {name: Role(**row) for name, row in _DATA["roles"].items()}
TABLES: Mapping[str, list[str]] = _DATA["tables"]
RATINGS: Mapping[str, int] = _DATA["armour"]
FITTINGS: Mapping[str, list[str]] = _DATA["fittings"]
ALIASES: Mapping[str, str] = _DATA["aliases"]
OPENINGS: Mapping[str, int] = _DATA["openings"]
WOUNDS: Mapping[str, int] = _DATA["wounds"]
DEEDS: Mapping[str, int] = _DATA["deeds"]
TASK_STATS = {task: AttributeKey(stat) for task, stat in _DATA["tasks"].items()}


def row(table: str, total: int) -> str:
    """A total off either end reads as that end."""
    return TABLES[table][max(1, min(6, total)) - 1]
