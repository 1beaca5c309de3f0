"""Turns results into reports."""

from rules import dice, telling
from rules.asking import Roll
from rules.attacks import UNARMED
from rules.play import Play
from rules.state import ArmorPiece, Combatant
from rules.systems.low_fantasy import armor
from rules.systems.low_fantasy.checks import Check
from rules.systems.low_fantasy.harm import Harm, is_wounded
from rules.systems.low_fantasy.strike import Aim, Damage, Nerve, Result
from rules.trace import (
    BY_THE_GM,
    Mark,
    Name,
    Report,
    Step,
    Terms,
    Text,
    added,
    figure,
    modifiers,
    plus,
)


def working(terms: Terms) -> str:
    (first, reason), *rest = terms
    return f"{figure(first)} {reason}".rstrip() + added(rest)


def ac_working(who: Combatant) -> str:
    return working(armor.ac_terms(who)) + modifiers(who, "defense")


def _check_steps(check: Check, who: Combatant) -> list[Step]:
    parts = (check.roll, f" against {working(check.terms)}")
    steps = [
        Step(check.name.title(), parts, "success" if check.passed else "failure", (who.id,), "check_dice")
    ]
    if check.luck:
        before, after = check.luck
        steps.append(Step("Luck left", (f"{before} − {before - after}",), str(after), (who.id,), "luck_loss"))
    return steps


def check(who: Combatant, made: Check) -> Report:
    news = f"{'passes' if made.passed else 'fails'} the {made.name.title()} check"
    headline = (f"{made.name.title()} check: {'success' if made.passed else 'failure'}",)
    steps = tuple(_check_steps(made, who))
    return Report((Name(who.id), f" {news}."), who.id, "", headline, steps, private=who.side != "party")


def shield_luck(who: Combatant, shield: ArmorPiece, made: Check, *, destroys: bool) -> Report:
    lost = "is destroyed" if destroys else "gives no AC until it is repaired"
    news = Mark(
        f"{shield.name} {'holds' if made.passed else lost}", "good" if made.passed else "harm", who.id
    )
    line = (Name(who.id), " tests Luck", Mark(": ", of=who.id), news, ".")
    headline = ("Luck check", *line[2:4])
    return Report(line, who.id, "", headline, tuple(_check_steps(made, who)), private=who.side != "party")


def _nerve_steps(actor: Combatant, aim: Aim, nerve: Nerve | None) -> list[Step]:
    if nerve is None:
        return []
    why = Step("Metal", (f"{aim.metal.capitalize()} armor repels an intelligent {actor.sheet.kind}",))
    earlier = Step(
        "Will", ("Checked earlier this round",), "success" if nerve.held else "failure", (actor.id,)
    )
    return [why, *(_check_steps(nerve.check, actor) if nerve.check else [earlier])]


def repelled(play: Play, aim: Aim, nerve: Nerve) -> Report:
    actor, target = play.actor, play.target
    line = (Name(actor.id), " shrinks from ", Name(target.id), " and must choose another target.")
    return Report(line, target.id, actor.id, ("No attack",), tuple(_nerve_steps(actor, aim, nerve)))


def strike_steps(play: Play, aim: Aim, nerve: Nerve | None, roll: Roll, result: Result) -> list[Step]:
    actor, target, natural = play.actor, play.target, roll.natural
    fumbled, topped = natural <= play.options.fumble_to, natural >= aim.critical_from
    parts = (roll, added(aim.terms) + modifiers(actor, "attack"))
    rule = "fumble_to" if fumbled else "critical_from" if topped else ""
    steps = [
        *_nerve_steps(actor, aim, nerve),
        Step("Attack", parts, f"{figure(natural + aim.bonus)}, {result}", (actor.id,), rule),
        Step("Armor Class", (ac_working(target),), figure(aim.ac), (target.id,)),
    ]
    if result == "fumble" and not fumbled:
        why = f"Against {aim.metal} armor, an intelligent {actor.sheet.kind} fumbles on 1–{aim.fumble_to}"
        steps.append(Step("Fumble", (why,), "fumble"))
    if topped and result == "hit":
        steps.append(Step("Adamantine", ("A critical becomes an ordinary hit",), "hit", (target.id,)))
    return steps


def hit(play: Play, aim: Aim, damage: Damage, harm: Harm, steps: list[Step]) -> Report:
    actor, gear = play.actor, aim.use.gear
    conditions = modifiers(actor, "damage")
    if damage.roll:
        parts: Text = (damage.roll, f" {gear.name}{conditions}")
        rule = "unarmed_damage" if gear.id == UNARMED else ""
    else:
        highest = f"{dice.parse(gear.data.damage).highest}, the most on {gear.name}'s {gear.data.damage}"
        parts = (highest + plus(damage.level_bonus, f"for level {actor.sheet.level}") + conditions,)
        rule = "critical_level_share" if damage.level_bonus else "critical_from"
    steps = [*steps, Step("Damage", parts, str(damage.total), (actor.id,), rule)]
    opening = (Name(actor.id), " hits " if damage.roll else " lands a critical on ", Name(play.target_id))
    return _harmed(play, harm, opening, "Hit" if damage.roll else "Critical hit", steps)


def typed_damage(play: Play, roll: Roll, kind: str, spot: str, harm: Harm) -> Report:
    steps = [Step("Damage", (roll, f" {kind}".rstrip()), str(harm.worked_out), (play.target_id,))]
    opening = (Name(play.target_id), f"'s {spot} is hit" if spot else " is hit")
    return _harmed(play, harm, opening, f"{kind} damage".strip().capitalize(), steps)


def _harmed(play: Play, harm: Harm, opening: Text, title: str, steps: list[Step]) -> Report:
    before, who = harm.before, play.target
    own = (who.id,)
    if harm.damage != harm.worked_out:
        steps.append(Step("Adjusted", (f"Damage {BY_THE_GM}",), str(harm.damage), own))
    if harm.shield:
        name = harm.shield.name
        steps.append(Step("Shield", (f"{name} takes it all, and is damaged",), figure(-harm.damage), own))
        news = Mark(f" {name} stops {harm.damage} and is damaged.", "good", who.id)
        line = (*opening, ", but it is blocked.", news)
        return Report(line, who.id, play.actor_id, (f"{title}, blocked",), tuple(steps))
    steps.append(Step("Hit points", (f"{figure(before.hp)} − {harm.damage}",), figure(who.hp), own))
    size = Mark(f": {harm.damage}", "harm", who.id)
    if is_wounded(play.options, who) and not (is_wounded(play.options, before) or play.ruleset.is_down(who)):
        share = f"At or under {play.options.wounded_at}% of {who.max_hp}"
        steps.append(Step("Wounded", (share,), "wounded", own, "wounded_at"))
        size = Mark(f"{size.text}, now wounded", "harm", who.id)
    headline = (title, Mark(f": {harm.damage}", "harm", who.id))
    return Report(
        (*opening, size, ".", *telling.downfall(play, before)), who.id, play.actor_id, headline, tuple(steps)
    )
