"""Stated limits, slow clients, and what stays out of the log."""

import asyncio
import socket
from contextlib import ExitStack

import psutil
import pytest

from tests.hosting.remote import Remote, change, eventually, gm_in_fight
from tests.web.clients import Gm
from tracker.access import Audience
from tracker.databases import REQUEST_THREADS
from tracker.live import intake
from tracker.live.hub import BACKLOG, Listener
from tracker.live.streams import MAX_STREAMS


@pytest.mark.parametrize(
    ("action", "inputs", "status", "limit"),
    [
        ("add", {"name": "Rat", "hit_points": 1, "count": 501}, 422, "500"),
        ("add", {"name": "Rat", "hit_points": 1, "count": 499}, 422, "at most 500 combatants"),
        ("heal", {"amount": "101d6"}, 422, "100 dice"),
        ("heal", {"amount": "d1001"}, 422, "1000 sides"),
        ("edit", {"changes__name": "n" * 81}, 422, "80 characters"),
        ("edit", {"changes__notes": "n" * 10_001}, 422, "10,000 characters"),
        ("edit", {"changes__notes": "n" * 3_000_000}, 413, "2.5 MB"),
    ],
    ids=["count", "combatants", "dice", "sides", "name", "notes", "form"],
)
def test_past_a_limit_the_refusal_names_it_and_nothing_changes(db, action, inputs, status, limit):
    gm = Gm.in_sample()
    refused = gm.post("command", gm.form(action, target=() if action == "add" else "Ysolde", **inputs))
    assert (refused.status_code, gm.campaign.revision) == (status, 1)
    assert limit in refused.json()["message"]


def sent_raw(server, text):
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    line.settimeout(20)
    line.connect(("127.0.0.1", server.port))
    line.sendall(text.replace("\n", "\r\n").encode())
    return line


def test_too_large_an_upload_is_refused_before_it_is_sent(shared_server):
    with sent_raw(
        shared_server, f"POST /import HTTP/1.1\nHost: localhost\nContent-Length: {2**30}\n\n"
    ) as line:
        assert line.recv(12) == b"HTTP/1.1 413"


@pytest.mark.parametrize(("pause", "status"), [(0, 413), (9, 408)], ids=["endless", "stalled"])
def test_a_body_of_no_stated_length_is_given_up_on(monkeypatch, pause, status):
    monkeypatch.setattr(intake, "MAX_BODY", 100)
    monkeypatch.setattr(intake, "PATIENCE_SECONDS", 0.01 if pause else 9)
    sent = []

    async def receive():
        await asyncio.sleep(pause)
        return {"type": "http.request", "body": b"x" * 30, "more_body": True}

    async def send(message):
        sent.append(message)

    asyncio.run(intake.with_whole_bodies(None)({"headers": []}, receive, send))
    assert sent[0]["status"] == status


def test_senders_who_stall_halfway_hold_up_nobody(remote):
    cookies = "; ".join(f"{name}={value}" for name, value in remote.http.cookies.items())
    half = (
        f"POST {remote.base}command HTTP/1.1\nHost: localhost\nCookie: {cookies}\n"
        "Content-Type: application/x-www-form-urlencoded\nContent-Length: 99\n\naction="
    )
    with ExitStack() as held:
        for _ in range(REQUEST_THREADS + 1):
            held.enter_context(sent_raw(remote.server, half))
        assert remote.strike(1).status_code == 200


def test_one_client_has_only_so_many_streams_and_a_closed_one_frees_its_place(remote):
    def opens():
        with remote.http.stream("GET", remote.base + "stream") as response:
            return response.is_success

    with ExitStack() as held:
        for _ in range(MAX_STREAMS):
            held.enter_context(remote.stream())
        refused = remote.http.get(remote.base + "stream")
        assert (refused.status_code, str(MAX_STREAMS) in refused.json()["message"]) == (429, True)
    eventually(opens)


def test_a_stalled_listener_keeps_only_the_present_state():
    listener = Listener(Audience("campaign", "display", "code"))
    for number in range(1000):
        listener.send(b"change %d" % number, lambda number=number: b"whole %d" % number)
        assert listener.queue.qsize() <= BACKLOG
    first, *rest = (listener.queue.get_nowait() for _ in range(listener.queue.qsize()))
    assert rest == [b"change %d" % number for number in range(int(first.removeprefix(b"whole ")) + 1, 1000)]


def test_stalled_phones_neither_grow_the_server_nor_delay_the_others(remote, soak, report):
    phones, blows, server = *((19, 500) if soak else (3, 10)), remote.server
    _, display = remote.invitation()
    remote.post(remote.base + "add", text="100 goblin")

    def megabytes_after_blows():
        """Undo and redo of the goblins send each screen a hundred rows, and leave the data as it was."""
        for number in range(blows):
            remote.post(remote.base + ("redo" if number % 2 else "undo")).raise_for_status()
        return psutil.Process(server.process.pid).memory_info().rss / 2**20

    with ExitStack() as held:
        for _ in range(phones):
            held.enter_context(sent_raw(server, f"GET {display}stream HTTP/1.1\nHost: localhost\n\n"))
        full, later = megabytes_after_blows(), megabytes_after_blows()
        with remote.stream() as stream:
            remote.strike(7001)
            stream.until("7001")
    assert later - full < 10
    report(f"{phones} stalled phones: {full:.1f} MiB after {blows} changes, {later:.1f} after as many more")


@pytest.mark.on("SQLite")
def test_secret_links_stay_out_of_the_log_and_out_of_referers(stopped):
    with stopped as server, gm_in_fight(server) as gm, Remote(server) as guest:
        links = [*gm.invitation(), server.run("invite").stdout.strip(), f"/sign-in/{'s' * 22}"]
        for link in links:
            assert guest.http.get(link).headers["Referrer-Policy"] == "same-origin"
        for table in ("tablelinks", "accountlink", "signinlink"):
            change(server, f"DROP TABLE tracker_{table}")
        assert {guest.http.get(link).status_code for link in links} == {503}
    log = server.errors.read_text()
    assert log.count("[secret]") == len(links)
    assert not any(link.split("/")[2] in log for link in links)
