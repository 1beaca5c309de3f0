"""What PSG keeps on a sheet, on an item and in a campaign's options."""

from typing import Annotated, Literal, get_args

from msgspec import Struct

from rules.fields import about
from rules.system import Options

Die = Literal["d4", "d6", "d8", "d10", "d12", "d20"]
Slot = Literal["suit", "helm", "shield", "accessory"]
Weight = Literal["light", "medium", "heavy"]
Quality = Literal["below average", "average", "standard", "superior", "exceptional"]
Enchants = Literal["ac", "pdr", "resistance"]
Resistance = Literal["physical", "mental"]
Source = Literal["physical", "physical magic", "magic", "physical psionic", "psionic"]
Element = Literal[
    "slash", "pierce", "crush", "fire", "frost", "electrical", "acid", "poison", "force", "sonic", "necrotic",
    "radiant",
]  # fmt: skip
DamageType = Literal["", Element]


def in_order(values: object) -> dict[str, str]:
    """Labels that keep a Literal's values in the order written."""
    return dict.fromkeys(get_args(values), "")


DICE: tuple[Die, ...] = get_args(Die)
TYPES = in_order(DamageType) | {"": "Untyped"}
SOURCES = in_order(Source)
SOURCE_HELP = "PDR works against the physical ones, MDR against magic and PsiDR against psionics."
_DICE: dict[str, str] = {die: die for die in DICE}
_ENCHANTS = {"ac": "AC", "pdr": "PDR", "resistance": "Resistance rolls"}
_LEAD = {"": "None", "lined": "Lead lining", "solid": "Solid lead"}
_AC_ROLLS = {"round": "Once a round", "encounter": "Once an encounter"}


class Specific(Struct, frozen=True):
    type: Annotated[Element, about("Against", labels=in_order(Element))] = "fire"
    points: Annotated[int, about("Points", low=0, high=1000)] = 0


Mdr = Annotated[int, about("MDR", "Reduces magic that is not physical.", low=0, high=1000)]
PsiDr = Annotated[int, about("PsiDR", "Reduces psionics that are not physical.", low=0, high=1000)]
Udr = Annotated[int, about("UDR", "Reduces every kind of damage.", low=0, high=1000)]
Specifics = Annotated[tuple[Specific, ...], about("Specific reduction")]


class AcRoll(Struct, frozen=True):
    face: int
    fight: str
    round: int


class Sheet(Struct, frozen=True):
    attack: Annotated[
        str, about("Attack dice", "With their bonus: d12+2.", kind="dice", main=True, house=True)
    ] = "d10"
    dexterity: Annotated[Die, about("Dexterity", labels=_DICE, main=True)] = "d6"
    strength: Annotated[Die, about("Strength", labels=_DICE, main=True)] = "d6"
    armor_use: Annotated[bool, about("Armor Use skill", "For medium and heavy armor.", main=True)] = True
    initiative: Annotated[int, about("Initiative bonus", low=-20, high=50, house=True)] = 0
    deflection: Annotated[
        int, about("Own AC bonus", "From hide, talents, spells or psionics.", low=-20, high=50)
    ] = 0
    ac_total: Annotated[
        int | None,
        about(
            "Total AC bonus", "Replaces all that is added to the die.", low=-20, high=100, blank="worked out"
        ),
    ] = None
    pdr: Annotated[int, about("Own PDR", "Added to the armor's.", low=0, high=1000)] = 0
    pdr_total: Annotated[
        int | None, about("Total PDR", "Replaces the worked-out PDR.", low=0, high=1000, blank="worked out")
    ] = None
    mdr: Mdr = 0
    psidr: PsiDr = 0
    udr: Udr = 0
    specific: Specifics = ()
    physical_resistance: Annotated[
        str, about("Physical Resistance", kind="dice", blank="none", house=True)
    ] = ""
    mental_resistance: Annotated[str, about("Mental Resistance", kind="dice", blank="none")] = ""
    movement: Annotated[int, about("Movement, feet", low=0, high=1000)] = 30
    size: Annotated[float, about("Size, feet", "The large can cause knockback.", low=0, high=1000)] = 6.0
    weight: Annotated[int | None, about("Weight, lb", low=0, blank="can be lifted")] = None
    lifts: Annotated[
        int | None, about("Can lift, lb", "It knocks back only what it can lift.", low=0, blank="anybody")
    ] = None
    flying: Annotated[bool, about("Flying")] = False
    sturdy: Annotated[bool, about("Contests knockback", "For strong or large peoples.")] = False
    ac_roll: AcRoll | None = None


class Armor(Struct, frozen=True):
    slot: Annotated[Slot, about("Kind", labels=in_order(Slot))] = "suit"
    category: Annotated[Weight, about("Category", "For suits and helms.", labels=in_order(Weight))] = "light"
    ac: Annotated[int, about("AC", "Before any enchantment.", low=0, high=50, main=True, house=True)] = 0
    pdr: Annotated[int, about("PDR", "Before any enchantment.", low=0, high=50, main=True)] = 0
    quality: Annotated[Quality, about("Quality", labels=in_order(Quality), on_equip=True)] = "standard"
    enchantment: Annotated[int, about("Enchantment", low=0, high=5, main=True, on_equip=True)] = 0
    enchants: Annotated[Enchants, about("Enchantment goes to", labels=_ENCHANTS, on_equip=True)] = "ac"
    resists: Annotated[
        tuple[Resistance, ...],
        about("Enchanted resistances", "If it goes to resistance rolls.", labels=in_order(Resistance)),
    ] = ("physical", "mental")
    unique: Annotated[bool, about("Unique", "The enchantment goes to both AC and PDR.")] = False
    lead: Annotated[Literal["", "lined", "solid"], about("Lead", "For helms.", labels=_LEAD)] = ""
    mdr: Mdr = 0
    psidr: PsiDr = 0
    udr: Udr = 0
    specific: Specifics = ()
    price: Annotated[float | None, about("Price at standard quality", low=0, blank="not set")] = None
    donning: Annotated[int, about("Rounds until it is on", low=0, high=1000, wear=True)] = 0


class Weapon(Struct, frozen=True):
    damage: Annotated[str, about("Damage", "With its bonuses: d8+2.", kind="dice", main=True)] = "d6"
    type: Annotated[DamageType, about("Damage type", labels=TYPES)] = ""
    source: Annotated[Source, about("Source", SOURCE_HELP, labels=SOURCES)] = "physical"
    bonus: Annotated[int, about("Attack bonus", "Added to the sheet's dice.", low=-20, high=20)] = 0
    forceful: Annotated[
        bool, about("Knocks back", "For explosions of tier 3 and up, and major or grand psionics.")
    ] = False
    missile: Annotated[bool, about("Missile", "The wielder's strength knocks nobody back with it.")] = False


class Rules(Options, frozen=True, kw_only=True):
    ac_rolled: Annotated[Literal["round", "encounter"], about("AC is rolled", labels=_AC_ROLLS)] = "round"
    unskilled_die: Annotated[bool, about("Unskilled wear also lowers the Dexterity die")] = False
    knockback: Annotated[bool, about("Knockback")] = False
    ties_hit: Annotated[bool, about("An attack that equals AC hits", house=True)] = True
    unarmed_damage: Annotated[str, about("Unarmed damage", kind="dice", house=True)] = "d3"
    knockback_prone: Annotated[bool, about("Knockback also leaves the target prone", house=True)] = True
    contest_share: Annotated[
        int, about("Knockback canceled by winning a Strength contest, %", low=1, high=100, house=True)
    ] = 100
