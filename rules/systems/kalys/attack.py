"""An attack, from the choice of weapon to the blow."""

from typing import Annotated, Literal

from msgspec import Struct

from rules import dice
from rules.action import Action, Chance, Offer, Tweak
from rules.asking import Ask, Roll
from rules.errors import Refusal
from rules.fields import Choice, about
from rules.play import Play
from rules.state import Gear
from rules.systems.kalys import blow, contest, explain
from rules.systems.kalys.contest import Contest
from rules.systems.kalys.model import DEFENSE_LABELS, Defense, Weapon


class Attack(Struct, frozen=True):
    weapon: Annotated[str, about("Weapon", kind="choice", main=True)] = ""
    defense: Annotated[
        Literal["", Defense],
        about("Defense", labels={"": "Defender's choice", **DEFENSE_LABELS}, main=True, gm_only=True),
    ] = ""
    modifier: Annotated[int, about("Modifier", low=-1000, high=1000, main=True, gm_only=True)] = 0
    spot: Annotated[str, about("Lands on", kind="spot", blank="roll for it", gm_only=True)] = ""
    damage: Annotated[
        int | None, about("Total damage", "Before DR.", low=0, blank="roll for it", gm_only=True)
    ] = None


def _unarmed(play: Play) -> Gear:
    return Gear(id="unarmed", name="Unarmed", data=Weapon(damage=play.options.unarmed_damage))


def _weapon(play: Play, wanted: str) -> Gear:
    actor = play.actor
    ready = {gear.id: gear for gear in actor.gear if gear.in_use}
    key = wanted or actor.last_weapon
    if key == "unarmed":
        return _unarmed(play)
    if wanted and wanted not in ready:
        raise Refusal("That weapon is not ready.", "weapon")
    return ready.get(key) or next(iter(ready.values()), None) or _unarmed(play)


def offer(play: Play, inputs: Attack) -> Offer:
    weapons = [*(gear for gear in play.actor.gear if gear.in_use), _unarmed(play)]
    choices = tuple(Choice(gear.id, f"{gear.name} · {gear.data.type} {gear.data.damage}") for gear in weapons)
    return Offer({"weapon": Tweak(choices, _weapon(play, "").id)})


def _defenses(play: Play, inputs: Attack) -> list[Defense]:
    return [inputs.defense] if inputs.defense else contest.defenses_of(play.target)


def odds(play: Play, inputs: Attack) -> tuple[Chance, ...]:
    weapon, defense = _weapon(play, inputs.weapon), _defenses(play, inputs)[0]
    hit = contest.between(play.actor, weapon, inputs.modifier, play.target, defense).chance_to_hit()
    return Chance("hit", hit, "hit"), Chance("miss", 1 - hit, "miss")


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
            play.report(explain.miss(play, steps))
        return

    asks = (
        []
        if inputs.damage is not None
        else [Ask("damage", "Damage", dice.parse(weapon.data.damage), actor.id)]
    )
    if not inputs.spot:
        asks.append(blow.location_ask(play, actor))
    rolls = play.roll_together(*asks)
    added = event * play.options.event_share // 100
    damage = rolls[0].total + actor.modifier("damage") + added if inputs.damage is None else inputs.damage
    landed = blow.land(play, damage, weapon.data.type, inputs.spot or rolls[-1])
    if play.explaining:
        weapon_roll = rolls[0] if inputs.damage is None else None
        play.report(explain.hit(play, landed, steps, weapon, weapon_roll, added))


ATTACK = Action(
    "attack",
    "Attack",
    Attack,
    attack,
    actor="needed",
    place="panel",
    offer=offer,
    odds=odds,
    players="attack",
    verb="attacks",
)
