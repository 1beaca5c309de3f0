"""Pages to read or print: the whole log, a fight's summary, and one combatant's sheet."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from tracker import access
from tracker.projections import log as log_projection
from tracker.projections import sheet as sheet_projection
from tracker.projections.summary import tallies
from tracker.sharing import Viewer
from tracker.store.loading import Game
from tracker.views import forms
from tracker.views.dialogs import chosen
from tracker.views.gm import reads

PAGE = 100


@reads
def log(request: HttpRequest, game: Game) -> HttpResponse:
    viewer = access.gm_viewer(game.campaign)
    found = log_projection.entries(game.campaign, viewer, game.encounter_id or None)
    if before := forms.number(request.GET, "before"):
        found = found.filter(number__lt=before)
    entries = list(found[: PAGE + 1])
    context = {
        "game": game,
        "items": [log_projection.item(entry, viewer, with_steps=True) for entry in entries[:PAGE]],
        "before": entries[PAGE - 1].number if len(entries) > PAGE else None,
    }
    return render(request, "gm/log.html", context)


@reads
def summary(request: HttpRequest, game: Game) -> HttpResponse:
    if game.fight is None:
        return redirect("campaign", game.campaign.id)
    return render(request, "gm/summary.html", {"game": game, "tallies": tallies(game)})


@reads
def sheet(request: HttpRequest, game: Game) -> HttpResponse:
    """It is handed to a player, so it shows what their phone would."""
    who = chosen(request, game)
    as_player = Viewer("player", access.gm_viewer(game.campaign).sharing, (who.id,))
    return render(
        request, "gm/print.html", {"game": game, "sheet": sheet_projection.sheet(game, as_player, who)}
    )
