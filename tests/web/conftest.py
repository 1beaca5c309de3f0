from random import Random

import pytest

from tests.web.clients import Gm
from tracker.services import commands, history


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    for module in (commands, history):
        monkeypatch.setattr(module, "rng", Random(1))


@pytest.fixture
def gm(db):
    """A signed-in GM in the running Hand of Fate sample."""
    return Gm.in_sample()
