"""The GM's screen: a campaign's party between fights, or one encounter."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from tracker import access
from tracker.access import Audience
from tracker.live.patches import html_of
from tracker.live.scene import Scene
from tracker.live.screens import GmScreen, Gone
from tracker.live.streams import stream_response
from tracker.models import Campaign
from tracker.services import campaigns
from tracker.services.once import Request
from tracker.store.loading import Game
from tracker.views import desk, forms

View = Callable[..., HttpResponse]


def address_of(campaign_id: str, encounter_id: str = "") -> str:
    return (
        reverse("encounter", args=[campaign_id, encounter_id])
        if encounter_id
        else reverse("campaign", args=[campaign_id])
    )


def reads(view: Callable[[HttpRequest, Game], HttpResponse]) -> View:
    """A GET by the campaign's GM, given the game that the address names."""

    @require_GET
    @wraps(view)
    def authorized(request: HttpRequest, campaign_id: str, encounter_id: str = "") -> HttpResponse:
        return view(request, Game.load(access.gm_campaign(request, campaign_id), encounter_id))

    return authorized


def writes(view: Callable[[HttpRequest, Campaign, str], HttpResponse]) -> View:
    """A POST by the campaign's GM. Services load the game themselves, once they hold the lock."""

    @require_POST
    @wraps(view)
    def authorized(request: HttpRequest, campaign_id: str, encounter_id: str = "") -> HttpResponse:
        return view(request, access.gm_campaign(request, campaign_id), encounter_id)

    return authorized


def asking(request: HttpRequest, campaign: Campaign) -> Request:
    return campaigns.request_from(access.signed_in(request), campaign, forms.text(request.POST, "request_id"))


def _audience(request: HttpRequest, campaign: Campaign, encounter_id: str) -> Audience:
    return Audience(campaign.id, "gm", str(request.user.pk), encounter_id)


@require_GET
def page(request: HttpRequest, campaign_id: str, encounter_id: str = "") -> HttpResponse:
    campaign = access.gm_campaign(request, campaign_id)
    scene = Scene(campaign)
    try:
        picture = GmScreen(_audience(request, campaign, encounter_id)).draw(scene)
    except Gone:
        return redirect("campaign", campaign.id)
    campaigns.note_opened(campaign, encounter_id)
    request.session.modified = True  # renews the cookie for another year
    game = scene.game(encounter_id)
    regions = {name: html_of(region) for name, region in picture.items()} | desk.regions(
        game, desk.Selection()
    )
    return render(request, "gm/page.html", {"game": game, "regions": regions})


@require_GET
def stream(request: HttpRequest, campaign_id: str, encounter_id: str = "") -> HttpResponse:
    campaign = access.gm_campaign(request, campaign_id)
    return stream_response(request, campaign, _audience(request, campaign, encounter_id))
