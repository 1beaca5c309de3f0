"""An attack, and damage that the GM types."""

from typing import Annotated

from msgspec import Struct

from rules import dice
from rules.action import Action, Chance, Offer, Tweak
from rules.asking import Ask, Roll
from rules.dice import Dice
from rules.errors import Refusal
from rules.fields import Choice, about
from rules.play import Play
from rules.state import Gear
from rules.systems.freeform import blow, explain, weapons


class Attack(Struct, frozen=True):
    weapon: Annotated[str, about("Weapon", kind="choice", main=True)] = ""
    modifier: Annotated[int, about("Modifier", low=-1000, high=1000, main=True, gm_only=True)] = 0
    spot: Annotated[str, about("Lands on", kind="spot", blank="roll for it", main=True, gm_only=True)] = ""
    attack: Annotated[
        str, about("Attack", "Dice or a total.", kind="dice", blank="as usual", gm_only=True)
    ] = ""
    damage: Annotated[
        str, about("Damage", "Dice or a total.", kind="dice", blank="as usual", gm_only=True)
    ] = ""


def offer_attack(play: Play, inputs: Attack) -> Offer:
    usable = weapons.at_hand(play.options, play.actor).values()
    choices = tuple(Choice(gear.id, f"{gear.name} · {weapons.summary(gear)}") for gear in usable)
    return Offer({"weapon": Tweak(choices, weapons.chosen(play.options, play.actor, "").id)})


def _contest(play: Play, inputs: Attack, weapon: Gear) -> tuple[Dice, Dice, int]:
    """The attacker's dice, the defender's, and the least lead on the dice that hits."""
    actor, target = play.actor, play.target
    attacking = dice.parse(inputs.attack) if inputs.attack else weapons.attack_dice(actor, weapon)
    edge = inputs.modifier + actor.modifier("attack") - target.modifier("defense")
    return attacking, dice.parse(target.sheet.defense), int(play.options.ties == "miss") - edge


def odds(play: Play, inputs: Attack) -> tuple[Chance, ...]:
    attacking, defending, lead = _contest(
        play, inputs, weapons.chosen(play.options, play.actor, inputs.weapon)
    )
    sides = attacking.sides + tuple(-sides for sides in defending.sides)
    leads = dice.chances(Dice(sides, attacking.bonus - defending.bonus, ""))
    hit = min(1.0, max(0.0, sum([chance for by, chance in leads.items() if by >= lead])))
    return Chance("hit", hit, "hit"), Chance("miss", 1 - hit, "miss")


def _location(play: Play, by: str, *, quiet: bool = False) -> Ask:
    return Ask("location", "Location", dice.d(play.ruleset.body_of(play.target).die), by, quiet)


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
            play.report(explain.miss(play, steps))
        return

    for_damage = Ask("damage", "Damage", dice.parse(inputs.damage or weapon.data.damage), actor.id)
    *spot_roll, roll = play.roll_together(*([] if inputs.spot else [_location(play, actor.id)]), for_damage)
    damage = roll.total + actor.modifier("damage")
    landed = blow.land(play, damage, weapon.data.type, inputs.spot or spot_roll[0])
    if play.explaining:
        play.report(explain.hit(play, landed, steps, weapon, roll))


class Damage(Struct, frozen=True):
    amount: Annotated[str, about("Damage", kind="phrase", required=True, main=True)] = ""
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
    who, amount, kind = play.target, dice.parse(inputs.amount), play.options.type_named(inputs.type)
    if amount.highest < 0:
        raise Refusal("Damage: It cannot be negative.", "amount")
    where: str | Roll = inputs.spot
    if not where and not kind.ignores_armor:
        (where,) = play.roll_together(_location(play, who.id, quiet=True))
    roll = play.roll("damage", "Damage", amount, who, quiet=True)
    landed = blow.land(play, roll.total, kind.name, where, f"{kind.name} damage".strip())
    if play.explaining:
        play.report(explain.typed(play, landed, roll))


ATTACK = Action(
    "attack",
    "Attack",
    Attack,
    attack,
    actor="needed",
    place="panel",
    offer=offer_attack,
    odds=odds,
    players="attack",
    verb="attacks",
)
DAMAGE = Action("damage", "Damage", Damage, damage, place="panel", offer=offer_damage, shortcut="d")
