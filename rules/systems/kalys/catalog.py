"""The armor charts and the weapons, as things to equip."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules import attacks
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
    own: tuple[Cut, ...]


class WeaponRow(Weapon, frozen=True, kw_only=True, forbid_unknown_fields=True):
    hand: Literal["right", "both", ""] = "right"


CHARTS = load(__package__, "armor.toml", Charts)
WEAPONS = load(__package__, "weapons.toml", dict[str, WeaponRow])


def materials(options: Options) -> dict[str, Material]:
    return CHARTS.first | CHARTS.second if options.chart == "second" else CHARTS.first


def data_of(material: Material, options: Options) -> Armor:
    return Armor(ratings=material.ratings or options.scale, integrity_failure=material.integrity_failure)


def entries(options: Options) -> Iterator[CatalogEntry]:
    for group, material in materials(options).items():
        yield from _range(group, material.suit, material.pieces, data_of(material, options))
    hide = ArmorPiece(name="Natural Armor", data=data_of(CHARTS.first["Gambeson"], options))
    yield CatalogEntry(hide.name, "Hide, fur or scales", "whole body, as gambeson", (hide,))
    for name, row in WEAPONS.items():
        gear = Gear(name=name, hand=row.hand, data=Weapon(damage=row.damage, type=row.type))
        yield CatalogEntry(name, "Weapons", attacks.damage_of(gear), (gear,))


def made_of(material: str, data: Armor) -> Iterator[CatalogEntry]:
    cuts = [replace(cut, name=f"{material} {cut.name}") for cut in CHARTS.own]
    return _range(material, f"{material} Suit", cuts, data)


def _range(group: str, suit: str, cuts: Sequence[Cut], data: Armor) -> Iterator[CatalogEntry]:
    pieces = tuple(_piece(cut, data) for cut in cuts)
    if suit:
        yield CatalogEntry(suit, group, f"{len(pieces)} pieces", pieces)
    for cut, piece in zip(cuts, pieces, strict=True):
        yield CatalogEntry(cut.name, group, ", ".join(cut.zones), (piece,))


def _piece(cut: Cut, data: Armor) -> ArmorPiece:
    data = replace(
        data, dice_penalty=cut.dice, vitality_penalty=cut.vitality, speed_penalty=cut.speed, pounds=cut.pounds
    )
    covers = tuple(spot for zone in cut.zones for spot in CHARTS.zones[zone])
    return ArmorPiece(name=cut.name, covers=covers, data=data)
