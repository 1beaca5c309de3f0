"""An attack, from the choice of weapon to the blow."""

from typing import Annotated, Literal

from msgspec import Struct

from rules import attacks, dice, telling
from rules.action import Chance, Offer
from rules.asking import Ask, Roll
from rules.fields import about
from rules.play import Play
from rules.state import Gear
from rules.systems.kalys import blow, contest, explain
from rules.systems.kalys.contest import Contest
from rules.systems.kalys.model import DEFENSE_LABELS, Defense, Weapon


class Attack(Struct, frozen=True):
    weapon: attacks.WeaponInput = ""
    defense: Annotated[
        Literal["", Defense],
        about("Defense", labels={"": "Defender's choice", **DEFENSE_LABELS}, main=True, gm_only=True),
    ] = ""
    modifier: Annotated[int, about("Modifier", low=-1000, high=1000, main=True, gm_only=True)] = 0
    spot: Annotated[str, about("Lands on", kind="spot", blank="roll for it", gm_only=True)] = ""
    damage: Annotated[
        int | None, about("Total damage", "Before DR.", low=0, blank="roll for it", gm_only=True)
    ] = None


def _weapons(play: Play) -> dict[str, Gear]:
    return attacks.at_hand(play.actor, Weapon(damage=play.options.unarmed_damage))


def _weapon(play: Play, wanted: str) -> Gear:
    return attacks.chosen(_weapons(play), play.actor, wanted)


def offer(play: Play, inputs: Attack) -> Offer:
    return Offer({"weapon": attacks.weapon_menu(_weapons(play), play.actor, attacks.label_of)})


def _defenses(play: Play, inputs: Attack) -> list[Defense]:
    return [inputs.defense] if inputs.defense else contest.defenses_of(play.target)


def odds(play: Play, inputs: Attack) -> tuple[Chance, ...]:
    weapon, defense = _weapon(play, inputs.weapon), _defenses(play, inputs)[0]
    hit = contest.between(play.actor, weapon, inputs.modifier, play.target, defense).chance_to_hit()
    return attacks.hit_or_miss(hit)


def _roll_contest(play: Play, inputs: Attack, weapon: Gear) -> tuple[Contest, Roll, Roll]:
    actor, target, defenses = play.actor, play.target, _defenses(play, inputs)
    defense = defenses[0]
    if len(defenses) > 1 and target.sheet.defends_with == "ask":
        labeled = {DEFENSE_LABELS[each]: each for each in defenses}
        defense = labeled[play.choose("defends with", "Defend with", tuple(labeled), target)]
    terms = contest.between(actor, weapon, inputs.modifier, target, defense)
    attack_roll, defense_roll = play.roll_together(
        Ask("attack", "Attack", terms.attack, actor.id),
        Ask("defense", DEFENSE_LABELS[defense], terms.defense, target.id),
    )
    return terms, attack_roll, defense_roll


def attack(play: Play, inputs: Attack) -> None:
    actor, weapon = play.actor, _weapon(play, inputs.weapon)
    terms, attack_roll, defense_roll = _roll_contest(play, inputs, weapon)
    event = terms.damage_event(attack_roll.total - defense_roll.total)
    steps = (
        explain.contest(play, terms, attack_roll, defense_roll, inputs.modifier) if play.explaining else ()
    )
    if not event:
        if play.explaining:
            play.report(telling.miss(play, steps))
        return

    asks = (
        []
        if inputs.damage is not None
        else [Ask("damage", "Damage", dice.parse(weapon.data.damage), actor.id)]
    )
    if not inputs.spot:
        asks.append(attacks.location_die(play, actor, blow.HIT_CHART))
    rolls = play.roll_together(*asks)
    added = event * play.options.event_share // 100
    damage = rolls[0].total + actor.modifier("damage") + added if inputs.damage is None else inputs.damage
    landed = blow.land(play, damage, weapon.data.type, attacks.place(play, inputs.spot or rolls[-1]))
    if play.explaining:
        weapon_roll = rolls[0] if inputs.damage is None else None
        play.report(explain.hit(play, landed, steps, weapon, weapon_roll, added))


ATTACK = attacks.attack_action(Attack, attack, offer, odds)
