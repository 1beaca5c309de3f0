"""Fights' lengths, gathered into a few columns that forecasts share."""

from math import ceil

from msgspec import Struct

from rules.forecast.tally import Forecast

MAX_COLUMNS = 10
_TAIL = 0.005  # lengths that are rarer than this go into the last column


class Column(Struct, frozen=True):
    first: int
    last: int | None  # None: and every longer fight
    chances: list[float]  # one for each forecast


def columns(forecasts: list[Forecast]) -> list[Column]:
    lengths = [length for forecast in forecasts for length in forecast.lengths]
    if not lengths:
        return []
    shortest, longest = min(each.rounds for each in lengths), max(each.rounds for each in lengths)
    usual = max((each.rounds for each in lengths if each.chance >= _TAIL), default=longest)
    step = ceil((usual - shortest + 1) / MAX_COLUMNS)
    found = []
    for first in range(shortest, usual + 1, step):
        last = first + step - 1
        has_tail = usual <= last < longest
        counted = range(first, (longest if has_tail else last) + 1)
        chances = [sum(each.chance for each in f.lengths if each.rounds in counted) for f in forecasts]
        found.append(Column(first, None if has_tail else last, chances))
    return found
