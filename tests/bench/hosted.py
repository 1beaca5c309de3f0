"""Many tables at once: each with a GM, its phones and a display, while commands arrive at a steady rate."""

import asyncio
import re
import time
from collections import defaultdict
from random import Random

import httpx

from rules.systems import SYSTEM_IDS
from tests.bench.figures import Figure, p95
from tests.bench.requests import signed_in
from tests.bench.seed import seeded

RATE = 40  # commands a second, in all
PHONES = 4


def cookie_header(cookies):
    return "; ".join(f"{name}={value}" for name, value in cookies.items())


def streams_of(server, gm, fight):
    """The address and cookie of each of a table's six streams. GM's tabs make up for a small party."""
    campaign = f"/c/{fight['campaign']}/"
    gm.post(f"{campaign}invite").raise_for_status()
    streams = [(f"{campaign}e/{fight['encounter']}/stream", cookie_header(gm.cookies))] * (
        PHONES + 1 - len(fight["party"])
    )
    for character in fight["party"]:
        own = {name: value for name, value in gm.cookies.items() if "csrf" in name}
        joined = httpx.Request(
            "POST", f"{server.url}/join/{fight['join']}", data={"character": character}, cookies=own
        )
        joined.headers["X-CSRFToken"] = gm.headers["X-CSRFToken"]
        streams.append(
            (
                f"/play/{fight['campaign']}/stream",
                cookie_header(gm.send(joined, follow_redirects=False).cookies),
            )
        )
    return [*streams, (f"/display/{fight['display']}/stream", "")]


async def listen(server, path, cookie, on_chunk):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {cookie}\r\n\r\n".encode())
    try:
        while chunk := await reader.read(1 << 20):
            on_chunk(chunk)
    finally:
        writer.close()


async def until(condition, seconds=60):
    for _ in range(seconds * 20):
        if condition():
            return
        await asyncio.sleep(0.05)


async def strike(client, fight, rng):
    address = f"/c/{fight['campaign']}/e/{fight['encounter']}/command"
    blow = {"action": "attack", "actors": rng.choice(fight["party"]), "targets": rng.choice(fight["foes"])}
    answer = await client.post(address, data=blow)
    if answer.status_code == 422 or 'data-waiting=""' not in answer.raise_for_status().text:
        # Ruled out by an earlier blow, or waiting on a choice: send something that cannot be.
        answer = await client.post(address, data={"action": "roll", "in.dice": "9d999", "in.shown": 1})
    return int(re.search(r'data-revision="(\d+)"', answer.raise_for_status().text)[1])


async def load(server, gm, fights, streams, seconds, token):
    """Milliseconds from each command until each of its table's logs had it; None where one never did."""
    heard, listeners, rng, last_update = defaultdict(dict), [], Random(), [0]

    def recorder(key):
        tail = bytearray()  # an id may straddle two chunks

        def record(chunk):
            for entry in re.findall(rb"log-([0-9a-f]{16})|(event:update)", tail + chunk):
                heard[key].setdefault(b"".join(entry).decode(), time.perf_counter())
            tail[:] = chunk[-24:]
            if b"event:update" in chunk:
                last_update[0] = time.perf_counter()

        return record

    for table, own in enumerate(streams):
        keys = [(table, number) for number in range(len(own))]
        listeners += [asyncio.create_task(listen(server, *own[key[1]], recorder(key))) for key in keys]
        if table % 10 == 9 or own is streams[-1]:
            await until(lambda keys=keys: all(heard[key] for key in keys))
    # The GMs' screens are still being told that the phones have come.
    await until(lambda: time.perf_counter() - last_update[0] > 1)
    sent = defaultdict(list)
    options = {"base_url": server.url, "cookies": gm.cookies, "headers": gm.headers, "timeout": 30}
    async with httpx.AsyncClient(**options, trust_env=False) as client:

        async def command(table):
            start = time.perf_counter()
            sent[table].append((await strike(client, fights[table], rng), start))

        began, commands = time.perf_counter(), []
        for number in range(RATE * seconds):
            await asyncio.sleep(began + number / RATE - time.perf_counter())
            commands.append(asyncio.create_task(command(number % len(fights))))
        await asyncio.gather(*commands)
        await asyncio.sleep(0.5)
        expected = []
        for table, starts in sent.items():
            address = f"/api/v1/campaigns/{fights[table]['campaign']}/log?limit={len(starts)}"
            log = (await client.get(address, headers={"Authorization": f"Bearer {token}"})).json()["results"]
            for entry, (_, start) in zip(log, sorted(starts, reverse=True), strict=True):
                # The display, which comes last, has no log to look for the line in.
                expected += [((table, n), entry["id"], start) for n in range(len(streams[table]) - 1)]
    await until(lambda: all(entry in heard[key] for key, entry, _ in expected), 10)
    for listener in listeners:
        listener.cancel()
    await asyncio.wait(listeners)
    return [
        (heard[key][entry] - start) * 1000 if entry in heard[key] else None for key, entry, start in expected
    ]


def hosted(_, server, count):
    tables, seconds = (200, 30) if count >= 120 else (12, 1)
    made = seeded(server, [[SYSTEM_IDS[n % len(SYSTEM_IDS)], 10] for n in range(tables)])
    fights = made["fights"]
    with signed_in(server) as gm:
        streams = [streams_of(server, gm, fight) for fight in fights]
        delays = asyncio.run(load(server, gm, fights, streams, seconds, made["token"]))
    title = f"{tables} tables, {sum(map(len, streams))} streams, {RATE} commands a second"
    yield Figure(f"{title}: command to stream, p95", p95([delay for delay in delays if delay]), "ms", 100)
    yield Figure(f"{title}: updates lost", delays.count(None), "", 0)
