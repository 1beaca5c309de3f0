"""Odds and forecasts."""

from typing import Annotated, Any

from msgspec import Meta

from rules.action import Command
from rules.actions.roster import MAX_SEATS
from tracker.api.encounters import ENCOUNTER
from tracker.api.endpoints import Endpoints, Sent
from tracker.forecasts import jobs, odds
from tracker.forecasts.jobs import ForecastProgress
from tracker.forecasts.odds import AttackOdds
from tracker.store.loading import Game

api = Endpoints("Odds and forecasts")
urlpatterns = api.urlpatterns


class PlannedAttack(Sent, frozen=True):
    """`inputs` are those of the `attack` command."""

    actor: str
    target: str
    inputs: dict[str, Any] = {}  # noqa: RUF012


class NewForecast(Sent, frozen=True):
    """`foes` asks “what if”: how many of each kind, by its name without a number."""

    foes: dict[str, Annotated[int, Meta(ge=0, le=MAX_SEATS)]] = {}  # noqa: RUF012
    seed: Annotated[int, Meta(ge=0, le=jobs.MAX_SEED)] = jobs.USUAL_SEED
    fights: Annotated[int, Meta(ge=1, le=jobs.MAX_FIGHTS)] = jobs.USUAL_FIGHTS


class ResumedForecast(Sent, frozen=True):
    """`resume` comes from the latest answer."""

    resume: str


@api.post(f"{ENCOUNTER}/odds", changes=False)
def attack_odds(game: Game, body: PlannedAttack) -> AttackOdds:
    """Work out an attack's odds, without making it"""
    return odds.odds(game, Command("attack", (body.actor,), (body.target,), body.inputs))


@api.post(f"{ENCOUNTER}/forecast", changes=False)
def start_forecast(game: Game, body: NewForecast) -> ForecastProgress:
    """Start a forecast, and get its first estimate

    Each call plays fights for a tenth of a second. Until `done`, send `resume` to `forecast/resume`.
    """
    return jobs.start(game, body.foes, body.seed, body.fights)


@api.post(f"{ENCOUNTER}/forecast/resume", changes=False)
def resume_forecast(game: Game, body: ResumedForecast) -> ForecastProgress:
    """Play more of a forecast's fights

    To cancel, stop calling. `waiting` means that the queue was full: pause for half a second and call again.
    """
    return jobs.resume(game, body.resume)
