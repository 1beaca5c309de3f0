"""The open-ended roll, what the chart makes of it, and its exact chances."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import Literal

from msgspec import Struct

from rules.asking import Roll
from rules.dice import D100
from rules.play import Play
from rules.state import Combatant
from rules.systems.hand_of_fate.tables import CHARTS, StrikeRow, row_for

Outcome = Literal["fumble", "miss", "glancing", "hit"]

FUMBLE, GLANCING, HIT = 5, CHARTS.strikes[0].low, 96
_LOW_END, _HIGH_END = 5, 96
_DEPTH = 10  # follow-up rolls that odds allow for; the rest have a chance below 1e-13


class OpenRoll(Struct, frozen=True):
    rolls: tuple[Roll, ...]
    direction: int
    total: int


def _direction(face: int) -> int:
    return 1 if face >= _HIGH_END else -1 if face <= _LOW_END else 0


def roll_open(play: Play, key: str, label: str, by: Combatant) -> OpenRoll:
    first = play.roll(key, label, D100, by)
    rolls, result = [first], first.natural
    direction = _direction(result)
    again = bool(direction)
    while again:
        roll = play.roll(
            f"{key}/{len(rolls) + 1}", f"{label}, {'add' if direction > 0 else 'subtract'}", D100, by
        )
        rolls.append(roll)
        result += direction * roll.natural
        again = _direction(roll.natural) > 0
    return OpenRoll(tuple(rolls), direction, result)


def outcome_of(final: int) -> Outcome:
    return (
        "hit" if final >= HIT else "glancing" if final >= GLANCING else "miss" if final > FUMBLE else "fumble"
    )


def chart_row(final: int) -> StrikeRow:
    return row_for(CHARTS.strikes, final)


def chart_damage(final: int) -> int:
    row = chart_row(final)
    return row.damage + ((final - row.low) // row.one_more_every if row.one_more_every else 0)


def _extended(onward: Mapping[int, float], *, first: bool) -> dict[int, float]:
    """The chances of one d100, where `onward` gives those of whatever is rolled after it."""
    chances: dict[int, float] = defaultdict(float)
    for face in range(1, 101):
        direction = _direction(face) if first else max(0, _direction(face))
        for more, chance in onward.items() if direction else ((0, 1.0),):
            chances[face + direction * more] += chance / 100
    return dict(chances)


@cache
def _chances() -> dict[int, float]:
    onward = {0: 1.0}
    for _ in range(_DEPTH):
        onward = _extended(onward, first=False)
    return _extended(onward, first=True)


@cache
def _tail() -> dict[int, float]:
    chances, running, tail = _chances(), 0.0, {}
    for result in range(max(chances), min(chances) - 1, -1):
        running += chances.get(result, 0.0)
        tail[result] = min(1.0, running)
    return tail


def at_least(result: int) -> float:
    """The chance that an open-ended roll comes to this or more."""
    return _tail().get(result, 0.0 if result > 0 else 1.0)


def ahead_by(lead: int) -> float:
    """The chance that one open-ended roll beats another by this or more."""
    return min(1.0, sum([chance * at_least(other + lead) for other, chance in _chances().items()]))
