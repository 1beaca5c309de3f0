"""Brings news from the other workers and machines, by PostgreSQL's LISTEN."""

import logging
import threading
from collections.abc import Callable
from typing import Any

from django.db import connection
from msgspec.structs import replace

from tracker import journal, news
from tracker.models import Campaign
from tracker.news import News
from tracker.services.once import touched_by

PROBE_SECONDS = 5
RETRY_SECONDS = 0.3

logger = logging.getLogger(__name__)
database_is_down = threading.Event()


def connect() -> Any:
    """A connection outside the pool. Unlike the pool, it fails at once and says why."""
    postgresql: Any = connection
    return postgresql.Database.connect(**postgresql.get_connection_params(), autocommit=True)


def listen(deliver: Callable[[News], object], catch_up: Callable[[], object], stop: threading.Event) -> None:
    """Runs in a thread until stopped: psycopg's asynchronous connections need a loop that Windows lacks."""
    postgresql: Any = connection
    while not stop.is_set():
        line = None
        try:
            with connect() as line:
                line.execute(f"LISTEN {news.CHANNEL}")
                postgresql.pool.open()
                postgresql.pool.check()  # or requests would find its dead connections one by one
                if database_is_down.is_set():
                    database_is_down.clear()
                    logger.warning("The database is back.")
                catch_up()
                while not stop.is_set():
                    for notice in line.notifies(timeout=PROBE_SECONDS):
                        if arrived := _read(notice):
                            deliver(arrived)
                    line.execute("SELECT 1")
        except postgresql.Database.Error as error:
            if line is None and not database_is_down.is_set():
                database_is_down.set()
                logger.error("Cannot reach the database; trying until it is back. %s", error)
            stop.wait(RETRY_SECONDS)


def _read(notice: Any) -> News | None:
    try:
        return news.from_elsewhere(notice.pid, notice.payload)
    except ValueError:
        return None  # some other program uses the channel


def with_hints(campaign: Campaign, bare: News) -> News:
    """Reads what changed from the journal, so that other workers also redraw only that."""
    entry = campaign.journal.filter(state=journal.State.DONE, number=bare.revision, corrects="").first()
    if entry is None:
        return bare
    return replace(bare, touched=touched_by(journal.diff_of(entry.diff)), entry=entry)
