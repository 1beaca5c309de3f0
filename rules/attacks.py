"""The parts of an attack that systems have in common. Each system puts them in its own order."""

from collections.abc import Callable, Mapping
from typing import Annotated, TypeVar

from msgspec import Struct

from rules import dice
from rules.action import Action, Chance, Inputs, Offer, Tweak
from rules.asking import Ask, Roll
from rules.dice import Dice
from rules.errors import Refusal
from rules.fields import Choice, about
from rules.play import Play
from rules.state import Combatant, Gear

T = TypeVar("T")

UNARMED = "unarmed"

WeaponInput = Annotated[str, about("Weapon", kind="choice", main=True)]
AmountInput = Annotated[str, about("Damage", kind="phrase", required=True, main=True)]


def attack_action(
    inputs: type[Inputs],
    run: Callable[[Play, Inputs], None],
    offer: Callable[[Play, Inputs], Offer],
    odds: Callable[[Play, Inputs], tuple[Chance, ...]],
) -> Action[Inputs]:
    return Action(
        "attack", "Attack", inputs, run, actor="needed", place="panel", offer=offer, odds=odds,
        players="attack", verb="attacks",
    )  # fmt: skip


def damage_action(
    inputs: type[Inputs],
    run: Callable[[Play, Inputs], None],
    offer: Callable[[Play, Inputs], Offer] | None = None,
) -> Action[Inputs]:
    return Action("damage", "Damage", inputs, run, place="panel", offer=offer, shortcut="d")


# The weapon. `ways` holds whatever a system attacks with, by the value of the input `weapon`.


def at_hand(who: Combatant, fists: Struct) -> dict[str, Gear]:
    """Each ready weapon, and then bare hands with the given data."""
    ways = {gear.id: gear for gear in who.gear if gear.in_use}
    ways[UNARMED] = Gear(id=UNARMED, name="Unarmed", data=fists)
    return ways


def _never(way: object) -> str:
    return ""


def chosen(ways: Mapping[str, T], who: Combatant, wanted: str, barred: Callable[[T], str] = _never) -> T:
    """With nothing wanted: the last one used if it still can be, or else the first that can.

    `barred` gives the reason why a way cannot be used, if there is one.
    """
    way = ways.get(wanted or who.last_weapon)
    reason = "That weapon is not ready." if way is None else barred(way)
    if way is not None and not reason:
        return way
    if wanted:
        raise Refusal(reason, "weapon")
    return next(way for way in ways.values() if not barred(way))


def weapon_menu(
    ways: Mapping[str, T], who: Combatant, label: Callable[[T], str], barred: Callable[[T], str] = _never
) -> Tweak:
    usual = chosen(ways, who, "", barred)
    choices = tuple(Choice(key, label(way), barred(way)) for key, way in ways.items())
    return Tweak(choices, next(key for key, way in ways.items() if way is usual))


def damage_of(gear: Gear) -> str:
    """ "slash 2d8", for a weapon whose data has a `type` and a `damage`."""
    return f"{gear.data.type} {gear.data.damage}".strip()


def label_of(gear: Gear) -> str:
    return f"{gear.name} · {damage_of(gear)}"


# The odds


def chance_to_lead(attack: Dice, defense: Dice, by: int) -> float:
    """That one roll comes out at least this far ahead of another."""
    sides = attack.sides + tuple(-sides for sides in defense.sides)
    leads = dice.chances(Dice(sides, attack.bonus - defense.bonus, ""))
    return sum([chance for lead, chance in leads.items() if lead >= by])


def hit_or_miss(chance: float) -> tuple[Chance, ...]:
    hit = min(1.0, max(0.0, round(chance, 12)))
    return Chance("hit", hit, "hit"), Chance("miss", 1 - hit, "miss")


# Where it lands on the target, and how hard. The GM has the last word on both.


class Place(Struct, frozen=True):
    spot: str
    roll: Roll | None  # None where the spot was chosen
    overruled: bool


def location_die(play: Play, by: Combatant, label: str = "Location", *, quiet: bool = False) -> Ask:
    return Ask("location", label, dice.d(play.ruleset.body_of(play.target).die), by.id, quiet)


def place(play: Play, where: Roll | str) -> Place:
    """From a roll on the hit chart, or the name of a spot."""
    body = play.ruleset.body_of(play.target)
    spot, roll = (body.chart[where.total], where) if isinstance(where, Roll) else (where, None)
    ruled = play.ruling("spot", spot)
    return Place(spot, roll, False) if ruled == spot else Place(body.find(ruled), None, True)


def named_or_rolled(play: Play, spot: str, label: str = "Location") -> Place:
    """For damage that comes without an attack."""
    return place(play, spot or play.roll_together(location_die(play, play.target, label, quiet=True))[0])


def roll_typed(play: Play, amount: str, by: Combatant, key: str = "damage", *, quiet: bool = True) -> Roll:
    typed = dice.parse(amount)
    if typed.highest < 0:
        raise Refusal("Damage: It cannot be negative. Use Heal for that.", "amount")
    return play.roll(key, "Damage", typed, by, quiet=quiet)


def typed_cause(damage_type: str) -> str:
    return f"{damage_type} damage".strip().capitalize()


def ruled_damage(play: Play, worked_out: int) -> int:
    return max(0, play.ruling("damage", max(0, worked_out)))
