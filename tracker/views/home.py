"""The first page, and signing in."""

from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRedirect

from rules.systems import SYSTEM_IDS, system_named
from tracker import access
from tracker.services import campaigns
from tracker.services import sign_in as sign_in_links
from tracker.templating import macros
from tracker.views import forms, invite
from tracker.views.errors import problem
from tracker.views.gm import address_of


@require_GET
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated and (
        phone := access.phones_of(request).order_by("connected_until").last()
    ):
        return redirect("play", phone.campaign_id)
    known = list(access.campaigns_run_by(access.signed_in(request).pk).order_by("-opened_at"))
    context = {
        "campaigns": [(c, address_of(c.id, c.opened_encounter)) for c in known if not c.deleted],
        "deleted": [campaign for campaign in known if campaign.deleted],
        "systems": {system_id: system_named(system_id) for system_id in SYSTEM_IDS},
    }
    return render(request, "home.html", context)


@require_GET
def sign_in(request: HttpRequest, token: str) -> HttpResponse:
    """Swaps the link for a cookie, and goes to where the GM left off."""
    if user := sign_in_links.redeem(token):
        login(request, user)
    elif not request.user.is_authenticated:
        return problem(
            request, "This sign-in link has expired. Use the one that Woundbook printed when it started.", 403
        )
    last = (
        access.campaigns_run_by(access.signed_in(request).pk)
        .filter(deleted=False)
        .order_by("opened_at")
        .last()
    )
    return redirect(address_of(last.id, last.opened_encounter) if last else "home")


@require_POST
def device_link(request: HttpRequest) -> HttpResponse:
    token = sign_in_links.new_token(access.signed_in(request))
    link = invite.outside_address(request, "") + reverse("sign_in", args=[token])
    return forms.partials(dialog=macros("gm/invite.html").device_link(link, invite.qr_code(link)))


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    data = request.POST
    campaign = campaigns.create(
        access.signed_in(request), forms.text(data, "system"), forms.text(data, "name")
    )
    return HttpResponseClientRedirect(address_of(campaign.id))


@require_POST
def sample(request: HttpRequest) -> HttpResponse:
    game = campaigns.create_sample(access.signed_in(request), forms.text(request.POST, "system"))
    return HttpResponseClientRedirect(address_of(game.campaign.id, game.encounter_id))
