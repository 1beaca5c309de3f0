"""Every change to a game is an entry. Undo writes its befores and Redo its afters; neither rolls again."""

import msgspec
from django.db.models import QuerySet
from msgspec import Struct

from rules.action import Command
from rules.asking import Settled
from rules.errors import Refusal
from tracker.models import Campaign, JournalEntry
from tracker.store import diffs, queries
from tracker.store.diffs import Diff

State = JournalEntry.State
_UNDONE = queries.Query(JournalEntry, "campaign_id = %s AND state = 'undone' LIMIT 1")


class Replay(Struct, frozen=True):
    command: Command
    seed: str
    settled: dict[str, Settled]
    ruled: dict[str, int | str]


def record(campaign: Campaign, entry: JournalEntry, diff: Diff) -> None:
    """Do the change, as the step after the last one that stands."""
    if _UNDONE.rows(campaign.id):
        campaign.journal.filter(state=State.UNDONE).update(state=State.DROPPED)
    _apply(campaign, diff)
    entry.campaign, entry.number, entry.diff = campaign, campaign.revision, msgspec.to_builtins(diff)
    entry.save(force_insert=True)


def undoable(campaign: Campaign) -> QuerySet[JournalEntry]:
    """The next to be undone comes first."""
    return campaign.journal.filter(state=State.DONE, number__gt=campaign.undo_floor).order_by("-number")


def _next_in_line(campaign: Campaign, state: str, *only: str) -> JournalEntry | None:
    """The last that is done, for Undo, or the first that is undone, for Redo."""
    order = f"ORDER BY number {'DESC' if state == State.DONE else 'ASC'} LIMIT 1"
    found = queries.matching(JournalEntry, {"campaign_id": campaign.id, "state": state}, order, only)
    return next((entry for entry in found if entry.number > campaign.undo_floor), None)


def next_steps(campaign: Campaign) -> tuple[str, str]:
    """What Undo and Redo would do; "" for nothing."""
    back, on = (
        _next_in_line(campaign, state, "id", "number", "label") for state in (State.DONE, State.UNDONE)
    )
    return back.label if back else "", on.label if on else ""


def undo(campaign: Campaign) -> tuple[JournalEntry, Diff]:
    entry = _next_in_line(campaign, State.DONE)
    if entry is None:
        raise Refusal("There is nothing to undo.")
    return _step(campaign, entry, diffs.backward(diff_of(entry.diff)), State.UNDONE)


def redo(campaign: Campaign) -> tuple[JournalEntry, Diff]:
    entry = _next_in_line(campaign, State.UNDONE)
    if entry is None:
        raise Refusal("There is nothing to redo.")
    return _step(campaign, entry, diff_of(entry.diff), State.DONE)


def rewind(campaign: Campaign, entry: JournalEntry) -> None:
    """Put the rows back as they were before an entry. For a look at the past: roll it back afterward."""
    later = undoable(campaign).filter(number__gte=entry.number).values_list("diff", flat=True)
    diffs.write(diffs.combined(diffs.backward(diff_of(stored)) for stored in later))


def diff_of(stored: object) -> Diff:
    return msgspec.convert(stored, Diff)


def _step(campaign: Campaign, entry: JournalEntry, diff: Diff, state: str) -> tuple[JournalEntry, Diff]:
    _apply(campaign, diff)
    entry.state = state
    queries.update(JournalEntry, ["state"], [{"id": entry.id, "state": state}])
    return entry, diff


def _apply(campaign: Campaign, diff: Diff) -> None:
    diffs.write(diff)
    campaign.revision += 1
    queries.update(Campaign, ["revision"], [{"id": campaign.id, "revision": campaign.revision}])
    if any(change.table == "campaign" for change in diff):
        campaign.refresh_from_db()
