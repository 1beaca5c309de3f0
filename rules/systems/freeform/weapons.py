"""What a combatant can attack with, and the dice that it attacks with."""

from msgspec.structs import replace

from rules import dice
from rules.dice import Dice
from rules.errors import Refusal
from rules.state import Combatant, Gear
from rules.systems.freeform.model import Options, Weapon


def at_hand(options: Options, who: Combatant) -> dict[str, Gear]:
    fists = Weapon(damage=options.unarmed_damage, type="bludgeoning")
    ready = {gear.id: gear for gear in who.gear if gear.in_use}
    return ready | {"unarmed": Gear(id="unarmed", name="Unarmed", data=fists)}


def chosen(options: Options, who: Combatant, wanted: str) -> Gear:
    usable = at_hand(options, who)
    if wanted and wanted not in usable:
        raise Refusal("That weapon is not ready.", "weapon")
    return usable.get(wanted or who.last_weapon) or next(iter(usable.values()))


def attack_dice(who: Combatant, weapon: Gear) -> Dice:
    rolled = dice.parse(weapon.data.attack or who.sheet.attack)
    return rolled if weapon.total is None else replace(rolled, bonus=weapon.total)


def summary(weapon: Gear) -> str:
    return f"{weapon.data.type} {weapon.data.damage}".strip()
