"""What the screens and the catalog say about a combatant and its gear."""

from collections.abc import Iterator

from rules import attacks, dice
from rules.catalog import CatalogEntry
from rules.state import ArmorPiece, Combatant, Gear
from rules.system import Stat
from rules.systems.psg import donning, explain, knockback, strike
from rules.systems.psg.data import Armor, Rules
from rules.systems.psg.outfit import Outfit, ac_of, enchanted, lead_of, pdr_of
from rules.systems.psg.tables import TABLES
from rules.trace import added, counted, figure, listed, signed, total

_WARDS = {"mdr": "MDR", "psidr": "PsiDR", "udr": "UDR"}
_GROUPS = {"suit": "Suits", "helm": "Helms", "shield": "Shields", "accessory": "Accessories"}


def _with_bonus(rolled: object, bonus: int) -> str:
    return f"{rolled}{signed(bonus) if bonus else ''}"


def _weapon_line(gear: Gear, attack: str = "") -> str:
    return listed(attacks.damage_of(gear), attack, gear.data.source != "physical" and gear.data.source)


def describe_weapon(who: Combatant, gear: Gear) -> str:
    outfit = Outfit.of(who)
    if strike.barred(outfit, gear):
        return _weapon_line(gear, "blocked by lead")
    bonus = total(strike.bonus_terms(who, gear) + outfit.clumsiness)
    return _weapon_line(gear, f"attack {_with_bonus(dice.parse(who.sheet.attack).name, bonus) or 0}")


def _worth(armor: Armor) -> str:
    share = TABLES.prices[armor.quality]
    if armor.price is not None:
        return f"{armor.quality}, worth {armor.price * share / 100:g}"
    return "" if armor.quality == "standard" else f"{armor.quality}, {share}% of the price"


def _armor_line(armor: Armor) -> str:
    pdr, resistance = pdr_of(armor), enchanted(armor, "resistance")
    figures = listed(
        armor.slot == "suit" and armor.category,
        (ac_of(armor) or armor.slot != "accessory") and f"AC {signed(ac_of(armor))}",
        pdr and f"PDR {pdr}",
        *(f"{label} {getattr(armor, name)}" for name, label in _WARDS.items() if getattr(armor, name)),
        *(f"{row.points} against {row.type}" for row in armor.specific),
        resistance and armor.resists and f"{signed(resistance)} {' and '.join(armor.resists)} resistance",
        armor.lead and f"{'solid ' if armor.lead == 'solid' else ''}lead {signed(lead_of(armor))}",
        armor.enchantment and f"{'unique, ' if armor.unique else ''}enchanted {signed(armor.enchantment)}",
        _worth(armor),
    )
    return figures or "Edit it to give AC or a reduction"


def describe_armor(who: Combatant, piece: ArmorPiece) -> str:
    data: Armor = piece.data
    if piece.ruined:
        return "No protection"
    if piece.carried != "ready":
        state = data.slot == "suit" and f"{counted(donning.rounds_for(data), 'round')} to put on"
    elif data.donning:
        state = f"on in {counted(data.donning, 'round')}"
    else:
        state = piece not in Outfit.of(who).pieces and "not counted"
    return listed(state, _armor_line(data))


def summary(rules: Rules, who: Combatant) -> str:
    outfit = Outfit.of(who)
    return (
        f"AC {_with_bonus(outfit.dexterity(rules), strike.ac_bonus(who, outfit))} · PDR {total(outfit.pdr())}"
    )


def _defenses(rules: Rules, who: Combatant, outfit: Outfit) -> Iterator[Stat]:
    die, bonus, rolled = outfit.dexterity(rules), strike.ac_bonus(who, outfit), outfit.sheet.ac_roll
    if rolled:
        working = f"{rolled.face} rolled this {rules.ac_rolled}{explain.deflection(who)}"
        yield Stat("Armor Class", figure(rolled.face + bonus), working, main=True)
    else:
        yield Stat("Armor Class", _with_bonus(die, bonus), f"Dexterity{explain.deflection(who)}", main=True)
    yield Stat("PDR", str(total(outfit.pdr())), explain.summed(outfit.pdr()), main=True)
    for name, label in _WARDS.items():
        if points := outfit.ward(name):
            yield Stat(label, str(points), main=True)
    for element, points in outfit.specific().items():
        yield Stat(f"{element.capitalize()} reduction", str(points), main=True)
    for kind in ("physical", "mental"):
        written, terms = outfit.resistance_dice(kind), outfit.resistance(kind)
        if written.highest or total(terms):
            value = _with_bonus(written.name, written.bonus + total(terms))
            yield Stat(f"{kind.capitalize()} Resistance", value, added(terms).strip())


def _reminders(who: Combatant, outfit: Outfit) -> Iterator[Stat]:
    for piece in who.armor:
        if piece.data.donning and piece.in_use:
            yield Stat(
                "Donning", counted(piece.data.donning, "round"), f"Until {piece.name} protects", main=True
            )
    if outfit.unskilled:
        note = (
            f"Moves {TABLES.unskilled.slowed}% slower and tires in half the time. "
            "Days of wear can cost hit points"
        )
        yield Stat("Unskilled in armor", f"−{TABLES.unskilled.penalty} to hit and damage", note, main=True)
    if outfit.helm and (lead := lead_of(outfit.helm.data)):
        note = "To Mental Resistance against psionics, and to the difficulty of devotions on this mind"
        yield Stat("Lead", signed(lead), note)
    if outfit.blocks_psionics:
        yield Stat("Outward psionics", "Blocked", "Inward ones may work, at the GM's penalty", main=True)
    if outfit.suit and outfit.suit.data.quality == "standard":
        yield Stat("Suit quality", "Standard", "Becomes average after a month of use")


def stats(rules: Rules, who: Combatant) -> Iterator[Stat]:
    outfit = Outfit.of(who)
    sheet, lost = outfit.sheet, outfit.initiative_lost
    yield from _defenses(rules, who, outfit)
    yield from _reminders(who, outfit)
    yield Stat("Attack", sheet.attack)
    initiative = _with_bonus(outfit.dexterity(rules), sheet.initiative)
    yield Stat("Initiative", initiative, f"Less {lost}% for armor" if lost else "")
    mighty = rules.knockback and knockback.is_mighty(who)
    yield Stat("Strength", sheet.strength, "Can knock back what it can lift" if mighty else "")
    pace = f"{outfit.movement} ft{', flying' if sheet.flying else ''}"
    yield Stat("Movement", pace, "Before encumbrance, which no skill offsets" if outfit.pieces else "")


def catalog() -> Iterator[CatalogEntry]:
    for arm in TABLES.weapons:
        group = "Weapons" if arm.data.source == "physical" else "Spells and psionics"
        gear = Gear(name=arm.name, hand=arm.hand, data=arm.data)
        yield CatalogEntry(arm.name, group, _weapon_line(gear), (gear,))
    for row in TABLES.armor:
        for name in row.names:
            piece = ArmorPiece(name=name, data=row.data)
            yield CatalogEntry(name, _GROUPS[row.data.slot], _armor_line(row.data), (piece,))
