"""An attack. The reading of AC decides whether its location is rolled before the hit or after."""

from typing import Annotated

from msgspec import Struct

from rules import attacks, dice, telling
from rules.action import Chance, Offer, Tweak
from rules.asking import Ask, Roll
from rules.fields import about
from rules.play import Play
from rules.systems.piecemeal import blow, explain, location, strike, weapons
from rules.systems.piecemeal.location import Located
from rules.systems.piecemeal.model import AIM_LABELS, Aim


class Attack(Struct, frozen=True):
    weapon: attacks.WeaponInput = ""
    aim: Annotated[Aim, about("Aim", labels=AIM_LABELS, main=True)] = ""
    modifier: Annotated[int, about("Modifier", low=-100, high=100, main=True, gm_only=True)] = 0
    spot: Annotated[str, about("Lands on", kind="spot", blank="roll for it", gm_only=True)] = ""


def offer(play: Play, inputs: Attack) -> Offer:
    return Offer({"weapon": weapons.menu(play.options, play.actor), "aim": Tweak(hidden=bool(inputs.spot))})


def odds(play: Play, inputs: Attack) -> tuple[Chance, ...]:
    weapon = weapons.chosen(play.options, play.actor, inputs.weapon)
    if not blow.armor_deflects(play.options):
        spots = {"": 1.0}
    elif inputs.spot:
        spots = {inputs.spot: 1.0}
    else:
        spots = location.spot_chances(play.options, play.ruleset.body_of(play.target), inputs.aim)
    rolls, hit = dice.chances(dice.parse(play.options.attack_dice)), 0.0
    for spot, spot_chance in spots.items():
        terms = strike.at_spot(play, weapon, inputs.modifier, spot)
        hit += spot_chance * sum([chance for rolled, chance in rolls.items() if terms.hits(rolled)])
    return attacks.hit_or_miss(hit)


def _with_location(play: Play, inputs: Attack, ask: Ask) -> tuple[Roll, Located]:
    """Roll these dice in one handful with the location's."""
    if inputs.spot:
        return play.roll_together(ask)[0], location.as_ruled(play, Located(inputs.spot))
    roll, first = play.roll_together(ask, attacks.location_die(play, play.actor))
    return roll, location.as_ruled(play, location.follow(play, first, inputs.aim, play.actor))


def attack(play: Play, inputs: Attack) -> None:
    actor = play.actor
    weapon = weapons.chosen(play.options, actor, inputs.weapon)
    to_hit = Ask("attack", "Attack", dice.parse(play.options.attack_dice), actor.id)
    if blow.armor_deflects(play.options):
        attack_roll, located = _with_location(play, inputs, to_hit)
    else:
        attack_roll, located = play.roll_together(to_hit)[0], None
    terms = strike.at_spot(play, weapon, inputs.modifier, located.spot if located else "")
    steps = (
        explain.strike(play, weapon, inputs.modifier, terms, attack_roll, located) if play.explaining else []
    )
    if not terms.hits(attack_roll.total):
        if play.explaining:
            play.report(telling.miss(play, steps))
        return

    for_damage = Ask("damage", "Damage", dice.parse(weapon.data.damage), actor.id)
    if located:
        damage_roll = play.roll_together(for_damage)[0]
    else:
        damage_roll, located = _with_location(play, inputs, for_damage)
    damage = damage_roll.total + actor.sheet.damage + actor.modifier("damage")
    landed = blow.land(play, damage, weapon.data.type, located)
    if play.explaining:
        play.report(explain.hit(play, landed, steps, weapon, damage_roll))


ATTACK = attacks.attack_action(Attack, attack, offer, odds)
