"""The columns that a roster can have. They follow from each system's declared fields."""

import re
import unicodedata
from functools import cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.actions.roster import Add
from rules.fields import Field, fields_of
from rules.state import Combatant
from rules.system import System

_OWN = ("name", "max_hp", "hp_dice", "side", "body", "alias", "hidden", "rolls", "notes")
_GEAR = Field(name="gear", label="Gear", help="Names from the catalog, with semicolons between them.")
_ARMOR_CLASS = ("ac", "armor class", "armour class")
_OTHER_HEADINGS = {
    "name": ("creature", "character", "monster", "npc", "creature name", "character name", "monster name"),
    "max_hp": ("hp", "hit point", "max hit points", "health"),
    "hp_dice": ("hd",),
    "count": ("how many", "number", "quantity", "qty"),
    "notes": ("note", "description"),
    "gear": ("weapon", "weapons", "armor", "armour", "equipment", "items", "shield"),
    "armor_class": _ARMOR_CLASS,
    "strength": ("str",),
    "dexterity": ("dex",),
    "initiative": ("init",),
}


class Column(Struct, frozen=True):
    part: Literal["own", "sheet", "gear", "count"]
    field: Field


def plain(heading: str) -> str:
    """The same for "Hit Points", "hit_points" and " HIT POINTS: "."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", heading[:200]).casefold())


@cache
def columns_of(system: System) -> tuple[Column, ...]:
    own = [Column("own", fields_of(Combatant)[name]) for name in _OWN]
    count = Column(
        "count", replace(fields_of(Add)["count"], label="Count", help="In an encounter or a party.")
    )
    sheet = [Column("sheet", field) for field in fields_of(system.sheet_type).values()]
    return (*own[:2], count, Column("gear", _GEAR), *sheet, *own[2:])


@cache
def headings_of(system: System) -> dict[str, Column]:
    """A label wins over a field's name, and that over a common synonym."""
    columns = columns_of(system)
    others = _OTHER_HEADINGS | ({"defense": _ARMOR_CLASS} if system.takes_stat_blocks else {})
    spellings = [
        *((other, column) for column in columns for other in others.get(column.field.name, ())),
        *((column.field.name, column) for column in columns),
        *((column.field.label, column) for column in columns),
    ]
    return {plain(spelling): column for spelling, column in spellings}


def column_headed(system: System, heading: str) -> Column | None:
    headings = headings_of(system)
    numbered = headings.get(plain(heading).rstrip("0123456789"))  # "Weapon 2"
    return headings.get(plain(heading)) or (numbered if numbered and numbered.part == "gear" else None)


def likeness(system: System, cells: list[str]) -> int:
    """How many known headings a row has, provided that one is the name's."""
    known = {column.field.name for cell in cells[:200] if cell and (column := column_headed(system, cell))}
    return len(known) if "name" in known else 0


def letter(index: int) -> str:
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
