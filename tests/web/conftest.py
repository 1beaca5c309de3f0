import pytest

from tests.web.clients import Gm


@pytest.fixture
def gm(db):
    """A signed-in GM in the running Hand of Fate sample."""
    return Gm.in_sample()
