"""The armor charts and the weapons, as things to equip."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from rules.catalog import CatalogEntry
from rules.state import ArmorPiece, Gear
from rules.systems.kalys.model import Armor, Options, Rating, Weapon
from rules.tables import load


class Cut(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    zones: tuple[str, ...]
    dice: int = 0
    vitality: int = 0
    speed: int = 0
    pounds: int | None = None


class Material(Struct, frozen=True, forbid_unknown_fields=True):
    pieces: tuple[Cut, ...]
    ratings: tuple[Rating, ...] = ()
    integrity_failure: int | None = None
    suit: str = ""  # the name for all of its pieces together


class Charts(Struct, frozen=True, forbid_unknown_fields=True):
    zones: dict[str, tuple[str, ...]]
    first: dict[str, Material]
    second: dict[str, Material]


class WeaponRow(Weapon, frozen=True, kw_only=True, forbid_unknown_fields=True):
    hand: Literal["right", "both", ""] = "right"


CHARTS = load(__package__, "armor.toml", Charts)
WEAPONS = load(__package__, "weapons.toml", dict[str, WeaponRow])


def entries(options: Options) -> Iterator[CatalogEntry]:
    materials = CHARTS.first | CHARTS.second if options.chart == "second" else CHARTS.first
    for group, material in materials.items():
        pieces = tuple(_piece(cut, material, options) for cut in material.pieces)
        if material.suit:
            yield CatalogEntry(material.suit, group, f"{len(pieces)} pieces", pieces)
        for cut, piece in zip(material.pieces, pieces, strict=True):
            yield CatalogEntry(cut.name, group, ", ".join(cut.zones), (piece,))
    for name, row in WEAPONS.items():
        gear = Gear(name=name, hand=row.hand, data=Weapon(damage=row.damage, type=row.type))
        yield CatalogEntry(name, "Weapons", f"{row.type} {row.damage}", (gear,))


def _piece(cut: Cut, material: Material, options: Options) -> ArmorPiece:
    data = Armor(
        ratings=material.ratings or options.scale,
        dice_penalty=cut.dice,
        vitality_penalty=cut.vitality,
        speed_penalty=cut.speed,
        integrity_failure=material.integrity_failure,
        pounds=cut.pounds,
    )
    covers = tuple(spot for zone in cut.zones for spot in CHARTS.zones[zone])
    return ArmorPiece(name=cut.name, covers=covers, data=data)
