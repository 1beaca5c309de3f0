"""One test for each line of each case file. `tests/worked/<system>.py` plays a case through the engine."""

import json
from collections.abc import Iterator
from importlib import import_module
from itertools import islice

import pytest


def pytest_generate_tests(metafunc):
    cases = [
        pytest.param(path.stem, case, id=case["id"])
        for path in sorted(metafunc.config.getoption("--cases").glob("*.jsonl"))
        for case in map(json.loads, filter(str.strip, path.read_text(encoding="utf-8").splitlines()))
    ]
    metafunc.parametrize(("system_id", "case"), cases)


def shaped_like(expected, actual):
    """`actual` cut down to the keys that the case names, with fractions made comparable."""
    if isinstance(expected, dict):
        return {key: shaped_like(value, actual[key]) for key, value in expected.items()}
    if isinstance(actual, Iterator):  # round after round, for as many as the case lists
        actual = list(islice(actual, len(expected)))
    if isinstance(expected, list) and len(expected) == len(actual):
        return [shaped_like(*pair) for pair in zip(expected, actual, strict=True)]
    return pytest.approx(actual, abs=1e-9) if isinstance(actual, float) else actual


def test_worked_case(system_id, case):
    play_case = getattr(import_module(f"tests.worked.{system_id.replace('-', '_')}"), case["kind"])
    assert shaped_like(case["expect"], play_case(case["given"])) == case["expect"]
