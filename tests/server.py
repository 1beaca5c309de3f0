"""The real `woundbook` command in a process of its own, on loopback."""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from tests import postgres

# Chromium maps this name to loopback. Like a laptop's address on the Wi-Fi, it is no secure context.
PLAIN_HOST = "table.test"


class Server:
    """On the suite's database, unless `env` gives a DATABASE_URL; an empty one means SQLite."""

    program = (sys.executable, "-m", "tracker")

    def __init__(self, data_dir, *arguments, env=None):
        self.data_dir, self.arguments, self.port = Path(data_dir), arguments, 0
        own = {"WOUNDBOOK_HOSTS": PLAIN_HOST, "WOUNDBOOK_URL": "", **(env or {})}
        if "DATABASE_URL" not in own:
            own["DATABASE_URL"] = postgres.SUITE_URL and postgres.new_database(postgres.SUITE_URL)
        self.env = {**os.environ, **own}
        self.database_file = self.data_dir / "woundbook.sqlite3"
        self.errors = self.data_dir.with_name(f"{self.data_dir.name}.stderr")

    @property
    def serving(self):
        return ["--host", "127.0.0.1", "--port", str(self.port), "--no-browser", *self.arguments]

    def run(self, *arguments):
        """Another `woundbook` command on the same data, to its end."""
        command = [*self.program, *arguments, "--data-dir", self.data_dir]
        return subprocess.run(command, env=self.env, capture_output=True, text=True, timeout=60)

    def start(self):
        """Again on the same port, after a stop."""
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                [*self.program, *self.serving, "--data-dir", self.data_dir],
                env=self.env, stdout=subprocess.PIPE, stderr=errors, text=True,
            )  # fmt: skip
        self.printed = ""
        for line in self.process.stdout:
            self.printed += line
            if found := re.search(r"(http://127\.0\.0\.1:(\d+))/\S*", line):
                self.link, self.url, self.port = found[0], found[1], int(found[2])
                return self
        self.process.communicate()
        raise RuntimeError(self.errors.read_text())

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        self.printed += self.process.communicate(timeout=20)[0]

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.stop()


def launch_chromium(playwright):
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    rules = f"MAP {PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return playwright.chromium.launch(
        executable_path=found, args=[f"--host-resolver-rules={rules}", "--disable-gpu"]
    )
