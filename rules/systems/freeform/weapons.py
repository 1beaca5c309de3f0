"""What a combatant can attack with, and the dice that it attacks with."""

from msgspec.structs import replace

from rules import attacks, dice
from rules.dice import Dice
from rules.state import Combatant, Gear
from rules.systems.freeform.model import Options, Weapon


def at_hand(options: Options, who: Combatant) -> dict[str, Gear]:
    return attacks.at_hand(who, Weapon(damage=options.unarmed_damage, type="bludgeoning"))


def chosen(options: Options, who: Combatant, wanted: str) -> Gear:
    return attacks.chosen(at_hand(options, who), who, wanted)


def attack_dice(who: Combatant, weapon: Gear) -> Dice:
    rolled = dice.parse(weapon.data.attack or who.sheet.attack)
    return rolled if weapon.total is None else replace(rolled, bonus=weapon.total)
