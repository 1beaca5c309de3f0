"""What all calls share: errors, paging, idempotency keys, throttling and cost."""

from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.api.clients import Program, every_call
from tracker.api.guards import Throttle
from tracker.models import Campaign
from tracker.models.tokens import ApiAnswer

NEW = {"name": "Salt", "system": "kalys"}


def test_errors_name_the_field(api):
    commands, blow = f"{api.at}/commands", {"action": "damage", "targets": [api.foe]}
    cases = [
        ("POST", "campaigns", {"name": "Salt"}, 400, "system"),
        ("POST", "campaigns", NEW | {"nmae": 1}, 400, "nmae"),
        ("POST", "campaigns", NEW | {"name": 5}, 400, "name"),
        ("POST", "campaigns", NEW | {"name": "x" * 81}, 422, "name"),
        ("POST", "campaigns", NEW | {"system": "chess"}, 422, "system"),
        ("POST", "campaigns", b"{", 400, ""),
        ("POST", "campaigns", b'"\xff"', 400, ""),
        ("POST", "campaigns", b"[" * 100_000, 400, ""),
        ("POST", "campaigns", b" " * 30_000_000, 413, ""),
        ("POST", commands, blow | {"targets": [api.foe, 1]}, 400, "targets[1]"),
        ("POST", commands, blow | {"inputs": {"amount": "lots"}}, 422, "amount"),
        ("POST", commands, blow | {"inputs": {"amuont": 1}}, 422, "amuont"),
        ("POST", commands, blow | {"inputs": {"spot": "a\0"}}, 400, "inputs.spot"),
        ("POST", commands, blow | {"encounter": "nowhere"}, 422, "encounter"),
        ("POST", commands, {"action": "dance"}, 422, "action"),
        ("POST", f"{api.at}/batches", {"commands": [{}]}, 400, "commands[0].action"),
        ("PATCH", api.at, {"sharing": {"foes": "all"}}, 422, "foes"),
        ("GET", "campaigns?limit=201", None, 400, "limit"),
        ("GET", "campaigns?page=2", None, 400, "page"),
        ("GET", "campaigns/", None, 404, ""),
        ("GET", "campaigns/a%0Ab", None, 404, ""),
        ("PUT", "campaigns", None, 405, ""),
    ]
    for method, path, body, *expected in cases:
        assert list(api.refused(method, path, body)) == expected, str(body)[:80]


def test_a_lost_database_is_a_503(api, monkeypatch):
    def fail(*_):
        raise OperationalError("disk full")

    monkeypatch.setattr("tracker.services.campaigns.create", fail)
    assert api.refused("POST", "campaigns", NEW) == (503, "")


@pytest.mark.parametrize(
    "path", ["library/hand-of-fate?q=o&", "{at}/catalog?q=axe&", "{at}/log?", "{at}/party?"]
)
def test_pages_add_up_to_the_whole_list(api, path):
    for _ in range(4):
        api.do("damage", api.foe, amount=1)
    path = path.format(at=api.at)
    found, following = [], f"/api/v1/{path}limit=2"
    for _ in range(50):
        if following:
            page = api.client.get(following).json()
            found, following = found + page["results"], page["next"]
    assert len(found) > 2
    assert found == api.get(f"{path}limit=200")["results"]


def test_a_repeated_creation_makes_one(db):
    program = Program()
    first, second = (program.send("POST", "campaigns", NEW, key="k") for _ in range(2))
    assert (second.status_code, second.content) == (201, first.content)
    assert program.refused("POST", "campaigns", NEW | {"name": "Other"}, key="k") == (409, "Idempotency-Key")
    assert Campaign.objects.count() == 1
    assert Program("Other").post("campaigns", NEW, key="k")["id"] != first.json()["id"]


def test_a_repeated_command_does_not_act_again_after_undo(api):
    first = api.post(f"{api.at}/commands", {"action": "next"}, key="k")
    undone = api.post(f"{api.at}/undo")
    assert api.post(f"{api.at}/commands", {"action": "next"}, key="k") == first
    assert api.get(api.at)["revision"] == undone["revision"]


def test_a_key_is_free_after_a_refusal_or_a_day(db):
    program = Program()
    assert program.refused("POST", "campaigns", NEW | {"name": ""}, key="k") == (422, "name")
    first = program.post("campaigns", NEW, key="k")
    ApiAnswer.objects.update(created_at=timezone.now() - timedelta(hours=25))
    assert program.post("campaigns", NEW, key="k")["id"] != first["id"]


def test_each_gm_is_throttled_apart(db, monkeypatch):
    monkeypatch.setattr(Throttle, "THROTTLE_RATES", {"user": "2/day"})
    Throttle.cache.clear()
    program = Program()
    answers = [program.send("GET", "") for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert int(answers[-1]["Retry-After"]) > 0
    assert Program("Other").get("")["user"] == "Other"


def test_reads_take_no_more_queries_as_the_campaign_grows(api):
    reads = [path for method, path in every_call(api.one_of_everything()) if method == "GET"]

    def counts():
        found = {}
        for path in reads:
            with CaptureQueriesContext(connection) as queries:
                api.send("GET", path)
            found[path] = len(queries)
        return found

    before = counts()
    for number in range(5):
        (added,) = api.do("add", creature="Goblin", side="party")["added"]
        api.post(f"{api.at}/combatants/{added}/save")
        api.post(f"{api.at}/commands", api.attack | {"targets": [added], "own_dice": True})
        api.post(f"{api.at}/encounters", {"name": f"Fight {number}"})
    assert {path: count for path, count in counts().items() if count > before[path]} == {}


def test_every_operation_has_a_summary_and_its_own_id(client):
    operations = [
        each for path in client.get("/api/schema/").json()["paths"].values() for each in path.values()
    ]
    assert all(operation["summary"] for operation in operations)
    assert len({each["operationId"] for each in operations}) == len(list(every_call({})))
