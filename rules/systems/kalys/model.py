"""What Kalys keeps on a sheet, a piece of armor, a weapon and a wound, and what a campaign may change."""

from typing import Annotated, Literal

from msgspec import Struct

from rules import system
from rules.fields import about

DamageType = Literal["slashing", "piercing", "blunt", "ranged", "elemental"]
Defense = Literal["evade", "dodge", "flank"]
Breach = Literal["", "hole", "rent", "dent"]

DAMAGE_TYPES: tuple[DamageType, ...] = ("slashing", "piercing", "blunt", "ranged", "elemental")
DEFENSES: tuple[Defense, ...] = ("evade", "dodge", "flank")
TYPE_LABELS: dict[str, str] = {name: name.capitalize() for name in DAMAGE_TYPES}
DEFENSE_LABELS: dict[str, str] = {name: name.capitalize() for name in DEFENSES}

_FROM_ARMOR = "from the armor"
_FROM_CHART = "from the chart"


class Sheet(Struct, frozen=True, kw_only=True):
    attack: Annotated[str, about("Attack", kind="dice", main=True, house=True)] = "7d20"
    evade: Annotated[str, about("Evade", kind="dice", main=True, house=True)] = "6d20"
    dodge: Annotated[str, about("Dodge", kind="dice", main=True, house=True)] = "6d20"
    flank: Annotated[str, about("Flank", kind="dice", main=True, house=True)] = "6d20"
    injury_reduction: Annotated[
        int, about("Own IR", "Injury Reduction without armor.", low=1, main=True, house=True)
    ] = 2
    defends_with: Annotated[
        Literal["best", "ask", Defense],
        about("Defends with", labels={"best": "The best of the three", "ask": "Ask each time"}),
    ] = "best"
    initiative: Annotated[str, about("Initiative", kind="dice", house=True)] = "d20"
    training: Annotated[int, about("Training", "Defense dice won back from armor.", low=0, high=100)] = 0
    spell_dr: Annotated[int, about("Lasting spell DR", low=0)] = 0
    vitality: Annotated[int, about("Vitality", low=0)] = 50
    speed: Annotated[int, about("Speed", "Feet per second, without armor.", low=0, high=1000)] = 10
    dice_penalty: Annotated[
        int | None, about("Defense dice lost", "After training.", low=0, high=100, blank=_FROM_ARMOR)
    ] = None
    vitality_penalty: Annotated[int | None, about("Extra Vitality", low=0, high=100, blank=_FROM_ARMOR)] = (
        None
    )
    speed_penalty: Annotated[int | None, about("Speed lost", low=0, high=100, blank=_FROM_ARMOR)] = None
    vitality_spent: int = 0


class Rating(Struct, frozen=True):
    """A material against one type of damage."""

    type: Annotated[DamageType, about("Against", labels=TYPE_LABELS)] = "slashing"
    base: Annotated[int, about("Base DR", low=0)] = 0
    crafting: Annotated[int, about("+ % of Crafting Roll", low=0, high=1000)] = 0
    ir: Annotated[int, about("IR, % of DR", low=0, high=1000)] = 0
    ba: Annotated[int, about("BA, % of DR", "With 0 it never breaks away.", low=0, high=1000)] = 0


class Wear(Struct, frozen=True):
    """What one spot of a piece has lost."""

    spot: Annotated[str, about("Spot", kind="spot", required=True)] = ""
    slashing: Annotated[int, about("Slashing DR lost", low=0)] = 0
    piercing: Annotated[int, about("Piercing DR lost", low=0)] = 0
    blunt: Annotated[int, about("Blunt DR lost", low=0)] = 0
    ranged: Annotated[int, about("Ranged DR lost", low=0)] = 0
    elemental: Annotated[int, about("Elemental DR lost", low=0)] = 0
    breach: Annotated[Breach, about("Open", labels={"": "No"})] = ""
    destroyed: Annotated[bool, about("Destroyed", "No DR at all, whatever the piece's figures.")] = False


BLANK_RATINGS = tuple(Rating(damage_type) for damage_type in DAMAGE_TYPES)


