"""How services tell the live screens that something changed, without knowing about them."""

from django.db import transaction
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


committed = Signal()


def announce(news: News) -> None:
    transaction.on_commit(lambda: committed.send(News, news=news))
