"""The roll that decides an attack: attack dice against the defender's Evade, Dodge or Flank."""

from msgspec import Struct
from msgspec.structs import replace

from rules import attacks, dice
from rules.dice import Dice
from rules.state import Combatant, Gear
from rules.systems.kalys import burden
from rules.systems.kalys.model import DEFENSES, Defense


class Contest(Struct, frozen=True):
    attack: Dice
    defense: Dice
    defense_name: Defense
    attack_modifier: int
    defense_modifier: int

    def damage_event(self, lead: int) -> int:
        """From how far the attack dice beat the defense dice. 0 is a miss."""
        return max(0, lead + self.attack_modifier - self.defense_modifier)

    def chance_to_hit(self) -> float:
        return attacks.chance_to_lead(
            self.attack, self.defense, 1 + self.defense_modifier - self.attack_modifier
        )


def attack_dice(who: Combatant, weapon: Gear) -> Dice:
    rolled = dice.parse(weapon.data.attack or who.sheet.attack)
    bonus = rolled.bonus + weapon.data.bonus if weapon.total is None else weapon.total
    return rolled if bonus == rolled.bonus else replace(rolled, bonus=bonus)


def defenses_of(who: Combatant) -> list[Defense]:
    """Those that the sheet's standing choice leaves open, best first."""
    if who.sheet.defends_with in DEFENSES:
        return [who.sheet.defends_with]
    lost = burden.dice_lost(who)
    return sorted(DEFENSES, key=lambda defense: -burden.fewer(getattr(who.sheet, defense), lost).average)


def between(
    attacker: Combatant, weapon: Gear, modifier: int, defender: Combatant, defense: Defense
) -> Contest:
    return Contest(
        attack_dice(attacker, weapon),
        burden.defense_dice(defender, defense),
        defense,
        modifier + attacker.modifier("attack"),
        defender.modifier("defense"),
    )
