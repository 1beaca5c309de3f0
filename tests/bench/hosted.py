"""Many tables at once: each with a GM, its phones and a display, while commands arrive at a steady rate."""

import asyncio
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


async def load(server, gm, fights, streams, seconds):
    """Milliseconds from each command to each of its table's streams; None where one never had it."""
    heard, listeners, rng = defaultdict(list), [], Random()

    def recorder(key):
        return lambda chunk: heard[key].extend([time.perf_counter()] * chunk.count(b"event:update"))

    async def until_all_have(expected):
        for _ in range(1200):
            if all(len(heard[key]) >= count for key, count in expected.items()):
                return
            await asyncio.sleep(0.05)

    keys = [(table, number) for table in range(len(fights)) for number in range(len(streams[table]))]
    for table, number in keys:
        listeners.append(
            asyncio.create_task(listen(server, *streams[table][number], recorder((table, number))))
        )
        await until_all_have(
            {(table, number): 1}
        ) if number == 0 and table % 10 == 0 else await asyncio.sleep(0)
    await until_all_have(dict.fromkeys(keys, 1))
    await asyncio.sleep(3)  # the GMs' screens are still being told that the phones have come
    heard.clear()
    sent = defaultdict(list)
    async with httpx.AsyncClient(
        base_url=server.url, cookies=gm.cookies, headers=gm.headers, timeout=30, trust_env=False
    ) as client:

        async def command(table):
            fight = fights[table]
            blow = {
                "action": "attack",
                "actors": rng.choice(fight["party"]),
                "targets": rng.choice(fight["foes"]),
            }
            sent[table].append(time.perf_counter())
            answer = await client.post(f"/c/{fight['campaign']}/e/{fight['encounter']}/command", data=blow)
            if answer.status_code == 422 or 'data-waiting=""' not in answer.raise_for_status().text:
                # Ruled out by an earlier blow, or waiting on a choice: send what cannot be.
                blow = {"action": "damage", "targets": blow["targets"], "in.amount": "1d6"}
                (await client.post(answer.request.url, data=blow)).raise_for_status()

        began, commands = time.perf_counter(), []
        for number in range(RATE * seconds):
            await asyncio.sleep(began + number / RATE - time.perf_counter())
            commands.append(asyncio.create_task(command(number % len(fights))))
        await asyncio.gather(*commands)
    await until_all_have({key: len(sent[key[0]]) for key in keys})
    for listener in listeners:
        listener.cancel()
    await asyncio.wait(listeners)
    return [
        next(((at - start) * 1000 for at in heard[key] if start < at < end), None)
        for key in keys
        for start, end in zip(sent[key[0]], [*sent[key[0]][1:], float("inf")], strict=False)
    ]


def hosted(_, server, count):
    tables, seconds = (200, 30) if count >= 120 else (12, 1)
    fights = seeded(server, [[SYSTEM_IDS[n % len(SYSTEM_IDS)], 10] for n in range(tables)])["fights"]
    with signed_in(server) as gm:
        streams = [streams_of(server, gm, fight) for fight in fights]
        delays = asyncio.run(load(server, gm, fights, streams, seconds))
    title = f"{tables} tables, {sum(map(len, streams))} streams, {RATE} commands a second"
    yield Figure(f"{title}: command to stream, p95", p95([delay for delay in delays if delay]), "ms", 100)
    yield Figure(f"{title}: updates lost", delays.count(None), "", 0)
