"""Spending Vitality, with the armor's surcharge, and getting it back."""

import dataclasses
from typing import Annotated

from msgspec import Struct

from rules.action import Action, Offer, Tweak
from rules.actions import downtime
from rules.errors import Refusal
from rules.fields import about
from rules.play import Play
from rules.state import Combatant
from rules.systems.kalys import burden
from rules.trace import Mark, Name, Report, Step, plus


def left(who: Combatant) -> int:
    points: int = who.sheet.vitality - who.sheet.vitality_spent
    return max(0, points)


class Spend(Struct, frozen=True):
    points: Annotated[int, about("Vitality", low=1, main=True)] = 1


def offer_spend(play: Play, inputs: Spend) -> Offer:
    who = play.actor
    extra = burden.extra_vitality(who)
    return Offer({"points": Tweak(help=f"{left(who)} left." + f" Armor adds {extra}." * bool(extra))})


def spend(play: Play, inputs: Spend) -> None:
    who = play.actor
    extra = burden.extra_vitality(who)
    cost = inputs.points + extra
    if cost > left(who):
        raise Refusal(f"Vitality: This costs {cost}, and {left(who)} is left.", "points")
    who = play.put(who.with_sheet(vitality_spent=who.sheet.vitality_spent + cost))
    headline = (Name(who.id), " spends", Mark(f" {cost}", of=who.id), " Vitality")
    steps = (
        Step("Cost", (f"{inputs.points}{plus(extra, 'for armor')}",), str(cost), (who.id,)),
        Step("Left", (f"{left(who) + cost} − {cost}",), str(left(who)), (who.id,)),
    )
    play.report(Report((*headline, "."), who.id, who.id, headline, steps))


class Recover(Struct, frozen=True):
    points: Annotated[int | None, about("Vitality", low=1, blank="all", main=True)] = None


def recover(play: Play, inputs: Recover) -> None:
    who = play.target
    missing = who.sheet.vitality - left(who)
    gained = min(missing, inputs.points or missing)
    play.put(who.with_sheet(vitality_spent=missing - gained))
    play.report(Report((Name(who.id), " recovers", Mark(f" {gained}", "good", who.id), " Vitality."), who.id))


def rest(play: Play, inputs: downtime.Rest) -> None:
    downtime.rest(play, inputs)
    who = play.target
    if who.sheet.vitality_spent and who.present and who.fate != "dead":
        recover(play, Recover())


SPEND = Action(
    "spend_vitality",
    "Spend Vitality",
    Spend,
    spend,
    actor="needed",
    target="none",
    place="panel",
    offer=offer_spend,
    players="turn",
    verb="spends Vitality",
)
RECOVER = Action("recover_vitality", "Recover Vitality", Recover, recover, place="panel")
REST = dataclasses.replace(next(action for action in downtime.ACTIONS if action.key == "rest"), run=rest)
