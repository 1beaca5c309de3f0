"""A campaign's settings, its new encounters, and putting it away."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from rules.fields import fields_of
from tracker import access
from tracker.models import Campaign
from tracker.services import campaigns
from tracker.store.loading import ruleset_of, sharing_of
from tracker.templating import macros
from tracker.views import forms, house_pages
from tracker.views.dialogs import filled
from tracker.views.gm import address_of, asking, writes


@writes
def prepare(request: HttpRequest, campaign: Campaign, _: str) -> HttpResponse:
    name, copy_of = forms.text(request.POST, "name"), forms.text(request.POST, "copy_of")
    name = name.strip() or f"Encounter {campaign.encounters.count() + 1}"
    result = campaigns.prepare_encounter(asking(request, campaign), campaign, name, copy_of)
    return HttpResponseClientRedirect(address_of(campaign.id, result.entry.encounter if result.entry else ""))


@require_http_methods(["GET", "POST"])
def settings(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.gm_campaign(request, campaign_id)
    if request.method == "POST":
        title, options, sharing = (
            forms.nested(request.POST, f"{part}.") for part in ("title", "options", "sharing")
        )
        reset = forms.ids(request.POST, "reset")
        campaign = campaigns.configure(asking(request, campaign), title, options, sharing, reset).campaign
    ruleset = ruleset_of(campaign)
    system = ruleset.system
    holders = {"the sheet": system.sheet_type, "armor": system.armor_type, "weapons": system.gear_type}
    html = macros("gm/settings-form.html").settings(
        filled(campaigns.Title(campaign.name)),
        filled(sharing_of(campaign)),
        filled(ruleset.options),
        [
            (where, field)
            for where, shape in holders.items()
            for field in fields_of(shape).values()
            if field.house
        ],
        ruleset,
    )
    if request.method == "POST":
        return forms.partials(settings=html)
    back = address_of(campaign.id, campaign.opened_encounter)
    context = {"campaign": campaign, "system": system, "form": html, "back": back}
    return render(
        request,
        "gm/settings.html",
        context | house_pages.sections(house_pages.Place(request, system.id, campaign)),
    )


@require_POST
def delete(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaigns.set_deleted(access.own_campaign(request, campaign_id), True)
    return HttpResponseClientRedirect(reverse("home"))


@require_POST
def restore(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaigns.set_deleted(access.own_campaign(request, campaign_id), False)
    return HttpResponseClientRedirect(reverse("home"))
