"""The table's links, and the players' phones."""

from datetime import datetime
from typing import Annotated, Literal

from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from msgspec import UNSET, Meta, Struct, UnsetType

from tracker.api.endpoints import Call, Endpoints, Sent
from tracker.api.paging import Page, Paging, page_of
from tracker.models import Campaign, Claim, TableLinks
from tracker.projections import waiting
from tracker.services import phones
from tracker.views.invite import outside_address

api = Endpoints("Phones and links")
urlpatterns = api.urlpatterns


class Links(Struct, frozen=True):
    """Until `open_until`, one tap claims a free character. At other times the GM approves each claim."""

    join: str
    display: str
    open_until: datetime | None


class LinkChanges(Sent, frozen=True):
    """`address` picks which of a laptop's addresses the links use. A replaced link stops working."""

    open: bool | UnsetType = UNSET
    address: Annotated[str, Meta(max_length=100)] | UnsetType = UNSET
    replace: tuple[Literal["join", "display"], ...] = ()


class Verdict(Sent, frozen=True):
    approved: bool


@api.get("campaigns/<id:campaign_id>/links")
def read_links(call: Call, campaign: Campaign) -> Links:
    """Read the links for phones and for the table display"""
    links = TableLinks.objects.get(campaign=campaign)
    base = outside_address(call.request, links.address)
    return Links(
        base + reverse("join", args=[links.join_code]),
        base + reverse("display", args=[links.display_code]),
        links.open_until if links.open_until > timezone.now() else None,
    )


@api.patch("campaigns/<id:campaign_id>/links")
def change_links(call: Call, campaign: Campaign, body: LinkChanges) -> Links:
    """Open or close the invitation, or replace a link"""
    for which in set(body.replace):
        phones.replace_code(campaign, for_display=which == "display")
    if body.address is not UNSET:
        phones.choose_address(campaign, body.address)
    if body.open is not UNSET:
        phones.set_invitation(campaign, is_open=body.open)
    return read_links(call, campaign)


@api.get("campaigns/<id:campaign_id>/phones")
def list_phones(call: Call, campaign: Campaign, query: Paging) -> Page[waiting.PhoneView]:
    """List phones, with their characters and the claims that wait"""
    return page_of(call, query, waiting.phones(campaign))


@api.delete("campaigns/<id:campaign_id>/phones/<id:phone_id>")
def remove_phone(campaign: Campaign, phone_id: str) -> None:
    """Remove a phone"""
    phones.remove(campaign, get_object_or_404(campaign.phones.all(), id=phone_id).id)


@api.post("campaigns/<id:campaign_id>/claims/<id:claim_id>")
def decide_claim(campaign: Campaign, claim_id: str, body: Verdict) -> None:
    """Approve or decline a phone's claim to a character"""
    get_object_or_404(Claim, phone__campaign=campaign, id=claim_id, approved=False)
    phones.decide(campaign, [claim_id], approved=body.approved)
