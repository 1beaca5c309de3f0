"""The log, and the stream of changes."""

from datetime import datetime
from typing import Annotated, Any

import msgspec
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from msgspec import UNSET, Meta, Struct, UnsetType

from rules.asking import Settled
from tracker import access
from tracker.access import Audience
from tracker.api.endpoints import Call, Endpoints, Sent
from tracker.api.paging import Limit, Page, Position, address_with
from tracker.live.streams import stream_response
from tracker.models import Campaign, JournalEntry
from tracker.projections import log

api = Endpoints("Log and stream")
urlpatterns = api.urlpatterns

ENTRY = "campaigns/<id:campaign_id>/log/<id:entry_id>"


class Entry(Struct, frozen=True):
    """One step of Undo. `lines` are its reports as plain text."""

    id: str
    number: int
    label: str
    author: str
    created_at: datetime
    encounter: str
    round: int
    corrected: bool
    corrects: str
    lines: list[str]
    reports: tuple[log.ReportView, ...]


class FullEntry(Entry, frozen=True):
    """With its dice, and the values that a GM may overrule, under the keys that a correction takes."""

    dice: dict[str, Settled]
    rulings: dict[str, int | str]


class LogQuery(Sent, frozen=True):
    limit: Limit = 50
    before: Annotated[Position, Meta(description="Only entries with a lower number.")] = 2**31 - 1
    encounter: str | UnsetType = UNSET


def _values(campaign: Campaign, entry: JournalEntry) -> dict[str, Any]:
    item = log.item(entry, access.gm_viewer(campaign), with_steps=True)
    reports = item.reports if item else ()
    told = {"reports": reports, "lines": ["".join(span.text for span in each.line) for each in reports]}
    return {name: getattr(entry, name) for name in Entry.__struct_fields__ if name not in told} | told


def full_entry(campaign: Campaign, entry: JournalEntry) -> FullEntry:
    dice = msgspec.convert(entry.replay.get("settled", {}), dict[str, Settled])
    return FullEntry(**_values(campaign, entry), dice=dice, rulings=entry.replay.get("ruled", {}))


@api.get("campaigns/<id:campaign_id>/log")
def read_log(call: Call, campaign: Campaign, query: LogQuery) -> Page[Entry]:
    """Read the log, newest first"""
    encounter = None if query.encounter is UNSET else query.encounter
    earlier = log.entries(campaign, access.gm_viewer(campaign), encounter).filter(number__lt=query.before)
    found = list(earlier[: query.limit + 1])
    more = address_with(call, "before", found[-2].number) if len(found) > query.limit else None
    return Page([Entry(**_values(campaign, entry)) for entry in found[: query.limit]], more)


@api.get(ENTRY)
def read_entry(campaign: Campaign, entry_id: str) -> FullEntry:
    """Read one entry with its dice"""
    standing = campaign.journal.filter(state=JournalEntry.State.DONE).defer("diff")
    return full_entry(campaign, get_object_or_404(standing, id=entry_id))


@api.get("campaigns/<id:campaign_id>/stream", produces=("text/event-stream",))
def stream(call: Call, campaign: Campaign) -> HttpResponse:
    """Follow a campaign's changes

    Server-sent events. Each `change` holds JSON: the `revision`, the `combatants` that changed (null where
    anything may have), what was `logged`, the running `encounter` and its `turn`, and the ids of the commands
    that are `waiting`. `ping` keeps the line open. `gone` ends it when the token or the campaign does.
    """
    audience = Audience(campaign.id, "gm", str(call.user.pk), token=call.token_id)
    return stream_response(call.request, campaign, audience)
