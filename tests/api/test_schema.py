"""Schemathesis, with real ids in the paths so that its calls get past the door.

For a longer run: FUZZ_EXAMPLES=25 pytest tests/api/test_schema.py
"""

import os
from collections import Counter

import schemathesis
from django.core import signals
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode, checks

from tracker.api.guards import Throttle

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "3"))
MODES = list(GenerationMode) if EXAMPLES > 3 else [GenerationMode.POSITIVE]  # broken calls are slow to make
CHECKS = [
    checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


def test_no_call_fails_or_answers_off_the_schema(api, request, monkeypatch):
    monkeypatch.setattr(Throttle, "THROTTLE_RATES", {"user": None})
    ids, statuses = api.one_of_everything(), Counter()
    actions = api.get(f"{api.at}/rules")["actions"]
    # As Django's own test client does, since the test's transaction must outlast each request.
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
        request.addfinalizer(lambda signal=signal: signal.connect(close_old_connections))
    headers = {"Authorization": f"Bearer {api.token}", "Accept-Encoding": "identity"}
    schema = schemathesis.openapi.from_wsgi("/api/schema/", get_wsgi_application())

    def aim(body, data):
        """Give a command a real action, real combatants and the names of real inputs."""
        action = data.draw(st.sampled_from(actions))
        names = data.draw(st.permutations([field["name"] for field in action["inputs"]]))
        body |= {
            "action": action["key"],
            "inputs": dict(zip(names, body.get("inputs", {}).values(), strict=False)),
        }
        if "targets" in body:
            body |= {"actors": [api.hero], "targets": [api.foe], "encounter": api.encounter_id}

    def fuzz(operation, mode):
        @seed(1)
        @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        @given(operation.as_strategy(generation_mode=mode), st.data())
        def call(case, data):
            case.path_parameters |= {name: ids[name] for name in case.path_parameters if name in ids}
            if mode.is_positive and isinstance(case.body, dict) and "action" in case.body:
                aim(case.body, data)
            with transaction.atomic():
                response = case.call(headers=headers)
                transaction.set_rollback(True)
            statuses[response.status_code] += 1
            case.validate_response(response, checks=CHECKS)

        call()

    operations = [found.ok() for found in schema.get_all_operations()]
    for operation in operations:
        for mode in MODES:
            if mode.is_positive or operation.body or operation.query:
                fuzz(operation, mode)
    print(len(operations), "operations:", dict(statuses))
    assert statuses[200] > len(operations)
