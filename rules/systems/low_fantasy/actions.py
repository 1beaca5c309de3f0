"""What can be done in Low Fantasy, and the form for each."""

from typing import Annotated, Any, Literal

from msgspec import Struct

from rules import attacks, dice, telling
from rules.action import Action, Chance, Offer, Tweak
from rules.errors import Refusal
from rules.fields import about
from rules.play import Play
from rules.ruleset import Ruleset
from rules.state import ArmorPiece, Combatant, Gear
from rules.systems.low_fantasy import armor, checks, explain, harm, strike, weapons
from rules.systems.low_fantasy.data import FEAT_LABELS, DamageType, Feat, Score

_WILL_CALLS = {"": "If another target stands", "yes": "Check", "no": "No check"}
_FAILURES = {"miss": "misses", "fumble": "fumbles against"}
_STAKES = {"shield": "The shield is destroyed", "bonus": "No AC until repaired"}
_TONES: dict[str, Literal["hit", "miss"]] = {
    "critical": "hit", "hit": "hit", "miss": "miss", "fumble": "miss", "repelled": "miss",
}  # fmt: skip


class Attack(Struct, frozen=True):
    weapon: attacks.WeaponInput = ""
    modifier: Annotated[int, about("Modifier", low=-100, high=100, main=True, gm_only=True)] = 0
    will: Annotated[
        strike.WillCall,
        about("Will check", "The target's armor repels it.", labels=_WILL_CALLS, main=True, gm_only=True),
    ] = ""


def offer_attack(play: Play, inputs: Attack) -> Offer:
    actor = play.actor
    uses = weapons.uses(play.options, actor)
    return Offer(
        {
            "weapon": attacks.weapon_menu(
                uses, actor, lambda use: f"{use.name} · {attacks.damage_of(use.gear)}"
            ),
            "will": Tweak(hidden=not armor.repels(armor.metal_of(play.target), actor)),
        }
    )


def attack_odds(play: Play, inputs: Attack) -> tuple[Chance, ...]:
    aim = strike.take_aim(play.options, play.actor, play.target, inputs.weapon, inputs.modifier)
    chances = strike.chances(play, aim, inputs.will)
    return tuple(Chance(name, chances[name], tone) for name, tone in _TONES.items() if chances.get(name))


def attack(play: Play, inputs: Attack) -> None:
    actor = play.actor
    aim = strike.take_aim(play.options, actor, play.target, inputs.weapon, inputs.modifier)
    nerve = strike.find_nerve(play) if strike.needs_will(play, aim, inputs.will) else None
    if nerve and not nerve.held:
        report = explain.repelled(play, aim, nerve)
        if all(said.line != report.line for said in play.reports):  # once for a whole routine
            play.report(report)
        return
    roll = play.roll("attack", "Attack", dice.D20, actor)
    result = aim.result(roll.natural)
    steps = explain.strike_steps(play, aim, nerve, roll, result) if play.explaining else []
    if result in _FAILURES:
        if play.explaining:
            play.report(telling.miss(play, steps, result.capitalize(), _FAILURES[result]))
        return
    weapon, damage = aim.use.gear.data, strike.roll_damage(play, actor, aim, result)
    grade = "critical" if result == "critical" else ""
    done = harm.deal(play, damage.total, directional=weapon.directional, damage_type=weapon.type, grade=grade)
    if play.explaining:
        play.report(explain.hit(play, aim, damage, done, steps))


class TypedDamage(Struct, frozen=True):
    amount: attacks.AmountInput = ""
    type: Annotated[DamageType, about("Type", labels={"": "Untyped"}, main=True)] = ""
    directional: Annotated[
        bool, about("Directional", "A shield can block a bolt or a bite, but not a fall.", main=True)
    ] = True
    spot: Annotated[str, about("Where", "Only a note on the wound.", kind="spot", blank="whole body")] = ""


def offer_damage(play: Play, inputs: TypedDamage) -> Offer:
    shielded = any(armor.whole_shield(who) for who in play.targets)
    return Offer({"directional": Tweak(hidden=not shielded or inputs.type == "fall")})


def typed_damage(play: Play, inputs: TypedDamage) -> None:
    roll = attacks.roll_typed(play, inputs.amount, play.target)
    done = harm.deal(
        play,
        max(0, roll.total),
        directional=inputs.directional and inputs.type != "fall",
        cause=attacks.typed_cause(inputs.type),
        damage_type=inputs.type,
        spot=inputs.spot,
    )
    if play.explaining:
        play.report(explain.typed_damage(play, roll, inputs.type, inputs.spot, done))


class MakeCheck(Struct, frozen=True):
    check: Annotated[
        Literal[Feat, Score],
        about("Check", labels=FEAT_LABELS, main=True),
    ] = "move silently"
    score: Annotated[int | None, about("Score", low=0, high=100, blank="from the sheet", main=True)] = None
    modifier: Annotated[int, about("Modifier", "Added to the score.", low=-100, high=100, main=True)] = 0


def make_check(play: Play, inputs: MakeCheck) -> None:
    made = checks.make(play, play.target, inputs.check, inputs.score, inputs.modifier)
    play.report(explain.check(play.target, made))


class ShieldLuck(Struct, frozen=True):
    item: Annotated[str, about("Shield", kind="item", required=True)] = ""
    stake: Annotated[Literal["shield", "bonus"], about("On a failure", labels=_STAKES, main=True)] = "shield"


def is_at_risk(ruleset: Ruleset, who: Combatant, item: ArmorPiece | Gear) -> bool:
    return isinstance(item, ArmorPiece) and item.data.slot == "shield" and item.mark == "damaged"


def shield_luck(play: Play, inputs: ShieldLuck) -> None:
    who, destroys = play.target, inputs.stake == "shield"
    shield = who.item(inputs.item)
    if isinstance(shield, Gear) or not is_at_risk(play.ruleset, who, shield):
        raise Refusal("This Luck check is for a damaged shield.", "item")
    made = checks.risk_shield(play, who, shield, destroys=destroys)
    play.report(explain.shield_luck(who, shield, made, destroys=destroys))


ACTIONS: tuple[Action[Any], ...] = (
    attacks.attack_action(Attack, attack, offer_attack, attack_odds),
    attacks.damage_action(TypedDamage, typed_damage, offer_damage),
    Action("check", "Check", MakeCheck, make_check, place="panel"),
    Action("shield_luck", "Luck check", ShieldLuck, shield_luck, place="armor", applies=is_at_risk),
)
