"""The `woundbook` command, as a laptop's user meets it."""

import os
import re
import socket
import stat
import subprocess
import sys
import zipfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.hosting.remote import Remote, gm_in_fight
from tests.server import Server

pytestmark = pytest.mark.on("SQLite")
CHECKOUT = Path(__file__).parents[2]


def test_the_first_url_printed_signs_the_gm_in_and_nothing_else_does(shared_server):
    with Remote(shared_server) as visitor:
        assert visitor.http.get("/").status_code == 403
        assert visitor.http.get("/sign-in/" + "x" * 32).status_code == 403
        assert visitor.http.get("/", headers={"Host": "elsewhere.test"}).status_code == 400
        assert "Traceback" not in visitor.http.get("/nowhere").text
        page = visitor.open(re.search(r"http\S+", shared_server.printed)[0])
        assert (page.status_code, "/sign-in/" in page.url.path) == (200, False)
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
        assert visitor.http.post("/campaigns/sample", data={"system": "psg"}).status_code == 403


def test_a_new_start_ends_the_old_link_but_not_the_cookie(stopped):
    with stopped, gm_in_fight(stopped) as gm, Remote(stopped) as stranger:
        old_link = stopped.link
        stopped.stop()
        stopped.start()
        assert stranger.http.get(old_link).status_code == 403
        assert gm.strike(5).status_code == 200


def test_a_busy_port_gets_a_plain_message(stopped):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        stopped.port = busy.getsockname()[1]
        ended = stopped.run(*stopped.serving)
    assert ended.returncode == 1
    assert re.fullmatch(rf"Port {stopped.port} is already in use\. .*\n", ended.stderr)


@pytest.mark.parametrize(
    ("arguments", "env", "reason"),
    [
        (["--workers", "2"], {}, "need PostgreSQL"),
        ([], {"DATABASE_URL": "mysql://127.0.0.1/x"}, "must start with postgres://"),
        ([], {"WOUNDBOOK_URL": "woundbook.test"}, "must look like https://"),
    ],
)
def test_a_set_up_that_cannot_work_is_refused_with_the_reason(tmp_path, arguments, env, reason):
    server = Server(tmp_path / "data", *arguments, env=env)
    ended = server.run(*server.serving)
    assert (ended.returncode, reason in ended.stderr, ended.stderr.count("\n")) == (1, True, 1)


def test_a_second_server_on_one_sqlite_file_is_refused(shared_server):
    second = Server(shared_server.data_dir)
    assert "cannot share live updates" in second.run(*second.serving).stderr


def test_ctrl_c_ends_open_streams_and_waits_for_nothing(stopped):
    """Had it waited out its half second for them, it would have said so and cut them off mid-chunk."""
    with stopped, gm_in_fight(stopped) as gm, ExitStack() as held:
        streams = [held.enter_context(gm.stream()) for _ in range(3)]
        stopped.stop()
        for stream in streams:
            list(stream.chunks)
    assert (stopped.process.returncode, stopped.errors.read_text()) == (0, "")


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps the user's folder private by itself")
def test_the_secret_key_and_the_database_are_private(shared_server, remote):
    files = [shared_server.data_dir, *shared_server.data_dir.rglob("*")]
    assert {"secret-key", "woundbook.sqlite3", "woundbook.sqlite3-wal"} <= {path.name for path in files}
    assert not any(path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO) for path in files)


def test_token_prints_one_that_the_running_server_accepts(shared_server, remote):
    token = shared_server.run("token").stdout.strip()
    listed = remote.http.get("/api/v1/campaigns", headers={"Authorization": f"Bearer {token}"})
    assert remote.campaign_id in listed.text


def test_the_first_page_loads_no_heavy_library(stopped):
    stopped.env["PYTHONPROFILEIMPORTTIME"] = "1"
    with stopped, Remote(stopped) as gm:
        gm.open(stopped.link)
    loaded = set(re.findall(r"\| +(\w+)", stopped.errors.read_text()))
    assert "jinja2" in loaded
    assert not loaded & {"rest_framework", "psycopg", "openpyxl", "chardet"}


def test_a_built_wheel_runs_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=CHECKOUT, check=True, capture_output=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    assert "woundbook = tracker.cli:main" in next(site.glob("*/entry_points.txt")).read_text()
    server = Server(tmp_path / "data")
    from_wheel = f"import sys; sys.path[0] = {str(site)!r}; import tracker.cli as c; print(c); c.main()"
    server.program = (sys.executable, "-c", from_wheel)
    with server, gm_in_fight(server) as gm:
        assert str(site) in server.printed
        files = re.findall(r'"(/static/[^"]+)"', gm.open(gm.base).text)
        assert {gm.http.get(address).status_code for address in files} == {200}


def test_manage_py_works_as_in_any_django_project(stopped):
    env = stopped.env | {"WOUNDBOOK_DATA_DIR": str(stopped.data_dir)}
    del env["DJANGO_SETTINGS_MODULE"]

    def manage(*arguments):
        command = [sys.executable, CHECKOUT / "manage.py", *arguments]
        return subprocess.run(command, env=env, check=True, capture_output=True, text=True).stdout

    assert "No migrations to apply" in manage("migrate")
    assert manage("shell", "--verbosity=0", "--command=print(Campaign.objects.count())") == "1\n"
