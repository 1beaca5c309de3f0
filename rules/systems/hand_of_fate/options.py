"""What a campaign may change."""

from typing import Annotated, Literal

from msgspec import Struct

from rules import system
from rules.charts import check_chart
from rules.errors import Refusal
from rules.fields import about

BAND_NAMES = ("short", "medium", "long", "extreme")

_ORDERS = {"turns": "One turn each, most points first", "countdown": "Countdown of action points"}
_OPPOSED = {"higher": "The higher roll wins", "margin": "The greater margin wins"}
_MISHAPS = {
    "": "Nothing more",
    "stumble": "Loses this much Defense",
    "drop": "Drops the weapon",
    "wear": "Weapon loses this much",
    "fall": "Falls prone",
}


class Band(Struct, frozen=True):
    modifier: Annotated[int, about("Strike modifier", low=-500, high=500)] = 0
    thrown: Annotated[int, about("Thrown, up to yards", low=1, high=10_000)] = 10


class Fumble(Struct, frozen=True):
    low: Annotated[int, about("From", low=1, high=100)] = 1
    high: Annotated[int, about("To", low=1, high=100)] = 100
    effect: Annotated[Literal["", "stumble", "drop", "wear", "fall"], about("Effect", labels=_MISHAPS)] = ""
    amount: Annotated[int, about("Amount", low=0, high=500)] = 0
    text: Annotated[str, about("Words for the log")] = ""


class Options(system.Options, frozen=True, kw_only=True):
    turn_order: Annotated[Literal["turns", "countdown"], about("Turn order", labels=_ORDERS)] = "turns"
    fast_cost: Annotated[int, about("Cost of a fast attack", low=1, high=1000, house=True)] = 30
    average_cost: Annotated[
        int, about("Cost of an average attack", "And of a turn with no attack.", low=1, high=1000, house=True)
    ] = 40
    slow_cost: Annotated[int, about("Cost of a slow attack", low=1, high=1000, house=True)] = 50
    unarmed_damage: Annotated[str, about("Unarmed damage", kind="dice", house=True)] = "d3"
    weapon_wear: Annotated[int, about("Hit points a damaged weapon loses", low=0, high=100, house=True)] = 1
    check_dice: Annotated[
        str, about("Dice of a check or save", "It succeeds at or under the score.", kind="dice", house=True)
    ] = "d100"
    small_spots: Annotated[
        str, about("Spots called at −20", "Words of their names. Other spots take −10.", house=True)
    ] = "neck shoulder elbow forearm hand knee shin foot"
    prone_penalty: Annotated[int, about("Prone: off strikes and Defense", low=0, high=500, house=True)] = 20
    net_penalty: Annotated[int, about("Entangled: off strikes and Defense", low=0, high=500, house=True)] = 20
    recover_weapon: Annotated[bool, about("The disarmed pick their weapon up after a turn", house=True)] = (
        True
    )
    riposte_always: Annotated[bool, about("A riposte strikes back even after a full hit", house=True)] = False
    trap_wins_ties: Annotated[bool, about("A tied Trap goes to the attacker", house=True)] = False
    sap_before_armor: Annotated[bool, about("Sap counts damage before armor", house=True)] = False
    sap_helm: Annotated[
        int,
        about(
            "Lowest Armor Rating that is a helm to Sap", "With 0, any headgear.", low=0, high=100, house=True
        ),
    ] = 0
    opposed_checks: Annotated[
        Literal["higher", "margin"],
        about("When both pass an opposed check", labels=_OPPOSED, house=True),
    ] = "higher"
    bands: Annotated[
        tuple[Band, ...], about("Range bands", "Short, medium, long and extreme, in that order.", house=True)
    ] = (Band(0, 10), Band(-10, 20), Band(-25, 30), Band(-50, 40))
    fumbles: Annotated[tuple[Fumble, ...], about("Fumble chart, d100", house=True)] = (
        Fumble(1, 35),
        Fumble(36, 60, "stumble", 10),
        Fumble(61, 75, "wear", 3),
        Fumble(76, 90, "drop"),
        Fumble(91, 100, "fall"),
    )


def check(options: Options) -> None:
    if len(options.bands) != len(BAND_NAMES):
        raise Refusal("Range bands: Give four rows: short, medium, long and extreme.", "bands")
    for number, (nearer, band) in enumerate(zip(options.bands, options.bands[1:], strict=False), 2):
        if band.thrown <= nearer.thrown:
            raise Refusal(f"Range bands: row {number} must reach past {nearer.thrown} yards.", "bands")
    check_chart("Fumble chart", "fumbles", ((row.low, row.high) for row in options.fumbles), 100)
