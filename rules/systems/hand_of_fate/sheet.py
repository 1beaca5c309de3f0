"""What the rules keep about a combatant."""

from typing import Annotated, Literal, get_args

from msgspec import Struct

from rules.fields import about

Discipline = Literal[
    "Axes", "Clubs", "Flails", "Hammers", "Maces", "Picks",
    "Long Spears", "Lances", "Close Combat Spears/Staffs",
    "Beaked Polearms", "Bills", "Glaives", "Poleaxes",
    "Medium One Handed Slashing Blades", "Short One Handed Slashing Blades",
    "Medium One Handed Thrusting Blades", "Short One Handed Thrusting Blades", "Two-Handed Blades",
    "Chains/Weighted Ropes", "Whips", "Bows", "Crossbows", "Shields", "Hand to Hand",
    "Sickle", "Sai", "Jitte", "Bagh Nakh", "Cestus", "Gaff", "Gladiator's Net", "Other",
]  # fmt: skip
DISCIPLINES: dict[str, str] = {name: name for name in get_args(Discipline)}

Size = Literal["tiny", "small", "medium", "large", "huge"]
SIZES: tuple[Size, ...] = get_args(Size)

Guard = Literal["none", "parry", "off-hand", "riposte", "ask"]
GUARDS = {
    "none": "No parry",
    "parry": "Parry",
    "off-hand": "Off-hand parry",
    "riposte": "Riposte",
    "ask": "Ask each time",
}

ParryPoints = Annotated[int | None, about("Parry points", low=0, high=1000, blank="as many as allowed")]


class Skill(Struct, frozen=True):
    discipline: Annotated[Discipline, about("Discipline", labels=DISCIPLINES)] = "Hand to Hand"
    score: Annotated[int, about("Score", "0 is familiar only; proficiency starts at 5.", low=0, high=500)] = 5
    riposte: Annotated[int, about("Riposte", "0 is untrained.", low=0, high=500)] = 0


class Focus(Struct, frozen=True):
    weapon: Annotated[str, about("Weapon", "Its name in the catalog, or on the item.", required=True)] = ""
    bonus: Annotated[int, about("Bonus", "Counts up to the Discipline's score.", low=0, high=500)] = 5


class Sheet(Struct, frozen=True, kw_only=True):
    defense: Annotated[int, about("Defense", low=-500, high=1000, main=True, house=True)] = 0
    muscle: Annotated[int, about("Muscle", low=1, high=500, main=True)] = 50
    quickness: Annotated[int, about("Quickness", "Sets action points.", low=1, high=500, main=True)] = 50
    attribute_base: Annotated[
        int, about("Strike base", "What attributes give to a strike bonus.", low=0, high=500, main=True)
    ] = 50
    willpower: Annotated[int, about("Willpower", low=1, high=500)] = 50
    endurance: Annotated[int, about("Endurance", low=1, high=500)] = 50
    size: Annotated[Size, about("Size", labels=dict.fromkeys(SIZES, ""))] = "medium"
    skills: Annotated[
        tuple[Skill, ...], about("Disciplines", "An unfamiliar weapon gets half the strike base.")
    ] = ()
    focus: Annotated[tuple[Focus, ...], about("Weapon focus")] = ()
    disarm: Annotated[int, about("Disarm skill", "0 is untrained.", low=0, high=500)] = 0
    guard: Annotated[Guard, about("When attacked", labels=GUARDS)] = "none"
    parry_points: ParryPoints = None
    unarmed_damage: Annotated[str, about("Unarmed damage", kind="dice", blank="the campaign's")] = ""
    unarmed_total: Annotated[int | None, about("Unarmed total", low=-500, high=1000, blank="worked out")] = (
        None
    )
    defense_total: Annotated[
        int | None,
        about("Defense total", "With armor and auras counted.", low=-500, high=1000, blank="worked out"),
    ] = None
    action_points: Annotated[int | None, about("Action points", low=1, high=1000, blank="by Quickness")] = (
        None
    )
    parried: dict[str, int] = {}  # by weapon id: the points that come off its next attack this round
    trapping: str = ""  # whose weapon it last trapped


class Hurt(Struct, frozen=True):
    """What the rules keep about a wound."""

    enervation: bool = False
