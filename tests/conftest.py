from pathlib import Path

from hypothesis import settings

settings.register_profile("suite", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("suite")


def pytest_addoption(parser):
    parser.addoption(
        "--cases", type=Path, default=Path(__file__).parent / "cases", help="folder of worked cases (*.jsonl)"
    )
