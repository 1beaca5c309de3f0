"""What a maneuver does, beyond its damage, on a full hit."""

from collections.abc import Callable

from rules.dice import D100, d
from rules.play import Play
from rules.systems.hand_of_fate import afflictions, aiming, checks, ways
from rules.systems.hand_of_fate.blows import Blow
from rules.systems.hand_of_fate.plans import Plan
from rules.systems.hand_of_fate.sheet import SIZES
from rules.systems.hand_of_fate.telling import NOTHING, Sequel, news
from rules.trace import Step, counted, plus

_RUSH_BONUS = 2
_SAP_PERCENT = 5
_SAP_ROUNDS = d(10, 3)


def follow_through(play: Play, plan: Plan, blow: Blow | None) -> Sequel:
    if effect := _EFFECTS.get(plan.maneuver):
        return effect(play, plan, blow)
    return Sequel(news=afflictions.entangle(play, play.target)) if plan.harmless else NOTHING


def _no_effect(play: Play, label: str, reason: str) -> Sequel:
    return Sequel((Step(label, (reason,), "no effect", (play.target_id,)),))


def _disarm(play: Play, plan: Plan, blow: Blow | None) -> Sequel:
    actor, target, weapon = play.actor, play.target, plan.against
    if weapon is None:
        return _no_effect(play, "Grip", "no weapon in hand")
    if ways.lame_limb(play.ruleset, target, weapon):
        step = Step("Grip", ("the hand is unusable",), "fails", (target.id,))
        return Sequel((step,), afflictions.disarm(play, target, weapon))
    trained, sheet = plan.maneuver == "trained-disarm", target.sheet
    if trained:
        name, attribute, reason, penalty = "Muscle", sheet.muscle, "Disarm", actor.sheet.disarm
    else:
        name, attribute, reason, penalty = (
            "Endurance",
            sheet.endurance,
            "wound",
            blow.split.wound if blow else 0,
        )
    grip = checks.check(play, "grip", "Resistance", target, (sheet.willpower + attribute) // 2 - penalty)
    working = f"the average of Willpower and {name}{plus(-penalty, reason)}"
    steps = (grip.step("Grip", working, (actor.id,) if trained else ()),)
    return Sequel(
        steps, news(target, "holds on") if grip.passed else afflictions.disarm(play, target, weapon)
    )


def _trip(play: Play, plan: Plan, blow: Blow | None) -> Sequel:
    target = play.target
    if not (plan.overrule or aiming.legs(play.ruleset.body_of(target))):
        return _no_effect(play, "Trip", "no legs to pull")
    contest = checks.contest(play, play.actor, target)
    return Sequel(
        contest.steps(), afflictions.knock_down(play, target) if contest.won else news(target, "stays up")
    )


def _rush(play: Play, plan: Plan, blow: Blow | None) -> Sequel:
    actor, target = play.actor, play.target
    contest = checks.contest(play, actor, target, _RUSH_BONUS)
    fallen = [
        who for who, beaten in ((target, contest.won), (actor, contest.lost)) if beaten or contest.both_failed
    ]
    falls = tuple(part for who in fallen for part in afflictions.knock_down(play, who))
    return Sequel(contest.steps(), falls or (" Neither gives way.",))


def _sap(play: Play, plan: Plan, blow: Blow | None) -> Sequel:
    actor, target = play.actor, play.target
    if not plan.overrule and SIZES.index(target.sheet.size) > SIZES.index(actor.sheet.size):
        return _no_effect(play, "Knockout", "the target is of a larger size")
    if not (plan.overrule or plan.spot):
        return _no_effect(play, "Knockout", "no head to strike")
    points = 0 if blow is None else blow.damage if play.options.sap_before_armor else blow.split.wound
    if not points:
        return _no_effect(play, "Knockout", "no wound")
    roll, chance = play.roll("knockout", "Knockout", D100, actor), points * _SAP_PERCENT
    result = "knocked out" if roll.total <= chance else "stays awake"
    working = (roll, f" against {points} × {_SAP_PERCENT}% = {chance}%")
    step = Step("Knockout", working, result, (target.id,), "sap_before_armor")
    if roll.total > chance:
        return Sequel((step,))
    rounds = play.roll("rounds", "Rounds unconscious", _SAP_ROUNDS, actor)
    lasting = Step("Unconscious", (rounds,), counted(rounds.total, "round"), ())
    return Sequel((step, lasting), afflictions.knock_out(play, target, rounds.total))


_EFFECTS: dict[str, Callable[[Play, Plan, Blow | None], Sequel]] = {
    "disarm": _disarm,
    "trained-disarm": _disarm,
    "trip": _trip,
    "rush": _rush,
    "sap": _sap,
}
