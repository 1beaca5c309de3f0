"""Trap, and Trap and Break: the two maneuvers that go against a weapon instead of its owner."""

from rules import attacks
from rules.action import Chance
from rules.play import Play
from rules.state import Gear
from rules.systems.hand_of_fate import blows, checks, damage, holds, parries, plans, skill, strike, telling
from rules.systems.hand_of_fate.plans import Plan
from rules.trace import Mark, Name, Report, Step, Text, added, figure, total


def _report(play: Play, headline: str, line: Text, *steps: Step) -> None:
    play.report(Report((Name(play.actor_id), *line), play.target_id, play.actor_id, (headline,), steps))


def _nothing_held(play: Play) -> None:
    step = Step("Trap", ("no weapon in hand",), "no effect", ())
    _report(play, "Nothing to trap", (" finds no weapon to trap on ", Name(play.target_id), "."), step)


def _lead_needed(play: Play) -> int:
    return 0 if play.options.trap_wins_ties else 1


def trap(play: Play, plan: Plan) -> None:
    actor, target, held = play.actor, play.target, plan.against
    holds.let_go(play, actor.id)
    parries.settle(play, actor, plan.way.gear)
    if held is None:
        _nothing_held(play)
        return
    opposing = plans.attacker_terms(play, target, held)
    roll = strike.roll_open(play, "strike", "Trap", actor)
    answer = strike.roll_open(play, "opposed", "Against the trap", target)
    mine, theirs = roll.total + total(plan.terms), answer.total + total(opposing)
    caught = mine - theirs >= _lead_needed(play)
    if caught:
        holds.begin(play, actor, plan.way.gear, target, held)
    tie = "trap_wins_ties" if mine == theirs else ""
    _report(
        play,
        "Weapon trapped" if caught else "The trap fails",
        (" traps " if caught else " fails to trap ", Name(target.id), "'s weapon."),
        Step("Trap", (*telling.open_roll(roll), added(plan.terms)), figure(mine), (actor.id,)),
        Step(
            "Opposed",
            (*telling.open_roll(answer), added(opposing)),
            figure(theirs),
            (target.id,),
            tie,
        ),
    )


def trap_odds(play: Play, plan: Plan) -> tuple[Chance, ...]:
    chance = 0.0
    if plan.against:
        behind = total(plans.attacker_terms(play, play.target, plan.against)) - total(plan.terms)
        chance = strike.ahead_by(behind + _lead_needed(play))
    return (Chance("trapped", chance, "hit"), Chance("fails", 1 - chance, "miss"))


def _blade(play: Play, plan: Plan) -> Gear | None:
    """The trapped weapon, or the one in hand where the GM has waived the trap."""
    hold = holds.kept_by(play, play.actor)
    return hold.held if hold and hold.victim == play.target_id else plan.against


def _can_snap(plan: Plan, blade: Gear) -> bool:
    return bool(blade.integrity) and (plan.overrule or "snap" in blade.data.can)


def snap(play: Play, plan: Plan) -> None:
    actor, target, blade = play.actor, play.target, _blade(play, plan)
    if blade is None:
        _nothing_held(play)
        return
    wrench = (" wrenches at ", Name(target.id), "'s weapon")
    if not _can_snap(plan, blade):
        step = Step("Weapon", (f"{blade.name} is no thin blade",), "no effect", (target.id,))
        _report(play, "The weapon holds", (*wrench, "."), step)
        return
    rolled, _ = damage.roll_dice(play, actor, plan.way, large=False)
    worked = damage.add_up(actor, plan.way, rolled, int(skill.muscle_bonus(actor) / 2))
    dealt = attacks.ruled_damage(play, worked.total)
    save = checks.check(play, "save", "Weapon's save", target, blade.data.save)
    lost = 0 if save.passed else min(dealt, blade.integrity or 0)
    blows.wear_down(play, target, blade, lost)
    broken = lost == blade.integrity
    _report(
        play,
        "The weapon snaps" if broken else "The weapon holds",
        (*wrench, Mark(f": {lost} to the {blade.name}", "harm", target.id), ". It snaps." if broken else "."),
        telling.damage_step(actor, plan.way, worked, dealt, muscle="half Muscle"),
        save.step("Save"),
        Step("Weapon", (telling.loss(blade, lost),), "broken" if broken else str(lost), (target.id,)),
    )
    holds.review(play, play.target)


def snap_odds(play: Play, plan: Plan) -> tuple[Chance, ...]:
    blade = _blade(play, plan)
    holds_up = checks.chance_to_pass(play, blade.data.save) if blade and _can_snap(plan, blade) else 1.0
    return (Chance("damaged", 1 - holds_up, "hit"), Chance("unharmed", holds_up, "miss"))
