"""Damage that the GM types: "12 slash to the head"."""

from typing import Annotated, Literal

from msgspec import Struct

from rules import attacks
from rules.asking import Roll
from rules.fields import about
from rules.play import Play
from rules.state import Combatant
from rules.systems.hand_of_fate import armor, blows, telling
from rules.telling import location_step
from rules.trace import BY_THE_GM, Report, Step

Spot = Annotated[str, about("Where", kind="spot", blank="roll for it", main=True)]

_TYPES = {"slash": "", "crush": "", "pierce": "", "special": "Untyped", "direct": ""}


class Typed(Struct, frozen=True):
    amount: attacks.AmountInput = ""
    type: Annotated[
        Literal["slash", "crush", "pierce", "special", "direct"],
        about(
            "Type", "Direct damage passes armor, does not bleed and needs no spot.", labels=_TYPES, main=True
        ),
    ] = "special"
    spot: Spot = ""
    penetration: Annotated[int, about("Penetration", low=0, high=1000)] = 0
    enervation: Annotated[bool, about("Enervation")] = False


def roll_amount(play: Play, amount: str, by: Combatant, *, quiet: bool) -> tuple[Roll, int]:
    """The roll, and the damage once the GM has had the last word."""
    roll = attacks.roll_typed(play, amount, by, "dice", quiet=quiet)
    return roll, attacks.ruled_damage(play, roll.total)


def amount_step(roll: Roll, dealt: int, *whose: str) -> Step:
    overruled = (f", {BY_THE_GM}",) if dealt != max(0, roll.total) else ()
    return Step("Damage", (roll if roll.dice else str(roll.total), *overruled), str(dealt), whose)


def deal(play: Play, inputs: Typed) -> None:
    who, direct = play.target, inputs.type == "direct"
    place = (attacks.place if direct else attacks.named_or_rolled)(play, inputs.spot)
    roll, damage = roll_amount(play, inputs.amount, who, quiet=True)
    cover = armor.Cover(0) if direct else armor.cover_at(who, place.spot, inputs.type, inputs.penetration)
    cause = attacks.typed_cause("" if inputs.type == "special" else inputs.type)
    blow = blows.land(
        play, place, damage, inputs.type, cover, bleeds=not direct, enervation=inputs.enervation, cause=cause
    )
    if play.explaining:
        steps = (
            *([location_step(play, place)] if place.spot else []),
            amount_step(roll, damage, who.id),
            *(telling.wound_steps(play, blow) if direct else telling.harm_steps(play, blow)),
        )
        line = (*telling.struck(blow), " is hit", *telling.aftermath(play, blow))
        play.report(Report(line, who.id, headline=telling.headline(blow), steps=steps))


ACTION = attacks.damage_action(Typed, deal)