class Armor(Struct, frozen=True, kw_only=True):
    crafting_roll: Annotated[int, about("Crafting Roll", low=0, main=True, on_equip=True)] = 50
    slashing: Annotated[int | None, about("Slashing DR", low=0, blank=_FROM_CHART)] = None
    piercing: Annotated[int | None, about("Piercing DR", low=0, blank=_FROM_CHART)] = None
    blunt: Annotated[int | None, about("Blunt DR", low=0, blank=_FROM_CHART)] = None
    ranged: Annotated[int | None, about("Ranged DR", low=0, blank=_FROM_CHART)] = None
    elemental: Annotated[int | None, about("Elemental DR", low=0, blank=_FROM_CHART)] = None
    ratings: Annotated[tuple[Rating, ...], about("Chart")] = BLANK_RATINGS
    dice_penalty: Annotated[int, about("Defense dice lost", low=0, high=100, main=True, house=True)] = 0
    vitality_penalty: Annotated[
        int, about("Extra Vitality", "Each action.", low=0, high=100, main=True, house=True)
    ] = 0
    speed_penalty: Annotated[
        int, about("Speed lost", "Feet per second.", low=0, high=100, main=True, house=True)
    ] = 0
    integrity_failure: Annotated[int | None, about("Integrity Failure", "Shown only.", low=0)] = None
    pounds: Annotated[int | None, about("Weight, lb", low=0)] = None
    wear: Annotated[tuple[Wear, ...], about("Wear", wear=True)] = ()
    unrepairable: Annotated[bool, about("Beyond repair", wear=True)] = False


class Weapon(Struct, frozen=True, kw_only=True):
    damage: Annotated[str, about("Damage", kind="dice", main=True)] = "4d20"
    type: Annotated[DamageType, about("Type", labels=TYPE_LABELS, main=True)] = "blunt"
    attack: Annotated[str, about("Attack dice", kind="dice", blank="the sheet's", main=True)] = ""
    bonus: Annotated[int, about("Attack bonus", low=-1000, high=1000)] = 0


class Injury(Struct, frozen=True, kw_only=True):
    """How a wound's injuries were counted, so that they can be counted again if the GM edits it."""

    ir: int = 0  # 0 for a wound that no blow made, which has no injuries
    earlier: int = 0  # damage already at that body part, where injuries follow the running total

    def count(self, size: int) -> int:
        return (self.earlier % self.ir + size) // self.ir if self.ir else 0


class Options(system.Options, frozen=True, kw_only=True):
    chart: Annotated[
        Literal["first", "second"],
        about("Armor chart", "For plate and chain that are equipped from now on."),
    ] = "first"
    injuries: Annotated[
        Literal["blow", "total"],
        about("Count injuries", labels={"blow": "For each blow", "total": "On the body part's total"}),
    ] = "blow"
    breakaway: Annotated[
        Literal["before", "after"],
        about("Measure Breakaway", labels={"before": "Before DR", "after": "After DR"}),
    ] = "before"
    own_ir: Annotated[
        Literal["greater", "bare"],
        about(
            "The sheet's IR applies",
            labels={"greater": "Whenever it is the greater", "bare": "Only where armor has none"},
            house=True,
        ),
    ] = "greater"
    overlap: Annotated[
        Literal["strongest", "outermost"],
        about(
            "Where pieces overlap, a blow meets",
            labels={"strongest": "The highest DR", "outermost": "The last put on"},
            house=True,
        ),
    ] = "strongest"
    bleeding: Annotated[int, about("Bleeding a round", "At an open or bare spot.", low=0, house=True)] = 1
    event_share: Annotated[int, about("Damage Event added to damage, %", low=0, high=1000, house=True)] = 100
    unarmed_damage: Annotated[str, about("Unarmed damage", kind="dice", house=True)] = "2d20"
    rest_per_day: Annotated[int, about("Damage healed by a day's rest", low=0, house=True)] = 25
    scale: Annotated[
        tuple[Rating, ...], about("Scale's chart", "For scale that is equipped from now on.", house=True)
    ] = BLANK_RATINGS
