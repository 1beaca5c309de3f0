"""How combatants behave when nobody plays them."""

from collections.abc import Iterator, Mapping
from random import Random

from rules.action import Command
from rules.ruleset import Ruleset
from rules.state import Combatant

MAX_ROUNDS = 100
# A deadlock is called once both of these have passed with no harm to anybody or to any armor.
QUIET_ROUNDS, QUIET_TURNS = 10, 300

STATED = (
    "On each turn a combatant attacks once with its usual weapon, or makes its whole routine if it has one.",
    "It keeps to its last target until that one is down or repels it, and then picks an enemy at random.",
    "Allies fight beside the party, and a third side fights both. Hidden combatants join in at once.",
    "Everybody is within reach, and missiles fly at short range.",
    "Defenders follow the standing choices on their sheets. Where they would be asked, they take the first "
    "option.",
    "Nobody uses a maneuver or a spell, heals, bandages, flees or surrenders.",
    "Before a fight has begun, ties in initiative are broken by lot.",
    f"A fight is a stalemate after {MAX_ROUNDS} rounds, or sooner once nobody has been harmed for "
    f"{QUIET_ROUNDS} rounds and {QUIET_TURNS} turns.",
)


def camp_of(who: Combatant) -> str:
    return "party" if who.side == "allies" else who.side


def is_standing(ruleset: Ruleset, who: Combatant) -> bool:
    return not ruleset.status_of(who)


def attacks(actor: Combatant, standing: Mapping[str, str], rng: Random) -> Iterator[Command]:
    """What to try, until the rules allow one. `standing` gives the camp of each who still fights."""
    camp, target = standing[actor.id], actor.last_target
    if standing.get(target, camp) == camp:
        target = rng.choice([other for other, theirs in standing.items() if theirs != camp])
    for gear in actor.gear:
        if gear.routine and gear.in_use:
            yield Command("routine", (actor.id,), (target,))
            break
    yield Command("attack", (actor.id,), (target,))
