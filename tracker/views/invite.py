"""Inviting players, and managing their phones and the table display."""

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.urls import reverse
from markupsafe import Markup

from rules.errors import Refusal
from tracker import machine
from tracker.models import Campaign, TableLinks
from tracker.projections import waiting
from tracker.services import phones
from tracker.templating import macros
from tracker.views import forms
from tracker.views.gm import writes

_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


def _choices(request: HttpRequest) -> list[str]:
    """A page opened as "localhost" must give phones another address; any other name works as it is."""
    host, _ = split_domain_port(request.get_host())
    if host not in _LOOPBACK:
        return [host]
    return [settings.BOUND_HOST] if settings.BOUND_HOST else machine.addresses() or [host]


def outside_address(request: HttpRequest, preferred: str) -> str:
    choices, (_, port) = _choices(request), split_domain_port(request.get_host())
    return f"{request.scheme}://{preferred if preferred in choices else choices[0]}{port and ':'}{port}"


def qr_code(link: str) -> Markup:
    return Markup(
        segno.make(link, error="m").svg_inline(omitsize=True, light="#fff", border=3, title="QR code")
    )


@writes
def invite(request: HttpRequest, campaign: Campaign, _: str) -> HttpResponse:
    """Showing the code opens the invitation, so that one tap is enough."""
    match forms.text(request.POST, "change"):
        case "address":
            phones.choose_address(campaign, forms.text(request.POST, "address")[:100])
        case "join" | "display" as which:
            phones.replace_code(campaign, for_display=which == "display")
    is_open = request.POST.get("change") != "close"
    phones.set_invitation(campaign, is_open=is_open)
    links = TableLinks.objects.get(campaign=campaign)
    base, choices = outside_address(request, links.address), _choices(request)
    join_link = base + reverse("join", args=[links.join_code])
    html = macros("gm/invite.html").invite(
        join_link=join_link,
        qr_code=qr_code(join_link),
        display_link=base + reverse("display", args=[links.display_code]),
        addresses=choices,
        address=links.address,
        unreachable=choices[0] in _LOOPBACK,
        open_minutes=phones.INVITATION.seconds // 60 if is_open else 0,
        phones=waiting.phones(campaign),
    )
    return forms.partials(dialog=html)


@writes
def manage_phones(request: HttpRequest, campaign: Campaign, _: str) -> HttpResponse:
    match forms.text(request.POST, "change"):
        case "approve" | "decline" as decision:
            phones.decide(campaign, forms.ids(request.POST, "claims"), approved=decision == "approve")
        case "remove":
            phones.remove(campaign, forms.text(request.POST, "phone"))
        case _:
            raise Refusal("Choose approve, decline or remove.")
    return HttpResponse(status=204)
