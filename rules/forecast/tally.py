"""Counts over finished fights, and the chances that follow from them."""

from math import sqrt
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.forecast.bout import Bout, Ending
from rules.forecast.scenario import Scenario
from rules.ruleset import Ruleset
from rules.state import ArmorPiece

K = TypeVar("K")

_Z = 1.96  # for 95% confidence


class Tally(Struct):
    fights: int = 0
    endings: dict[Ending, int] = {}
    lengths: dict[int, int] = {}  # of the fights that ended, by rounds
    fallen: dict[str, int] = {}  # by combatant
    damaged: dict[str, int] = {}  # by "combatant/piece"
    ruined: dict[str, int] = {}

    def add(self, bout: Bout) -> None:
        assert bout.ending
        self.fights += 1
        _count(self.endings, bout.ending)
        if bout.ending != "stalemate":
            _count(self.lengths, bout.rounds)
        ruleset = bout.scenario.ruleset
        for who in bout.scenario.friends:
            if who.id in bout.fallen:
                _count(self.fallen, who.id)
            for before, after in zip(who.armor, bout.cast[who.id].armor, strict=True):
                if after != before:
                    _count(self.damaged, f"{who.id}/{before.id}")
                    if _ruined_spots(ruleset, after) > _ruined_spots(ruleset, before):
                        _count(self.ruined, f"{who.id}/{before.id}")


def _count(counts: dict[K, int], key: K) -> None:
    counts[key] = counts.get(key, 0) + 1


def _ruined_spots(ruleset: Ruleset, piece: ArmorPiece) -> int:
    """In some systems a piece wears through one spot at a time."""
    if piece.ruined:
        return len(piece.covers) or 1
    gauges = (ruleset.system.gauge(ruleset, replace(piece, covers=(spot,))) for spot in piece.covers)
    return sum(gauge is not None and not gauge.value for gauge in gauges)


class Length(Struct, frozen=True):
    rounds: int
    chance: float


class Risk(Struct, frozen=True):
    id: str
    name: str
    down: float


class Wear(Struct, frozen=True):
    id: str
    name: str
    wearer: str
    damaged: float
    ruined: float


class Forecast(Struct, frozen=True):
    fights: int
    won: float
    margin: float  # of `won`, either way
    lost: float
    all_down: float
    stalemate: float
    median_rounds: int | None  # None where no fight ended
    lengths: list[Length]
    characters: list[Risk]
    armor: list[Wear]  # what was harmed in any fight, the likeliest to be ruined first


def margin(chance: float, fights: int) -> float:
    """To the farther end of the Wilson interval, which does not shrink to nothing at 0% or 100%."""
    weight = _Z * _Z / fights
    spread = sqrt(weight * chance * (1 - chance) + weight * weight / 4)
    return (weight * abs(chance - 0.5) + spread) / (1 + weight)


def forecast(scenario: Scenario, tally: Tally) -> Forecast:
    """From at least one fight."""

    def share(counts: dict[K, int], key: K) -> float:
        return counts.get(key, 0) / tally.fights

    armor = [
        Wear(piece.id, piece.name, who.name, share(tally.damaged, key), share(tally.ruined, key))
        for who in scenario.friends
        for piece in who.armor
        if (key := f"{who.id}/{piece.id}") in tally.damaged
    ]
    lengths = [rounds for rounds, count in sorted(tally.lengths.items()) for _ in range(count)]
    return Forecast(
        fights=tally.fights,
        won=share(tally.endings, "won"),
        margin=margin(share(tally.endings, "won"), tally.fights),
        lost=share(tally.endings, "lost"),
        all_down=share(tally.endings, "all_down"),
        stalemate=share(tally.endings, "stalemate"),
        median_rounds=lengths[len(lengths) // 2] if lengths else None,
        lengths=[Length(rounds, share(tally.lengths, rounds)) for rounds in sorted(tally.lengths)],
        characters=[Risk(who.id, who.name, share(tally.fallen, who.id)) for who in scenario.friends],
        armor=sorted(armor, key=lambda wear: (-wear.ruined, -wear.damaged)),
    )
