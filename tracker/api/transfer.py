"""Importing and exporting files."""

from datetime import datetime
from typing import Annotated

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from msgspec import Meta, Struct

from tracker import access
from tracker.api.endpoints import Call, Endpoints, Sent
from tracker.api.paging import Page, Paging, page_of
from tracker.api.systems import library_rules
from tracker.models import Campaign, Import
from tracker.store.loading import Game
from tracker.transfer import decoding, exports, files, imports, logs, roster_templates
from tracker.transfer.downloads import MEDIA_TYPES
from tracker.transfer.plan import Destination, Plan, Preview

api = Endpoints("Import and export")
urlpatterns = api.urlpatterns

JSON, MARKDOWN, CSV, XLSX = ((MEDIA_TYPES[kind],) for kind in ("json", "md", "csv", "xlsx"))
ANY_FILE = ("application/octet-stream",)


class Upload(Sent, frozen=True):
    system: Annotated[str, Meta(description="For creatures: the library that they go to.")] = ""
    campaign: Annotated[str, Meta(description="Or the campaign whose party they join.")] = ""
    encounter: Annotated[str, Meta(description="With `campaign`: the encounter that they join.")] = ""
    encoding: Annotated[
        str, Meta(description=f"For a roster that is not in Unicode: {', '.join(decoding.ENCODINGS)}.")
    ] = decoding.USUAL_ENCODING
    name: Annotated[str, Meta(description="What the list of imports calls this one.")] = (
        "File sent to the API"
    )


class Imported(Struct, frozen=True):
    id: str
    name: str
    created_at: datetime
    summary: str
    system: str
    campaign: Annotated[str | None, Meta(description="The one that it made or added to.")]
    creatures: Annotated[list[str], Meta(description="The ids of the library entries that it made.")]
    taken_back: bool


def _shown(record: Import) -> Imported:
    described = (record.id, record.name, record.created_at, record.summary, record.system)
    return Imported(*described, record.campaign_id, record.creatures, record.taken_back)


def _checked(call: Call, query: Upload, data: bytes) -> Plan:
    campaign = access.gm_campaign(call.request, query.campaign) if query.campaign else None
    plan = files.plan_for(
        data, Destination.of(call.user, query.system, campaign, query.encounter), query.encoding
    )
    for _ in plan.check():
        pass
    return plan


@api.post("imports/preview", accepts=ANY_FILE, largest=files.MAX_BYTES, changes=False)
def preview_import(call: Call, query: Upload, body: bytes) -> Preview:
    """See what a file would add, and what is wrong with it

    The body is the file itself: a Woundbook export, a roster as CSV or xlsx, or JSON from Improved Initiative
    or the 5e SRD. Its content tells which. A Woundbook export needs no destination.
    """
    return _checked(call, query, body).preview


@api.post("imports", status=201, accepts=ANY_FILE, largest=files.MAX_BYTES)
def import_file(call: Call, query: Upload, body: bytes) -> Imported:
    """Import a file, whole or not at all

    It takes what the preview takes, and is refused if the preview has any problem.
    """
    return _shown(imports.apply(_checked(call, query, body), query.name))


@api.get("imports")
def list_imports(call: Call, query: Paging) -> Page[Imported]:
    """List your imports, newest first"""
    return page_of(call, query, imports.made_by(call.user)).of(_shown)


@api.post("imports/<id:import_id>/take-back")
def take_back_import(call: Call, import_id: str) -> Imported:
    """Take an import back

    One into a party or an encounter must still be the last step in its campaign.
    """
    return _shown(
        imports.take_back(call.user, get_object_or_404(imports.made_by(call.user), id=import_id).id)
    )


@api.get("campaigns/<id:campaign_id>/export", produces=JSON)
def export_campaign(campaign: Campaign) -> HttpResponse:
    """Export a campaign with its state and its log"""
    return exports.campaign_file(campaign.id)


@api.get("library/<slug:system_id>/export", produces=JSON)
def export_library(call: Call, system_id: str) -> HttpResponse:
    """Export a library with its gear and bodies"""
    return exports.library_file(call.user.pk, library_rules(call, system_id))


@api.get("library/<slug:system_id>/template.csv", produces=CSV)
def roster_template_csv(call: Call, system_id: str) -> HttpResponse:
    """Get a roster to fill in, as CSV"""
    return roster_templates.download(library_rules(call, system_id), "csv")


@api.get("library/<slug:system_id>/template.xlsx", produces=XLSX)
def roster_template_xlsx(call: Call, system_id: str) -> HttpResponse:
    """Get a roster to fill in, as a workbook that also lists the gear"""
    return roster_templates.download(library_rules(call, system_id), "xlsx")


@api.get("campaigns/<id:campaign_id>/log.md", produces=MARKDOWN)
def campaign_log_markdown(game: Game) -> HttpResponse:
    """Get a campaign's whole log as Markdown"""
    return logs.download(game, "md")


@api.get("campaigns/<id:campaign_id>/log.csv", produces=CSV)
def campaign_log_csv(game: Game) -> HttpResponse:
    """Get a campaign's whole log as CSV"""
    return logs.download(game, "csv")


@api.get("campaigns/<id:campaign_id>/encounters/<id:encounter_id>/log.md", produces=MARKDOWN)
def encounter_log_markdown(game: Game) -> HttpResponse:
    """Get one encounter's log as Markdown"""
    return logs.download(game, "md")


@api.get("campaigns/<id:campaign_id>/encounters/<id:encounter_id>/log.csv", produces=CSV)
def encounter_log_csv(game: Game) -> HttpResponse:
    """Get one encounter's log as CSV"""
    return logs.download(game, "csv")
