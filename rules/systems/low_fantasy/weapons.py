"""The ways in which a combatant can attack."""

from msgspec import Struct

from rules import attacks
from rules.state import Combatant, Gear
from rules.systems.low_fantasy.data import Rules, Weapon
from rules.trace import Terms


class Use(Struct, frozen=True):
    name: str
    gear: Gear
    melee: bool


def uses(rules: Rules, who: Combatant) -> dict[str, Use]:
    """A weapon that can be thrown has a second use."""
    found = {}
    for key, gear in attacks.at_hand(who, Weapon(rules.unarmed_damage, "crush")).items():
        found[key] = Use(gear.name, gear, gear.data.reach != "ranged")
        if gear.data.reach == "thrown":
            found[f"{key}:thrown"] = Use(f"{gear.name}, thrown", gear, False)
    return found


def bonus_terms(who: Combatant, gear: Gear) -> Terms:
    if gear.total is not None:
        return [(gear.total, gear.name)]
    return [(who.sheet.attack_bonus, "attack bonus"), (gear.data.bonus, gear.name)]
