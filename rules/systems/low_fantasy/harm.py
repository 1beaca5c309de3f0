"""Damage arriving: the shield's one chance to stop it, and then the wound."""

from msgspec import Struct
from msgspec.structs import replace

from rules.attacks import ruled_damage
from rules.play import Play
from rules.state import ArmorPiece, Combatant
from rules.systems.low_fantasy import armor
from rules.systems.low_fantasy.data import Rules

BLOCK, TAKE = "Block it", "Take the hit"


class Harm(Struct, frozen=True):
    before: Combatant
    worked_out: int
    damage: int  # as the GM left it
    shield: ArmorPiece | None  # the one that blocked it


def is_wounded(rules: Rules, who: Combatant) -> bool:
    return who.hp * 100 <= who.max_hp * rules.wounded_at


def _blocks(play: Play, who: Combatant, damage: int) -> bool:
    if who.sheet.shield_use == "never" or who.fate == "dead" or play.ruleset.is_down(who):
        return False
    if who.sheet.shield_use == "above":
        return bool(damage > who.sheet.shield_above)
    return play.choose("shield", f"Block {damage} damage with the shield?", (BLOCK, TAKE), by=who) == BLOCK


def deal(play: Play, worked_out: int, *, directional: bool, cause: str = "", **details: str) -> Harm:
    """To the target. `details` are the wound's fields."""
    who, damage = play.target, ruled_damage(play, worked_out)
    shield = armor.whole_shield(who) if directional and damage else None
    if shield and _blocks(play, who, damage):
        play.put(who.with_(replace(shield, mark="damaged")))
        return Harm(who, worked_out, damage, shield)
    if damage:
        play.wound(who, damage, cause=cause, **details)
    return Harm(who, worked_out, damage, None)
