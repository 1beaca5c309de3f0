"""Piecemeal results as reports."""

from rules import telling
from rules.asking import Roll
from rules.attacks import UNARMED
from rules.play import Play
from rules.state import Gear
from rules.systems.piecemeal import weapons
from rules.systems.piecemeal.blow import Blow, armor_deflects
from rules.systems.piecemeal.location import Located
from rules.systems.piecemeal.outfit import Cover
from rules.systems.piecemeal.strike import Strike
from rules.trace import BY_THE_GM, Report, Step, Text, figure, modifiers, plus


def strike(
    play: Play, weapon: Gear, modifier: int, terms: Strike, roll: Roll, located: Located | None
) -> list[Step]:
    actor, target = play.actor, play.target
    steps = [_location(play, located), _armor(play, terms.cover)] if located and terms.cover else []
    bonuses = plus(weapons.attack_bonus(actor, weapon), "attack") + plus(modifier, "modifier")
    total = f"{figure(roll.total + terms.bonus)}, {'hit' if terms.hits(roll.total) else 'miss'}"
    defenses = plus(target.sheet.dodge, "dodge") + modifiers(target, "defense")
    needed = figure(play.options.base_defense) + defenses + plus(terms.cover.ac if terms.cover else 0, "AC")
    return [
        *steps,
        Step("To hit", (needed,), figure(terms.needed), (target.id,), "base_defense"),
        Step("Attack", (roll, bonuses + modifiers(actor, "attack")), total, (actor.id,), "attack_dice"),
    ]


def hit(play: Play, blow: Blow, steps: list[Step], weapon: Gear, roll: Roll) -> Report:
    actor = play.actor
    if not armor_deflects(play.options):
        steps = [*steps, _location(play, blow.located)]
    working = (f"{weapon.name} ", roll, plus(actor.sheet.damage, "bonus") + modifiers(actor, "damage"))
    damage = _damage(blow, working, actor.id, "unarmed_damage" if weapon.id == UNARMED else "")
    lead = telling.hits(play, blow.located.spot)
    return _landed(play, blow, lead, [*steps, damage])


def typed(play: Play, blow: Blow, roll: Roll) -> Report:
    spot = blow.located.spot
    steps = [_location(play, blow.located)] if spot else []
    damage = _damage(blow, (roll,) if roll.dice else ("typed",), blow.victim.id)
    lead = telling.takes(play, blow.type, spot)
    return _landed(play, blow, lead, [*steps, damage])


def _location(play: Play, located: Located) -> Step:
    if located.first is None:
        return Step("Location", (BY_THE_GM,), located.spot, ())
    aim = plus(located.shift, "aiming high" if located.shift > 0 else "aiming low")
    second = (f", then {located.second.label.casefold()} ", located.second) if located.second else ()
    on_head_chart = located.second and located.second.label == "Head"
    chart = play.ruleset.rule_of(play.target)
    rule = play.ruleset.foremost("aim_shift" if aim else "", "head_chart" if on_head_chart else "", chart)
    return Step("Location", (located.first, aim, *second), located.spot, (), rule)


def _armor(play: Play, cover: Cover) -> Step:
    working = (
        f"{cover.source} {cover.base}{plus(cover.padding, 'padding')}" if cover.source else "None counts"
    )
    return Step("Armor", (working,), f"AC {cover.ac}", (play.target_id,), "armor_class")


def _damage(blow: Blow, working: Text, whose: str, rule: str = "") -> Step:
    return Step(
        "Damage", (BY_THE_GM,) if blow.overruled else working, f"{blow.damage} {blow.type}", (whose,), rule
    )


def _landed(play: Play, blow: Blow, lead: Text, steps: list[Step]) -> Report:
    victim = blow.victim
    if blow.cover:
        after = Step("Wound", (f"{blow.damage} − {blow.cover.ac} AC",), str(blow.wound), (victim.id,))
        steps = [*steps, _armor(play, blow.cover), after]
    return telling.landed(play, victim, blow.located.spot, lead, blow.wound, steps)
