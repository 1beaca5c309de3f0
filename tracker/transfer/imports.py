"""Applying a checked plan, and taking it back."""

from hashlib import blake2b

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from rules.errors import Refusal
from rules.reading import MAX_TEXT
from tracker import access, journal
from tracker.models import Campaign, Import, JournalEntry, LibraryEntry
from tracker.models.base import new_id
from tracker.services import campaigns, history, shelves
from tracker.services.once import locked
from tracker.transfer.plan import Plan

BATCH = 5000


def made_by(owner: User) -> QuerySet[Import]:
    """Newest first."""
    return Import.objects.filter(owner=owner).order_by("-created_at")


@transaction.atomic
def apply(plan: Plan, file_name: str, request_id: str = "") -> Import:
    """Sending the same `request_id` again gets the first result."""
    owner, preview = plan.destination.owner, plan.preview
    if preview.problems:
        first = preview.problems[0]
        more = f" ({preview.problem_count - 1:,} more in the preview.)" if preview.problem_count > 1 else ""
        raise Refusal(f"Nothing was imported. {first.place}: {first.message}{more}", "file")
    key = blake2b(f"{owner.pk}/{request_id or new_id()}".encode(), digest_size=8).hexdigest()
    described = {"owner": owner, "name": file_name[:MAX_TEXT], "summary": preview.summary}
    record, is_new = Import.objects.get_or_create(id=key, defaults=described)
    if is_new:
        plan.apply(record)
        record.save()
    return record


@transaction.atomic
def take_back(owner: User, import_id: str) -> Import:
    record = made_by(owner).select_for_update().get(id=import_id)
    if record.taken_back:
        return record
    if record.campaign and record.made_campaign:
        campaigns.set_deleted(record.campaign, True)
    elif record.campaign:
        _undo(owner, locked(record.campaign.id), record.entry)
    else:
        _unshelve(owner, record)
    record.taken_back, record.creatures = True, []
    record.save()
    return record


def _unshelve(owner: User, record: Import) -> None:
    """What the GM has edited since, which gives it an id, stays among the deleted and can be restored."""
    for start in range(0, len(record.creatures), BATCH):
        entries = LibraryEntry.objects.filter(owner=owner, id__in=record.creatures[start : start + BATCH])
        stored = entries.values_list("id", "creature").iterator()
        entries.filter(id__in=[entry_id for entry_id, creature in stored if not creature["id"]]).delete()
        entries.update(deleted=True)
    if record.bodies or record.gear:
        shelves.unstock(owner.pk, record.system, record.bodies, record.gear)


def _undo(owner: User, campaign: Campaign, entry_id: str) -> None:
    if not access.campaigns_run_by(owner.pk).filter(id=campaign.id).exists():
        raise Refusal("You no longer run the campaign that this went into.")
    if not campaign.journal.filter(id=entry_id, state=JournalEntry.State.DONE).exists():
        return  # the GM has pressed Undo already
    if journal.undoable(campaign).values_list("id", flat=True).first() != entry_id:
        raise Refusal(
            f"More has happened in {campaign.name} since. Undo that first, or remove the newcomers by hand."
        )
    history.undo(campaigns.request_from(owner, campaign))
