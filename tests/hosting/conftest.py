import shutil

import pytest

from tests.hosting.remote import gm_in_fight
from tests.postgres import SUITE_URL, Cluster, new_database
from tests.server import Server


@pytest.fixture
def soak(request):
    return request.config.getoption("--soak")


@pytest.fixture
def report(soak, capsys):
    def say(line):
        if soak:
            with capsys.disabled():
                print(f"\n{line}")

    return say


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """For tests that leave it running."""
    with Server(tmp_path_factory.mktemp("shared") / "data") as server:
        yield server


@pytest.fixture
def remote(shared_server):
    with gm_in_fight(shared_server) as gm:
        yield gm


@pytest.fixture(scope="session")
def cluster(request):
    """A PostgreSQL that a test may stop, unlike the suite's."""
    with Cluster(durable=request.config.getoption("--soak")) as own:
        yield own


@pytest.fixture
def own_database(request):
    return {"DATABASE_URL": new_database(request.getfixturevalue("cluster").url) if SUITE_URL else ""}


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    """A stopped SQLite server's folder, with one fight in which blow 1 has fallen."""
    folder = tmp_path_factory.mktemp("played") / "data"
    with Server(folder, env={"DATABASE_URL": ""}) as server, gm_in_fight(server) as gm:
        gm.strike(1).raise_for_status()
    return folder


@pytest.fixture
def stopped(played, tmp_path):
    return Server(shutil.copytree(played, tmp_path / "data"), env={"DATABASE_URL": ""})
