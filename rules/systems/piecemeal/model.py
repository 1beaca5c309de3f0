"""What Piecemeal keeps on a sheet, a piece of armor and a weapon, and what a campaign may change."""

from typing import Annotated, Literal

from msgspec import Struct

from rules import system
from rules.fields import about

DamageType = Literal["slashing", "piercing", "bludgeoning", "direct"]
Weight = Literal["super light", "light", "medium", "heavy"]
Aim = Literal["", "high", "low"]

TYPE_LABELS = {"slashing": "", "piercing": "", "bludgeoning": "", "direct": "Direct (no armor)"}
AIM_LABELS = {"": "Anywhere", "high": "High", "low": "Low"}
_WEIGHT_LABELS = {"super light": "", "light": "", "medium": "", "heavy": ""}


class Sheet(Struct, frozen=True, kw_only=True):
    attack: Annotated[int, about("Attack bonus", low=-100, high=100, main=True)] = 0
    damage: Annotated[int, about("Damage bonus", low=-100, high=100, main=True)] = 0
    dodge: Annotated[int, about("Dodge", low=-100, high=100, main=True)] = 0
    initiative: Annotated[int, about("Initiative bonus", low=-100, high=100, main=True)] = 0
    ac: Annotated[
        int | None,
        about("AC everywhere", "Replaces the armor's; for hide.", low=0, high=100, blank="by spot"),
    ] = None
    load: Annotated[float | None, about("Load", low=0, high=1000, blank="from the armor")] = None


class Armor(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    ac: Annotated[int, about("AC", low=0, high=100, main=True)] = 0
    load: Annotated[float, about("Load", "For each area.", low=0, high=100, main=True)] = 0.0
    cost: Annotated[int, about("Cost", "For each location.", low=0, main=True)] = 0
    weight: Annotated[Weight, about("Type", labels=_WEIGHT_LABELS)] = "light"
    padding: Annotated[int, about("Padding", "Extra AC against bludgeoning.", low=0, high=100)] = 0
    load_saved: Annotated[float, about("Load saved with padding", low=0, high=100)] = 0.0
    gauntlets: Annotated[bool, about("Gauntlets", "Heavy ones bar the use of bows.")] = False


class Weapon(Struct, frozen=True, kw_only=True):
    damage: Annotated[str, about("Damage", kind="dice", main=True)] = "d6"
    type: Annotated[DamageType, about("Type", labels=TYPE_LABELS, main=True)] = "bludgeoning"
    bonus: Annotated[int, about("Attack bonus", low=-100, high=100, main=True)] = 0
    bow: Annotated[bool, about("A bow", "It cannot be used in heavy gauntlets.")] = False


class HeadRow(Struct, frozen=True):
    spot: Annotated[str, about("Part", required=True)] = ""
    low: Annotated[int, about("From", low=1, high=100)] = 1
    high: Annotated[int, about("To", low=1, high=100)] = 1


class SharedArea(Struct, frozen=True):
    location: Annotated[str, about("Location", required=True)] = ""
    counts_with: Annotated[str, about("Counts with", required=True)] = ""


_HEAD_CHART = (
    HeadRow("jaw", 1, 1),
    HeadRow("mouth", 2, 3),
    HeadRow("cheek", 4, 5),
    HeadRow("nose", 6, 6),
    HeadRow("eye", 7, 7),
    HeadRow("ear", 8, 8),
    HeadRow("forehead", 9, 10),
)
_SHARED_AREAS = (
    SharedArea("stomach", "chest"),
    SharedArea("hands", "forearms"),
    SharedArea("feet", "calves"),
)


class Options(system.Options, frozen=True, kw_only=True):
    armor_class: Annotated[
        Literal["to hit", "damage"],
        about(
            "AC", labels={"to hit": "Makes a spot harder to hit", "damage": "Comes off damage"}, house=True
        ),
    ] = "to hit"
    base_defense: Annotated[int, about("Base number to hit", low=-100, high=100, house=True)] = 10
    attack_dice: Annotated[str, about("Attack roll", kind="dice", house=True)] = "d20"
    initiative_dice: Annotated[str, about("Initiative roll", kind="dice", house=True)] = "d20"
    unarmed_damage: Annotated[str, about("Unarmed damage", kind="dice", house=True)] = "d3"
    aim_shift: Annotated[int, about("Aiming moves the d10 by", low=0, high=9)] = 3
    head_chart: Annotated[tuple[HeadRow, ...], about("Head chart", "Its highest row sets the die.")] = (
        _HEAD_CHART
    )
    shared_areas: Annotated[
        tuple[SharedArea, ...], about("Shared areas", "Locations that count as one for Load.")
    ] = _SHARED_AREAS
