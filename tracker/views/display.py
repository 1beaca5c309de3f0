"""The read-only screen for a TV at the table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from tracker import access
from tracker.access import Audience
from tracker.live.patches import html_of
from tracker.live.scene import Scene
from tracker.live.screens import DisplayScreen
from tracker.live.streams import stream_response


@require_GET
def page(request: HttpRequest, code: str) -> HttpResponse:
    campaign = access.campaign_to_display(code)
    picture = DisplayScreen(Audience(campaign.id, "display", code)).draw(Scene(campaign))
    regions = {name: html_of(region) for name, region in picture.items()}
    return render(request, "display/page.html", {"campaign": campaign, "regions": regions})


@require_GET
def stream(request: HttpRequest, code: str) -> HttpResponse:
    campaign = access.campaign_to_display(code)
    return stream_response(request, campaign, Audience(campaign.id, "display", code))
