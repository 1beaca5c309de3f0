"""The player's phone."""

from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from msgspec import Struct

from rules.action import Command
from rules.state import Combatant
from tracker import access
from tracker.access import Audience
from tracker.live.patches import html_of
from tracker.live.scene import Scene
from tracker.live.screens import PlayerScreen
from tracker.live.streams import stream_response
from tracker.models import Claim, Phone
from tracker.models.links import new_code
from tracker.services import commands, phones
from tracker.services.once import Request
from tracker.sharing import Viewer
from tracker.store.loading import Game
from tracker.views import forms


class Player(Struct, frozen=True):
    phone: Phone
    viewer: Viewer
    scene: Scene

    @property
    def game(self) -> Game:
        return self.scene.on_the_table

    @property
    def audience(self) -> Audience:
        return Audience(self.phone.campaign_id, "player", self.phone.id)

    def character(self, character_id: str) -> Combatant:
        if character_id not in self.viewer.characters:
            raise Http404
        return self.game.roster[character_id]

    def asking(self, request: HttpRequest) -> Request:
        names = ", ".join(who.name for who in self.game.roster.many(self.viewer.characters))
        request_id, characters = forms.text(request.POST, "request_id"), frozenset(self.viewer.characters)
        return Request(
            self.phone.campaign_id, f"{names}'s player", f"phone {self.phone.id}", request_id, characters
        )


def joined(view: Callable[[HttpRequest, Player], HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def authorized(request: HttpRequest, campaign_id: str) -> HttpResponse:
        phone = access.joined_phone(request, campaign_id)
        return view(
            request, Player(phone, access.player_viewer(phone.campaign, phone.id), Scene(phone.campaign))
        )

    return authorized


def _remembering(response: HttpResponse, token: str) -> HttpResponse:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(
        settings.PHONE_COOKIE_NAME,
        token,
        settings.SESSION_COOKIE_AGE,
        secure=secure,
        httponly=True,
        samesite="Lax",
    )
    return response


@require_http_methods(["GET", "POST"])
def join(request: HttpRequest, code: str) -> HttpResponse:
    campaign = access.campaign_to_join(code)
    # Set before the tap, so that a double tap is one phone twice and not two phones.
    token = request.COOKIES.get(settings.PHONE_COOKIE_NAME) or new_code()
    if request.method == "POST":
        phones.claim(campaign, token, forms.text(request.POST, "character"))
        return _remembering(redirect("play", campaign.id), token)
    claims = Claim.objects.filter(phone__campaign=campaign, approved=True)
    context = {
        "campaign": campaign,
        "characters": [(who.id, who.alias or who.name) for who in phones.claimable(campaign)],
        "taken": set(claims.values_list("character", flat=True)),
        "mine": set(claims.filter(phone__in=access.phones_of(request)).values_list("character", flat=True)),
    }
    return _remembering(render(request, "player/join.html", context), token)


@require_GET
@joined
def page(request: HttpRequest, player: Player) -> HttpResponse:
    picture = PlayerScreen(player.audience).draw(player.scene)
    context = {
        "campaign": player.phone.campaign,
        "regions": {name: html_of(region) for name, region in picture.items()},
    }
    return _remembering(
        render(request, "player/page.html", context), request.COOKIES[settings.PHONE_COOKIE_NAME]
    )


@require_GET
@joined
def stream(request: HttpRequest, player: Player) -> HttpResponse:
    return stream_response(request, player.phone.campaign, player.audience)


@require_POST
@joined
def command(request: HttpRequest, player: Player) -> HttpResponse:
    data, fight = request.POST, player.game.fight
    sent = Command(
        forms.text(data, "action"),
        forms.ids(data, "actors"),
        forms.ids(data, "targets"),
        forms.nested(data, "in."),
    )
    # One who sits this fight out can still be bandaged.
    encounter_id = (
        fight.id
        if fight and any(fight.seat(actor) for actor in sent.actors if actor in player.viewer.characters)
        else ""
    )
    commands.run(player.asking(request), encounter_id, sent, own_dice=bool(data.get("own_dice")))
    return HttpResponse(status=204)


@require_POST
@joined
def answer(request: HttpRequest, player: Player) -> HttpResponse:
    data = request.POST
    commands.answer(player.asking(request), forms.text(data, "waiting"), forms.keyed(data, "answer."))
    return HttpResponse(status=204)


@require_POST
@joined
def dismiss(request: HttpRequest, player: Player) -> HttpResponse:
    commands.dismiss(player.asking(request), forms.text(request.POST, "waiting"))
    return HttpResponse(status=204)
