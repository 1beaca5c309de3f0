"""What armor costs its wearer: defense dice, Vitality and speed."""

from functools import lru_cache

from rules import dice
from rules.dice import Dice
from rules.state import Combatant
from rules.systems.kalys.model import Defense


def _penalty(who: Combatant, name: str, offset: int = 0) -> int:
    """The sheet's own figure, or else the sum over the pieces worn. Both call the field `name`."""
    typed: int | None = getattr(who.sheet, name)
    if typed is not None:
        return typed
    total: int = sum([getattr(piece.data, name) for piece in who.armor if piece.in_use])
    return max(0, total - offset)


def dice_lost(who: Combatant) -> int:
    return _penalty(who, "dice_penalty", who.sheet.training)


def extra_vitality(who: Combatant) -> int:
    return _penalty(who, "vitality_penalty")


def speed_lost(who: Combatant) -> int:
    return _penalty(who, "speed_penalty")


def defense_dice(who: Combatant, defense: Defense) -> Dice:
    return fewer(getattr(who.sheet, defense), dice_lost(who))


@lru_cache(maxsize=512)
def fewer(expression: str, count: int) -> Dice:
    """Without its `count` smallest dice. Dice that are subtracted stay, since losing one would help."""
    whole = dice.parse(expression)
    kept = list(whole.sides)
    for sides in sorted(sides for sides in kept if sides > 0)[:count]:
        kept.remove(sides)
    terms = (f"{'-' if s < 0 else '+'}{kept.count(s)}d{abs(s)}" for s in dict.fromkeys(kept))
    name = dice.parse("".join(terms) or "0").name
    return Dice(tuple(kept), whole.bonus, name)
