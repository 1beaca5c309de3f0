"""The set-up in docs/hosting.md, run for real: the image's start command behind the manual's nginx."""

import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
from pathlib import Path

import pytest

from tests.hosting.remote import Remote, eventually
from tests.postgres import free_port
from tests.server import Server

CHECKOUT = Path(__file__).parents[2]
NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
PASSWORD = {"password": "a long way to the ford", "again": "a long way to the ford"}


def test_check_deploy_is_clean_with_an_https_address(tmp_path):
    env = os.environ | {"WOUNDBOOK_URL": "https://woundbook.test", "WOUNDBOOK_DATA_DIR": str(tmp_path)}
    command = [sys.executable, CHECKOUT / "manage.py", "check", "--deploy", "--settings=tracker.settings"]
    checked = subprocess.run(command, env=env, capture_output=True, text=True)
    assert checked.stdout == "System check identified no issues (0 silenced).\n", checked.stderr


@pytest.fixture
def hosted(tmp_path):
    start = json.loads(re.search(r"command: (\[.*\])", (CHECKOUT / "docker-compose.yml").read_text())[1])
    program, *arguments = (re.sub(r"\$\{\w+:-(.*)\}", r"\1", word) for word in start)
    env = {"WOUNDBOOK_URL": f"https://localhost:{free_port()}", "WOUNDBOOK_SIGN_IN_TOKEN": "laptop" * 4}
    server = Server(tmp_path / "data", *arguments, env=env)
    server.program = [Path(sys.executable).with_name(program)]
    with server:
        yield server


@pytest.fixture
def trusting(hosted, tmp_path):
    """Runs nginx, and gives a TLS context that trusts its certificate."""
    port = int(hosted.env["WOUNDBOOK_URL"].rpartition(":")[2])
    site = re.search(r"```nginx\n(.*?)```", (CHECKOUT / "docs" / "hosting.md").read_text(), re.S)[1]
    site = site.replace(":8420", f":{hosted.port}").replace("listen 443", f"listen 127.0.0.1:{port}")
    site = re.sub("/etc/ssl/woundbook|/var/log/nginx", str(tmp_path), site)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    folders = "".join(f"{kind}_temp_path {tmp_path / kind};" for kind in kinds)
    main = f"daemon off; master_process off; pid {tmp_path / 'pid'}; events {{}} http {{ {folders}\n{site} }}"
    (tmp_path / "nginx.conf").write_text(main)
    certify = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
        " -addext subjectAltName=DNS:localhost -keyout privkey.pem -out fullchain.pem"
    )
    subprocess.run(certify.split(), cwd=tmp_path, check=True, capture_output=True)

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([NGINX, "-c", tmp_path / "nginx.conf", "-e", tmp_path / "nginx.log"]) as nginx:
        try:
            eventually(is_listening)
            yield ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
        finally:
            nginx.terminate()


@pytest.mark.on("PostgreSQL")
@pytest.mark.skipif(not NGINX, reason="needs nginx installed")
def test_a_gm_is_invited_and_a_phone_watches_live_through_nginx(hosted, trusting, tmp_path):
    public, invitation = hosted.env["WOUNDBOOK_URL"], hosted.run("invite", "--admin").stdout.strip()
    with Remote(hosted, public, trusting) as gm, Remote(hosted, public, trusting) as phone:
        assert "sign-in" not in hosted.printed
        assert gm.http.get(f"/sign-in/{'laptop' * 4}").status_code == 403
        assert gm.http.get(hosted.url + "/account").headers["Location"] == public + "/account"
        gm.open(invitation)
        gm.post(invitation, name="ann", **PASSWORD).raise_for_status()
        gm.open("/")
        join, _ = gm.start_fight().invitation()
        assert public + join in gm.post(gm.base + "invite").text
        hero = re.search(r'name="character" value="(\w+)"', (page := phone.http.get(join)).text)[1]
        form = {"character": hero, "csrfmiddlewaretoken": re.search(r'token" value="(\w+)"', page.text)[1]}
        play = phone.http.post(join, data=form, headers={"Origin": public}).headers["Location"]
        with phone.stream(play + "stream") as stream:
            blow = {"action": "damage", "targets": hero, "in.amount": "7001 slash neck"}
            gm.post(gm.base + "command", **blow).raise_for_status()
            stream.until("7001")
        assert all(cookie.secure for client in (gm, phone) for cookie in client.http.cookies.jar)

        reset = hosted.run("reset-password", "ann").stdout.strip()
        with gm.stream() as stream:
            phone.open(reset)
            phone.post(reset, **PASSWORD).raise_for_status()
            stream.until("event:gone")

        health = json.loads(re.search(r"  CMD (\[.*\])", (CHECKOUT / "Dockerfile").read_text())[1])
        subprocess.run([sys.executable, "-c", health[2].replace("8420", str(hosted.port))], check=True)
        hosted.stop()
        assert phone.http.get(join).status_code == 502
    logs = "".join(file.read_text() for file in [hosted.errors, *tmp_path.glob("*.log")])
    assert "POST 200" in logs
    assert not any(link.rpartition("/")[2] in logs for link in (invitation, join, reset))
