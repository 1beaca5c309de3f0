"""Armor takes a flat number off a blow, and may wear when the blow gets through."""

from msgspec.structs import replace

from rules.state import ArmorPiece, Combatant
from rules.systems.freeform.model import Armor, Options


def best_when_new(data: Armor) -> int:
    return max([data.stops, *(row.stops for row in data.against)])


def stops(piece: ArmorPiece, damage_type: str) -> int:
    data: Armor = piece.data
    wanted = damage_type.casefold()
    new = next((row.stops for row in data.against if row.type.casefold() == wanted), data.stops)
    return max(0, new - data.worn_away)


def counted_at(options: Options, who: Combatant, spot: str, damage_type: str) -> list[ArmorPiece]:
    pieces = [piece for piece in who.worn_at(spot) if stops(piece, damage_type)]
    if not pieces or options.type_named(damage_type).ignores_armor:
        return []
    return pieces if options.armor_stacks else [max(pieces, key=lambda piece: stops(piece, damage_type))]


def pierced(piece: ArmorPiece, wear: int) -> ArmorPiece:
    best = best_when_new(piece.data)
    worn_away = min(best, piece.data.worn_away + wear)
    mark = "ruined" if worn_away == best else piece.mark
    return replace(piece, mark=mark, data=replace(piece.data, worn_away=worn_away))


def describe(piece: ArmorPiece) -> str:
    by_type = (f"{stops(piece, row.type)} {row.type}" for row in piece.data.against)
    return " · ".join([f"stops {stops(piece, '')}", *by_type])
