"""The ways in which a combatant can attack."""

from msgspec import Struct

from rules.errors import Refusal
from rules.state import Combatant, Gear
from rules.systems.low_fantasy.armor import Terms
from rules.systems.low_fantasy.data import Rules, Weapon


class Use(Struct, frozen=True):
    key: str  # the value of the input `weapon`
    name: str
    gear: Gear
    melee: bool


def uses(rules: Rules, who: Combatant) -> list[Use]:
    """Each ready weapon, with a second use if it can be thrown, and then bare hands."""
    found = []
    for gear in who.gear:
        if gear.in_use:
            found.append(Use(gear.id, gear.name, gear, gear.data.reach != "ranged"))
            if gear.data.reach == "thrown":
                found.append(Use(f"{gear.id}:thrown", f"{gear.name}, thrown", gear, False))
    hands = Gear(name="Unarmed", data=Weapon(rules.unarmed_damage, "crush"))
    return [*found, Use("unarmed", hands.name, hands, True)]


def chosen(rules: Rules, who: Combatant, key: str) -> Use:
    ready = uses(rules, who)
    for use in ready:
        if use.key == (key or who.last_weapon):
            return use
    if key:
        raise Refusal("Weapon: That weapon is not ready to use.", "weapon")
    return ready[0]


def bonus_terms(who: Combatant, gear: Gear) -> Terms:
    if gear.total is not None:
        return [(gear.total, gear.name)]
    return [(who.sheet.attack_bonus, "attack bonus"), (gear.data.bonus, gear.name)]
