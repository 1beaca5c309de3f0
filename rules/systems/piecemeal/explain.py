"""Piecemeal results as reports."""

from rules.asking import Roll
from rules.play import Play
from rules.state import Gear
from rules.systems.piecemeal import weapons
from rules.systems.piecemeal.blow import Blow, armor_deflects
from rules.systems.piecemeal.location import Located
from rules.systems.piecemeal.outfit import Cover
from rules.systems.piecemeal.strike import Strike
from rules.trace import Mark, Name, Report, Step, Text, figure, modifiers, plus

_BY_THE_GM = ("set by the GM",)


def strike(
    play: Play, weapon: Gear, modifier: int, terms: Strike, roll: Roll, located: Located | None
) -> list[Step]:
    actor, target = play.actor, play.target
    steps = [_location(located), _armor(play, terms.cover)] if located and terms.cover else []
    bonuses = plus(weapons.attack_bonus(actor, weapon), "attack") + plus(modifier, "modifier")
    total = f"{figure(roll.total + terms.bonus)}, {'hit' if terms.hits(roll.total) else 'miss'}"
    defenses = plus(target.sheet.dodge, "dodge") + modifiers(target, "defense")
    needed = figure(play.options.base_defense) + defenses + plus(terms.cover.ac if terms.cover else 0, "AC")
    return [
        *steps,
        Step("To hit", (needed,), figure(terms.needed), (target.id,), "base_defense"),
        Step("Attack", (roll, bonuses + modifiers(actor, "attack")), total, (actor.id,), "attack_dice"),
    ]


def miss(play: Play, steps: list[Step]) -> Report:
    attacker, target = play.actor_id, play.target_id
    return Report((Name(attacker), " misses ", Name(target), "."), target, attacker, ("Miss",), tuple(steps))


def hit(play: Play, blow: Blow, steps: list[Step], weapon: Gear, roll: Roll) -> Report:
    actor = play.actor
    if not armor_deflects(play.options):
        steps = [*steps, _location(blow.located)]
    working = (f"{weapon.name} ", roll, plus(actor.sheet.damage, "bonus") + modifiers(actor, "damage"))
    damage = _damage(blow, working, actor.id, "unarmed_damage" if weapon.id == "unarmed" else "")
    lead = (Name(actor.id), " hits ", Name(blow.victim.id), f"'s {blow.located.spot}")
    return _landed(play, blow, lead, [*steps, damage])


def typed(play: Play, blow: Blow, roll: Roll) -> Report:
    spot = blow.located.spot
    steps = [_location(blow.located)] if spot else []
    damage = _damage(blow, (roll,) if roll.dice else ("typed",), blow.victim.id)
    lead = (Name(blow.victim.id), f" takes {blow.type} damage" + f" to the {spot}" * bool(spot))
    return _landed(play, blow, lead, [*steps, damage])


def _location(located: Located) -> Step:
    if located.first is None:
        return Step("Location", _BY_THE_GM, located.spot, ())
    aim = plus(located.shift, "aiming high" if located.shift > 0 else "aiming low")
    second = (f", then {located.second.label.casefold()} ", located.second) if located.second else ()
    on_head_chart = located.second and located.second.label == "Head"
    rule = "aim_shift" if aim else "head_chart" if on_head_chart else ""
    return Step("Location", (located.first, aim, *second), located.spot, (), rule)


def _armor(play: Play, cover: Cover) -> Step:
    working = (
        f"{cover.source} {cover.base}{plus(cover.padding, 'padding')}" if cover.source else "None counts"
    )
    return Step("Armor", (working,), f"AC {cover.ac}", (play.target_id,), "armor_class")


def _damage(blow: Blow, working: Text, whose: str, rule: str = "") -> Step:
    return Step(
        "Damage", _BY_THE_GM if blow.overruled else working, f"{blow.damage} {blow.type}", (whose,), rule
    )


def _landed(play: Play, blow: Blow, lead: Text, steps: list[Step]) -> Report:
    victim = blow.victim
    if blow.cover:
        after = Step("Wound", (f"{blow.damage} − {blow.cover.ac} AC",), str(blow.wound), (victim.id,))
        steps = [*steps, _armor(play, blow.cover), after]
    harm = Mark(f": {blow.wound or 'no damage'}", "harm" if blow.wound else "dim", victim.id)
    felled = play.ruleset.is_down(play.target) and not play.ruleset.is_down(victim)
    line = (*lead, harm, ".", *((" ", Name(victim.id), " is down.") if felled else ()))
    headline = (f"Hit to the {blow.located.spot or 'whole body'}", harm)
    return Report(line, victim.id, play.actor_id, headline, tuple(steps))
