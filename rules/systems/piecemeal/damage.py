"""Damage that the GM types."""

from typing import Annotated

from msgspec import Struct

from rules import dice
from rules.action import Action
from rules.errors import Refusal
from rules.fields import about
from rules.play import Play
from rules.systems.piecemeal import blow, explain, location
from rules.systems.piecemeal.location import Located
from rules.systems.piecemeal.model import AIM_LABELS, TYPE_LABELS, Aim, DamageType


class Damage(Struct, frozen=True):
    amount: Annotated[str, about("Damage", kind="phrase", required=True, main=True)] = ""
    type: Annotated[DamageType, about("Type", labels=TYPE_LABELS, main=True)] = "slashing"
    spot: Annotated[
        str,
        about(
            "Where",
            "Direct damage with no spot is to the whole body.",
            kind="spot",
            blank="roll for it",
            main=True,
        ),
    ] = ""
    aim: Annotated[Aim, about("Aim", labels=AIM_LABELS)] = ""


def damage(play: Play, inputs: Damage) -> None:
    who, amount = play.target, dice.parse(inputs.amount)
    if amount.highest < 0:
        raise Refusal("Damage: It cannot be negative.", "amount")
    located = Located(inputs.spot)
    if not inputs.spot and inputs.type != "direct":
        (first,) = play.roll_together(location.first_ask(play, who, quiet=True))
        located = location.follow(play, first, inputs.aim, who, quiet=True)
    roll = play.roll("damage", "Damage", amount, who, quiet=True)
    landed = blow.land(
        play, roll.total, inputs.type, location.as_ruled(play, located), f"{inputs.type} damage"
    )
    if play.explaining:
        play.report(explain.typed(play, landed, roll))


DAMAGE = Action("damage", "Damage", Damage, damage, place="panel", shortcut="d")
