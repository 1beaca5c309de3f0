"""DR that a spell grants for a while."""

from typing import Annotated

from msgspec import Struct

from rules.action import Action
from rules.conditions import for_rounds
from rules.fields import about
from rules.play import Play
from rules.state import Combatant, Condition
from rules.trace import Mark, Name, Report


class Ward(Struct, frozen=True):
    dr: Annotated[int, about("DR", "Replaces an earlier spell's.", low=1, main=True, required=True)] = 20
    rounds: Annotated[int | None, about("Rounds", low=1, high=1000, blank="no limit", main=True)] = None


def spell_dr(who: Combatant) -> int:
    total: int = who.sheet.spell_dr
    for condition in who.conditions:
        total += int(condition.data.get("dr", 0))
    return total


def ward(play: Play, inputs: Ward) -> None:
    condition = Condition(name="warded", data={"dr": inputs.dr})
    who = play.afflict(
        play.target, for_rounds(play, condition, inputs.rounds) if inputs.rounds else condition
    )
    play.report(Report((Name(who.id), " is warded", Mark(f": {inputs.dr} DR", "good", who.id), "."), who.id))


WARD = Action("ward", "Spell DR", Ward, ward, place="panel")
