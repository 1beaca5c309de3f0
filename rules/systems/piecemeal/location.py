"""Where a blow lands: the body's die, moved by aim, and a second roll where spots share a row."""

from collections import Counter
from functools import lru_cache

from msgspec import Struct

from rules import attacks
from rules.asking import Roll
from rules.body import Body
from rules.charts import check_chart
from rules.dice import d
from rules.errors import Refusal
from rules.play import Play
from rules.state import Combatant
from rules.systems.piecemeal.model import Aim, HeadRow, Options

DIE = 10


class SecondRoll(Struct, frozen=True):
    label: str
    spots: tuple[str, ...]  # one for each face


class Located(Struct, frozen=True):
    spot: str
    first: Roll | None = None  # None where the GM chose the spot
    shift: int = 0
    second: Roll | None = None


def aim_shift(options: Options, body: Body, aim: Aim) -> int:
    """On a chart with another die, aim moves the roll by the same share of it."""
    return {"": 0, "high": 1, "low": -1}[aim] * (options.aim_shift * body.die // DIE)


def row_of(body: Body, aimed_roll: int) -> tuple[str, ...]:
    face = min(max(aimed_roll, 1), body.die)
    return tuple([spot.name for spot in body.spots if spot.low <= face <= spot.high])


@lru_cache(maxsize=256)
def second_roll(head_chart: tuple[HeadRow, ...], row: tuple[str, ...]) -> SecondRoll:
    named = {name.casefold(): name for name in row}
    if all(part.spot.casefold() in named for part in head_chart):
        parts = sorted(head_chart, key=lambda part: part.low)
        return SecondRoll(
            "Head", tuple(named[p.spot.casefold()] for p in parts for _ in range(p.low, p.high + 1))
        )
    if [name.partition(" ")[0] for name in sorted(named)] == ["left", "right"]:
        # Odd faces are left and even faces right.
        return SecondRoll("Side", tuple(named[name] for name in sorted(named)) * (DIE // 2))
    return SecondRoll("Part", row)


def follow(play: Play, first: Roll, aim: Aim, by: Combatant, *, quiet: bool = False) -> Located:
    """From the first roll to a spot."""
    body = play.ruleset.body_of(play.target)
    shift = aim_shift(play.options, body, aim)
    row = row_of(body, first.total + shift)
    if len(row) == 1:
        return Located(row[0], first, shift)
    chart = second_roll(play.options.head_chart, row)
    second = play.roll(chart.label.casefold(), chart.label, d(len(chart.spots)), by, quiet=quiet)
    return Located(chart.spots[second.total - 1], first, shift, second)


def as_ruled(play: Play, located: Located) -> Located:
    ruled = attacks.place(play, located.spot)
    return Located(ruled.spot) if ruled.overruled else located


def spot_chances(options: Options, body: Body, aim: Aim) -> dict[str, float]:
    shift = aim_shift(options, body, aim)
    chances: dict[str, float] = {}
    for row, faces in Counter(row_of(body, face + shift) for face in range(1, body.die + 1)).items():
        spots = row if len(row) == 1 else second_roll(options.head_chart, row).spots
        for spot in spots:
            chances[spot] = chances.get(spot, 0) + faces / body.die / len(spots)
    return chances


def check_head_chart(chart: tuple[HeadRow, ...], parts: set[str]) -> None:
    for number, row in enumerate(chart, 1):
        if row.spot.casefold() not in parts:
            fault = f"row {number} names “{row.spot}”, which is not one of: {', '.join(sorted(parts))}"
            raise Refusal(f"Head chart: {fault}.", "head_chart")
    check_chart("Head chart", "head_chart", ((row.low, row.high) for row in chart))
