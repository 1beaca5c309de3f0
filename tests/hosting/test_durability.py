"""Nothing is lost. `scripts/soak` runs these at full size."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from itertools import count
from random import Random
from threading import Event
from time import sleep

import httpx
import psutil
import pytest
from django.db import connection

from rules.errors import Refusal
from rules.systems import SYSTEM_IDS
from tests.commands import random_command
from tests.hosting.remote import GAME_TABLES, assert_rows_match_journal, eventually, gm_in_fight, rows
from tests.postgres import SUITE_URL
from tests.server import Server
from tests.web.clients import Gm
from tracker.services import campaigns, commands, history

WRITERS = 8


def strike_until_killed(gm, kill, rng):
    """Returns the blows that were acknowledged, and those that were sent but got no yes."""
    sizes, acknowledged, unsure, writing = count(1), set(), set(), Event()

    def write():
        while (size := next(sizes)) < 400:
            try:
                gm.strike(size).raise_for_status()
            except httpx.HTTPError:
                return unsure.add(size)
            acknowledged.add(size)
            writing.set()
        return None

    with ThreadPoolExecutor(4) as pool:
        writers = [pool.submit(write) for _ in range(4)]
        writing.wait(20)
        sleep(rng.uniform(0, 0.15))
        kill()
    assert not any(writer.exception() for writer in writers)
    return acknowledged, unsure


def test_hard_kills_lose_no_acknowledged_command(tmp_path, own_database, request, soak, report):
    kills, rng, tally = 100 if soak else 2, Random(1), Counter()
    with Server(tmp_path / "data", env=own_database) as server, gm_in_fight(server) as gm:
        for number in range(kills):
            crashes_too = SUITE_URL and number % 2

            def kill(crashes_too=crashes_too):
                if crashes_too:
                    request.getfixturevalue("cluster").stop("immediate")
                server.process.kill()
                server.process.communicate()

            acknowledged, unsure = strike_until_killed(gm, kill, rng)
            if crashes_too:
                request.getfixturevalue("cluster").start()
            server.start()
            fallen = gm.blows()
            assert acknowledged
            assert acknowledged <= fallen <= acknowledged | unsure
            for size in unsure:
                gm.strike(size).raise_for_status()
            assert gm.blows() == acknowledged | unsure
            tally.update(acknowledged=len(acknowledged), unsure=len(unsure), landed=len(fallen & unsure))
            gm.start_fight()
        assert_rows_match_journal(server)
        if not SUITE_URL:
            assert rows(server, "PRAGMA integrity_check") == [{"integrity_check": "ok"}]
    report(f"{kills} hard kills: {dict(tally)}")


def test_concurrent_writers_and_repeats_apply_each_command_once(tmp_path, soak, report):
    rounds, each = (10, 200) if soak else (1, 16)
    workers = ("--workers", "2") if SUITE_URL else ()
    with Server(tmp_path / "data", *workers) as server, gm_in_fight(server) as gm:
        for _ in range(rounds):
            sizes = [size for size in range(1, each + 1) for _ in range(3)]  # so that repeats overlap
            with ThreadPoolExecutor(WRITERS) as pool:
                assert {response.status_code for response in pool.map(gm.strike, sizes)} == {200}
            assert gm.blows() == set(sizes)
            gm.start_fight()
        assert_rows_match_journal(server)
    assert not server.errors.read_text()
    report(f"{WRITERS} writers: {rounds * each} commands, each sent 3 times and applied once")


@pytest.mark.on("SQLite")
@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="needs Linux, to limit a process's files")
def test_a_full_disk_gives_a_clear_error_and_the_next_try_works_once_there_is_room(stopped):
    with stopped as server, gm_in_fight(server) as gm:
        process = psutil.Process(server.process.pid)
        unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
        room = server.database_file.with_suffix(".sqlite3-wal").stat().st_size + 200_000
        process.rlimit(psutil.RLIMIT_FSIZE, (room, unlimited[1]))
        size, refused = next((n, answer) for n in range(1, 99) if (answer := gm.strike(n)).is_error)
        assert (refused.status_code, "disk is full" in refused.json()["message"]) == (503, True)
        assert gm.blows() == set(range(1, size))
        process.rlimit(psutil.RLIMIT_FSIZE, unlimited)
        assert gm.strike(size).status_code == 200
        assert gm.blows() == set(range(1, size + 1))
        assert_rows_match_journal(server)


@pytest.mark.on("PostgreSQL")
def test_a_lost_database_gives_a_clear_error_and_open_streams_carry_on(tmp_path, own_database, cluster):
    one, other = (Server(tmp_path / name, env=own_database) for name in "ab")
    with one, other, gm_in_fight(one) as gm, gm_in_fight(other) as far:
        _, display = gm.invitation()
        with far.stream(display + "stream") as stream:
            cluster.stop("immediate")
            try:
                refused = gm.strike(71)
                assert (refused.status_code, "cannot be reached" in refused.json()["message"]) == (503, True)
                assert gm.http.get("/health").status_code == 503
            finally:
                cluster.start()
            eventually(lambda: gm.strike(71).is_success)
            stream.until("Ogre")
            assert gm.blows() == {71}
            assert gm.http.get("/health").text == "ok"
    assert cluster.password not in one.errors.read_text() + one.printed


def snapshot():
    with connection.cursor() as cursor:
        return [
            cursor.execute(f"SELECT * FROM tracker_{t} ORDER BY id").fetchall() for t in GAME_TABLES.values()
        ]


@pytest.mark.parametrize("system_id", SYSTEM_IDS)
def test_random_commands_undone_to_the_start_and_redone_match(
    transactional_db, system_id, monkeypatch, soak, report
):
    total = -(-10_000 // len(SYSTEM_IDS)) if soak else 12
    gm, rng = Gm.in_sample(system_id), Random(f"soak {system_id}")
    monkeypatch.setattr(commands, "rng", rng)
    request, refused = campaigns.request_from(gm.user, gm.campaign), 0

    def fingerprint():
        return sha256(repr(snapshot()).encode()).digest()

    states = [fingerprint()]
    while len(states) <= total:
        game = gm.game
        command = random_command(game.ruleset, game.state(), rng)
        try:
            if commands.run_together(request, gm.encounter_id, [command], command.action).entry:
                states.append(fingerprint())
        except Refusal:
            refused += 1
            assert refused < 20 * total
    for expected in reversed(states[:-1]):
        history.undo(request)
        assert fingerprint() == expected
    history.undo(request)
    assert not any(snapshot())
    for expected in states:
        history.redo(request)
        assert fingerprint() == expected
    report(f"{system_id}: {total} commands undone and redone, every row compared at every step")
