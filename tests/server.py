"""The real `woundbook` command in a process of its own, on loopback."""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

# Chromium maps this name to loopback. Like a laptop's address on the Wi-Fi, it is no secure context.
PLAIN_HOST = "table.test"


class Server:
    def __init__(self, data_dir, *arguments, env=None):
        self.data_dir, self.arguments, self.port = Path(data_dir), arguments, 0
        self.env = {**os.environ, "WOUNDBOOK_HOSTS": PLAIN_HOST, **(env or {})}
        self.errors = self.data_dir.with_name(f"{self.data_dir.name}.stderr")

    def start(self):
        """Again on the same port, after a stop."""
        options = [
            "--host",
            "127.0.0.1",
            "--port",
            str(self.port),
            "--data-dir",
            self.data_dir,
            "--no-browser",
        ]
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "tracker", *options, *self.arguments],
                env=self.env, stdout=subprocess.PIPE, stderr=errors, text=True,
            )  # fmt: skip
        for line in self.process.stdout:
            if found := re.search(r"(http://127\.0\.0\.1:(\d+))/\S+", line):
                self.link, self.url, self.port = found[0], found[1], int(found[2])
                return self
        raise RuntimeError(self.errors.read_text())

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        self.process.communicate(timeout=10)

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
