"""Damage that the GM types."""

from typing import Annotated

from msgspec import Struct

from rules import attacks
from rules.fields import about
from rules.play import Play
from rules.systems.piecemeal import blow, explain, location
from rules.systems.piecemeal.location import Located
from rules.systems.piecemeal.model import AIM_LABELS, TYPE_LABELS, Aim, DamageType


class Damage(Struct, frozen=True):
    amount: attacks.AmountInput = ""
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
    who = play.target
    roll = attacks.roll_typed(play, inputs.amount, who)
    located = Located(inputs.spot)
    if not inputs.spot and inputs.type != "direct":
        (first,) = play.roll_together(attacks.location_die(play, who, quiet=True))
        located = location.follow(play, first, inputs.aim, who, quiet=True)
    landed = blow.land(
        play, roll.total, inputs.type, location.as_ruled(play, located), attacks.typed_cause(inputs.type)
    )
    if play.explaining:
        play.report(explain.typed(play, landed, roll))


DAMAGE = attacks.damage_action(Damage, damage)
