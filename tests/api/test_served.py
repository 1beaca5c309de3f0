"""Against the real server."""

import json
import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest

from tests.server import Server

MANUAL = Path(__file__).parents[2] / "docs" / "api.md"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("api") / "data") as running:
        yield running
    assert not running.errors.read_text()


@pytest.fixture
def browser(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as client:
        client.get(server.link)
        client.headers["X-CSRFToken"] = re.search('"csrf" content="(.*?)"', client.get("/api/tokens").text)[1]
        yield client


@pytest.fixture
def token(browser):
    return re.search(r"wb_[\w-]+", browser.post("/api/tokens", data={"name": "Bot"}).text)[0]


@pytest.fixture
def program(server, token):
    headers = {"Authorization": f"Bearer {token}"}
    with httpx.Client(
        base_url=f"{server.url}/api/v1/", headers=headers, trust_env=False, timeout=30
    ) as client:
        yield client


@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("jq")), reason="needs curl and jq")
def test_the_manuals_walk_through_runs(server, token):
    script = "".join(re.findall(r"```sh\n(.*?)```", MANUAL.read_text(), re.S))
    env = {"PATH": os.environ["PATH"], "API": f"{server.url}/api/v1", "TOKEN": token}
    run = subprocess.run(["bash", "-euo", "pipefail", "-c", script], env=env, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    lines = run.stdout.splitlines()
    assert {"Wounded: 24 of 30", "Corrected: 28", "Undone: Correction", "event:change"} <= set(lines)
    assert "null" not in lines


def events_of(response):
    name = ""
    for _, line in zip(range(100), response.iter_lines(), strict=False):
        if line.startswith("event:"):
            name = line.removeprefix("event:")
        elif line.startswith("data:") and name != "ping":
            yield name, json.loads(line.removeprefix("data:") or "null")


def test_the_stream_tells_of_changes_until_its_token_is_revoked(program, browser):
    at = f"campaigns/{program.post('samples', json={'system': 'kalys'}).json()['id']}"
    hero = program.get(f"{at}/party").json()["results"][0]["id"]
    with program.stream("GET", f"{at}/stream", headers={"Accept": "text/event-stream"}) as response:
        events = events_of(response)
        _, first = next(events)
        assert (first["combatants"], first["turn"]["round"]) == (None, 1)
        daze = {"action": "condition", "targets": [hero], "inputs": {"name": "Dazed\n\nevent:gone"}}
        done = program.post(f"{at}/batches", json={"commands": [daze]}).json()
        _, change = next(events)
        assert (change["revision"], change["combatants"]) == (done["revision"], [hero])
        assert change["logged"][0]["id"] == done["entry"]["id"]
        browser.post(re.search(r"/api/tokens/\w+/revoke", browser.get("/api/tokens").text)[0])
        assert list(events) == [("gone", None)]


def test_one_key_sent_eight_times_at_once_acts_once(program):
    def create(_):
        return program.post("samples", json={"system": "psg"}, headers={"Idempotency-Key": "same"})

    with ThreadPoolExecutor(8) as pool:
        answers = {(answer.status_code, answer.json()["id"]) for answer in pool.map(create, range(8))}
    made = [each["id"] for each in program.get("campaigns").json()["results"] if each["system"] == "psg"]
    assert answers == {(201, campaign_id) for campaign_id in made}
    assert len(made) == 1
