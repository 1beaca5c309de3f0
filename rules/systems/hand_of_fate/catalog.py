"""The tables as entries that can be equipped."""

from collections.abc import Iterator
from functools import cache
from typing import Literal, cast

from msgspec.structs import replace

from rules.catalog import CatalogEntry
from rules.state import ArmorPiece, Gear
from rules.systems.hand_of_fate import display, tables
from rules.systems.hand_of_fate.items import Armor, Equipment, Layering, Use
from rules.systems.hand_of_fate.sheet import Discipline

_SIDES = ("right", "left")
_LIMBS = {"arm": ("upper arm", "elbow", "forearm"), "leg": ("thigh", "knee", "shin")}
_QUIVER = 20
_NATURAL_WEAPONS = {
    "Bite": Use("pierce", "2d4"),
    "Claw": Use("slash", "2d3"),
    "Horns": Use("pierce", "2d6"),
    "Hooves": Use("crush", "2d4"),
    "Tail": Use("crush", "2d6"),
}

BLANKS: dict[str, ArmorPiece | Gear] = {
    "Weapon": Gear(name="", integrity=15, max_integrity=15, data=Equipment(uses=(Use("slash", "2d6"),))),
    "Armor": ArmorPiece(name="", integrity=10, max_integrity=10, data=Armor(listed_hit_points=10)),
    "Shield": Gear(
        name="", integrity=20, max_integrity=20, hand="left",
        data=Equipment(kind="shield", discipline="Shields", uses=(Use(),)),
    ),
}  # fmt: skip


@cache
def entries() -> tuple[CatalogEntry, ...]:
    return (*_weapons(), *_missiles(), *_suits(), *_suit_pieces(), *_additions(), *_extras())


def _gear_entry(group: str, gear: Gear) -> CatalogEntry:
    weight = f" · {gear.data.weight:g} lb" if gear.data.weight else ""
    return CatalogEntry(gear.name, group, display.gear_summary(gear) + weight, (gear,))


def _weapons() -> Iterator[CatalogEntry]:
    for table in tables.WEAPONS.disciplines:
        shield = table.name == "Shields"
        for row in table.weapons:
            data = Equipment(
                kind="shield" if shield else "melee",
                discipline=cast(Discipline, row.name if table.name == "Exotic" else table.name),
                uses=tuple(map(tables.read_use, row.uses)),
                weight=row.weight, size=row.size, speed=row.speed, reach=row.reach, can=row.can,
                model=row.model or row.name,
            )  # fmt: skip
            gear = Gear(
                name=row.name,
                integrity=row.hit_points,
                max_integrity=row.hit_points,
                hand="left" if shield else "both" if row.two_handed else "right",
                data=data,
            )
            yield _gear_entry(table.name, gear)


def _missiles() -> Iterator[CatalogEntry]:
    for bow in tables.MISSILES.launchers:
        short, medium, long, extreme = bow.yards
        data = Equipment(
            kind="launcher", discipline=bow.discipline, weight=bow.weight, size=bow.size, model=bow.name,
            multiplier=bow.multiplier, short=short, medium=medium, long=long, extreme=extreme,
            speed="slow" if bow.discipline == "Crossbows" else "average",
        )  # fmt: skip
        gear = Gear(name=bow.name, integrity=bow.hit_points, max_integrity=bow.hit_points, data=data)
        yield _gear_entry(bow.discipline, replace(gear, hand="right" if bow.size == "S" else "both"))
    for row in tables.MISSILES.ammunition:
        uses = tuple(Use(damage_type, row.dice) for damage_type in row.types)
        data = Equipment(
            kind="ammunition", discipline=row.discipline, uses=uses, size="S", penetration=row.penetration
        )
        gear = Gear(name=row.name, integrity=row.hit_points, max_integrity=row.hit_points, data=data)
        yield _gear_entry(f"Ammunition for {row.discipline}", replace(gear, hand="", quantity=_QUIVER))


