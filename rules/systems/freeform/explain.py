"""Freeform results as reports."""

from rules import telling
from rules.asking import Roll
from rules.attacks import UNARMED
from rules.play import Play
from rules.state import Gear
from rules.systems.freeform import armor
from rules.systems.freeform.blow import Blow
from rules.trace import BY_THE_GM, Mark, Part, Report, Step, Text, figure, modifiers, plus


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


def hit(play: Play, blow: Blow, steps: list[Step], weapon: Gear, roll: Roll) -> Report:
    actor = play.actor
    working = (f"{weapon.name} ", _rolled(roll), modifiers(actor, "damage"))
    damage = _damage(blow, working, actor.id, "unarmed_damage" if weapon.id == UNARMED else "")
    lead = telling.hits(play, blow.place.spot)
    return _landed(play, blow, lead, [*steps, telling.location_step(play, blow.place), damage])


def typed(play: Play, blow: Blow, roll: Roll) -> Report:
    steps = [telling.location_step(play, blow.place)] if blow.place.spot else []
    damage = _damage(blow, (roll,) if roll.dice else ("typed",), blow.victim.id)
    lead = telling.takes(play, blow.type, blow.place.spot)
    return _landed(play, blow, lead, [*steps, damage])


def _damage(blow: Blow, working: Text, whose: str, rule: str = "") -> Step:
    result = f"{blow.damage} {blow.type}".strip()
    return Step("Damage", (BY_THE_GM,) if blow.overruled else working, result, (whose,), rule)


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
    news = [f" The {piece.name} is ruined." for piece in blow.worn if piece.ruined]
    before, after = (ruleset.system.unusable(ruleset, who) for who in (victim, play.target))
    news += [f" The {name} is unusable." for name in after if name not in before]
    steps = [*steps, *_aftermath(play, blow)]
    secrets = (Mark(sentence, of=victim.id) for sentence in news)
    return telling.landed(play, victim, blow.place.spot, lead, blow.wound, steps, *secrets)
