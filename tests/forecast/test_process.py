import pickle
import re
import signal
import time

import httpx
import psutil
import pytest

from rules.errors import Refusal
from rules.forecast.tally import Tally, forecast
from tests.forecast.fights import played, prepared, scenario_of
from tests.server import Server
from tests.table import Table
from tracker.forecasts.process import Forecaster
from tracker.forecasts.worker import Slice


@pytest.fixture
def work():
    return Slice(pickle.dumps(scenario_of(prepared("psg", 1, 1))), 1, 1, Tally())


@pytest.fixture
def forecaster():
    made = Forecaster()
    yield made
    made.dismiss()


def has_ended(process):
    for _ in range(1000):
        try:
            if process.status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.01)
    return False


def test_one_process_starts_on_first_use_at_low_priority(forecaster, work):
    assert forecaster.process is None
    forecaster.play(work)
    first = forecaster.process
    forecaster.play(work)
    assert forecaster.process is first
    assert psutil.Process(first.pid).nice() > psutil.Process().nice() or psutil.Process().nice() == 19


def test_house_rules_and_bodies_reach_it(forecaster):
    blob = {"die": 1, "spots": [{"name": "goo", "low": 1}]}
    table = Table("freeform", bodies={"blob": blob}, unarmed_damage="50")
    table.add("Ann", 5, side="party")
    table.add("Bob", 5, body="blob")
    scenario, tally = scenario_of(table), Tally()
    for _ in range(100):
        tally = forecaster.play(Slice(pickle.dumps(scenario), 1, 20, tally))
    assert forecast(scenario, tally) == played(scenario, 20)


def test_it_goes_when_idle(work):
    forecaster = Forecaster(idle_seconds=0.2)
    before = set(psutil.Process().children())
    forecaster.play(work)
    assert all(map(has_ended, set(psutil.Process().children()) - before))
    forecaster.dismiss()


def test_a_process_that_dies_is_reported_and_replaced(forecaster, work):
    with pytest.raises(Refusal, match="cut short"):
        forecaster.play(Slice(b"", 1, 1, Tally()))
    assert forecaster.play(work) is not None


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_it_ends_with_the_server(tmp_path, how):
    with Server(tmp_path / "data") as server, httpx.Client(follow_redirects=True, timeout=30) as gm:
        home = gm.get(server.link)
        gm.headers["X-CSRFToken"] = re.search(r'name="csrf" content="(\w+)"', home.text)[1]
        encounter = gm.post(f"{server.url}/campaigns/sample", data={"system": "psg"}).headers["HX-Redirect"]
        assert not psutil.Process(server.process.pid).children()
        assert gm.post(f"{server.url}{encounter}forecast/start").json()["total"] == 1000
        (child,) = psutil.Process(server.process.pid).children()
        server.stop(how)
        assert has_ended(child)
        assert not server.errors.read_text()
