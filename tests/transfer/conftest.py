import pytest

from tests.transfer.importer import Importer


@pytest.fixture
def gm(db):
    return Importer()
