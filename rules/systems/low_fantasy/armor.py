"""What is worn: Armor Class, check penalties, and what each metal does."""

from msgspec.structs import replace

from rules.errors import Refusal
from rules.state import ArmorPiece, Combatant
from rules.system import AnyItem
from rules.systems.low_fantasy.data import Armor, Metal
from rules.systems.low_fantasy.tables import TABLES
from rules.trace import Terms, total


def ac_bonus(piece: ArmorPiece) -> int:
    data: Armor = piece.data
    return 0 if data.bonus_lost else data.ac


def counted(who: Combatant, slot: str) -> ArmorPiece | None:
    """One suit and one shield count: the best, and of equals the last put on."""
    best = None
    for piece in who.armor:
        if piece.data.slot == slot and piece.in_use and (not best or ac_bonus(piece) >= ac_bonus(best)):
            best = piece
    return best


def ac_terms(who: Combatant) -> Terms:
    """Without conditions."""
    if who.sheet.armor_class is not None:
        return [(who.sheet.armor_class, "on the sheet")]
    worn = [(ac_bonus(p), p.name) for p in (counted(who, "suit"), counted(who, "shield")) if p]
    return [(TABLES.unarmored_ac, ""), *worn, (who.sheet.dex_modifier, "Dex")]


def armor_class(who: Combatant) -> int:
    return total(ac_terms(who)) + who.modifier("defense")


def metal_of(who: Combatant) -> Metal:
    suit = counted(who, "suit")
    return suit.data.metal if suit else ""


def repels(metal: Metal, attacker: Combatant) -> bool:
    return attacker.sheet.kind in TABLES.repels.get(metal, ()) and attacker.sheet.intelligent


def hindered(suit: Armor) -> tuple[str, ...]:
    return () if suit.metal == "mithral" or not suit.penalty else suit.hinders


def whole_shield(who: Combatant) -> ArmorPiece | None:
    return next((p for p in who.armor if p.data.slot == "shield" and p.in_use and not p.mark), None)


def refit(old: AnyItem, new: AnyItem) -> AnyItem:
    data: Armor = new.data
    if data.metal and data.slot == "shield":
        raise Refusal("Metal: Only a suit can be made of a special metal.", "metal")
    if data.metal == "adamantine" and new.mark and new.mark != old.mark and not data.magic_harm:
        raise Refusal("State: Only magic can damage adamantine. Tick “Harmed by magic” if it did.", "mark")
    if old.mark and not new.mark:
        return mended(new)
    return replace(new, mark="damaged") if data.bonus_lost and not new.mark else new


def mended(piece: AnyItem) -> AnyItem:
    """Without the after-effects of its damage."""
    return replace(piece, data=replace(piece.data, bonus_lost=False, magic_harm=False))
