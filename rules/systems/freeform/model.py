"""What Freeform keeps on a sheet, a piece of armor and a weapon, and what a campaign may change."""

from typing import Annotated, Literal

from msgspec import Struct

from rules import system
from rules.fields import about


class LocationPoints(Struct, frozen=True):
    location: Annotated[str, about("Location", required=True)] = ""
    hit_points: Annotated[int, about("Hit points", low=1)] = 1


class Sheet(Struct, frozen=True, kw_only=True):
    attack: Annotated[str, about("Attack", "Dice or a number.", kind="dice", main=True)] = "d20"
    defense: Annotated[str, about("Defense", "Dice or a number.", kind="dice", main=True)] = "10"
    initiative: Annotated[str, about("Initiative", "Dice or a number.", kind="dice", main=True)] = "d20"
    locations: Annotated[
        tuple[LocationPoints, ...],
        about("Hit points by location", "Each replaces that location's share of the total."),
    ] = ()


class Against(Struct, frozen=True):
    type: Annotated[str, about("Damage type", required=True)] = ""
    stops: Annotated[int, about("Stops", low=0, high=1000)] = 0


class Armor(Struct, frozen=True, kw_only=True):
    stops: Annotated[int, about("Stops", "Taken off each blow.", low=0, high=1000, main=True)] = 0
    against: Annotated[tuple[Against, ...], about("By damage type", "Each replaces the usual figure.")] = ()
    wears: Annotated[bool, about("Wears when pierced", "If the campaign's armor wears at all.")] = True
    worn_away: Annotated[int, about("Worn away", "Taken off every figure.", low=0, high=1000, wear=True)] = 0


class Weapon(Struct, frozen=True, kw_only=True):
    damage: Annotated[str, about("Damage", kind="dice", main=True)] = "d6"
    type: Annotated[str, about("Damage type", blank="none", main=True)] = ""
    attack: Annotated[str, about("Attack", kind="dice", blank="the sheet's")] = ""


class DamageType(Struct, frozen=True):
    name: Annotated[str, about("Type", required=True)] = ""
    bleeds: Annotated[bool, about("Can bleed")] = False
    ignores_armor: Annotated[bool, about("Ignores armor")] = False


_DAMAGE_TYPES = (
    DamageType("slashing", bleeds=True),
    DamageType("piercing", bleeds=True),
    DamageType("bludgeoning"),
    DamageType("fire"),
    DamageType("cold"),
    DamageType("poison", ignores_armor=True),
)


class Options(system.Options, frozen=True, kw_only=True):
    ties: Annotated[
        Literal["hit", "miss"],
        about("An attack that equals the defense", labels={"hit": "Hits", "miss": "Misses"}),
    ] = "hit"
    unarmed_damage: Annotated[str, about("Unarmed damage", kind="dice")] = "d3"
    armor_stacks: Annotated[
        bool, about("Armor stacks", "Otherwise only the best piece at a spot counts.")
    ] = False
    armor_wear: Annotated[
        int, about("Armor wears by", "Each time a blow gets through it. 0 for never.", low=0, high=1000)
    ] = 0
    blood_loss: Annotated[
        int, about("Wounds bleed", "Hit points a round, until treated. 0 for never.", low=0, high=1000)
    ] = 0
    bleeds_from: Annotated[int, about("Smallest wound that bleeds", low=1)] = 1
    damage_types: Annotated[
        tuple[DamageType, ...], about("Damage types", "A type that is not listed meets armor and can bleed.")
    ] = _DAMAGE_TYPES

    def type_named(self, name: str) -> DamageType:
        wanted = name.casefold()
        listed = (row for row in self.damage_types if row.name.casefold() == wanted)
        return next(listed, None) or DamageType(name, bleeds=True)
