"""The inputs of an attack."""

from typing import Annotated, Literal

from msgspec import Struct

from rules.fields import about

Maneuver = Literal[
    "strike", "called", "disarm", "trained-disarm", "trip", "sap", "punch", "rush", "trap", "break"
]
MANEUVERS = {
    "strike": "Strike",
    "called": "Called shot",
    "disarm": "Basic disarm",
    "trained-disarm": "Trained disarm",
    "trip": "Pull/trip",
    "sap": "Sap",
    "punch": "Shield punch",
    "rush": "Shield rush",
    "trap": "Trap",
    "break": "Trap and break",
}
RUSH_FEET = 10

_PARRIES = {
    "": "Its standing choice",
    "none": "No parry",
    "parry": "",
    "off-hand": "Off-hand parry",
    "riposte": "",
}


class Attack(Struct, frozen=True):
    weapon: Annotated[str, about("Weapon", kind="choice", main=True)] = ""
    maneuver: Annotated[Maneuver, about("Maneuver", labels=MANEUVERS, main=True)] = "strike"
    modifier: Annotated[int, about("Modifier", low=-1000, high=1000, main=True, gm_only=True)] = 0
    distance: Annotated[int | None, about("Yards", low=0, blank="short", main=True)] = None
    spot: Annotated[str, about("Aim at", "Makes a strike a called shot.", kind="spot", blank="anywhere")] = ""
    pinpoint: Annotated[
        bool, about("Pinpoint, −40", "The eyes on the head, the windpipe on the neck, a finger on a hand.")
    ] = False
    run_up: Annotated[int, about("Feet of running space", low=0, high=1000)] = RUSH_FEET
    against: Annotated[str, about("Against", kind="choice", blank="its usual weapon", gm_only=True)] = ""
    parry: Annotated[
        Literal["", "none", "parry", "off-hand", "riposte"],
        about("Target's parry", labels=_PARRIES, gm_only=True),
    ] = ""
    parry_points: Annotated[
        int | None, about("Parry points", low=0, high=1000, blank="as on its sheet", gm_only=True)
    ] = None
    cost: Annotated[int | None, about("Action points", low=1, high=1000, blank="by speed", gm_only=True)] = (
        None
    )
    overrule: Annotated[
        bool, about("Overrule", "Allow what weapon, training, size or wounds rule out.", gm_only=True)
    ] = False
