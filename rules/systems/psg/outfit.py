"""What is worn, and the figures that follow from it."""

from msgspec import Struct

from rules import dice
from rules.errors import Refusal
from rules.state import ArmorPiece, Combatant
from rules.systems.psg.data import DICE, Armor, Enchants, Resistance, Rules, Sheet, Source
from rules.systems.psg.tables import TABLES
from rules.trace import Terms

_NEVER_PDR = ("helm", "shield")


def enchanted(armor: Armor, what: Enchants) -> int:
    if what == "pdr" and armor.slot in _NEVER_PDR:
        return 0
    return armor.enchantment if armor.enchants == what or (armor.unique and what != "resistance") else 0


def ac_of(armor: Armor) -> int:
    return armor.ac + enchanted(armor, "ac")


def pdr_of(armor: Armor) -> int:
    return armor.pdr + enchanted(armor, "pdr")


def lead_of(armor: Armor) -> int:
    return TABLES.categories[armor.category].lead if armor.lead else 0


def check(armor: Armor) -> None:
    """Refuse armor that cannot exist."""
    if armor.slot in _NEVER_PDR and (armor.pdr or (armor.enchantment and armor.enchants == "pdr")):
        raise Refusal("Helms and shields never add to PDR.", "pdr" if armor.pdr else "enchants")
    if armor.lead and armor.slot != "helm":
        raise Refusal("Lead: Only a helm can have it.", "lead")
    if armor.slot != "suit":
        return
    if armor.enchantment and armor.quality not in TABLES.enchantable:
        raise Refusal(f"Quality: An enchanted suit must be {' or '.join(TABLES.enchantable)}.", "quality")
    if armor.category == "light" and armor.quality == "below average":
        raise Refusal("Quality: Light armor cannot be below average. Mark it ruined instead.", "quality")


class Outfit(Struct, frozen=True):
    """A sheet with the pieces that count."""

    sheet: Sheet
    pieces: list[ArmorPiece]
    suit: ArmorPiece | None
    helm: ArmorPiece | None

    @classmethod
    def of(cls, who: Combatant) -> "Outfit":
        """The last suit, helm and shield put on, and every accessory."""
        worn = {
            piece.id if piece.data.slot == "accessory" else piece.data.slot: piece
            for piece in who.armor
            if piece.in_use and not piece.data.donning
        }
        return cls(who.sheet, list(worn.values()), worn.get("suit"), worn.get("helm"))

    @property
    def unskilled(self) -> bool:
        if self.sheet.armor_use or self.suit is None:
            return False
        return TABLES.categories[self.suit.data.category].needs_skill

    @property
    def clumsiness(self) -> Terms:
        """What a lack of skill does to attack and damage."""
        return [(-TABLES.unskilled.penalty, "unskilled in armor")] if self.unskilled else []

    @property
    def movement(self) -> int:
        return self.sheet.movement * (100 - TABLES.unskilled.slowed * self.unskilled) // 100

    @property
    def initiative_lost(self) -> int:
        """In percent."""
        return TABLES.categories[self.suit.data.category].initiative if self.suit else 0

    @property
    def blocks_psionics(self) -> bool:
        return self.helm is not None and self.helm.data.lead == "solid"

    def dexterity(self, rules: Rules) -> dice.Dice:
        steps_down = rules.unskilled_die and self.unskilled
        return dice.parse(DICE[max(0, DICE.index(self.sheet.dexterity) - steps_down)])

    def deflection(self) -> Terms:
        """What is added to the Dexterity die for AC, apart from conditions."""
        if self.sheet.ac_total is not None:
            return [(self.sheet.ac_total, "on the sheet")]
        return [*[(ac_of(piece.data), piece.name) for piece in self.pieces], (self.sheet.deflection, "own")]

    def pdr(self) -> Terms:
        if self.sheet.pdr_total is not None:
            return [(self.sheet.pdr_total, "PDR on the sheet")]
        return [*[(pdr_of(p.data), f"{p.name} PDR") for p in self.pieces], (self.sheet.pdr, "own PDR")]

    def ward(self, name: str) -> int:
        """The total of "mdr", "psidr" or "udr"."""
        return sum([getattr(piece.data, name) for piece in self.pieces], int(getattr(self.sheet, name)))

    def specific(self) -> dict[str, int]:
        found: dict[str, int] = {}
        for holder in (self.sheet, *[piece.data for piece in self.pieces]):
            for row in holder.specific:
                found[row.type] = found.get(row.type, 0) + row.points
        return found

    def reduction(self, source: Source, damage_type: str) -> Terms:
        if source == "magic":
            broad = [(self.ward("mdr"), "MDR")]
        elif source == "psionic":
            broad = [(self.ward("psidr"), "PsiDR")]
        else:
            broad = self.pdr()
        return [
            *broad,
            (self.specific().get(damage_type, 0), f"for {damage_type}"),
            (self.ward("udr"), "UDR"),
        ]

    def resistance_dice(self, kind: Resistance) -> dice.Dice:
        written = self.sheet.physical_resistance if kind == "physical" else self.sheet.mental_resistance
        return dice.parse(written or "0")

    def resistance(self, kind: Resistance, *, psionic: bool = False) -> Terms:
        """What is added to a resistance roll."""
        terms = [(enchanted(p.data, "resistance"), p.name) for p in self.pieces if kind in p.data.resists]
        if self.helm and kind == "mental" and psionic:
            terms.append((lead_of(self.helm.data), "lead"))
        return terms
