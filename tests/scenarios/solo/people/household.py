"""Test Town under any rulebook, with that rulebook's own checks."""

import tomllib
from functools import cache
from pathlib import Path

from deadlog.engine.core import dice
from deadlog.scenarios.script.library import assemble
from deadlog.scenarios.script.shape import merge
from tests.scenarios.solo.testville import TOWN, Town
from tests.support import Table


@cache
def _script(more):
    return assemble(merge(tomllib.loads(TOWN), tomllib.loads(more)), Path("town.toml"))


class Household(Town):
    """Every die shows `dice[size]`, or else its top face."""

    def __init__(self, monkeypatch, rules, more="", **setup):
        self.dice = {}
        monkeypatch.setattr(dice, "seeded_die", lambda seed, stream, n, sides: self.dice.get(sides, sides))
        Table.__init__(self, rules, gm=False, scenario="town", script=_script(more), **setup)

    def until(self, menu):
        """Stay at home, and have early nights, until that menu."""
        while getattr(self.prompt, "id", "") != menu:
            self.choose(next((key for key in ("stay", "sleep") if key in self.options), self.prompt.default))
        return self
