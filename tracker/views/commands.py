"""What the GM's screen sends. Each answer redraws that tab's desk; the rest comes by the stream."""

import re

import msgspec
from django.http import HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRedirect

from rules import wounds
from rules.action import Command
from rules.asking import Choose
from rules.errors import Refusal
from tracker.models import Campaign, Waiting
from tracker.projections import waiting
from tracker.services import commands, history
from tracker.services.once import Result
from tracker.services.waiting import asks_of
from tracker.store.loading import Game, ruleset_of
from tracker.templating import macros
from tracker.views import adding, dialogs, forms
from tracker.views import desk as tab
from tracker.views.gm import address_of, asking, writes


def _redrawn(request: HttpRequest, result: Result, encounter_id: str, **also: str) -> HttpResponse:
    game = result.game
    if game is None or game.encounter_id != encounter_id:
        try:
            game = Game.load(result.campaign, encounter_id)
        except Refusal:
            return HttpResponseClientRedirect(address_of(result.campaign.id))
    pending = result.waiting if result.waiting and not _is_with_a_player(result.waiting) else None
    chosen = tab.Selection.sent(request.POST)
    if result.waiting and not pending:
        chosen = msgspec.structs.replace(chosen, waiting="")
    return forms.partials(**tab.regions(game, chosen, pending), **also)


def _is_with_a_player(pending: Waiting) -> bool:
    """A decision goes to its owner's phone, if one is connected. The GM can still answer from the tray."""
    deciding = [ask.by for ask in asks_of(pending) if isinstance(ask, Choose)]
    phones = waiting.phones(pending.campaign) if deciding else []
    return any(phone.connected and deciding[0] in phone.characters for phone in phones)


@writes
def desk(request: HttpRequest, campaign: Campaign, encounter_id: str) -> HttpResponse:
    return _redrawn(request, Result(campaign), encounter_id)


@writes
def command(request: HttpRequest, campaign: Campaign, encounter_id: str) -> HttpResponse:
    sent = forms.command_from(request.POST, ruleset_of(campaign))
    die = forms.text(request.POST, "die")
    if sent.action == "attack" and re.match(r"\s*[0-9]\S*\s+[^\W\d]", die):
        # "12 slash to the head", typed where the cursor already was.
        sent, die = (
            Command(
                "damage",
                targets=forms.ids(request.POST, "tab.targets") or sent.targets,
                inputs={"amount": die},
            ),
            "",
        )
    where = forms.text(request.POST, "encounter") or encounter_id
    result = commands.run(asking(request, campaign), where, sent, first_die=die)
    return _redrawn(request, result, encounter_id)


@writes
def add(request: HttpRequest, campaign: Campaign, encounter_id: str) -> HttpResponse:
    inputs = adding.inputs_from(request.POST, campaign, in_fight=bool(encounter_id))
    result = commands.run(asking(request, campaign), encounter_id, Command("add", inputs=inputs))
    # A new party member, or somebody made from nothing but a name, has a sheet to fill in.
    if (
        result.game
        and len(result.added) == 1
        and not inputs["creature"]
        and (inputs["side"] == "party" or request.POST.get("blank"))
    ):
        editor = dialogs.editor_html(result.game.ruleset, result.game.roster[result.added[0]])
        return _redrawn(request, result, encounter_id, dialog=editor)
    return _redrawn(request, result, encounter_id)


@writes
def answer(request: HttpRequest, campaign: Campaign, encounter_id: str) -> HttpResponse:
    data, roll_rest = request.POST, bool(request.POST.get("roll_rest"))
    answers = (
        {} if roll_rest else {forms.text(data, "key"): forms.text(data, "choice") or forms.text(data, "die")}
    )
    result = commands.answer(
        asking(request, campaign), forms.text(data, "waiting"), answers, roll_rest=roll_rest
    )
    return _redrawn(request, result, encounter_id)


