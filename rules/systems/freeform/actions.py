"""An attack, and damage that the GM types."""

from typing import Annotated

from msgspec import Struct

from rules import attacks, dice, telling
from rules.action import Chance, Offer, Tweak
from rules.asking import Ask
from rules.dice import Dice
from rules.fields import Choice, about
from rules.play import Play
from rules.state import Gear
from rules.systems.freeform import blow, explain, weapons


class Attack(Struct, frozen=True):
    weapon: attacks.WeaponInput = ""
    modifier: Annotated[int, about("Modifier", low=-1000, high=1000, main=True, gm_only=True)] = 0
    spot: Annotated[str, about("Lands on", kind="spot", blank="roll for it", main=True, gm_only=True)] = ""
    attack: Annotated[
        str, about("Attack", "Dice or a total.", kind="dice", blank="as usual", gm_only=True)
    ] = ""
    damage: Annotated[
        str, about("Damage", "Dice or a total.", kind="dice", blank="as usual", gm_only=True)
    ] = ""


def offer_attack(play: Play, inputs: Attack) -> Offer:
    ways = weapons.at_hand(play.options, play.actor)
    return Offer({"weapon": attacks.weapon_menu(ways, play.actor, attacks.label_of)})


def _contest(play: Play, inputs: Attack, weapon: Gear) -> tuple[Dice, Dice, int]:
    """The attacker's dice, the defender's, and the least lead on the dice that hits."""
    actor, target = play.actor, play.target
    attacking = dice.parse(inputs.attack) if inputs.attack else weapons.attack_dice(actor, weapon)
    edge = inputs.modifier + actor.modifier("attack") - target.modifier("defense")
    return attacking, dice.parse(target.sheet.defense), int(play.options.ties == "miss") - edge


def odds(play: Play, inputs: Attack) -> tuple[Chance, ...]:
    weapon = weapons.chosen(play.options, play.actor, inputs.weapon)
    return attacks.hit_or_miss(attacks.chance_to_lead(*_contest(play, inputs, weapon)))


def attack(play: Play, inputs: Attack) -> None:
    actor = play.actor
    weapon = weapons.chosen(play.options, actor, inputs.weapon)
    attacking, defending, lead = _contest(play, inputs, weapon)
    attack_roll, defense_roll = play.roll_together(
        Ask("attack", "Attack", attacking, actor.id), Ask("defense", "Defense", defending, play.target_id)
    )
    hits = attack_roll.total - defense_roll.total >= lead
    steps = explain.contest(play, attack_roll, defense_roll, inputs.modifier, hits) if play.explaining else []
    if not hits:
        if play.explaining:
            play.report(telling.miss(play, steps))
        return

    for_damage = Ask("damage", "Damage", dice.parse(inputs.damage or weapon.data.damage), actor.id)
    *spot_roll, roll = play.roll_together(
        *([] if inputs.spot else [attacks.location_die(play, actor)]), for_damage
    )
    damage = roll.total + actor.modifier("damage")
    landed = blow.land(play, damage, weapon.data.type, attacks.place(play, inputs.spot or spot_roll[0]))
    if play.explaining:
        play.report(explain.hit(play, landed, steps, weapon, roll))


class Damage(Struct, frozen=True):
    amount: attacks.AmountInput = ""
    type: Annotated[str, about("Type", kind="choice", main=True)] = ""
    spot: Annotated[
        str,
        about(
            "Where",
            "With no spot, a type that ignores armor harms the whole body.",
            kind="spot",
            blank="roll for it",
            main=True,
        ),
    ] = ""


def offer_damage(play: Play, inputs: Damage) -> Offer:
    listed = (Choice(row.name, row.name.capitalize()) for row in play.options.damage_types)
    return Offer({"type": Tweak((Choice("", "Untyped"), *listed))})


def damage(play: Play, inputs: Damage) -> None:
    kind = play.options.type_named(inputs.type)
    roll = attacks.roll_typed(play, inputs.amount, play.target)
    place = (attacks.place if kind.ignores_armor else attacks.named_or_rolled)(play, inputs.spot)
    landed = blow.land(play, roll.total, kind.name, place, attacks.typed_cause(kind.name))
    if play.explaining:
        play.report(explain.typed(play, landed, roll))


ATTACK = attacks.attack_action(Attack, attack, offer_attack, odds)
DAMAGE = attacks.damage_action(Damage, damage, offer_damage)
