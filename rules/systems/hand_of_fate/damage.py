"""The damage roll: the Hand of Fate dice, and what is added to them."""

from functools import lru_cache

from msgspec import Struct

from rules import dice
from rules.asking import Ask, Roll
from rules.play import Play
from rules.state import Combatant
from rules.systems.hand_of_fate import strike
from rules.systems.hand_of_fate.ways import Way


class DamageDice(Struct, frozen=True):
    chains: list[list[Roll]]  # one for each Hand of Fate die
    plain: Roll
    large: bool

    @property
    def total(self) -> int:
        return sum([roll.natural for chain in self.chains for roll in chain]) + self.plain.total


class Damage(Struct, frozen=True):
    dice: DamageDice
    multiplier: float
    muscle: int
    halved: bool
    chart: int
    unbounded: int  # before the minimum
    total: int


@lru_cache(maxsize=256)
def _divided(text: str) -> tuple[int, dice.Dice]:
    """The sides of the Hand of Fate die, which is the first listed, and the other dice."""
    listed = dice.parse(text)
    if not listed.sides or listed.sides[0] < 2:
        return 0, listed
    first, *others = listed.sides
    return first, dice.parse(
        "".join(f"{'+' if s > 0 else '-'}d{abs(s)}" for s in others) + f"{listed.bonus:+}"
    )


def _rolls_again(chain: list[Roll], sides: int) -> bool:
    face = chain[-1].natural
    return face == sides or (len(chain) == 1 and sides > 2 and face == (sides + 1) // 2)


def roll_dice(play: Play, by: Combatant, way: Way, *first: Ask, large: bool) -> tuple[DamageDice, list[Roll]]:
    """Throw the damage in one handful with the dice in `first`, whose rolls are returned beside it."""
    large = large and way.use.large not in ("", way.use.dice)
    sides, plain = _divided(way.use.large if large else way.use.dice)
    keys = ("fate", "extra fate")[: 2 if way.edge else 1] if sides else ()
    asks = [Ask(key, "Hand of Fate", dice.d(sides), by.id, special=True) for key in keys]
    rolls = play.roll_together(*first, *asks, Ask("dice", "Damage", plain, by.id))
    chains = [[roll] for roll in rolls[len(first) : -1]]
    going = list(zip(keys, chains, strict=True))
    while going := [(key, chain) for key, chain in going if _rolls_again(chain, sides)]:
        asks = [
            Ask(f"{key}/{len(chain) + 1}", "Hand of Fate, again", dice.d(sides), by.id, special=True)
            for key, chain in going
        ]
        for (_, chain), roll in zip(going, play.roll_together(*asks), strict=True):
            chain.append(roll)
    return DamageDice(chains, rolls[-1], large), rolls[: len(first)]


def add_up(
    by: Combatant, way: Way, rolled: DamageDice, muscle: int, final: int = strike.HIT, *, halved: bool = False
) -> Damage:
    """Dice, then a bow's multiplier, Muscle, a riposte's half force, the chart, and the chart's minimum."""
    points = rolled.total
    multiplier: float = way.gear.data.multiplier if way.ammunition else 1.0
    if way.ammunition:
        # In whole thousandths, so that an exact half always rounds up.
        points, muscle = (points * round(multiplier * 1000) + 500) // 1000, 0
    points += muscle + by.modifier("damage")
    chart = strike.chart_damage(final)
    points = (points // 2 if halved else points) + chart
    return Damage(
        rolled, multiplier, muscle, halved, chart, points, max(points, strike.chart_row(final).minimum)
    )
