"""Claw, claw, bite: several of a system's attacks in one command."""

from typing import Any

from rules import inputs
from rules.action import Action, Offer
from rules.errors import Refusal
from rules.play import Play
from rules.state import Combatant, Gear, Nothing

_NO_ROUTINE = "No ready weapon has “Attacks in a routine” set. Edit the weapons to make one."


def blows_of(who: Combatant) -> list[Gear]:
    return [gear for gear in who.gear if gear.in_use for _ in range(gear.routine)]


def offer(play: Play, _: Nothing) -> Offer:
    return Offer(unavailable="" if blows_of(play.actor) else _NO_ROUTINE)


def routine(play: Play, _: Nothing) -> None:
    attack = next(action for action in play.ruleset.system.actions if action.key == "attack")
    blows, scope = blows_of(play.actor), play.scope
    if not blows:
        raise Refusal(_NO_ROUTINE)
    for number, gear in enumerate(blows, 1):
        play.scope = f"{scope}blow {number}/"
        if not play.struck_out and play.actor.item(gear.id).in_use:
            attack.run(play, inputs.read(play, attack, {"weapon": gear.id}))


ACTIONS: tuple[Action[Any], ...] = (
    Action(
        "routine",
        "Routine",
        Nothing,
        routine,
        actor="needed",
        place="panel",
        offer=offer,
        players="attack",
        verb="attacks",
        shortcut="o",
    ),
)
