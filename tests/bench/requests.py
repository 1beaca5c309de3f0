"""What is measured without a browser: launch, memory, pages, the API, and the rules alone."""

import time
from contextlib import contextmanager
from functools import partial
from statistics import median

import httpx
import psutil

from rules.systems import SYSTEM_IDS
from tests.bench.attacks import attacks_a_second
from tests.bench.figures import Figure
from tests.bench.seed import seeded
from tests.forecast.fights import played, prepared, scenario_of


@contextmanager
def signed_in(server):
    """With the GM's cookie, and the header that the page's script would add."""
    with httpx.Client(base_url=server.url, follow_redirects=True, timeout=60, trust_env=False) as client:
        client.get(server.link).raise_for_status()
        client.headers["X-CSRFToken"] = next(
            value for name, value in client.cookies.items() if "csrf" in name
        )
        yield client


def milliseconds(send):
    began = time.perf_counter()
    send().raise_for_status()
    return (time.perf_counter() - began) * 1000


def launch(_, server, count):
    seconds = []
    for _ in range(min(5, count)):
        server.stop()
        with httpx.Client(follow_redirects=True, trust_env=False) as client:
            began = time.perf_counter()
            client.get(server.start().link).raise_for_status()
            seconds.append(time.perf_counter() - began)
    yield Figure("Launch to first page, after the first run", median(seconds), "s", 1.0)
    (fight,) = seeded(server, [[SYSTEM_IDS[0], 8]])["fights"]
    with signed_in(server) as gm:
        for _ in range(20):
            gm.post(
                f"/c/{fight['campaign']}/e/{fight['encounter']}/command", data={"action": "next"}
            ).raise_for_status()
    process = psutil.Process(server.process.pid)
    resident = sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))
    if server.env["DATABASE_URL"]:
        yield Figure("Idle memory, the server without PostgreSQL", resident / 2**20, "MiB")
    else:
        yield Figure("Idle memory, server and database", resident / 2**20, "MiB", 90)


def pages(_, server, count):
    system_id, scale = SYSTEM_IDS[0], min(1, count / 120)
    made = seeded(server, [[system_id, 40]], library=int(500 * scale), journal=int(20_000 * scale))
    (fight,), who = made["fights"], made["fights"][0]["party"][0]
    campaign, encounter = f"/c/{fight['campaign']}/", f"e/{fight['encounter']}/"
    api, play = f"/api/v1/campaigns/{fight['campaign']}", f"/play/{fight['campaign']}/"
    in_fight = ("", "log", "summary", "spoils", "initiative", "catalog", "suggest?text=6+gob", "forecast")
    reads = [campaign + encounter + path for path in (*in_fight, f"editor?who={who}", f"sheet?who={who}")]
    reads += [
        "/",
        campaign,
        f"{campaign}log",
        f"{campaign}settings",
        f"/library/{system_id}/",
        f"/library/{system_id}/?q=band",
    ]
    reads += [play, f"{play}attack?actors={who}", f"{play}past?who={who}", f"/display/{fight['display']}/"]
    calls = [
        api + path
        for path in (
            "",
            "/log",
            "/party",
            "/catalog",
            f"/encounters/{fight['encounter']}",
            f"/combatants/{who}",
        )
    ]
    calls += ["/api/v1/campaigns", f"/api/v1/systems/{system_id}", f"/api/v1/library/{system_id}"]
    bearer = {"Authorization": f"Bearer {made['token']}"}
    attack = {"action": "damage", "targets": fight["foes"][:1], "inputs": {"amount": "2d6"}}
    with signed_in(server) as gm:
        gm.post(f"{campaign}invite").raise_for_status()
        gm.post(f"/join/{fight['join']}", data={"character": who}).raise_for_status()
        groups = {
            "page": {path: lambda path=path: gm.get(path) for path in reads},
            "API call": {path: lambda path=path: gm.get(path, headers=bearer) for path in calls}
            | {"command": lambda: gm.post(f"{api}/commands", json=attack, headers=bearer)}
            | {step: lambda step=step: gm.post(f"{api}/{step}", headers=bearer) for step in ("undo", "redo")},
        }
        for group, sends in groups.items():
            times = {
                name: median(milliseconds(send) for _ in range(min(5, count))) for name, send in sends.items()
            }
            worst = max(times, key=times.get)
            name = (
                worst.partition("?")[0]
                .rstrip("/")
                .rpartition("/")[2]
                .replace(fight["encounter"], "encounter")
            )
            yield Figure(
                f"Slowest {group} of {len(times)} ({name}), large library and journal",
                times[worst],
                "ms",
                100,
            )
        for what, path in (("the campaign", "export"), ("its whole log", "log.csv")):
            send = partial(gm.get, f"{api}/{path}", headers=bearer)
            taken = median(milliseconds(send) for _ in range(min(3, count)))
            yield Figure(f"Exporting {what}, large journal", taken, "ms", 100)


def round_end(_, server, count):
    (fight,) = seeded(server, [[SYSTEM_IDS[0], 200]])["fights"]
    table, everyone = (
        f"/c/{fight['campaign']}/e/{fight['encounter']}/",
        ",".join(fight["party"] + fight["foes"]),
    )
    times = []
    with signed_in(server) as gm:

        def send(action, **more):
            return gm.post(f"{table}command", data={"action": action, **more}).raise_for_status()

        send("damage", targets=everyone, **{"in.amount": "9000 slash neck"})
        with gm.stream("GET", f"{table}stream") as stream:
            lines = stream.iter_lines()

            def until(text):
                next(line for _, line in zip(range(100_000), lines, strict=False) if text in line)

            for _ in range(199):
                send("next")
                until("event:update")
            for _ in range(min(7, count)):
                time.sleep(0.3)
                began = time.perf_counter()
                send("next")
                until("Round 2")
                times.append((time.perf_counter() - began) * 1000)
                gm.post(f"{table}undo").raise_for_status()
                until(">Round 1</b>")
    yield Figure(
        "A round's end with 200 combatants, all bleeding, to the GM's stream", median(times), "ms", 150
    )


def rules(_, server, count):
    for system_id in SYSTEM_IDS:
        table = prepared(system_id, 4, 6)
        yield Figure(
            f"The rules alone, whole attacks a second: {system_id}", attacks_a_second(table), "", 20_000, True
        )
        began = time.process_time()
        played(scenario_of(table), 1000)
        yield Figure(
            f"Forecast of 1,000 fights of four against six: {system_id}", time.process_time() - began, "s", 8
        )
