"""What a combatant can attack with."""

from functools import partial

from rules import attacks
from rules.action import Tweak
from rules.state import Combatant, Gear
from rules.systems.piecemeal import outfit
from rules.systems.piecemeal.model import Options, Weapon

NO_BOWS = "A bow cannot be used in heavy gauntlets."


def _at_hand(options: Options, who: Combatant) -> dict[str, Gear]:
    return attacks.at_hand(who, Weapon(damage=options.unarmed_damage))


def barred(who: Combatant, weapon: Gear) -> str:
    return NO_BOWS if weapon.data.bow and not outfit.can_use_bows(who) else ""


def menu(options: Options, who: Combatant) -> Tweak:
    return attacks.weapon_menu(_at_hand(options, who), who, attacks.label_of, partial(barred, who))


def chosen(options: Options, who: Combatant, wanted: str) -> Gear:
    return attacks.chosen(_at_hand(options, who), who, wanted, partial(barred, who))


def attack_bonus(who: Combatant, weapon: Gear) -> int:
    bonus: int = who.sheet.attack + weapon.data.bonus
    return bonus if weapon.total is None else weapon.total
