"""The forecast page, and the average wound for the attack panel."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import path
from msgspec.structs import replace

from rules import reading
from rules.actions.roster import MAX_SEATS
from rules.errors import Refusal
from rules.fields import Field
from rules.forecast import tactics
from tracker.forecasts import chart, jobs, odds
from tracker.models import Campaign
from tracker.store.loading import Game
from tracker.templating import macros
from tracker.views import forms
from tracker.views.gm import reads, writes

_SEED = Field(name="seed", label="Seed", kind="number", default=jobs.USUAL_SEED, low=0, high=jobs.MAX_SEED)
_FIGHTS = replace(
    _SEED, name="fights", label="Fights", default=jobs.USUAL_FIGHTS, low=1, high=jobs.MAX_FIGHTS
)


@reads
def page(request: HttpRequest, game: Game) -> HttpResponse:
    try:
        foes, obstacle = jobs.scenario_of(game).foes(), ""
    except Refusal as refusal:
        foes, obstacle = {}, refusal.message
    context = {
        "game": game,
        "foes": foes,
        "most": MAX_SEATS,
        "obstacle": obstacle,
        "settings": (_FIGHTS, _SEED),
        "tactics": tactics.STATED,
    }
    return render(request, "forecast/page.html", context)


@writes
def start(request: HttpRequest, campaign: Campaign, encounter_id: str) -> HttpResponse:
    sent = request.POST
    foes = {
        kind: reading.read_value(Field(name=kind, label=kind, kind="number", low=0, high=MAX_SEATS), count)
        for kind, count in forms.keyed(sent, "foes.").items()
        if count.strip()
    }
    seed, fights = (reading.read_value(field, sent.get(field.name)) for field in (_SEED, _FIGHTS))
    game = Game.load(campaign, encounter_id)
    return _shown(jobs.start(game, foes, seed, fights, earlier=forms.text(sent, "resume")))


@writes
def resume(request: HttpRequest, campaign: Campaign, encounter_id: str) -> HttpResponse:
    return _shown(jobs.resume(Game.load(campaign, encounter_id), forms.text(request.POST, "resume")))


def _shown(progress: jobs.ForecastProgress) -> HttpResponse:
    forecasts = list(filter(None, (progress.as_it_stands, progress.as_it_stands and progress.what_if)))
    results = macros("forecast/results.html").results
    return JsonResponse(
        {
            "html": results(progress, forecasts, chart.columns(forecasts)) if forecasts else "",
            **{name: getattr(progress, name) for name in ("done", "played", "total", "waiting", "resume")},
        }
    )


@reads
def average(request: HttpRequest, game: Game) -> HttpResponse:
    """A form that would be refused has none, and the attack itself says why."""
    attack = forms.command_from(request.GET, game.ruleset)
    try:
        return JsonResponse({"wound": odds.average_wound(game, replace(attack, actors=attack.actors[:1]))})
    except Refusal:
        return JsonResponse({"wound": None})


_ENCOUNTER = "c/<id:campaign_id>/e/<id:encounter_id>/"
urlpatterns = [
    path(f"{_ENCOUNTER}forecast", page, name="forecast"),
    path(f"{_ENCOUNTER}forecast/start", start),
    path(f"{_ENCOUNTER}forecast/resume", resume),
    path(f"{_ENCOUNTER}average", average),
]
