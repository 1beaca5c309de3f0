"""Own gear and bodies. The same pages serve a campaign and a library."""

from collections.abc import Callable
from functools import partial, wraps
from hashlib import blake2b
from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRedirect
from markupsafe import Markup
from msgspec import Struct

from rules import own_bodies, workshop
from rules.errors import Refusal
from rules.fields import Choice, Field
from rules.own_gear import OwnGear
from rules.ruleset import Ruleset
from rules.state import ArmorPiece, Gear
from rules.workshop import Revision
from tracker import access
from tracker.models import Campaign
from tracker.services import house, shelves
from tracker.store.loading import library_ruleset, ruleset_of
from tracker.templating import macros
from tracker.views import forms
from tracker.views.dialogs import filled
from tracker.views.gm import asking


class Place(Struct, frozen=True):
    """A campaign, or else the library."""

    request: HttpRequest
    system_id: str
    campaign: Campaign | None = None

    @property
    def base(self) -> str:
        if self.campaign:
            return reverse("campaign", args=[self.campaign.id]) + "house/"
        return reverse("library", args=[self.system_id]) + "house/"

    @property
    def home(self) -> str:
        return reverse("settings", args=[self.campaign.id]) if self.campaign else self.base

    def library(self) -> Ruleset:
        """The signed-in GM's own, even in a campaign that is somebody else's."""
        return library_ruleset(access.signed_in(self.request).pk, self.system_id)

    def ruleset(self) -> Ruleset:
        return ruleset_of(self.campaign) if self.campaign else self.library()

    def revise(self, label: str, edit: Callable[..., Revision], **arguments: Any) -> Revision:
        if self.campaign:
            return house.revise(asking(self.request, self.campaign), label, partial(edit, **arguments))
        return shelves.revise(access.signed_in(self.request).pk, self.system_id, partial(edit, **arguments))


