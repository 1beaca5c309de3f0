"""Freeform results as reports."""

from rules.asking import Roll
from rules.play import Play
from rules.state import Gear
from rules.systems.freeform import armor
from rules.systems.freeform.blow import Blow
from rules.trace import Mark, Name, Part, Report, Step, Text, figure, modifiers, plus

_BY_THE_GM = ("set by the GM",)


def _rolled(roll: Roll) -> Part:
    return roll if roll.dice else figure(roll.total)


def contest(play: Play, attack: Roll, defense: Roll, modifier: int, hits: bool) -> list[Step]:
    actor, target = play.actor, play.target
    total = figure(attack.total + modifier + actor.modifier("attack"))
    attacking = (_rolled(attack), plus(modifier, "modifier") + modifiers(actor, "attack"))
    defending = (_rolled(defense), modifiers(target, "defense"))
    return [
        Step("Defense", defending, figure(defense.total + target.modifier("defense")), (target.id,), "ties"),
        Step("Attack", attacking, f"{total}, {'hit' if hits else 'miss'}", (actor.id,)),
    ]


def miss(play: Play, steps: list[Step]) -> Report:
    attacker, target = play.actor_id, play.target_id
    return Report((Name(attacker), " misses ", Name(target), "."), target, attacker, ("Miss",), tuple(steps))


def hit(play: Play, blow: Blow, steps: list[Step], weapon: Gear, roll: Roll) -> Report:
    actor = play.actor
    working = (f"{weapon.name} ", _rolled(roll), modifiers(actor, "damage"))
    damage = _damage(blow, working, actor.id, "unarmed_damage" if weapon.id == "unarmed" else "")
    lead = (Name(actor.id), " hits ", Name(blow.victim.id), f"'s {blow.spot}")
    return _landed(play, blow, lead, [*steps, _location(play, blow), damage])


def typed(play: Play, blow: Blow, roll: Roll) -> Report:
    steps = [_location(play, blow)] if blow.spot else []
    damage = _damage(blow, (roll,) if roll.dice else ("typed",), blow.victim.id)
    harm = f"{blow.type} damage".strip()
    lead = (Name(blow.victim.id), f" takes {harm}" + f" to the {blow.spot}" * bool(blow.spot))
    return _landed(play, blow, lead, [*steps, damage])


def _location(play: Play, blow: Blow) -> Step:
    if blow.spot_roll is None:
        return Step("Location", _BY_THE_GM, blow.spot, ())
    return Step("Location", (blow.spot_roll,), blow.spot, (), play.ruleset.rule_of(blow.victim))


def _damage(blow: Blow, working: Text, whose: str, rule: str = "") -> Step:
    result = f"{blow.damage} {blow.type}".strip()
    return Step("Damage", _BY_THE_GM if blow.overruled else working, result, (whose,), rule)


def _aftermath(play: Play, blow: Blow) -> list[Step]:
    secret, steps = (blow.victim.id,), []
    if blow.pieces:
        stopping = " + ".join(f"{piece.name} {armor.stops(piece, blow.type)}" for piece in blow.pieces)
        result = f"{blow.wound} through" if blow.wound else "stopped"
        steps.append(Step("Armor", (stopping,), result, secret, "armor_stacks"))
    for piece in blow.worn:
        now = "ruined" if piece.ruined else f"stops {armor.stops(piece, blow.type)}"
        steps.append(Step("Wear", (f"{piece.name} is pierced",), now, secret, "armor_wear"))
    if blow.bleeds:
        steps.append(
            Step("Bleeding", ("until treated",), f"{play.options.blood_loss} a round", secret, "blood_loss")
        )
    return steps


def _landed(play: Play, blow: Blow, lead: Text, steps: list[Step]) -> Report:
    ruleset, victim = play.ruleset, blow.victim
    harm = Mark(f": {blow.wound or 'no damage'}", "harm" if blow.wound else "dim", victim.id)
    line: list[Part] = [*lead, harm, "."]
    line += [Mark(f" The {piece.name} is ruined.", of=victim.id) for piece in blow.worn if piece.ruined]
    before = ruleset.system.unusable(ruleset, victim)
    line += [
        f" The {name} is unusable."
        for name in ruleset.system.unusable(ruleset, play.target)
        if name not in before
    ]
    if ruleset.is_down(play.target) and not ruleset.is_down(victim):
        line += [" ", Name(victim.id), " is down."]
    headline = (f"Hit to the {blow.spot or 'whole body'}", harm)
    return Report(tuple(line), victim.id, play.actor_id, headline, (*steps, *_aftermath(play, blow)))
