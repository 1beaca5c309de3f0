"""What can be done in PSG, and the form for each."""

from functools import partial
from typing import Annotated, Any, Literal

from msgspec import Struct

from rules import attacks, dice, telling
from rules.action import Action, Chance, Offer, Tweak
from rules.errors import Refusal
from rules.fields import about
from rules.play import Play
from rules.state import Nothing
from rules.systems.psg import explain, harm, knockback, strike
from rules.systems.psg.data import (
    SOURCE_HELP,
    SOURCES,
    TYPES,
    DamageType,
    Resistance,
    Source,
    Weapon,
    in_order,
)
from rules.systems.psg.outfit import Outfit
from rules.trace import total

Call = Literal["", "yes", "no"]
Obstruction = Annotated[
    int | None,
    about("Obstruction at, feet", "Stops knockback, and not its damage.", low=0, blank="none", gm_only=True),
]

_CALLS = {"": "By the sheets", "yes": "Yes", "no": "No"}


class Attack(Struct, frozen=True):
    weapon: attacks.WeaponInput = ""
    modifier: Annotated[int, about("Modifier", low=-100, high=100, main=True, gm_only=True)] = 0
    source: Annotated[
        Literal["", Source],
        about("Counts as", SOURCE_HELP, labels={"": "The weapon's"} | SOURCES, gm_only=True),
    ] = ""
    knockback: Annotated[Call, about("Can knock back", labels=_CALLS, gm_only=True)] = ""
    obstruction: Obstruction = None
    contest: Annotated[Call, about("Strength contest to resist", labels=_CALLS, gm_only=True)] = ""
    edge: Annotated[
        int, about("Contest modifier", "For the defender's size or footing.", low=-50, high=50, gm_only=True)
    ] = 0


def _push(play: Play, inputs: Attack, weapon: Weapon) -> knockback.Push | None:
    if not play.options.knockback or inputs.knockback == "no":
        return None
    if not (inputs.knockback or knockback.can_cause(play.actor, weapon, play.target)):
        return None
    # There is no attacker's Strength behind a blast, so only the GM can call a contest against one.
    by_sheets = play.target.sheet.sturdy and not weapon.forceful
    contested = inputs.contest == "yes" if inputs.contest else by_sheets
    strength = dice.parse(play.actor.sheet.strength) if contested else None
    return knockback.Push(inputs.obstruction, strength, inputs.edge)


def offer_attack(play: Play, inputs: Attack) -> Offer:
    rules, actor = play.options, play.actor
    ready, barred = strike.weapons(rules, actor), partial(strike.barred, Outfit.of(actor))
    menu = attacks.weapon_menu(ready, actor, attacks.label_of, barred)
    weapon = ready.get(inputs.weapon, ready[menu.default]).data
    push = _push(play, inputs, weapon)
    return Offer(
        {
            "weapon": menu,
            "source": Tweak(main=weapon.source != "physical"),
            "knockback": Tweak(hidden=not rules.knockback),
            "obstruction": Tweak(hidden=push is None, main=True),
            "contest": Tweak(hidden=push is None),
            "edge": Tweak(hidden=not (push and push.contest)),
        }
    )


def attack_odds(play: Play, inputs: Attack) -> tuple[Chance, ...]:
    return attacks.hit_or_miss(strike.hit_chance(strike.take_aim(play, inputs.weapon, inputs.modifier)))


def attack(play: Play, inputs: Attack) -> None:
    aim = strike.take_aim(play, inputs.weapon, inputs.modifier)
    struck = strike.throw(play, aim)
    if not struck.hit:
        if play.explaining:
            play.report(telling.miss(play, explain.strike_steps(play, aim, struck)))
        return
    actor, weapon = play.actor, aim.gear.data
    roll = play.roll("damage", "Damage", dice.parse(weapon.damage), actor)
    damage = max(0, roll.total + total(aim.clumsiness) + actor.modifier("damage"))
    blow = harm.Blow(damage, inputs.source or weapon.source, weapon.type, _push(play, inputs, weapon))
    done = harm.deal(play, blow)
    if play.explaining:
        play.report(explain.hit(play, aim, struck, roll, done))


class TypedDamage(Struct, frozen=True):
    amount: attacks.AmountInput = ""
    source: Annotated[Source, about("Source", SOURCE_HELP, labels=SOURCES, main=True)] = "physical"
    type: Annotated[DamageType, about("Type", labels=TYPES, main=True)] = ""
    knockback: Annotated[
        bool,
        about("Can knock back", "A mighty blow, a blast of tier 3 and up, or great psionics.", main=True),
    ] = False
    obstruction: Obstruction = None
    spot: Annotated[str, about("Where", "Only a note on the wound.", kind="spot", blank="whole body")] = ""


def offer_damage(play: Play, inputs: TypedDamage) -> Offer:
    allowed = play.options.knockback
    return Offer(
        {
            "knockback": Tweak(hidden=not allowed),
            "obstruction": Tweak(hidden=not (allowed and inputs.knockback)),
        }
    )


def typed_damage(play: Play, inputs: TypedDamage) -> None:
    if inputs.knockback and not play.options.knockback:
        raise Refusal("Knockback is off in this campaign's options.", "knockback")
    roll = attacks.roll_typed(play, inputs.amount, play.target)
    push = knockback.Push(inputs.obstruction) if inputs.knockback else None
    cause = attacks.typed_cause(inputs.type or inputs.source)
    done = harm.deal(
        play, harm.Blow(max(0, roll.total), inputs.source, inputs.type, push, inputs.spot, cause)
    )
    if play.explaining:
        play.report(explain.typed_damage(play, roll, done))


def roll_ac(play: Play, _: Nothing) -> None:
    """Ahead of any attack, or in place of the roll that stands."""
    who = play.target
    roll = play.roll("ac", "AC", Outfit.of(who).dexterity(play.options), who)
    strike.keep_face(play, who, roll.total)
    play.report(explain.armor_class(play, who, roll))


class Resist(Struct, frozen=True):
    kind: Annotated[Resistance, about("Resistance", labels=in_order(Resistance), main=True)] = "mental"
    psionic: Annotated[bool, about("Against psionics", "Lead in a helm helps.", main=True)] = True
    dice: Annotated[str, about("Dice", kind="dice", blank="from the sheet", main=True)] = ""


def offer_resist(play: Play, inputs: Resist) -> Offer:
    return Offer({"psionic": Tweak(hidden=inputs.kind != "mental")})


def resist(play: Play, inputs: Resist) -> None:
    who, label = play.target, f"{inputs.kind.capitalize()} Resistance"
    outfit = Outfit.of(who)
    written = outfit.resistance_dice(inputs.kind)
    if not inputs.dice and not written.highest:
        raise Refusal(f"Dice: The sheet has no {label}. Type the dice to roll.", "dice")
    roll = play.roll("resistance", label, dice.parse(inputs.dice) if inputs.dice else written, who)
    play.report(explain.resistance(who, label, roll, outfit.resistance(inputs.kind, psionic=inputs.psionic)))


ACTIONS: tuple[Action[Any], ...] = (
    attacks.attack_action(Attack, attack, offer_attack, attack_odds),
    attacks.damage_action(TypedDamage, typed_damage, offer_damage),
    Action("roll_ac", "Roll AC", Nothing, roll_ac, place="panel"),
    Action("resist", "Resist", Resist, resist, place="panel", offer=offer_resist),
)
