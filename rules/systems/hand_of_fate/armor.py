"""What the armor at one spot does to a blow."""

from msgspec import Struct

from rules.state import ArmorPiece, Combatant


class Cover(Struct, frozen=True):
    """The armor that counts against one blow."""

    rating: int
    primary: ArmorPiece | None = None
    base: int = 0
    modifier: int = 0
    layers: tuple[tuple[ArmorPiece, int], ...] = ()
    magic: int = 0
    aura: int = 0
    penetration: int = 0


class Split(Struct, frozen=True):
    """Where the damage that the rating did not stop went."""

    excess: int
    wound: int
    share: int = 0  # the armor's, before immunity
    immune: int = 0
    passed_on: int = 0  # of the immune points, to the wearer
    lost: int = 0

    @property
    def overflow(self) -> int:
        """What the piece had too few hit points to take."""
        return self.share - self.immune - self.lost


def cover_at(
    who: Combatant, spot: str, damage_type: str = "", penetration: int = 0, *, fingers: bool = False
) -> Cover:
    aura = sum([gear.data.aura_rating for gear in who.gear if gear.data.aura_rating and gear.in_use])
    worn = who.worn_at(spot)
    if fingers:
        worn = [piece for piece in worn if not piece.data.open_fingers]
    if not worn:
        return Cover(max(0, aura - penetration), aura=aura, penetration=penetration)
    if len(worn) > 1:
        # The sort is stable, so of two equals the one put on first stays ahead.
        worn.sort(key=lambda piece: (-piece.data.rating_at(spot), -piece.data.against(damage_type)))
        best_rigid = next((piece for piece in worn if not piece.data.layering), None)
        worn = [piece for piece in worn if piece.data.layering or piece is best_rigid]
    primary, *others = worn
    base, modifier = primary.data.rating_at(spot), primary.data.against(damage_type)
    layers = tuple([(p, p.data.rating_at(spot) // (1 if p.data.layering == "full" else 2)) for p in others])
    magic = sum([piece.data.magic_rating for piece in worn])
    rating = base + modifier + sum([points for _, points in layers]) + magic + aura - penetration
    return Cover(max(0, rating), primary, base, modifier, layers, magic, aura, penetration)


def split(cover: Cover, damage: int, damage_type: str = "") -> Split:
    excess, piece = max(0, damage - cover.rating), cover.primary
    if piece is None:
        return Split(excess, excess)
    share = excess // 2
    immunity = piece.data.immunity if damage_type == "crush" else ""
    immune = share if immunity == "full" else share // 2 if immunity == "half" else 0
    passed_on = immune if piece.data.crush < 0 else 0
    lost = can_take(piece, share - immune)
    return Split(excess, excess - lost - immune + passed_on, share, immune, passed_on, lost)


def can_take(piece: ArmorPiece, damage: int) -> int:
    return damage if piece.integrity is None else min(damage, piece.integrity)


def defense_penalty(who: Combatant) -> int:
    return (
        sum(
            [p.data.defense_penalty * p.data.burden for p in who.armor if p.data.defense_penalty and p.in_use]
        )
        // 100
    )


def defense_rating(who: Combatant) -> int:
    """Before conditions and parries."""
    total: int | None = who.sheet.defense_total
    if total is None:
        auras = sum([gear.data.aura_defense for gear in who.gear if gear.data.aura_defense and gear.in_use])
        total = who.sheet.defense + auras - defense_penalty(who)
    return total
