from functools import partial

import pytest

from tests.scenarios.solo.fight.arena import Arena


@pytest.fixture
def arena(monkeypatch):
    return partial(Arena, monkeypatch)
