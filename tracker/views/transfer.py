"""The import page, and the files that can be downloaded."""

import logging
from collections.abc import Iterator
from time import monotonic
from urllib.parse import urlencode

import msgspec
from django.contrib.auth.models import User
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, QueryDict, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path, reverse
from django.views.decorators.http import require_GET, require_POST

from rules.errors import Refusal
from rules.systems import SYSTEM_IDS, system_named
from tracker import access
from tracker.models import Import
from tracker.store.loading import Game, library_ruleset
from tracker.templating import macros
from tracker.transfer import columns, decoding, exports, files, imports, logs, roster_templates
from tracker.transfer.plan import Destination
from tracker.views import forms
from tracker.views.errors import UNAVAILABLE
from tracker.views.gm import address_of, reads

RECENT = 10
SECONDS_BETWEEN_NEWS = 0.1

logger = logging.getLogger(__name__)


def _destination(request: HttpRequest, query: QueryDict) -> Destination:
    owner, campaign_id = access.signed_in(request), forms.text(query, "campaign")
    campaign = access.gm_campaign(request, campaign_id) if campaign_id else None
    system_id = forms.text(query, "system") or SYSTEM_IDS[0]
    return Destination.of(owner, system_id, campaign, forms.text(query, "encounter"))


def _choices(owner: User, destination: Destination) -> dict[str, str]:
    """Labels by query string, the present one first."""
    choices = {}
    if game := destination.game:
        campaign = {"campaign": game.campaign.id}
        if game.fight:
            choices[urlencode(campaign | {"encounter": game.fight.id})] = f"Encounter: {game.fight.name}"
        choices[urlencode(campaign)] = f"Party: {game.campaign.name}"
    for system in (destination.rules.system, *map(system_named, SYSTEM_IDS)):
        choices[urlencode({"system": system.id})] = f"Library: {system.name}"
    for other in access.campaigns_run_by(owner.pk).filter(deleted=False).order_by("-opened_at"):
        choices[urlencode({"campaign": other.id})] = f"Party: {other.name}"
    return choices


def _address(record: Import) -> str:
    if record.campaign_id:
        return address_of(record.campaign_id, record.encounter)
    return reverse("library", args=[record.system])


def _recent(owner: User) -> str:
    records = [(record, _address(record)) for record in imports.made_by(owner).defer("creatures")[:RECENT]]
    html: str = macros("transfer/parts.html").recent(records)
    return html


def _guide(destination: Destination, query: str) -> str:
    ruleset = destination.rules
    takes = {
        column.field.label: roster_templates.what_it_takes(ruleset, column)
        for column in columns.columns_of(ruleset.system)
    }
    html: str = macros("transfer/parts.html").guide(ruleset.system, takes, query)
    return html


@require_GET
def page(request: HttpRequest) -> HttpResponse:
    destination = _destination(request, request.GET)
    choices = _choices(destination.owner, destination)
    guide = _guide(destination, next(iter(choices)))
    if forms.is_htmx(request):
        return forms.partials(guide=guide)
    context = {
        "game": destination.game,
        "back": destination.game and address_of(destination.game.campaign.id, destination.game.encounter_id),
        "choices": choices,
        "guide": guide,
        "recent": _recent(destination.owner),
        "encodings": decoding.ENCODINGS,
        "most_mb": files.MAX_ARCHIVE_MB,
    }
    return render(request, "transfer/page.html", context)


@require_POST
def send(request: HttpRequest) -> StreamingHttpResponse:
    """The browser keeps the file and sends it twice: for the preview, and again to confirm."""
    destination, upload = _destination(request, request.GET), request.FILES.get("file")
    if upload is None:
        raise Refusal("Choose a file, or paste some rows.", "file")
    files.check_size(upload.size or 0)
    data, is_confirmed = upload.read(), bool(request.POST.get("confirm"))

    def news() -> Iterator[dict[str, object]]:
        parts, told_at = macros("transfer/parts.html"), 0.0
        plan = files.plan_for(data, destination, forms.text(request.POST, "encoding"))
        for progress in plan.check():
            if monotonic() - told_at > SECONDS_BETWEEN_NEWS:
                told_at = monotonic()
                yield {
                    "doing": f"Checking {progress.done:,} of {progress.total:,}",
                    "share": progress.done / progress.total,
                }
        if not is_confirmed or plan.preview.problems:
            yield {"outcome": parts.preview(plan.preview)}
            return
        yield {"doing": "Saving", "share": 1}
        record = imports.apply(plan, upload.name or "", forms.text(request.POST, "request_id"))
        yield {"outcome": parts.done(record, _address(record)), "recent": _recent(destination.owner)}

    # Compression would hold the lines back until the end, and so would a proxy's buffer.
    headers = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}
    return StreamingHttpResponse(_lines(news()), content_type="application/x-ndjson", headers=headers)


def _lines(news: Iterator[dict[str, object]]) -> Iterator[bytes]:
    """The status has gone out by now, so whatever goes wrong is the last line."""
    try:
        for each in news:
            yield msgspec.json.encode(each, enc_hook=str) + b"\n"
    except Refusal as refusal:
        yield msgspec.json.encode({"message": refusal.message}) + b"\n"
    except (OperationalError, InterfaceError) as error:
        logger.error("The database failed: %s", error)
        yield msgspec.json.encode({"message": UNAVAILABLE}) + b"\n"


@require_POST
def take_back(request: HttpRequest, import_id: str) -> HttpResponse:
    owner = access.signed_in(request)
    record = imports.take_back(owner, get_object_or_404(imports.made_by(owner), id=import_id).id)
    notice = macros("parts/widgets.html").notice(f"Took back {record.name}.")
    return forms.partials(outcome="", recent=_recent(owner), notice=notice)


@require_GET
def template(request: HttpRequest, extension: str) -> HttpResponse:
    return roster_templates.download(_destination(request, request.GET).rules, extension)


@reads
def campaign_file(request: HttpRequest, game: Game) -> HttpResponse:
    return exports.campaign_file(game.campaign.id)


@require_GET
def library_file(request: HttpRequest, system_id: str) -> HttpResponse:
    owner = access.signed_in(request)
    return exports.library_file(owner.pk, library_ruleset(owner.pk, access.known_system(system_id)))


@reads
def log_markdown(request: HttpRequest, game: Game) -> HttpResponse:
    return logs.download(game, "md")


@reads
def log_csv(request: HttpRequest, game: Game) -> HttpResponse:
    return logs.download(game, "csv")


urlpatterns = [
    path("import", page, name="import"),
    path("import/send", send, name="import_send"),
    path("import/<id:import_id>/take-back", take_back, name="take_back"),
    path("import/template.csv", template, {"extension": "csv"}),
    path("import/template.xlsx", template, {"extension": "xlsx"}),
    path("c/<id:campaign_id>/export", campaign_file),
    path("library/<slug:system_id>/export", library_file),
    path("c/<id:campaign_id>/log.md", log_markdown),
    path("c/<id:campaign_id>/log.csv", log_csv),
    path("c/<id:campaign_id>/e/<id:encounter_id>/log.md", log_markdown),
    path("c/<id:campaign_id>/e/<id:encounter_id>/log.csv", log_csv),
]
