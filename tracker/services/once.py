"""The frame around every change to a campaign: lock it, do the work once, announce it."""

from collections.abc import Callable
from datetime import date
from hashlib import blake2b

from django.db import connection, transaction
from msgspec import Struct

from rules.errors import Refusal
from tracker import journal, news, rush
from tracker.models import Campaign, JournalEntry, Receipt, Waiting
from tracker.services import waiting
from tracker.store import queries
from tracker.store.diffs import Diff, RowChange
from tracker.store.loading import Game

RECEIPT_DAYS = 7
_RECEIPT = queries.Query(Receipt, '"key" = %s')
_IDENTITY = frozenset({"name", "alias", "hidden", "side", "retired", "present", "status"})


class Request(Struct, frozen=True):
    """Who asks, in which campaign. They are already known to be allowed in."""

    campaign_id: str
    author: str  # as the journal names them
    author_key: str  # keeps one author's request ids apart from another's
    id: str = ""  # chosen by the client; a repeat gets the first result
    characters: frozenset[str] | None = None  # a player's; None for a GM


class Result(Struct):
    campaign: Campaign
    entry: JournalEntry | None = None
    waiting: Waiting | None = None
    game: Game | None = None  # as the work left it, where that is at hand
    touched: frozenset[str] | None = None
    aside: bool = False
    appended: bool = False
    added: tuple[str, ...] = ()  # the ids of new combatants

    def record(self, entry: JournalEntry, diff: Diff) -> None:
        journal.record(self.campaign, entry, diff)
        self.note(entry, diff)
        self.appended = not entry.corrects
        self.added = tuple(change.id for change in diff if change.table == "combatant" and not change.before)

    def note(self, entry: JournalEntry, diff: Diff) -> None:
        self.entry = entry
        self.touched = touched_by(diff)
        self.aside |= waiting.drop_overtaken(self.campaign, diff)


def touched_by(diff: Diff) -> frozenset[str] | None:
    """Whose rows the screens must draw again; None for everything."""
    return None if any(map(_reaches_far, diff)) else frozenset(c.combatant for c in diff if c.combatant)


def _reaches_far(change: RowChange) -> bool:
    """Whether it alters the rules, or who is who: screens show that in more places than one row."""
    if change.table not in ("combatant", "seat", "encounter"):
        return change.table == "campaign"
    return not change.before or not change.after or not _IDENTITY.isdisjoint(change.after)


def locked(campaign_id: str) -> Campaign:
    lock = "FOR UPDATE" if connection.features.has_select_for_update else ""  # SQLite has locked already
    for campaign in queries.matching(Campaign, {"id": campaign_id, "deleted": False}, lock):
        return campaign
    raise Refusal("This campaign has been deleted.")


def once(request: Request, work: Callable[[Result], None]) -> Result:
    key = blake2b(
        f"{request.campaign_id}/{request.author_key}/{request.id}".encode(), digest_size=16
    ).hexdigest()
    with rush.urgently(), transaction.atomic():
        campaign = locked(request.campaign_id)
        if request.id and (receipts := _RECEIPT.rows(key)):
            entry = campaign.journal.filter(id=receipts[0]["entry"]).first()
            return Result(campaign, entry, campaign.waiting.filter(id=receipts[0]["waiting"]).first())
        result, revision = Result(campaign), campaign.revision
        work(result)
        if request.id:
            receipt = {
                "key": key,
                "campaign_id": campaign.id,
                "entry": result.entry.id if result.entry else "",
                "waiting": result.waiting.id if result.waiting else "",
                "day": date.today().toordinal(),
            }
            queries.insert(Receipt, list(receipt), [receipt])
            if key.startswith("00"):  # one request in 256 clears out the old ones
                Receipt.objects.filter(
                    campaign=campaign, day__lt=date.today().toordinal() - RECEIPT_DAYS
                ).delete()
        if campaign.revision != revision:
            entry = result.entry if result.appended else None
            news.announce(
                news.News(campaign.id, campaign.revision, result.aside, result.touched, entry, result.game)
            )
        elif result.aside:
            news.announce(news.News(campaign.id, aside=True))
        return result
