"""Between fights: time passing, rest, and dice for their own sake."""

from typing import Annotated, Any

from msgspec import Struct

from rules import dice, turns, wounds
from rules.action import Action, Offer, Tweak
from rules.actions.care import worst_first
from rules.errors import Refusal
from rules.fields import about
from rules.play import Play
from rules.state import Combatant
from rules.trace import Mark, Name, Report, Step, counted

# Longer than any bleeding that stops by itself.
MAX_ROUNDS = 1000


class PassTime(Struct, frozen=True):
    rounds: Annotated[int, about("Rounds", low=1, high=MAX_ROUNDS, main=True)] = 10


def _let_rounds_pass(play: Play, who: Combatant, rounds: int) -> None:
    scope, explaining, play.explaining = play.scope, play.explaining, False
    for number in range(rounds):
        before = play[who.id]
        play.scope = f"{scope}round {number}/"
        turns.pass_round(play, before, in_turns=False)
        if play[who.id] == before and not any(condition.per_round for condition in before.conditions):
            break
    play.scope, play.explaining = scope, explaining


def pass_time(play: Play, inputs: PassTime) -> None:
    who = play.target
    if not who.present:
        return
    _let_rounds_pass(play, who, inputs.rounds)
    lost = who.hp - play.target.hp
    news = Mark(f" and loses {lost}" if lost else "", "harm", who.id)
    play.report(Report((Name(who.id), f" waits {counted(inputs.rounds, 'round')}", news, "."), who.id))


class Rest(Struct, frozen=True):
    days: Annotated[int, about("Days", low=1, high=1000, main=True)] = 1
    per_day: Annotated[int | None, about("Hit points a day", low=0, main=True)] = None


def offer_rest(play: Play, inputs: Rest) -> Offer:
    return Offer({"per_day": Tweak(default=play.options.rest_per_day)})


def rest(play: Play, inputs: Rest) -> None:
    """Whatever still bleeds runs its course first."""
    who = play.target
    if who.fate == "dead" or not who.present:
        return
    _let_rounds_pass(play, who, MAX_ROUNDS)
    if wounds.bleeding_wounds(play.target) or any(c.per_round for c in play.target.conditions):
        raise Refusal(f"{who.name} is losing hit points without end. Stop that before resting.")
    rate = play.options.rest_per_day if inputs.per_day is None else inputs.per_day
    rested = play.put(wounds.heal(play.target, inputs.days * rate, worst_first(play.target)))
    news = Mark(f": {who.hp} → {rested.hp} hit points", "good" if rested.hp >= who.hp else "harm", who.id)
    play.report(Report((Name(who.id), f" rests {counted(inputs.days, 'day')}", news, "."), who.id))


class FreeRoll(Struct, frozen=True):
    dice: Annotated[str, about("Dice", kind="dice", required=True, main=True)] = "d100"
    shown: Annotated[bool, about("Players see it", main=True)] = False


def free_roll(play: Play, inputs: FreeRoll) -> None:
    roll = play.roll("roll", "Roll", dice.parse(inputs.dice), Combatant(name="", max_hp=1), quiet=True)
    headline = (f"{inputs.dice} comes up {roll.total}",)
    steps = (Step("Roll", (roll,), str(roll.total), reveals=()),)
    play.report(Report((*headline, "."), headline=headline, steps=steps, private=not inputs.shown))


ACTIONS: tuple[Action[Any], ...] = (
    Action("pass_time", "Let time pass", PassTime, pass_time, place="panel"),
    Action("rest", "Rest", Rest, rest, place="panel", offer=offer_rest),
    Action("roll", "Roll dice", FreeRoll, free_roll, target="none", place="panel", shortcut="r"),
)
