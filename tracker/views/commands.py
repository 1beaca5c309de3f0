"""What the GM's screen sends. Each answer redraws that tab's desk; the rest comes by the stream."""

import re
from collections.abc import Callable
from functools import wraps

import msgspec
from django.http import HttpRequest, HttpResponse, QueryDict
from django_htmx.http import HttpResponseClientRedirect

from rules import wounds
from rules.action import Command
from rules.asking import Choose
from rules.errors import Refusal
from tracker.models import Campaign, Waiting
from tracker.projections import waiting
from tracker.services import commands, history
from tracker.services.once import Request, Result
from tracker.services.waiting import asks_of
from tracker.store.loading import Game, ruleset_of
from tracker.templating import macros
from tracker.views import adding, dialogs, forms
from tracker.views import desk as tab
from tracker.views.gm import View, address_of, asking, writes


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


def redraws(view: Callable[[QueryDict, Request, Campaign, str], Result]) -> View:
    """For a view that only calls a service."""

    @writes
    @wraps(view)
    def then_redrawn(request: HttpRequest, campaign: Campaign, encounter_id: str) -> HttpResponse:
        result = view(request.POST, asking(request, campaign), campaign, encounter_id)
        return _redrawn(request, result, encounter_id)

    return then_redrawn


@redraws
def desk(data: QueryDict, asker: Request, campaign: Campaign, encounter_id: str) -> Result:
    return Result(campaign)


@redraws
def command(data: QueryDict, asker: Request, campaign: Campaign, encounter_id: str) -> Result:
    sent, die = forms.command_from(data, ruleset_of(campaign)), forms.text(data, "die")
    if sent.action == "attack" and re.match(r"\s*[0-9]\S*\s+[^\W\d]", die):
        # "12 slash to the head", typed where the cursor already was.
        picked = forms.ids(data, "tab.targets") or sent.targets
        return commands.run(asker, encounter_id, Command("damage", (), picked, {"amount": die}))
    return commands.run(asker, forms.text(data, "encounter") or encounter_id, sent, first_die=die)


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


@redraws
def answer(data: QueryDict, asker: Request, campaign: Campaign, encounter_id: str) -> Result:
    waiting_id = forms.text(data, "waiting")
    if data.get("roll_rest"):
        return commands.answer(asker, waiting_id, {}, roll_rest=True)
    given = forms.text(data, "choice") or forms.text(data, "die")
    return commands.answer(asker, waiting_id, {forms.text(data, "key"): given})


@redraws
def approve(data: QueryDict, asker: Request, campaign: Campaign, encounter_id: str) -> Result:
    return commands.approve(asker, forms.text(data, "waiting"))


@redraws
def dismiss(data: QueryDict, asker: Request, campaign: Campaign, encounter_id: str) -> Result:
    return commands.dismiss(asker, forms.text(data, "waiting"))


@redraws
def undo(data: QueryDict, asker: Request, campaign: Campaign, encounter_id: str) -> Result:
    return history.undo(asker, forms.number(data, "revision"))


@redraws
def redo(data: QueryDict, asker: Request, campaign: Campaign, encounter_id: str) -> Result:
    return history.redo(asker, forms.number(data, "revision"))


@redraws
def correct(data: QueryDict, asker: Request, campaign: Campaign, encounter_id: str) -> Result:
    rulings, dice = forms.changed(data, "ruling."), forms.changed(data, "die.")
    if not rulings and not dice:
        raise Refusal("Change a value first.")
    return history.correct(asker, forms.text(data, "entry"), rulings, dice)


@redraws
def initiatives(data: QueryDict, asker: Request, campaign: Campaign, encounter_id: str) -> Result:
    """Those left blank are rolled."""
    blank = {
        who: "" for who, value in forms.keyed(data, "value.").items() if data.get("roll_all") or not value
    }
    typed = forms.changed(data, "value.") | blank
    batch = [Command("initiative", targets=(who,), inputs={"value": value}) for who, value in typed.items()]
    return commands.run_together(asker, encounter_id, batch, "Initiative")


@redraws
def loot(data: QueryDict, asker: Request, campaign: Campaign, encounter_id: str) -> Result:
    batch = [
        Command("give", targets=(who.id,), inputs={"item": item.id, "to": taker})
        for who in Game.load(campaign, encounter_id).seated()
        for item in who.items
        if (taker := data.get(f"take.{who.id}.{item.id}") or data.get(f"all.{who.id}"))
    ]
    if not batch:
        raise Refusal("Choose who takes something first.")
    return commands.run_together(asker, encounter_id, batch, "Loot")


@writes
def finish(request: HttpRequest, campaign: Campaign, encounter_id: str) -> HttpResponse:
    """Ends the fight and shows its summary, but first lists whoever still bleeds."""
    bleeding = [who for who in Game.load(campaign, encounter_id).seated() if wounds.bleeding_wounds(who)]
    how = forms.text(request.POST, "bleeding")
    if bleeding and not how:
        return forms.partials(dialog=macros("gm/dialogs.html").ending(bleeding))
    treated = tuple(who.id for who in bleeding if how == "all" or (how == "party" and who.side == "party"))
    batch = [Command("treat", targets=treated)] * bool(treated) + [Command("end")]
    commands.run_together(asking(request, campaign), encounter_id, batch, "End fight")
    return HttpResponseClientRedirect(address_of(campaign.id, encounter_id) + "summary")
