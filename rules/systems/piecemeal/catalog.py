"""Every material as every item, the ready-made sets, and the weapons."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules import attacks
from rules.body import Body
from rules.catalog import CatalogEntry
from rules.state import ArmorPiece, Gear
from rules.systems.piecemeal import display, outfit
from rules.systems.piecemeal.model import Armor, Options, Weapon
from rules.tables import load
from rules.trace import counted


class WeaponRow(Weapon, frozen=True, kw_only=True, forbid_unknown_fields=True):
    hand: Literal["right", "both", ""] = "right"


class Tables(Struct, frozen=True, forbid_unknown_fields=True):
    materials: dict[str, Armor]
    also_called: dict[str, str]
    items: dict[str, tuple[str, ...]]
    sets: dict[str, tuple[str, ...]]
    weapons: dict[str, WeaponRow]


TABLES = load(__package__, "tables.toml", Tables)
HUMANOID = load(__package__, "humanoid.toml", Body)


def _piece(material: str, data: Armor, item: str) -> ArmorPiece:
    places = TABLES.items[item]
    covers = tuple(spot.name for spot in HUMANOID.spots if spot.name in places or spot.location in places)
    data = replace(data, gauntlets=item == "Gauntlets")
    return ArmorPiece(name=f"{material} {item}", covers=covers, data=data)


def made_of(options: Options, material: str, data: Armor) -> Iterator[CatalogEntry]:
    group = " or ".join(filter(None, (material, TABLES.also_called.get(material))))
    for item, places in TABLES.items.items():
        piece = _piece(material, data, item)
        summary = f"{', '.join(places)} · {display.describe_piece(options, HUMANOID, piece)}"
        yield CatalogEntry(piece.name, group, summary, (piece,))


def entries(options: Options) -> Iterator[CatalogEntry]:
    for name, parts in TABLES.sets.items():
        pieces = tuple(
            _piece(stuff, TABLES.materials[stuff], item) for stuff, item in (p.split(" ", 1) for p in parts)
        )
        totals = f"Load {outfit.load(options, HUMANOID, pieces):g} · cost {outfit.cost(HUMANOID, pieces)}"
        yield CatalogEntry(name, "Sets", f"{counted(len(pieces), 'piece')} · {totals}", pieces)
    for material, data in TABLES.materials.items():
        yield from made_of(options, material, data)
    hide = ArmorPiece(name="Natural Armor", data=Armor(ac=2))
    yield CatalogEntry(hide.name, "Hide, fur or scales", f"whole body · AC {hide.data.ac}", (hide,))
    for name, row in TABLES.weapons.items():
        gear = Gear(name=name, hand=row.hand, data=Weapon(damage=row.damage, type=row.type, bow=row.bow))
        yield CatalogEntry(name, "Weapons", attacks.damage_of(gear), (gear,))
