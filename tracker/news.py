"""How services tell the live screens that something changed, without knowing about them."""

from typing import Any
from weakref import WeakValueDictionary

from django.db import connection, transaction
from django.dispatch import Signal
from msgspec import Struct

from tracker.models import JournalEntry
from tracker.store.loading import Game


class News(Struct, frozen=True):
    campaign_id: str
    revision: int = 0  # 0 when only the things below changed
    aside: bool = False  # waiting commands, phones or links, which are outside the journal
    # The rest are hints that spare reading the database again. Without them, screens redraw whole.
    touched: frozenset[str] | None = None
    entry: JournalEntry | None = None  # only when the log simply grew by it
    game: Game | None = None


CHANNEL = "woundbook"

committed = Signal()
# This process's connections to PostgreSQL, by their server's process id.
_own: WeakValueDictionary[int, Any] = WeakValueDictionary()


def announce(news: News) -> None:
    """Call it inside the transaction: this process and, on PostgreSQL, all others hear only if it commits."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            _own[connection.connection.info.backend_pid] = connection.connection
            cursor.execute(
                "SELECT pg_notify(%s, %s)", [CHANNEL, f"{news.campaign_id} {news.revision} {news.aside:d}"]
            )
    transaction.on_commit(lambda: committed.send(News, news=news))


def from_elsewhere(sender_pid: int, payload: str) -> News | None:
    """Reads a notification, unless it is the echo of news that this process has had already."""
    sender = _own.get(sender_pid)
    if sender is not None and not sender.closed:
        return None
    campaign_id, revision, aside = payload.split()
    return News(campaign_id, int(revision), aside == "1")
