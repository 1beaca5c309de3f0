"""The settings of the two databases."""

from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

from tracker import machine

REQUEST_THREADS = 8
DRAWING_THREADS = 2


def sqlite(folder: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": machine.private_file(folder / "woundbook.sqlite3"),
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Without IMMEDIATE, a transaction that reads first fails when it comes to write.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def postgresql(url: str) -> dict[str, Any]:
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres://. Unset it to use SQLite.")
    given = environ.Env.db_url_config(url, engine="tracker.postgresql")
    options = {
        "connect_timeout": 5,
        "tcp_user_timeout": 10_000,  # notices a server that vanished without closing its connections
        "pool": {
            "min_size": 2,
            "max_size": REQUEST_THREADS + DRAWING_THREADS,
            "timeout": 5,
            # Left to itself the pool backs off for minutes. Once it gives up, the next request tries at once.
            "reconnect_timeout": 1,
        },
    }
    return {**given, "CONN_HEALTH_CHECKS": True, "OPTIONS": options | given.get("OPTIONS", {})}
