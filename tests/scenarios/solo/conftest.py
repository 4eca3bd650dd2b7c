from functools import partial

import pytest

from tests.scenarios.solo.town import Town


@pytest.fixture
def town(monkeypatch):
    return partial(Town, monkeypatch)
