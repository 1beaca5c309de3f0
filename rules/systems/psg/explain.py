"""Turns results into reports."""

from collections.abc import Iterator

from rules import telling
from rules.asking import Roll
from rules.attacks import UNARMED
from rules.play import Play
from rules.state import Combatant
from rules.systems.psg import knockback
from rules.systems.psg.harm import Harm
from rules.systems.psg.knockback import FIGURES, Impact, Knock
from rules.systems.psg.outfit import Outfit
from rules.systems.psg.strike import Aim, Strike, ac_bonus
from rules.trace import (
    BY_THE_GM,
    Mark,
    Name,
    Part,
    Report,
    Step,
    Terms,
    Text,
    added,
    figure,
    modifiers,
    plus,
    total,
)


def summed(terms: Terms) -> str:
    return added(terms).removeprefix(" + ")


def deflection(who: Combatant) -> str:
    return added(Outfit.of(who).deflection()) + modifiers(who, "defense")


def _ac_step(play: Play, who: Combatant, roll: Roll | None, face: int) -> Step:
    outfit = Outfit.of(who)
    lowered = play.options.unskilled_die and outfit.unskilled
    die: Text = (f"{face} rolled earlier this {play.options.ac_rolled}",)
    if roll:
        die = (roll, f" Dexterity ({roll.dice}, unskilled)" if lowered else " Dexterity")
    rule = "ac_rolled" if roll is None else "unskilled_die" if lowered else ""
    return Step("Armor Class", (*die, deflection(who)), figure(face + ac_bonus(who, outfit)), (who.id,), rule)


def _own_roll(who: Combatant, what: str, step: Step) -> Report:
    line = (Name(who.id), f" rolls {what}", Mark(f": {step.result}", of=who.id), ".")
    return Report(line, who.id, "", (what, line[2]), (step,), private=who.side != "party")


def armor_class(play: Play, who: Combatant, roll: Roll) -> Report:
    return _own_roll(who, "Armor Class", _ac_step(play, who, roll, roll.total))


def resistance(who: Combatant, label: str, roll: Roll, terms: Terms) -> Report:
    return _own_roll(
        who, label, Step(label, (roll, added(terms)), figure(roll.total + total(terms)), (who.id,))
    )


def strike_steps(play: Play, aim: Aim, strike: Strike) -> list[Step]:
    actor, reached = play.actor, strike.roll.total + aim.bonus
    parts = (strike.roll, added(aim.terms) + modifiers(actor, "attack"))
    steps = [
        Step("Attack", parts, f"{figure(reached)}, {'hit' if strike.hit else 'miss'}", (actor.id,)),
        _ac_step(play, play.target, strike.ac_roll, strike.ac_face),
    ]
    if reached == strike.ac_face + aim.ac_bonus:
        steps.append(Step("Tie", ("The attack equals AC",), "hit" if strike.hit else "miss", rule="ties_hit"))
    return steps


def hit(play: Play, aim: Aim, strike: Strike, roll: Roll, harm: Harm) -> Report:
    actor = play.actor
    parts = (roll, f" {aim.gear.name}{added(aim.clumsiness)}{modifiers(actor, 'damage')}")
    rule = "unarmed_damage" if aim.gear.id == UNARMED else ""
    steps = [
        *strike_steps(play, aim, strike),
        Step("Damage", parts, str(harm.blow.damage), (actor.id,), rule),
    ]
    return _harmed(play, harm, (Name(actor.id), " hits ", Name(play.target_id)), "Hit", steps)


def typed_damage(play: Play, roll: Roll, harm: Harm) -> Report:
    blow = harm.blow
    kind = ", ".join(filter(None, (blow.type, blow.source)))
    steps = [Step("Damage", (roll, f" {kind}"), str(blow.damage), (play.target_id,))]
    opening = (Name(play.target_id), f"'s {blow.spot} is hit" if blow.spot else " is hit")
    return _harmed(play, harm, opening, f"{blow.type} damage".strip().capitalize(), steps)


def _harmed(play: Play, harm: Harm, opening: Text, title: str, steps: list[Step]) -> Report:
    who, knock = play.target, harm.knock
    own = (who.id,)
    if harm.damage != harm.blow.damage:
        steps.append(Step("Adjusted", (f"Damage {BY_THE_GM}",), str(harm.damage), own))
    working = summed(harm.reduction) or "Nothing"
    stopped = figure(harm.wound - harm.damage)
    steps.append(Step("Reduction", (f"{working} against {harm.blow.source} damage",), stopped, own))
    size = Mark(f": {harm.wound}", "harm", who.id) if harm.wound else Mark(": no harm", "dim", who.id)
    line: list[Part] = [*opening, size, "."]
    lost = f"{figure(harm.before.hp)} − {harm.wound}"
    if knock:
        steps += _knock_steps(play, harm.damage, knock)
        line += _knock_news(who, knock)
        lost += plus(-knock.impact.wound, "impact") if knock.impact else ""
    steps.append(Step("Hit points", (lost,), figure(who.hp), own))
    line += telling.downfall(play, harm.before)
    thrown = f", {knock.effect}" if knock and knock.effect != "none" else ""
    return Report(tuple(line), who.id, play.actor_id, (title, size, thrown), tuple(steps))


def _knock_news(who: Combatant, knock: Knock) -> Text:
    if knock.effect == "none":
        return ()
    if knock.effect == "knockdown":
        return (" ", Name(who.id), " is knocked to the ground.")
    wound = knock.impact.wound if knock.impact else 0
    stopped = " into an obstruction" if knock.feet < knock.force else ""
    more = (Mark(f": {wound} more", "harm", who.id),) if wound else ()
    return (" ", Name(who.id), " is knocked back", Mark(f" {knock.feet} ft", of=who.id), stopped, *more, ".")


def _knock_steps(play: Play, damage: int, knock: Knock) -> Iterator[Step]:
    who, contest = play.target, knock.contest
    own = (who.id,)
    verdict = (
        "stands firm" if knock.margin < 0 else f"{knock.margin} short" if knock.margin else "tie, knockdown"
    )
    yield Step("Strength", (knock.strength, f" against {damage} damage"), verdict, own)
    if contest:
        parts = (
            contest.defender,
            plus(contest.edge, "modifier"),
            " against the attacker's ",
            contest.attacker,
        )
        yield Step("Contest", parts, "resists" if contest.won else "gives way", rule="contest_share")
    if knock.effect != "knockback":
        return
    working = (
        f"{knock.margin} × {FIGURES.feet_per_point} ft"
        + plus(FIGURES.flying_feet * who.sheet.flying, "flying")
        + plus(knock.force - knockback.unresisted_feet(who, knock.margin), "resisted")
    )
    yield Step("Knockback", (working,), f"{knock.force} ft", own)
    if knock.feet < knock.force:
        yield Step("Obstruction", ("Shortens the flight, and not the damage",), f"{knock.feet} ft", own)
    if knock.impact:
        yield Step("Impact", _impact(knock.impact), str(knock.impact.wound), own)
    if play.options.knockback_prone:
        yield Step("Landing", ("Thrown off its feet",), "prone", (), "knockback_prone")


def _impact(impact: Impact) -> Text:
    resisted = (" − ", impact.resistance, " Physical Resistance") if impact.resistance.total > 0 else ()
    return (impact.roll, *resisted, added(impact.softened_by, -1))
