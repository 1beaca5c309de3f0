import pytest

from tests.web.clients import Gm


@pytest.fixture
def gm(db):
    return Gm.in_sample()