@writes
def approve(request: HttpRequest, campaign: Campaign, encounter_id: str) -> HttpResponse:
    return _redrawn(
        request,
        commands.approve(asking(request, campaign), forms.text(request.POST, "waiting")),
        encounter_id,
    )


@writes
def dismiss(request: HttpRequest, campaign: Campaign, encounter_id: str) -> HttpResponse:
    return _redrawn(
        request,
        commands.dismiss(asking(request, campaign), forms.text(request.POST, "waiting")),
        encounter_id,
    )


@writes
def undo(request: HttpRequest, campaign: Campaign, encounter_id: str) -> HttpResponse:
    return _redrawn(
        request, history.undo(asking(request, campaign), forms.number(request.POST, "revision")), encounter_id
    )


@writes
def redo(request: HttpRequest, campaign: Campaign, encounter_id: str) -> HttpResponse:
    return _redrawn(
        request, history.redo(asking(request, campaign), forms.number(request.POST, "revision")), encounter_id
    )


@writes
def correct(request: HttpRequest, campaign: Campaign, encounter_id: str) -> HttpResponse:
    """The form holds every value of the blow beside what it was; only those that differ are corrections."""
    data = request.POST

    def changed(prefix: str) -> dict[str, str]:
        return {
            k: v for k, v in forms.keyed(data, prefix).items() if v.strip() != data.get(f"was.{prefix}{k}")
        }

    rulings, dice = changed("ruling."), changed("die.")
    if not rulings and not dice:
        raise Refusal("Change a value first.")
    result = history.correct(asking(request, campaign), forms.text(data, "entry"), rulings, dice)
    return _redrawn(request, result, encounter_id)


@writes
def initiatives(request: HttpRequest, campaign: Campaign, encounter_id: str) -> HttpResponse:
    data = request.POST
    typed = {
        i: value
        for i, value in forms.keyed(data, "value.").items()
        if value != data.get(f"was.{i}") or not value
    }
    if data.get("roll_all"):
        typed = dict.fromkeys(forms.keyed(data, "value."), "")
    batch = [Command("initiative", targets=(i,), inputs={"value": value}) for i, value in typed.items()]
    return _redrawn(
        request,
        commands.run_together(asking(request, campaign), encounter_id, batch, "Initiative"),
        encounter_id,
    )


@writes
def loot(request: HttpRequest, campaign: Campaign, encounter_id: str) -> HttpResponse:
    data, game = request.POST, Game.load(campaign, encounter_id)
    owners = game.roster.many(seat.combatant for seat in game.fight.seats) if game.fight else []
    batch = [
        Command("give", targets=(who.id,), inputs={"item": item.id, "to": taker})
        for who in owners
        for item in who.items
        if (taker := data.get(f"take.{who.id}.{item.id}") or data.get(f"all.{who.id}"))
    ]
    if not batch:
        raise Refusal("Choose who takes something first.")
    return _redrawn(
        request, commands.run_together(asking(request, campaign), encounter_id, batch, "Loot"), encounter_id
    )


@writes
def finish(request: HttpRequest, campaign: Campaign, encounter_id: str) -> HttpResponse:
    """Ends the fight and shows its summary, but first lists whoever still bleeds."""
    game = Game.load(campaign, encounter_id)
    seated = game.roster.many(seat.combatant for seat in game.fight.seats) if game.fight else []
    bleeding = [who for who in seated if wounds.bleeding_wounds(who)]
    how = forms.text(request.POST, "bleeding")
    if bleeding and not how:
        return forms.partials(
            dialog=macros("gm/dialogs.html").ending(
                [(w, wounds.coming_loss(game.ruleset, w)) for w in bleeding]
            )
        )
    treated = tuple(who.id for who in bleeding if how == "all" or (how == "party" and who.side == "party"))
    batch = [Command("treat", targets=treated)] * bool(treated) + [Command("end")]
    commands.run_together(asking(request, campaign), encounter_id, batch, "End fight")
    return HttpResponseClientRedirect(address_of(campaign.id, encounter_id) + "summary")
