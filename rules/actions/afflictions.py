"""Putting conditions on and taking them off."""

from typing import Annotated, Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.action import Action, Offer, Tweak
from rules.conditions import for_rounds
from rules.errors import Refusal
from rules.fields import Choice, about
from rules.play import Play
from rules.ruleset import Ruleset
from rules.state import Condition
from rules.trace import Name, Report

_USUAL = ("blinded", "burning", "frightened", "grappled", "invisible", "poisoned", "prone", "stunned")
_LASTS = {
    "rounds": "A number of rounds",
    "start": "Until the start of a turn",
    "end": "Until the end of a turn",
}


class Afflict(Struct, frozen=True):
    name: Annotated[str, about("Condition", required=True, main=True)] = ""
    lasts: Annotated[Literal["rounds", "start", "end"], about("Lasts", labels=_LASTS, main=True)] = "rounds"
    rounds: Annotated[int | None, about("Rounds", low=1, high=1000, blank="no limit", main=True)] = None
    whose: Annotated[str, about("Whose next turn", kind="combatant", blank="its own", main=True)] = ""
    per_round: Annotated[str, about("Damage each round", kind="dice")] = ""
    attack: Annotated[int | None, about("Attack modifier")] = None
    defense: Annotated[int | None, about("Defense modifier")] = None
    damage: Annotated[int | None, about("Damage modifier")] = None
    secret: Annotated[bool, about("Only the GM sees it")] = False


def listed(ruleset: Ruleset) -> dict[str, Condition]:
    usual = {name: Condition(name=name) for name in _USUAL}
    usual["unconscious"] = Condition(name="unconscious", helpless=True)
    return usual | {condition.name.casefold(): condition for condition in ruleset.system.conditions}


def offer(play: Play, inputs: Afflict) -> Offer:
    by_rounds = inputs.lasts == "rounds"
    return Offer(
        {
            "name": Tweak(tuple(Choice(name, name) for name in sorted(listed(play.ruleset)))),
            "lasts": Tweak(hidden=play.fight is None),
            "rounds": Tweak(hidden=not by_rounds),
            "whose": Tweak(hidden=by_rounds),
        }
    )


def afflict(play: Play, inputs: Afflict) -> None:
    who = play.target
    typed = {n: getattr(inputs, n) for n in ("attack", "defense", "damage") if getattr(inputs, n) is not None}
    condition = listed(play.ruleset).get(inputs.name.casefold()) or Condition(name=inputs.name)
    condition = replace(
        condition, per_round=inputs.per_round or condition.per_round, secret=inputs.secret, **typed
    )
    if inputs.lasts != "rounds":
        anchor = inputs.whose or who.id
        if not play.encounter.seat(anchor):
            raise Refusal("That combatant has no turn in this encounter.", "whose")
        condition = replace(condition, until=inputs.lasts, anchor=anchor)
    elif inputs.rounds:
        condition = for_rounds(play, condition, inputs.rounds)
    play.afflict(who, condition)
    play.report(Report((Name(who.id), f" is {condition.name}."), who.id, private=condition.secret))


class Lift(Struct, frozen=True):
    item: Annotated[str, about("Condition", kind="item", required=True)] = ""


def lift(play: Play, inputs: Lift) -> None:
    who = play.target
    for condition in who.conditions:
        if condition.id == inputs.item:
            play.put(who.without(condition.id))
            play.report(Report((Name(who.id), f": {condition.name} ends."), who.id, private=condition.secret))


ACTIONS: tuple[Action[Any], ...] = (
    Action("condition", "Condition", Afflict, afflict, place="panel", offer=offer, shortcut="c"),
    Action("lift", "End condition", Lift, lift),
)
