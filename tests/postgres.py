"""A throwaway PostgreSQL on loopback. `python -m tests.postgres COMMAND...` runs a command with one."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

# Where this names a PostgreSQL, the suite and the servers that it starts use that instead of SQLite.
VARIABLE = "WOUNDBOOK_TEST_POSTGRES"
SUITE_URL = os.environ.get(VARIABLE, "")


def program(name):
    """Debian keeps the server's programs off the PATH."""
    found = shutil.which(name) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=None)
    return found or sys.exit(f"This needs PostgreSQL installed: {name} was not found.")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def new_database(server_url):
    import psycopg

    name = f"woundbook_{secrets.token_hex(6)}"
    with psycopg.connect(server_url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
    return f"{server_url.rpartition('/')[0]}/{name}"


class Cluster:
    def __init__(self, durable=True):
        self.durable, self.port, self.password = durable, free_port(), secrets.token_hex(12)
        self.url = f"postgres://woundbook:{self.password}@127.0.0.1:{self.port}/postgres"

    def _run(self, name, *arguments, check=True):
        command = [program(name), "--pgdata", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, stdout=subprocess.DEVNULL, check=check)

    def start(self):
        self._run("pg_ctl", "start", "--log", "log")

    def stop(self, mode="fast"):
        """ "immediate" is a crash: the next start has to replay the log."""
        self._run("pg_ctl", "stop", "--mode", mode)

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="woundbook-postgres-"))
        (self.folder / "password").write_text(self.password)
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self.user:
            for path in (self.folder, self.folder / "password"):
                shutil.chown(path, self.user)
        self._run(
            "initdb", "--username=woundbook", "--pwfile=password", "--auth=scram-sha-256",
            "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync",
        )  # fmt: skip
        with (self.folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write(f"listen_addresses = '127.0.0.1'\nport = {self.port}\n")
            settings.write(f"unix_socket_directories = ''\nfsync = {self.durable}\n")
        self.start()
        return self

    def __exit__(self, *_):
        self._run("pg_ctl", "stop", "--mode", "immediate", check=False)
        shutil.rmtree(self.folder)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the cluster is stopped then too
    with Cluster(durable=False) as cluster:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {VARIABLE: cluster.url}))
