"""Backing up, restoring and upgrading."""

import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from tests import postgres
from tests.hosting.remote import assert_rows_match_journal, change, gm_in_fight, rows
from tests.server import Server

FROM_THE_FUTURE = (
    "INSERT INTO django_migrations (app, name, applied) VALUES ('tracker', '9999', '2099-01-01')"
)
on_sqlite = pytest.mark.on("SQLite")


def wounds_in(file):
    with closing(sqlite3.connect(file)) as database:
        return database.execute("SELECT count(*) FROM tracker_wound").fetchone()[0]


def make_outdated(server):
    change(server, "DROP TABLE django_session")
    change(server, "DELETE FROM django_migrations WHERE app = 'sessions'")


@on_sqlite
def test_a_backup_made_while_serving_restores_once_stopped_and_the_present_is_kept(stopped, tmp_path):
    file = tmp_path / "friday.sqlite3"
    with stopped as server, gm_in_fight(server) as gm:
        gm.strike(1)
        assert server.run("backup", file).stdout == f"{file}\n"
        gm.strike(2)
        assert "Stop it before you restore" in server.run("restore", file).stderr
        assert gm.blows() == {1, 2}
        server.process.kill()  # leaves its log beside the database
        server.process.communicate()
        kept = server.run("restore", file).stdout.split()[-1]
        server.start()
        assert gm.blows() == {1}
        assert gm.strike(3).status_code == 200
        assert wounds_in(kept) == wounds_in(file) + 3
        assert_rows_match_journal(server)


@on_sqlite
def test_a_backup_never_overwrites(stopped):
    before = stopped.database_file.read_bytes()
    assert "exists already" in stopped.run("backup", stopped.database_file).stderr
    assert stopped.database_file.read_bytes() == before


@on_sqlite
def test_a_damaged_database_is_kept_when_a_backup_replaces_it(stopped, played):
    stopped.database_file.write_bytes(b"damaged" * 1000)
    kept = stopped.run("restore", played / "woundbook.sqlite3").stdout.split()[-1]
    assert Path(kept).read_bytes() == b"damaged" * 1000
    assert wounds_in(stopped.database_file) == wounds_in(played / "woundbook.sqlite3")


@on_sqlite
def test_only_a_sound_backup_of_a_known_version_is_restored(stopped, tmp_path):
    newer, cut = tmp_path / "newer", tmp_path / "cut"
    before = stopped.database_file.read_bytes()
    newer.write_bytes(before)
    cut.write_bytes(before[: len(before) // 2])
    with closing(sqlite3.connect(newer)) as database, database:
        database.execute(FROM_THE_FUTURE)
    assert "newer version" in stopped.run("restore", newer).stderr
    assert "damaged" in stopped.run("restore", cut).stderr
    assert stopped.database_file.read_bytes() == before


@on_sqlite
def test_data_from_a_newer_version_is_refused_untouched(stopped):
    make_outdated(stopped)
    change(stopped, FROM_THE_FUTURE)
    before = stopped.database_file.read_bytes()
    ended = stopped.run(*stopped.serving)
    assert (ended.returncode, "newer version" in ended.stderr) == (1, True)
    assert stopped.database_file.read_bytes() == before


@on_sqlite
def test_an_upgrade_backs_up_first_and_a_plain_start_does_not(stopped):
    assert not (stopped.data_dir / "backups").exists()
    make_outdated(stopped)
    assert stopped.run("token").stdout.startswith("wb_")
    (backup,) = (stopped.data_dir / "backups").iterdir()
    assert wounds_in(backup) == wounds_in(stopped.database_file)
    assert (b"django_session" in backup.read_bytes(), rows(stopped, "SELECT * FROM django_session")) == (
        False,
        [],
    )


@pytest.mark.on("PostgreSQL")
def test_postgresql_is_dumped_before_an_upgrade_and_comes_back_by_pg_restore(tmp_path):
    with Server(tmp_path / "data") as server, gm_in_fight(server) as gm:
        gm.strike(1)
        dump = server.run("backup").stdout.strip()
        gm.strike(2)
        server.stop()
        server.env["DATABASE_URL"] = postgres.new_database(postgres.SUITE_URL)
        restore = ["--single-transaction", "--no-owner", "--dbname", server.env["DATABASE_URL"], dump]
        subprocess.run([postgres.program("pg_restore"), *restore], check=True)
        server.start()
        assert gm.strike(3).status_code == 200
        assert gm.blows() == {1, 3}
    make_outdated(server)
    with_tools, server.env["PATH"] = server.env["PATH"], ""
    assert "needs pg_dump" in server.run("token").stderr
    server.env["PATH"] = with_tools
    assert server.run("token").returncode == 0
    assert len(list(server.data_dir.glob("backups/*-before-upgrade.dump"))) == 1