def _extras() -> Iterator[CatalogEntry]:
    """Starting points for what the rules leave to each item or creature."""
    for name, defense, rating in (("Ring", 5, 0), ("Cloak", 5, 1), ("Necklace", 0, 1), ("Bracers", 0, 2)):
        data = Equipment(kind="other", aura_defense=defense, aura_rating=rating)
        yield _gear_entry("Items of protection", Gear(name=f"{name} of Protection", hand="", data=data))
    for name, use in _NATURAL_WEAPONS.items():
        data = Equipment(discipline="Hand to Hand", uses=(use,), speed="fast", size="S")
        yield _gear_entry("Natural weapons", Gear(name=name, hand="", data=data))
    hide = _piece("Natural armor", (), (0, 0, 0), Armor(rating=2, listed_hit_points=10))
    yield CatalogEntry(
        hide.name, "Hide, fur or scales", f"{display.armor_summary(hide.data)} · whole body", (hide,)
    )
    yield _gear_entry("Other gear", Gear(name="Other item", hand="", data=Equipment(kind="other")))


def _armor_entry(name: str, group: str, *pieces: ArmorPiece) -> CatalogEntry:
    summary = f"{display.armor_summary(pieces[0].data)} · {display.weight(pieces)} · {display.cost(pieces)}"
    return CatalogEntry(name, group, summary, pieces)


def _piece(name: str, covers: tuple[str, ...], modifiers: tuple[int, int, int], data: Armor) -> ArmorPiece:
    slash, crush, pierce = modifiers
    return ArmorPiece(
        name=name,
        covers=covers,
        integrity=data.hit_points,
        max_integrity=data.hit_points,
        data=replace(data, slash=slash, crush=crush, pierce=pierce),
    )


def _on(side: str, spots: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{side} {spot}".strip() for spot in spots)


def _suit_data(row: tables.SuitRow, part: str) -> Armor:
    column = ("torso", "arm", "leg").index(part)
    cost, coin = row.costs[column].split()
    layering: Layering = "full" if row.material == "padded" and part != "torso" else "half"
    return Armor(
        rating=row.ratings[part != "torso"],
        immunity=row.immunity,
        layering=layering if row.layers else "",
        weight=row.weights[column],
        cost=int(cost),
        coin=cast(Literal["sp", "bp"], coin),
        listed_hit_points=row.hit_points[column],
    )


def _torso(row: tables.SuitRow) -> ArmorPiece:
    data = _suit_data(row, "torso")
    if row.sleeved:
        data = replace(data, sleeves=("right upper arm", "left upper arm"), sleeve_rating=row.ratings[1])
    covers = ("torso", "right shoulder", "left shoulder", *data.sleeves)
    return _piece(f"{row.name}, torso", covers, row.modifiers, data)


def _limbs(row: tables.SuitRow, limb: str) -> list[ArmorPiece]:
    data = _suit_data(row, limb)
    return [
        _piece(f"{row.name}, {side} {limb}", _on(side, _LIMBS[limb]), row.modifiers, data) for side in _SIDES
    ]


def _added(row: tables.AdditionRow) -> list[ArmorPiece]:
    data = Armor(
        rating=row.rating, layering=row.layering, weight=row.weight, cost=row.cost, surprise=row.surprise,
        open_fingers=row.open_fingers, listed_hit_points=row.hit_points,
    )  # fmt: skip
    return [
        _piece(
            f"{row.name}, {side}" if side else row.name,
            _on(side, row.covers),
            row.modifiers,
            replace(data, tall_spots=_on(side, row.tall)),
        )
        for side in (_SIDES if row.paired else ("",))
    ]


def _suits() -> Iterator[CatalogEntry]:
    for row in tables.ARMORS.suits:
        legs = [] if row.legless else _limbs(row, "leg")
        included = [
            replace(piece, data=replace(piece.data, cost=0))  # the suit's price covers them
            for addition in tables.ARMORS.additions
            if addition.name in row.includes
            for piece in _added(addition)
        ]
        yield _armor_entry(
            row.name, f"Suits, {row.material}", _torso(row), *_limbs(row, "arm"), *legs, *included
        )


def _suit_pieces() -> Iterator[CatalogEntry]:
    for row in tables.ARMORS.suits:
        group = f"Armor pieces, {row.material}"
        yield _armor_entry(f"{row.name}, torso", group, _torso(row))
        for limb in _LIMBS:
            pair = _limbs(row, limb)
            yield _armor_entry(f"{row.name}, both {limb}s", group, *pair)
            yield from (_armor_entry(piece.name, group, piece) for piece in pair)


def _additions() -> Iterator[CatalogEntry]:
    for row in tables.ARMORS.additions:
        pieces, group = _added(row), f"Armor additions, {row.covers[0]}"
        if row.paired:
            yield _armor_entry(f"{row.name}, pair", group, *pieces)
        yield from (_armor_entry(piece.name, group, piece) for piece in pieces)
