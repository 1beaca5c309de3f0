"""Prints each speed goal beside what this machine measures."""

import argparse
import json
import platform
import tempfile
from contextlib import ExitStack
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from tests.bench import hosted, requests, screens
from tests.browser.conftest import LAPTOP
from tests.postgres import Cluster
from tests.server import Server, launch_chromium

IN_A_BROWSER = [screens.latency, screens.kinds, screens.loading, screens.inputs, screens.recovery]
PARTS = {
    "sqlite": [requests.launch, *IN_A_BROWSER, requests.pages, requests.round_end, requests.rules],
    "postgres": [
        requests.launch,
        screens.latency,
        screens.kinds,
        requests.pages,
        requests.round_end,
        hosted.hosted,
    ],
}


def measure(part, database, count):
    """Each part gets a new server and an empty database, with every write on disk before it is answered."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = stack.enter_context(Cluster()).url if database == "postgres" else ""
        server = stack.enter_context(
            Server(folder / "data", env={"DATABASE_URL": url, "PYTHONDONTWRITEBYTECODE": ""})
        )
        chromium = launch_chromium(stack.enter_context(sync_playwright())) if part in IN_A_BROWSER else None
        yield from part(lambda **options: chromium.new_context(**LAPTOP | options).new_page(), server, count)


def main():
    names = sorted({part.__name__ for parts in PARTS.values() for part in parts})
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the figures here")
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    parser.add_argument("--database", nargs="+", choices=list(PARTS), default=list(PARTS))
    parser.add_argument(
        "--actions", type=int, default=120, help="for each latency; fewer also shrinks the rest"
    )
    options = parser.parse_args()
    machine = f"{platform.platform()}, {psutil.cpu_count()} cores, Python {platform.python_version()}"
    print(machine)
    rows = []
    for database in options.database:
        for part in (part for part in PARTS[database] if part.__name__ in options.only):
            load = round(psutil.getloadavg()[0], 2)
            print(f"\n{database}: {part.__name__} (load {load})", flush=True)
            for figure in measure(part, database, options.actions):
                print(figure, flush=True)
                rows.append({"database": database, "load": load, **figure._asdict(), "met": figure.met})
    if options.json:
        options.json.write_text(json.dumps({"machine": machine, "figures": rows}, indent=1))


if __name__ == "__main__":
    main()
