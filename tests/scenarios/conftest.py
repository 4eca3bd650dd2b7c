from functools import partial

import pytest

from tests.scenarios.solo.testville import Town


@pytest.fixture
def town(monkeypatch):
    return partial(Town, monkeypatch)
