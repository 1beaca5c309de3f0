"""The shapes of tables.toml."""

from typing import Literal

from msgspec import Struct

from rules.systems.psg.data import Armor, Die, Quality, Weapon, Weight
from rules.tables import load


class Category(Struct, frozen=True):
    initiative: int
    donning: int
    needs_skill: bool
    lead: int


class Unskilled(Struct, frozen=True):
    penalty: int
    slowed: int


class Knockback(Struct, frozen=True):
    strength: Die
    size: int
    feet_per_point: int
    flying_feet: int
    feet_per_die: int
    die: int


class ArmorRow(Struct, frozen=True):
    names: tuple[str, ...]
    data: Armor


class Arm(Struct, frozen=True):
    name: str
    data: Weapon
    hand: Literal["right", "both", ""] = "right"


class Tables(Struct, frozen=True):
    categories: dict[Weight, Category]
    prices: dict[Quality, int]
    enchantable: tuple[Quality, ...]
    unskilled: Unskilled
    knockback: Knockback
    armor: tuple[ArmorRow, ...]
    weapons: tuple[Arm, ...]


TABLES = load("rules.systems.psg", "tables.toml", Tables)
