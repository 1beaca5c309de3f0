"""DR, IR and BA at one spot of a piece, and how Breakaway wears that spot."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules.state import ArmorPiece, Combatant
from rules.systems.kalys.model import DAMAGE_TYPES, Armor, Breach, DamageType, Options, Rating, Wear

MULTIPLES = (16, 8, 4, 2, 1)
BREACHES: dict[DamageType, Breach] = {
    "slashing": "rent",
    "piercing": "hole",
    "blunt": "dent",
    "ranged": "hole",
    "elemental": "hole",
}

_UNWORN = Wear()
_UNRATED = Rating()


class Guard(Struct, frozen=True):
    """What one spot of a piece offers against one type of damage, as it stands now."""

    piece: ArmorPiece
    dr: int
    ir: int
    ba: int


def wear_at(armor: Armor, spot: str) -> Wear:
    for wear in armor.wear:
        if wear.spot == spot:
            return wear
    return _UNWORN


def _rating(armor: Armor, damage_type: DamageType) -> Rating:
    for rating in armor.ratings:
        if rating.type == damage_type:
            return rating
    return _UNRATED


def dr_when_new(armor: Armor, damage_type: DamageType) -> int:
    typed: int | None = getattr(armor, damage_type)
    if typed is not None:
        return typed
    rating = _rating(armor, damage_type)
    return rating.base + armor.crafting_roll * rating.crafting // 100


def dr_at(armor: Armor, spot: str, damage_type: DamageType) -> int:
    wear = wear_at(armor, spot)
    lost: int = getattr(wear, damage_type)
    return 0 if wear.destroyed else max(0, dr_when_new(armor, damage_type) - lost)


def _share(dr: int, percent: int) -> int:
    return max(1, dr * percent // 100) if dr and percent else 0


def guard_at(options: Options, who: Combatant, spot: str, damage_type: DamageType) -> Guard | None:
    """The one piece that takes a blow; None at a bare spot."""
    pieces = [piece for piece in who.worn_at(spot) if not wear_at(piece.data, spot).destroyed]
    if not pieces:
        return None
    piece = pieces[-1]
    if len(pieces) > 1 and options.overlap == "strongest":
        piece = max(pieces, key=lambda piece: dr_at(piece.data, spot, damage_type))
    dr, rating = dr_at(piece.data, spot, damage_type), _rating(piece.data, damage_type)
    return Guard(piece, dr, _share(dr, rating.ir), _share(dr, rating.ba))


def injury_reduction(options: Options, who: Combatant, guard: Guard | None) -> int:
    own: int = who.sheet.injury_reduction
    if guard is None or not guard.ir:
        return own
    return max(own, guard.ir) if options.own_ir == "greater" else guard.ir


def multiple_reached(damage: int, ba: int) -> int:
    """The highest multiple of Breakaway that one blow reaches, or 0."""
    return next(multiple for multiple in MULTIPLES if damage >= ba * multiple) if 0 < ba <= damage else 0


def broken_away(piece: ArmorPiece, spot: str, damage_type: DamageType, multiple: int) -> ArmorPiece:
    armor: Armor = piece.data
    lost = {}
    for each in DAMAGE_TYPES:
        left = max(0, dr_at(armor, spot, each) - 1)
        lost[each] = dr_when_new(armor, each) - (left // 2 if multiple >= 4 else left)
    breach = BREACHES[damage_type] if multiple >= 2 else wear_at(armor, spot).breach
    wear = Wear(spot, breach=breach, destroyed=multiple >= 8, **lost)
    elsewhere = [other for other in armor.wear if other.spot != spot]
    unrepairable = armor.unrepairable or multiple >= 16
    return replace(piece, data=replace(armor, wear=(*elsewhere, wear), unrepairable=unrepairable))


def percent_left(armor: Armor, spots: Sequence[str]) -> int | None:
    """Of all the DR that these spots had when new; None where they had none."""
    full = len(spots) * sum(dr_when_new(armor, damage_type) for damage_type in DAMAGE_TYPES)
    if not full:
        return None
    worn = (wear.spot for wear in armor.wear if wear.spot in spots)
    lost = sum(dr_when_new(armor, each) - dr_at(armor, spot, each) for spot in worn for each in DAMAGE_TYPES)
    return 100 * (full - lost) // full
