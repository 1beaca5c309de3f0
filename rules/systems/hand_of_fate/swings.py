"""One attack roll, from the d100 to the wound."""

from msgspec import Struct

from rules import attacks
from rules.play import Play
from rules.state import Combatant
from rules.systems.hand_of_fate import (
    aiming,
    armor,
    blows,
    damage,
    maneuvers,
    mishaps,
    parries,
    skill,
    strike,
)
from rules.systems.hand_of_fate.plans import Plan
from rules.systems.hand_of_fate.telling import NOTHING, Sequel
from rules.trace import Term, total


class Swing(Struct, frozen=True):
    actor: Combatant  # both as they were
    target: Combatant
    plan: Plan
    parry: parries.Parry | None
    roll: strike.OpenRoll
    terms: list[Term]
    final: int
    outcome: strike.Outcome
    damage: damage.Damage | None
    blow: blows.Blow | None
    sequel: Sequel


def swing(play: Play, plan: Plan, parry: parries.Parry | None = None) -> Swing:
    actor, target = play.actor, play.target
    terms = plan.terms + parries.defense_terms(play, parry)
    roll = strike.roll_open(play, "strike", "Riposte" if plan.riposte else "Strike", actor)
    final = roll.total + total(terms)
    outcome = strike.outcome_of(final)
    if plan.way.ranged:
        mishaps.loose(play, plan.way)
    worked, blow, sequel = None, None, NOTHING
    if outcome == "fumble":
        sequel = mishaps.fumble(play, plan.way)
    elif outcome != "miss":
        if not plan.harmless:
            worked, blow = _land(play, plan, final, full=outcome == "hit")
        if outcome == "hit":
            sequel = maneuvers.follow_through(play, plan, blow)
        sequel += mishaps.wear(play, plan.way, final)
    return Swing(actor, target, plan, parry, roll, terms, final, outcome, worked, blow, sequel)


def _land(play: Play, plan: Plan, final: int, *, full: bool) -> tuple[damage.Damage, blows.Blow]:
    """Only a full hit lands where it was aimed."""
    actor, target, way = play.actor, play.target, plan.way
    aimed = plan.spot if full else ""
    if full and not aimed and plan.maneuver == "trip":
        aimed = aiming.any_leg(play, target)
    location = () if aimed else (attacks.location_die(play, actor),)
    rolled, located = damage.roll_dice(
        play, actor, way, *location, large=target.sheet.size in ("large", "huge")
    )
    place = attacks.place(play, aimed or located[0])
    worked = damage.add_up(actor, way, rolled, skill.muscle_bonus(actor), final, halved=plan.riposte)
    fingers = plan.pinpoint and place.spot == aimed and aiming.is_hand(aimed)
    cover = armor.cover_at(target, place.spot, way.use.type, way.head.penetration, fingers=fingers)
    dealt = attacks.ruled_damage(play, worked.total)
    return worked, blows.land(play, place, dealt, way.use.type, cover, enervation=way.enervation)
