import pytest

from tests.web.clients import Gm
from tracker.forecasts.process import forecaster


@pytest.fixture
def gm(db):
    return Gm.in_sample()


@pytest.fixture(scope="package", autouse=True)
def _no_process_left():
    yield
    forecaster.dismiss()
