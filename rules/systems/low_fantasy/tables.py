"""The shapes of tables.toml."""

from typing import Literal

from msgspec import Struct

from rules.systems.low_fantasy.data import Armor, Kind, Metal, Weapon
from rules.tables import load


class Category(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    suits: tuple[str, ...]
    data: Armor


class WeaponRow(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    data: Weapon
    hand: Literal["right", "both", ""] = "right"


class Tables(Struct, frozen=True, forbid_unknown_fields=True):
    unarmored_ac: int
    repelled_fumble_to: int
    repels: dict[Metal, tuple[Kind, ...]]
    categories: tuple[Category, ...]
    shield: Armor
    weapons: tuple[WeaponRow, ...]


TABLES = load("rules.systems.low_fantasy", "tables.toml", Tables)
