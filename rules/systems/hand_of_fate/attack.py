"""The attack action: a strike or a maneuver, the parry that meets it, and any riposte."""

from rules import attacks
from rules.action import Chance
from rules.errors import Refusal
from rules.play import Play
from rules.systems.hand_of_fate import (
    afflictions,
    attack_form,
    holds,
    parries,
    plans,
    strike,
    swing_report,
    swings,
    traps,
    ways,
)
from rules.systems.hand_of_fate.orders import Attack
from rules.systems.hand_of_fate.ways import Way
from rules.trace import total


def attack(play: Play, orders: Attack) -> None:
    plan = plans.plan(play, orders)
    play.spend(play.actor, orders.cost or _cost(play, plan.way))
    if plan.maneuver == "trap":
        traps.trap(play, plan)
    elif plan.maneuver == "break":
        traps.snap(play, plan)
    else:
        parry = parries.declare(play, orders, plan.way)
        parries.settle(play, play.actor, plan.way.gear)
        outcome = _swing(play, plan, parry)
        if parry and _strikes_back(play, parry, outcome):
            _riposte(play, parry)


def _cost(play: Play, way: Way) -> int:
    cost: int = getattr(play.options, f"{way.gear.data.speed}_cost")
    return cost


def _swing(play: Play, plan: plans.Plan, parry: parries.Parry | None = None) -> strike.Outcome:
    swing = swings.swing(play, plan, parry)
    if play.explaining:
        play.report(swing_report.report(play, swing))
    if swing.actor.sheet.trapping:
        holds.let_go(play, play.actor_id, plan.way.gear)
    holds.review(play, play.actor)
    holds.review(play, play.target)
    return swing.outcome


def _strikes_back(play: Play, parry: parries.Parry, outcome: strike.Outcome) -> bool:
    if parry.kind != "riposte" or parry.barred or (outcome == "hit" and not play.options.riposte_always):
        return False
    return not play.ruleset.is_down(play.target) and bool(
        ways.usable(play.ruleset, play.target, parry.way.key)
    )


def _riposte(play: Play, parry: parries.Parry) -> None:
    """A blow of its own with the roles swapped, so that the GM can adjust it or strike it out alone."""
    outer = play.actor_id, play.target_id, play.scope
    play.actor_id, play.target_id, play.scope = play.target_id, play.actor_id, f"{play.scope}riposte/"
    if not play.struck_out:
        terms = [(parry.points, "riposte"), *afflictions.terms(play, play.actor, "attack")]
        play.spend(play.actor, _cost(play, parry.way))
        _swing(play, plans.Plan(parry.way, terms, riposte=True, rule="riposte_always"))
    play.actor_id, play.target_id, play.scope = outer


def odds(play: Play, orders: Attack) -> tuple[Chance, ...]:
    """An attack that would be refused has none. A defender who is yet to be asked does not parry."""
    try:
        plan = plans.plan(play, orders)
        if plan.maneuver in ("trap", "break"):
            return traps.trap_odds(play, plan) if plan.maneuver == "trap" else traps.snap_odds(play, plan)
        parry = parries.expected(play, orders, plan.way)
    except Refusal:
        return ()
    bonus = total(plan.terms + parries.defense_terms(play, parry))
    hit, lands = strike.at_least(strike.HIT - bonus), strike.at_least(strike.GLANCING - bonus)
    glancing = () if plan.harmless else (Chance("glancing", lands - hit, "partial"),)
    return (
        Chance("hit", hit, "hit"),
        *glancing,
        Chance("miss or fumble", 1 - (lands if glancing else hit), "miss"),
    )


ACTION = attacks.attack_action(Attack, attack, attack_form.offer, odds)
