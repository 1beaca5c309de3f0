"""What Low Fantasy keeps on a sheet, on an item and in a campaign's options."""

from typing import Annotated, Literal, get_args

from msgspec import Struct

from rules.fields import about
from rules.system import Options

Kind = Literal["person", "beast", "lycanthrope", "aberrant terror", "demon", "undead", "other"]
Metal = Literal["", "silvered", "cold iron", "mithral", "adamantine"]
Feat = Literal["move silently", "intercept", "swim", "jump", "climb"]
Score = Literal["strength", "dexterity", "will", "luck"]
DamageType = Literal[
    "", "slash", "pierce", "crush", "fire", "cold", "lightning", "acid", "poison", "magic", "fall"
]

FEATS: tuple[Feat, ...] = get_args(Feat)
FEAT_LABELS: dict[str, str] = {feat: feat.title() for feat in FEATS}
_METALS = {"": "Ordinary", "silvered": "", "cold iron": "", "mithral": "", "adamantine": ""}
_SHIELD_USES = {"ask": "Ask each time", "never": "Never", "above": "Above a set damage"}
_REACHES = {"melee": "Melee", "thrown": "Melee or thrown", "ranged": "Ranged"}


class Sheet(Struct, frozen=True):
    attack_bonus: Annotated[int, about("Attack bonus", low=-20, high=50, main=True)] = 0
    dex_modifier: Annotated[int, about("Dex modifier", low=-10, high=10, main=True)] = 0
    armor_class: Annotated[
        int | None,
        about("Armor Class", "Replaces the worked-out AC.", low=0, high=100, blank="worked out", main=True),
    ] = None
    level: Annotated[int, about("Level", "Adds to a player character's criticals.", low=1, high=50)] = 1
    initiative: Annotated[int, about("Initiative bonus", low=-20, high=50)] = 0
    strength: Annotated[int, about("Strength", low=0, high=30)] = 10
    dexterity: Annotated[int, about("Dexterity", low=0, high=30)] = 10
    will: Annotated[int, about("Will", low=0, high=30)] = 10
    luck: Annotated[int, about("Luck", low=0, high=30)] = 10
    kind: Annotated[
        Kind, about("Kind", "Silver and cold iron repel some kinds.", labels={"person": "", "beast": ""})
    ] = "person"
    intelligent: Annotated[bool, about("Intelligent", "Metals repel only the intelligent.")] = True
    shield_use: Annotated[
        Literal["ask", "never", "above"], about("Block with a shield", labels=_SHIELD_USES)
    ] = "ask"
    shield_above: Annotated[int, about("Block damage above", low=0, high=1000)] = 5
    # The last Will check against a metal stands for its round, which is kept as "fight/round".
    will_checked: str = ""
    will_held: bool = False


class Armor(Struct, frozen=True):
    slot: Annotated[Literal["suit", "shield"], about("Kind", labels={"suit": "", "shield": ""})] = "suit"
    ac: Annotated[int, about("AC bonus", low=0, high=20, main=True)] = 0
    metal: Annotated[Metal, about("Metal", "For suits.", labels=_METALS, main=True, on_equip=True)] = ""
    penalty: Annotated[int, about("Check penalty", low=0, high=20)] = 0
    hinders: Annotated[tuple[Feat, ...], about("Penalized checks", labels=FEAT_LABELS)] = ()
    cost: Annotated[int, about("Cost, gp", low=0)] = 0
    bonus_lost: Annotated[bool, about("No AC until repaired", "For a damaged shield.", wear=True)] = False
    magic_harm: Annotated[bool, about("Harmed by magic", "Lets adamantine be marked damaged.", wear=True)] = (
        False
    )


class Weapon(Struct, frozen=True):
    damage: Annotated[str, about("Damage", "With its bonuses: d8+2.", kind="dice", main=True)] = "d6"
    type: Annotated[DamageType, about("Damage type", labels={"": "Untyped"})] = ""
    bonus: Annotated[int, about("Attack bonus", "Added to the sheet's.", low=-20, high=20)] = 0
    reach: Annotated[Literal["melee", "thrown", "ranged"], about("Reach", labels=_REACHES)] = "melee"
    directional: Annotated[bool, about("Directional", "A shield can block it.")] = True


class Rules(Options, frozen=True, kw_only=True):
    critical_from: Annotated[int, about("Lowest roll that is a critical", low=4, high=20, house=True)] = 20
    critical_level_share: Annotated[
        int, about("Share of level added to a player character's critical, %", low=0, high=500, house=True)
    ] = 50
    fumble_to: Annotated[int, about("Highest roll that is a fumble", low=0, high=19, house=True)] = 1
    unarmed_damage: Annotated[str, about("Unarmed damage", kind="dice", house=True)] = "d2"
    initiative_dice: Annotated[str, about("Initiative dice", kind="dice", house=True)] = "d20"
    check_dice: Annotated[
        str, about("Check dice", "A check succeeds at or under the score.", kind="dice", house=True)
    ] = "d20"
    dexterity_checks: Annotated[
        tuple[Feat, ...],
        about("Checks that use Dexterity", "The others use Strength.", labels=FEAT_LABELS, house=True),
    ] = ("move silently", "intercept")
    luck_loss: Annotated[int, about("Luck lost by a successful check", low=0, high=10, house=True)] = 1
    luck_floor: Annotated[int, about("Luck drops no lower than", low=0, high=30, house=True)] = 5
    wounded_at: Annotated[int, about("Wounded at this % of hit points", low=0, high=99, house=True)] = 50
