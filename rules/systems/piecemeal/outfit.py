"""What a set of pieces comes to: AC at each spot, Load, cost and the ban on bows."""

from collections.abc import Sequence

from msgspec import Struct

from rules.body import Body
from rules.state import ArmorPiece, Combatant
from rules.systems.piecemeal.model import DamageType, Options


class Cover(Struct, frozen=True):
    """The armor at one spot, against one type of damage."""

    base: int = 0
    padding: int = 0
    source: str = ""

    @property
    def ac(self) -> int:
        return self.base + self.padding


def worn(who: Combatant) -> list[ArmorPiece]:
    return [piece for piece in who.armor if piece.in_use]


def _heaviest(pieces: Sequence[ArmorPiece]) -> ArmorPiece:
    return max(pieces, key=lambda piece: (piece.data.ac, piece.data.load))


def cover_at(who: Combatant, spot: str, damage_type: DamageType) -> Cover:
    if damage_type == "direct":
        return Cover()
    if who.sheet.ac is not None:
        return Cover(who.sheet.ac, source="From the sheet")
    pieces = who.worn_at(spot)
    if not pieces:
        return Cover()
    best = _heaviest(pieces)
    padding = max([piece.data.padding for piece in pieces]) if damage_type == "bludgeoning" else 0
    return Cover(best.data.ac, padding, best.name)


def locations(body: Body, piece: ArmorPiece) -> set[str]:
    return {spot.location for spot in body.spots if spot.name in piece.covers}


def load(options: Options, body: Body, pieces: Sequence[ArmorPiece]) -> float:
    """The heaviest piece counts at each location, and the greatest of those in each area."""
    layers: dict[str, list[ArmorPiece]] = {}
    for piece in pieces:
        for location in locations(body, piece):
            layers.setdefault(location, []).append(piece)
    shared = {row.location.casefold(): row.counts_with.casefold() for row in options.shared_areas}
    areas: dict[str, float] = {}
    for location, layered in layers.items():
        best = _heaviest(layered).data
        padded = any(piece.data.padding for piece in layered)
        area = shared.get(location.casefold(), location.casefold())
        areas[area] = max(areas.get(area, 0), best.load - best.load_saved if padded else best.load)
    return sum(areas.values())


def cost(body: Body, pieces: Sequence[ArmorPiece]) -> int:
    return sum(piece.data.cost * len(locations(body, piece)) for piece in pieces)


def bars_bows(piece: ArmorPiece) -> bool:
    return bool(piece.data.gauntlets and piece.data.weight == "heavy")


def can_use_bows(who: Combatant) -> bool:
    return not any(bars_bows(piece) for piece in worn(who))
