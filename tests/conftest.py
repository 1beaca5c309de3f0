from pathlib import Path

import pytest
from hypothesis import settings

from tests.postgres import SUITE_URL

DATABASE = "PostgreSQL" if SUITE_URL else "SQLite"
RUN_WITH = {"SQLite": "scripts/test", "PostgreSQL": "scripts/test --postgres"}

settings.register_profile("suite", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("suite")


def pytest_addoption(parser):
    parser.addoption("--soak", action="store_true", help="run the endurance tests at full size")
    parser.addoption(
        "--cases", type=Path, default=Path(__file__).parent / "cases", help="folder of worked cases (*.jsonl)"
    )


def pytest_report_header():
    return f"database: {DATABASE}"


def pytest_collection_modifyitems(items):
    for item in items:
        for needed in (mark.args[0] for mark in item.iter_markers("on")):
            if needed != DATABASE:
                item.add_marker(pytest.mark.skip(f"needs {needed}; `{RUN_WITH[needed]}` runs it"))
