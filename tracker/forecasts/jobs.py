"""A forecast in progress. Its caller carries it between slices, so any worker can serve the next one.

There is nothing to cancel or to clean up: a forecast that nobody asks about has stopped.
"""

import pickle
import zlib
from functools import lru_cache
from hashlib import sha256
from typing import Any

import msgspec
from django.core import signing
from msgspec import Struct
from msgspec.structs import replace

from rules.errors import Refusal
from rules.forecast.scenario import Scenario
from rules.forecast.tally import Forecast, Tally, forecast
from rules.ruleset import Ruleset
from rules.state import Fight
from tracker.forecasts.process import forecaster
from tracker.forecasts.worker import Slice
from tracker.store.loading import Game, combatant_from

USUAL_FIGHTS, MAX_FIGHTS = 1000, 10_000
USUAL_SEED, MAX_SEED = 1, 999_999


class Line(Struct):
    """One way that the encounter might be, and how it has gone so far."""

    foes: dict[str, int]  # the counts that differ from the encounter's
    tally: Tally


class Job(Struct, frozen=True):
    snapshot: bytes  # the encounter when the forecast began, for the table may play on meanwhile
    rules: str  # a digest
    seed: int
    fights: int
    lines: list[Line]  # as it stands, and then any what-if


class ForecastProgress(Struct, frozen=True):
    """A forecast so far. Chances run from 0 to 1."""

    done: bool
    played: int
    total: int
    waiting: bool  # the queue was full, so nothing more was played
    seed: int
    as_it_stands: Forecast | None
    what_if: Forecast | None
    foes: dict[str, int]  # standing, by kind
    what_if_foes: dict[str, int] | None
    resume: str


def scenario_of(game: Game) -> Scenario:
    assert game.fight
    cast = game.seated()
    scenario = Scenario(game.ruleset, game.fight, {who.id: replace(who, notes="") for who in cast})
    scenario.check()
    return scenario


def start(game: Game, foes: dict[str, int], seed: int, fights: int, earlier: str = "") -> ForecastProgress:
    """Fights of the unchanged encounter that an `earlier` forecast has played are not played again."""
    scenario = scenario_of(game)
    standing = scenario.foes()
    if not any((standing | foes).values()):
        raise Refusal("That leaves no foe standing. Raise a number under “What if”.", "foes")
    changed = {kind: count for kind, count in foes.items() if count != standing.get(kind)}
    snapshot = zlib.compress(msgspec.json.encode([scenario.fight, list(scenario.cast.values())]))
    job = Job(snapshot, _digest(game.ruleset), seed, fights, [])
    last = _unsealed(game, earlier) if earlier else None
    job.lines.append(last.lines[0] if last and replace(last, lines=[]) == job else Line({}, Tally()))
    if changed:
        job.lines.append(Line(changed, Tally()))
    return _advance(game, job)


def resume(game: Game, sealed: str) -> ForecastProgress:
    job = _unsealed(game, sealed)
    if job.rules != _digest(game.ruleset):
        raise Refusal("The campaign's rules have changed. Start the forecast again.", "resume")
    return _advance(game, job)


def _advance(game: Game, job: Job) -> ForecastProgress:
    staged = [(line, *_staged(game.ruleset, job.snapshot, tuple(line.foes.items()))) for line in job.lines]
    behind, scenario, packed = min(staged, key=lambda each: each[0].tally.fights)
    waiting = False
    if behind.tally.fights < job.fights:
        tally = forecaster.play(Slice(packed, job.seed, job.fights, behind.tally))
        behind.tally, waiting = tally or behind.tally, tally is None
    plain, *what_if = (forecast(its, line.tally) if line.tally.fights else None for line, its, _ in staged)
    played, total = sum(line.tally.fights for line in job.lines), job.fights * len(job.lines)
    return ForecastProgress(
        done=played == total,
        played=played,
        total=total,
        waiting=waiting,
        seed=job.seed,
        as_it_stands=plain,
        what_if=next(iter(what_if), None),
        foes=scenario.foes(),
        what_if_foes=scenario.foes() | job.lines[1].foes if what_if else None,
        resume=_signer(game).sign(signing.b64_encode(msgspec.msgpack.encode(job)).decode()),
    )


@lru_cache(maxsize=8)
def _staged(ruleset: Ruleset, snapshot: bytes, foes: tuple[tuple[str, int], ...]) -> tuple[Scenario, bytes]:
    fight, plain = msgspec.json.decode(zlib.decompress(snapshot), type=tuple[Fight, list[dict[str, Any]]])
    cast = {who["id"]: combatant_from(ruleset.system, who) for who in plain}
    scenario = Scenario(ruleset, fight, cast).with_foes(dict(foes))
    return scenario, pickle.dumps(scenario)


def _digest(ruleset: Ruleset) -> str:
    return sha256(msgspec.json.encode([ruleset.options, dict(ruleset.bodies)])).hexdigest()


def _signer(game: Game) -> signing.Signer:
    return signing.Signer(salt=f"forecast/{game.campaign.id}/{game.encounter_id}")


def _unsealed(game: Game, sealed: str) -> Job:
    try:
        return msgspec.msgpack.decode(signing.b64_decode(_signer(game).unsign(sealed).encode()), type=Job)
    except signing.BadSignature:
        raise Refusal("That is not a forecast of this encounter. Start it again.", "resume") from None
