"""Dice expressions such as 2d6+1: parsing, and the exact chance of each total."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate

from msgspec import Struct

from rules.errors import Refusal

MAX_DICE = 100
MAX_SIDES = 1000
MAX_BONUS = 100_000
MAX_LENGTH = 60

_TERM = re.compile(r"([+-]) *(?:([0-9]*)d([0-9]+|%)|([0-9]+)) *")


class Dice(Struct, frozen=True, cache_hash=True):
    sides: tuple[int, ...]  # one entry a die; negative for a die that is subtracted
    bonus: int
    name: str  # the dice without the bonus: what a player picks up

    def __str__(self) -> str:
        if not self.sides:
            return str(self.bonus)
        return f"{self.name}{self.bonus:+}" if self.bonus else self.name

    @property
    def lowest(self) -> int:
        return self.bonus + sum(1 if sides > 0 else sides for sides in self.sides)

    @property
    def highest(self) -> int:
        return self.bonus + sum(sides if sides > 0 else -1 for sides in self.sides)

    @property
    def average(self) -> float:
        return (self.lowest + self.highest) / 2


@lru_cache(maxsize=1024)
def parse(text: str) -> Dice:
    """Read "2d6+1", "d20", "1d8+1d6-2" or a plain number."""
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A dice expression can have at most {MAX_LENGTH} characters.")
    rest = text.strip().lower().replace("−", "-")
    if not rest.startswith(("+", "-")):
        rest = "+" + rest
    if _TERM.sub("", rest):
        raise Refusal(f"“{text}” is not a number or dice such as 2d6+1.")
    counts: Counter[int] = Counter()
    bonus = 0
    for sign, count, faces, number in _TERM.findall(rest):
        if number:
            bonus += int(sign + number)
            continue
        sides = 100 if faces == "%" else int(faces)
        if not 1 <= sides <= MAX_SIDES:
            raise Refusal(f"A die has 1 to {MAX_SIDES} sides, not {sides}.")
        counts[-sides if sign == "-" else sides] += int(count or 1)
    if counts.total() > MAX_DICE:
        raise Refusal(f"At most {MAX_DICE} dice can be rolled at once.")
    if abs(bonus) > MAX_BONUS:
        raise Refusal(f"A number here can be at most {MAX_BONUS:,}.")
    name = "".join(
        f"{'-' if sides < 0 else '+'}{count if count > 1 else ''}d{abs(sides)}"
        for sides, count in counts.items()
        if count
    )
    return Dice(tuple(counts.elements()), bonus, name.removeprefix("+"))


@lru_cache(maxsize=256)
def d(sides: int, count: int = 1) -> Dice:
    return parse(f"{count}d{sides}")


@lru_cache(maxsize=128)
def chances(dice: Dice) -> Mapping[int, float]:
    """The chance of each total, bonus included."""
    weights = [1.0]
    for signed_sides in dice.sides:
        sides = abs(signed_sides)
        # Adding a die is a moving average, which running sums give in one pass.
        running = [0.0] * sides + list(accumulate(weights + [0.0] * (sides - 1)))
        weights = [(high - low) / sides for low, high in zip(running, running[sides:], strict=False)]
    return dict(enumerate(weights, dice.lowest))


D6, D10, D20, D100 = d(6), d(10), d(20), d(100)
