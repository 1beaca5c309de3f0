"""What a combatant can attack with."""

from rules.errors import Refusal
from rules.fields import Choice
from rules.state import Combatant, Gear
from rules.systems.piecemeal import outfit
from rules.systems.piecemeal.model import Options, Weapon

NO_BOWS = "A bow cannot be used in heavy gauntlets."


def _at_hand(options: Options, who: Combatant) -> list[Gear]:
    unarmed = Gear(id="unarmed", name="Unarmed", data=Weapon(damage=options.unarmed_damage))
    return [*[gear for gear in who.gear if gear.in_use], unarmed]


def is_barred(who: Combatant, weapon: Gear) -> bool:
    return bool(weapon.data.bow) and not outfit.can_use_bows(who)


def choices(options: Options, who: Combatant) -> tuple[Choice, ...]:
    return tuple(
        Choice(gear.id, f"{gear.name} · {gear.data.type} {gear.data.damage}", NO_BOWS * is_barred(who, gear))
        for gear in _at_hand(options, who)
    )


def chosen(options: Options, who: Combatant, wanted: str) -> Gear:
    """With nothing wanted: the last one used if it still can be, or else the first that can."""
    usable = {gear.id: gear for gear in _at_hand(options, who) if not is_barred(who, gear)}
    if wanted and wanted not in usable:
        ready = any(gear.id == wanted and gear.in_use for gear in who.gear)
        raise Refusal(NO_BOWS if ready else "That weapon is not ready.", "weapon")
    return usable.get(wanted or who.last_weapon) or next(iter(usable.values()))


def attack_bonus(who: Combatant, weapon: Gear) -> int:
    bonus: int = who.sheet.attack + weapon.data.bonus
    return bonus if weapon.total is None else weapon.total
