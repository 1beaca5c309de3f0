"""What the rules keep about armor and gear, and what follows from editing it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.fields import LARGEST, about
from rules.state import ArmorPiece
from rules.systems.hand_of_fate.sheet import DISCIPLINES, Discipline

DamageType = Literal["slash", "crush", "pierce", "special", "strangle", "entangle"]
Speed = Literal["fast", "average", "slow"]
WeaponSize = Literal["S", "M", "L"]
Knack = Literal["trip", "sap", "throw", "break", "snap"]
Immunity = Literal["", "half", "full"]
Layering = Literal["", "half", "full"]
Kind = Literal["melee", "shield", "launcher", "ammunition", "other"]

_TYPES = dict.fromkeys(("slash", "crush", "pierce", "special", "strangle", "entangle"), "")
_KNACKS = {
    "trip": "Pull or trip",
    "sap": "Sap",
    "throw": "Be thrown",
    "break": "Break a trapped blade",
    "snap": "Be snapped",
}
_KINDS = {"melee": "", "shield": "", "launcher": "Bow or crossbow", "ammunition": "", "other": "Not a weapon"}

Weight = Annotated[float, about("Weight, lb", low=0, high=1000)]
Cost = Annotated[int, about("Cost", low=0)]
Coin = Annotated[Literal["sp", "bp"], about("Coin", labels={"sp": "sp", "bp": "bp"})]
Save = Annotated[int, about("Saves on", "At or under this, on d100.", low=0, high=100, house=True)]


class Armor(Struct, frozen=True, kw_only=True):
    rating: Annotated[int, about("Armor Rating", low=0, high=1000, main=True)] = 0
    slash: Annotated[int, about("Against slash", low=-100, high=100, main=True)] = 0
    crush: Annotated[int, about("Against crush", low=-100, high=100, main=True)] = 0
    pierce: Annotated[int, about("Against pierce", low=-100, high=100, main=True)] = 0
    quality: Annotated[
        Literal["standard", "high", "magic"],
        about(
            "Quality",
            "High adds half the hit points; magic doubles them.",
            labels={"standard": "", "high": "", "magic": ""},
            on_equip=True,
        ),
    ] = "standard"
    enchantment: Annotated[
        Literal["", "lightness", "strength", "power"],
        about("Enchantment", "Power is Lightness and Strength together.", on_equip=True),
    ] = ""
    strength: Annotated[int, about("Rating from Strength or Power", low=0, high=100)] = 1
    lightness: Annotated[
        int,
        about("Lightened by, %", "What Lightness or Power takes off penalty and weight.", low=0, high=100),
    ] = 100
    tall: Annotated[bool, about("Tall, for boots", "Covers the shin or leg too.", on_equip=True)] = False
    defense_penalty: Annotated[int, about("Defense penalty", low=0, high=500, house=True)] = 0
    immunity: Annotated[Immunity, about("Immunity", labels={"": "", "half": "½ crush", "full": "Crush"})] = ""
    layering: Annotated[
        Layering,
        about(
            "As a layer", labels={"": "Does not layer", "half": "Adds half", "full": "Adds all its rating"}
        ),
    ] = ""
    sleeves: Annotated[tuple[str, ...], about("Sleeves", "Covered at the sleeve rating.", kind="spots")] = ()
    sleeve_rating: Annotated[int, about("Sleeve rating", low=0, high=1000)] = 0
    tall_spots: Annotated[tuple[str, ...], about("Also covers, when tall", kind="spots")] = ()
    open_fingers: Annotated[bool, about("Leaves the fingers bare")] = False
    surprise: Annotated[int, about("Surprise", low=-100, high=100)] = 0
    save: Save = 50
    weight: Weight = 0.0
    cost: Cost = 0
    coin: Coin = "sp"
    listed_hit_points: Annotated[int, Meta(ge=0, le=LARGEST)] = 0  # at standard quality

    @property
    def magical(self) -> bool:
        return self.quality == "magic" or bool(self.enchantment)

    @property
    def hit_points(self) -> int:
        listed = self.listed_hit_points
        return listed * 2 if self.magical else listed + listed // 2 if self.quality == "high" else listed

    @property
    def magic_rating(self) -> int:
        return self.strength if self.enchantment in ("strength", "power") else 0

    @property
    def burden(self) -> int:
        """The percentage of its weight and Defense penalty that the wearer feels."""
        return 100 - self.lightness if self.enchantment in ("lightness", "power") else 100

    @property
    def shaft(self) -> tuple[str, ...]:
        """What a boot covers by being tall."""
        return self.tall_spots if self.tall else ()

    def rating_at(self, spot: str) -> int:
        return self.sleeve_rating if spot in self.sleeves else self.rating

    def against(self, damage_type: str) -> int:
        modifier: int = getattr(self, damage_type) if damage_type in ("slash", "crush", "pierce") else 0
        return modifier


class Use(Struct, frozen=True):
    type: Annotated[DamageType, about("Type", labels=_TYPES)] = "crush"
    dice: Annotated[str, about("Damage", kind="dice")] = "1d3"
    large: Annotated[str, about("Against large", kind="dice", blank="the same")] = ""
    grip: Annotated[
        Literal["", "one", "two"], about("Grip", labels={"": "Any", "one": "One hand", "two": "Two hands"})
    ] = ""


class SpikeUse(Use, frozen=True):
    """That of an Added Spike, which has hit points of its own."""


class Equipment(Struct, frozen=True, kw_only=True):
    uses: Annotated[tuple[Use, ...], about("Damage", "The primary use comes first.", main=True)] = ()
    magic: Annotated[int, about("Magic strike bonus", low=-500, high=500, on_equip=True)] = 0
    edge: Annotated[
        Literal["", "impaling", "sharpness", "shattering"],
        about("Deadly", "Rolls one more Hand of Fate die.", labels={"": "No"}, on_equip=True),
    ] = ""
    enervation: Annotated[bool, about("Enervation", "Bandages fail on its wounds.", on_equip=True)] = False
    spike: Annotated[bool, about("Added Spike", "For hafted weapons.", on_equip=True)] = False
    spike_dice: Annotated[str, about("Spike's damage", "It pierces.", kind="dice", house=True)] = "2d3"
    spike_weight: Annotated[float, about("Spike's weight, lb", low=0, high=100, house=True)] = 1.0
    kind: Annotated[Kind, about("Kind", labels=_KINDS)] = "melee"
    discipline: Annotated[Discipline, about("Discipline", labels=DISCIPLINES)] = "Other"
    attribute_base: Annotated[int | None, about("Strike base", low=0, high=500, blank="the sheet's")] = None
    weight: Weight = 0.0
    size: Annotated[WeaponSize, about("Size", labels={"S": "Small", "M": "Medium", "L": "Large"})] = "M"
    speed: Annotated[Speed, about("Speed", labels={"fast": "", "average": "", "slow": ""})] = "average"
    reach: Annotated[int, about("Reach", low=0, high=100)] = 1
    can: Annotated[tuple[Knack, ...], about("It can", labels=_KNACKS, house=True)] = ()
    save: Save = 50
    multiplier: Annotated[float, about("Damage multiplier", "Of a bow or crossbow.", low=0, high=100)] = 1.0
    short: Annotated[int, about("Short range, yards", low=0)] = 0
    medium: Annotated[int, about("Medium range, yards", low=0)] = 0
    long: Annotated[int, about("Long range, yards", low=0)] = 0
    extreme: Annotated[int, about("Extreme range, yards", low=0)] = 0
    penetration: Annotated[int, about("Penetration", low=0, high=1000)] = 0
    aura_defense: Annotated[int, about("Aura: Defense", low=-500, high=500)] = 0
    aura_rating: Annotated[int, about("Aura: Armor Rating", low=0, high=1000)] = 0
    cost: Cost = 0
    coin: Coin = "sp"
    model: str = ""  # the name that a focus knows it by, whatever it is renamed to
    spike_wear: int = 0
    knocked_away: bool = False  # dropped against its owner's will


def refitted(old: ArmorPiece, new: ArmorPiece) -> ArmorPiece:
    """Quality sets a piece's hit points and keeps its damage; height sets what a boot covers."""
    armor: Armor = new.data
    if (
        armor.hit_points != old.data.hit_points
        and new.max_integrity
        and new.max_integrity == old.max_integrity
    ):
        left = new.integrity and max(1, new.integrity + armor.hit_points - new.max_integrity)
        new = replace(new, integrity=left, max_integrity=armor.hit_points)
    elif new.max_integrity and new.max_integrity != old.max_integrity:
        # Typed hit points become the figure that a later change of quality works from.
        halves = 4 if armor.magical else 3 if armor.quality == "high" else 2
        new = replace(new, data=replace(armor, listed_hit_points=-(-new.max_integrity * 2 // halves)))
    if armor.shaft != old.data.shaft:
        low = tuple(spot for spot in new.covers if spot not in (*old.data.shaft, *armor.shaft))
        new = replace(new, covers=low + armor.shaft)
    return new
