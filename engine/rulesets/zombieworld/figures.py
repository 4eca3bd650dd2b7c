"""The figures of figures.toml, read once."""

from collections.abc import Mapping
from pathlib import Path

from deadlog.engine.core.keys import AttributeKey
from deadlog.engine.rulesets.zombieworld import keys
from deadlog.engine.text.data import read_data
from deadlog.events.classes import record
from deadlog.events.records import Slot

STATS = (keys.BRAWN, keys.BODY, keys.BRAINS, keys.GUTS, keys.SWAY)
SPREAD = (2, 1, 1, 0, -1)
LOWEST_TIES, HIGHEST_TIES = -1, 3
FULL, PARTIAL = 10, 7


@record
class Figures:
    health: int
    fists: int
    ammo: int
    grab: int
    down_minutes: int
    fever_hours: int
    last_hours: int
    night_healing: int
    full_points: int
    partial_points: int
    full_treatment: int
    partial_treatment: int
    medkit: int


@record
class Kit:
    slot: Slot
    die: int = 0
    bonus: int = 0
    armour: int = 0


@record
class Foe:
    health: int
    die: int


_DATA = read_data(Path(__file__).with_name("figures.toml"))

FIGURES = Figures(**_DATA["figures"])
GEAR = {name: Kit(**row) for name, row in _DATA["gear"].items()}
FOES = {name: Foe(**row) for name, row in _DATA["foes"].items()}
ALIASES: Mapping[str, str] = _DATA["aliases"]
ROLES: Mapping[str, list[int]] = _DATA["roles"]
TASK_STATS = {task: AttributeKey(stat) for task, stat in _DATA["tasks"].items()}
HARMS: Mapping[str, list[int]] = _DATA["harms"]
