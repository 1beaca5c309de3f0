"""The shipped tables, and the shape of each."""

from bisect import bisect_right
from collections.abc import Sequence
from operator import attrgetter
from typing import Any, TypeVar

from msgspec import Struct

from rules.body import Body
from rules.systems.hand_of_fate.items import DamageType, Immunity, Knack, Layering, Speed, Use, WeaponSize
from rules.systems.hand_of_fate.sheet import Discipline
from rules.tables import load


class Row(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Rung(Row, frozen=True):
    low: int
    value: int


class StrikeRow(Row, frozen=True):
    low: int
    damage: int
    minimum: int
    wear: int
    one_more_every: int = 0


class Charts(Row, frozen=True):
    strikes: tuple[StrikeRow, ...]
    weights: tuple[Rung, ...]
    quickness: tuple[Rung, ...]


class WeaponRow(Row, frozen=True):
    name: str
    weight: float
    size: WeaponSize
    speed: Speed
    reach: int
    hit_points: int
    uses: tuple[str, ...]
    can: tuple[Knack, ...] = ()
    two_handed: bool = False
    model: str = ""


class DisciplineRow(Row, frozen=True):
    name: str
    weapons: tuple[WeaponRow, ...]
    group: str = ""


class Spike(Row, frozen=True):
    hit_points: int


class Weapons(Row, frozen=True):
    disciplines: tuple[DisciplineRow, ...]
    spike: Spike


class LauncherRow(Row, frozen=True):
    name: str
    discipline: Discipline
    weight: float
    size: WeaponSize
    hit_points: int
    yards: tuple[int, int, int, int]
    multiplier: float


class AmmunitionRow(Row, frozen=True):
    name: str
    discipline: Discipline
    hit_points: int
    types: tuple[DamageType, ...]
    dice: str
    penetration: int


class Missiles(Row, frozen=True):
    launchers: tuple[LauncherRow, ...]
    ammunition: tuple[AmmunitionRow, ...]


class SuitRow(Row, frozen=True):
    name: str
    material: str
    ratings: tuple[int, int]
    modifiers: tuple[int, int, int]
    weights: tuple[float, float, float]
    hit_points: tuple[int, int, int]
    costs: tuple[str, str, str]
    immunity: Immunity = ""
    layers: bool = False
    legless: bool = False
    sleeved: bool = False
    includes: tuple[str, ...] = ()


class AdditionRow(Row, frozen=True):
    name: str
    covers: tuple[str, ...]
    rating: int
    modifiers: tuple[int, int, int]
    weight: float
    hit_points: int
    cost: int
    paired: bool = False
    surprise: int = 0
    layering: Layering = ""
    tall: tuple[str, ...] = ()
    open_fingers: bool = False


class Armors(Row, frozen=True):
    suits: tuple[SuitRow, ...]
    additions: tuple[AdditionRow, ...]


R = TypeVar("R", Rung, StrikeRow)
_LOW = attrgetter("low")


def row_for(chart: Sequence[R], number: int) -> R:
    return chart[bisect_right(chart, number, key=_LOW) - 1]


def read_use(text: str) -> Use:
    columns: list[Any] = text.split()
    return Use(*columns)


_PACKAGE = "rules.systems.hand_of_fate"
CHARTS = load(_PACKAGE, "charts.toml", Charts)
WEAPONS = load(_PACKAGE, "weapons.toml", Weapons)
MISSILES = load(_PACKAGE, "missiles.toml", Missiles)
ARMORS = load(_PACKAGE, "armor.toml", Armors)
HUMANOID = load(_PACKAGE, "humanoid.toml", Body)

GROUP_OF = {discipline.name: discipline.group for discipline in WEAPONS.disciplines if discipline.group}
SPIKE = WEAPONS.spike
