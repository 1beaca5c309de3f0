from random import Random

import pytest

from tests.api.clients import Sample


@pytest.fixture
def api(db, monkeypatch):
    monkeypatch.setattr("tracker.services.commands.rng", Random(1))
    return Sample()
