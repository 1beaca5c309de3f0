"""What opens over the player's screen."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from rules import engine
from rules.action import Action, Command
from rules.actions import routine
from rules.errors import Refusal
from rules.state import Combatant
from tracker.projections import log, order, sheet
from tracker.projections.forms import action_form
from tracker.store import loading
from tracker.templating import macros
from tracker.views import forms
from tracker.views.player import Player, joined

PAST_WOUNDS = 100


def _open_to(player: Player, actor: Combatant) -> list[Action[Any]]:
    return [
        action
        for action in engine.actions_of(player.game.ruleset.system).values()
        if action.place == "panel"
        and action.players
        and getattr(player.viewer.sharing, action.players) != "off"
        and (action not in routine.ACTIONS or routine.blows_of(actor))
    ]


def _targets(player: Player, actor: Combatant) -> list[order.Row]:
    """Standing foes first."""
    game = player.game
    seated = game.seated()
    rows = filter(None, (order.row(game, player.viewer, who, None) for who in seated if who.id != actor.id))
    return sorted(rows, key=lambda row: (row.side in ("party", "allies"), row.out))


@require_GET
@joined
def attack(request: HttpRequest, player: Player) -> HttpResponse:
    data = request.GET
    actor = player.character(forms.text(data, "actors"))
    actions, rows = _open_to(player, actor), _targets(player, actor)
    if not actions:
        raise Refusal("The GM does that at this table.")
    if not rows:
        raise Refusal("There is nobody in sight to attack.")
    action = next((each for each in actions if each.key == data.get("action")), actions[0])
    picked = [row for row in rows if row.id == data.get("targets")]
    remembered = [row for row in rows if row.id == actor.last_target and not row.out]
    target_id = (picked or remembered or rows)[0].id
    draft = Command(action.key, (actor.id,), (target_id,), forms.nested(data, "in."))
    form = action_form(player.game, player.viewer, action, draft)
    return forms.partials(
        dialog=macros("player/dialogs.html").attack(actor.id, actions, action, rows, target_id, form)
    )


@require_GET
@joined
def initiative(request: HttpRequest, player: Player) -> HttpResponse:
    who, fight = player.character(forms.text(request.GET, "who")), player.game.fight
    seat = fight.seat(who.id) if fight else None
    return forms.partials(dialog=macros("player/dialogs.html").initiative(who.id, seat and seat.initiative))


@require_GET
@joined
def spot(request: HttpRequest, player: Player) -> HttpResponse:
    own = sheet.sheet(player.game, player.viewer, player.character(forms.text(request.GET, "who")))
    tapped = next((spot for spot in own.spots if spot.name == request.GET.get("spot")), None) if own else None
    if tapped is None:
        raise Http404
    return forms.partials(dialog=macros("player/dialogs.html").spot(own, tapped))


@require_GET
@joined
def result(request: HttpRequest, player: Player) -> HttpResponse:
    found = log.entries(player.phone.campaign, player.viewer).filter(id=forms.text(request.GET, "entry"))
    entry = found.first() if player.viewer.characters else None
    if entry is None:
        raise Http404
    return forms.partials(
        dialog=macros("player/dialogs.html").result(log.item(entry, player.viewer, with_steps=True))
    )


@require_GET
@joined
def past(request: HttpRequest, player: Player) -> HttpResponse:
    who = player.character(forms.text(request.GET, "who"))
    healed = loading.past_wounds(player.phone.campaign, who.id, PAST_WOUNDS)
    views = [sheet.wound_view(player.game.ruleset, player.viewer, who, wound) for wound in healed]
    return forms.partials(dialog=macros("player/dialogs.html").past(views))
