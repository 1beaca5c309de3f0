"""An attack roll as the table reads it."""

from collections.abc import Iterator

from rules.attacks import UNARMED
from rules.play import Play
from rules.systems.hand_of_fate import afflictions, skill, strike, telling
from rules.systems.hand_of_fate.orders import MANEUVERS
from rules.systems.hand_of_fate.parries import Parry
from rules.systems.hand_of_fate.sheet import GUARDS
from rules.systems.hand_of_fate.swings import Swing
from rules.telling import location_step
from rules.trace import Mark, Name, Report, Step, Text, added, figure, plus, signed


def report(play: Play, swing: Swing) -> Report:
    headline, line = _words(play, swing)
    steps = (*_steps(play, swing), *swing.sequel.steps)
    return Report((*line, *swing.sequel.news), swing.target.id, swing.actor.id, headline, steps)


def _words(play: Play, swing: Swing) -> tuple[Text, Text]:
    """The headline and the line."""
    plan, actor, target = swing.plan, Name(swing.actor.id), Name(swing.target.id)
    tried = (
        "riposte" if plan.riposte else "" if plan.maneuver == "strike" else MANEUVERS[plan.maneuver].lower()
    )
    how = (Mark(f" ({tried})", "dim"),) if tried else ()
    if blow := swing.blow:
        verb = " hits " if swing.outcome == "hit" else " grazes "
        return telling.headline(blow), (
            actor,
            verb,
            *telling.struck(blow),
            *how,
            *telling.aftermath(play, blow),
        )
    if swing.outcome == "hit":
        return (tried.capitalize() or "Entangled",), (actor, " catches ", target, *how, ".")
    if swing.outcome == "fumble":
        return ("Fumble",), (actor, " fumbles against ", target, *how, ".")
    if swing.parry and swing.outcome == "miss" and swing.final + swing.parry.bonus >= strike.GLANCING:
        return ("Parried",), (target, " parries ", actor, "'s attack", *how, ".")
    return ("Miss" if swing.outcome == "miss" else "No effect",), (actor, " misses ", target, *how, ".")


def _steps(play: Play, swing: Swing) -> Iterator[Step]:
    plan, actor = swing.plan, swing.actor
    if plan.way.gear.total is None and not plan.riposte:
        yield _bonus_step(swing)
    if swing.parry and not (swing.parry.barred and plan.way.ranged):
        yield _parry_step(swing.parry, swing.target.id)
    working = (*telling.open_roll(swing.roll), added(swing.terms))
    rule = play.ruleset.foremost(plan.rule, *afflictions.penalty_rules(actor, swing.target))
    yield Step(
        "Strike", working, f"{figure(swing.final)}, {swing.outcome}", (actor.id, swing.target.id), rule
    )
    if swing.blow and swing.damage:
        bare = plan.way.key == UNARMED and not actor.sheet.unarmed_damage
        yield location_step(play, swing.blow.place)
        yield telling.damage_step(
            actor,
            plan.way,
            swing.damage,
            swing.blow.damage,
            swing.target.id,
            "unarmed_damage" if bare else "",
        )
        yield from telling.harm_steps(play, swing.blow)


def _bonus_step(swing: Swing) -> Step:
    gear = swing.plan.way.gear
    bonus = skill.worked_out(swing.actor, gear)
    terms = (
        (bonus.discipline, "Discipline"),
        (bonus.focus, "focus"),
        (bonus.magic, "magic"),
        (-bonus.weight, "weight"),
    )
    working = f"{gear.name}: {bonus.base} base{'' if bonus.familiar else ' (halved: unfamiliar)'}"
    return Step("Bonus", (working + added(terms),), signed(bonus.total), (swing.actor.id,))


def _parry_step(parry: Parry, whose: str) -> Step:
    if parry.barred:
        return Step(GUARDS[parry.kind], (parry.barred,), "none", (whose,))
    working = f"{parry.way.gear.name}: {parry.points} of the {parry.limit} points it can assign"
    return Step(
        GUARDS[parry.kind], (working + plus(-parry.penalty, "empty-handed"),), signed(parry.bonus), (whose,)
    )