def placed(view: Callable[[HttpRequest, Place], HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def authorized(request: HttpRequest, campaign_id: str = "", system_id: str = "") -> HttpResponse:
        access.signed_in(request)
        campaign = access.gm_campaign(request, campaign_id) if campaign_id else None
        return view(
            request, Place(request, campaign.system if campaign else access.known_system(system_id), campaign)
        )

    return authorized


def _fingerprint(value: object) -> str:
    """For an id, so that a form is drawn afresh when this changes and keeps its draft otherwise."""
    return blake2b(repr(value).encode(), digest_size=6).hexdigest()


def sections(place: Place, opened: str = "humanoid") -> dict[str, Markup]:
    ruleset = place.ruleset()
    library = place.library() if place.campaign else None
    plans = {name: filled(own_bodies.plan_of(body)) for name, body in ruleset.bodies.items()}
    return {
        "bodies": macros("house/bodies.html").bodies(
            place.base, ruleset, plans, library, opened, _fingerprint
        ),
        "gear": macros("house/gear.html").listing(place.base, ruleset, workshop.materials(ruleset), library),
    }


@require_GET
@placed
def page(request: HttpRequest, place: Place) -> HttpResponse:
    if place.campaign:
        return redirect(place.home)
    return render(request, "house/library.html", {"system": place.library().system, **sections(place, "")})


def _redrawn(place: Place, notice: str, opened: str = "") -> HttpResponse:
    if place.campaign:
        place.campaign.refresh_from_db()
    return forms.partials(**sections(place, opened), notice=macros("parts/widgets.html").notice(notice))


@require_POST
@placed
def body(request: HttpRequest, place: Place) -> HttpResponse:
    typed = partial(forms.text, request.POST)
    name = typed("name")
    match typed("do"):
        case "new":
            made = place.revise("New body", workshop.new_body, name=name, model=typed("model"))
        case "save":
            plan = forms.nested(request.POST, "plan.")
            made = place.revise("Edit body", workshop.put_body, name=name, plan=plan, was=typed("was"))
        case "drop":
            kept = name in place.revise("Remove body", workshop.drop_body, name=name).ruleset.bodies
            return _redrawn(place, f"“{name}” is back to its default." if kept else f"Deleted “{name}”.")
        case _:
            raise Http404
    if typed("to") == "library":
        return _to_library(place, workshop.copy_body, made.ruleset, made.name)
    return _redrawn(place, f"Saved “{made.name}”.", made.name)


def _to_library(place: Place, copy: Callable[..., Revision], source: Ruleset, name: str) -> HttpResponse:
    Place(place.request, place.system_id).revise("", copy, source=source, name=name)
    return _redrawn(place, f"Saved “{name}” to your library.")


@require_POST
@placed
def share(request: HttpRequest, place: Place) -> HttpResponse:
    """Copy gear or a body between a campaign and the library."""
    typed = partial(forms.text, request.POST)
    name, copy = typed("name"), workshop.copy_body if typed("what") == "body" else workshop.copy_gear
    if typed("to") == "library":
        return _to_library(place, copy, place.ruleset(), name)
    place.revise("Copy from library", copy, source=place.library(), name=name)
    return _redrawn(place, f"Copied “{name}” from your library.")


def _item_fields(ruleset: Ruleset, own: OwnGear, item: ArmorPiece | Gear) -> tuple[list[Field], list[Field]]:
    """The common fields and the system's own, less those that belong to one copy or mean nothing here."""
    system, body = ruleset.system, ruleset.body_named(own.body)
    spots = tuple(Choice(spot.name, spot.name.capitalize()) for spot in body.spots)
    data = [field for field in filled(item.data, spots) if not field.wear]
    if own.kind == "material":
        return [], [field for field in data if field.name in system.material_fields]
    shown = {
        "name": len(own.items) > 1,
        "max_integrity": any(blank.max_integrity for blank in system.blanks().values()),
        "covers": system.has_hit_locations,
    } | dict.fromkeys(("integrity", "mark", "total"), False)
    return [field for field in filled(item, spots) if shown.get(field.name, True)], data


def _editor(place: Place, ruleset: Ruleset, name: str) -> Markup:
    own = workshop.gear_named(ruleset, name)
    items = [(item, *_item_fields(ruleset, own, item)) for item in own.items]
    html: Markup = macros("house/gear.html").editor(place.base, ruleset, name, own, items, _fingerprint)
    return html


@require_GET
@placed
def gear_page(request: HttpRequest, place: Place) -> HttpResponse:
    name, ruleset = forms.text(request.GET, "name"), place.ruleset()
    if name not in ruleset.own_gear:
        return redirect(place.home)
    return render(
        request, "house/item.html", {"place": place, "name": name, "editor": _editor(place, ruleset, name)}
    )


def _edit_gear(place: Place, data: QueryDict) -> Revision:
    typed = partial(forms.text, data)
    revise, number = partial(place.revise, name=typed("name")), forms.number(data, "item") or 0
    match typed("do"):
        case "new":
            source, _, model = typed("model").partition(":")
            return revise("New gear", workshop.new_gear, source=source, model=model)
        case "entry":
            return revise("Edit gear", workshop.edit_gear, rename=data.get("rename"), body=data.get("body"))
        case "item":
            edits = {part: forms.nested(data, f"{part}.") for part in ("changes", "data")}
            return revise("Edit gear", workshop.edit_item, number=number, **edits)
        case "add piece":
            return revise("Edit gear", workshop.add_piece)
        case "drop piece":
            return revise("Edit gear", workshop.drop_piece, number=number)
        case "drop":
            return revise("Delete gear", workshop.drop_gear)
    raise Refusal("That form does not fit together. Reload the page.")


@require_POST
@placed
def gear(request: HttpRequest, place: Place) -> HttpResponse:
    name, revision = forms.text(request.POST, "name"), _edit_gear(place, request.POST)
    if not revision.name:
        return _redrawn(place, f"Deleted “{name}”." if request.POST["do"] == "drop" else "Saved.")
    if request.POST["do"] == "new":
        return HttpResponseClientRedirect(f"{place.base}item?{urlencode({'name': revision.name})}")
    return forms.partials(item=_editor(place, revision.ruleset, revision.name))
