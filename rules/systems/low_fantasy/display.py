"""What the screens and the catalog say about a combatant and its gear."""

from collections.abc import Iterator

from rules import attacks
from rules.catalog import CatalogEntry
from rules.state import ArmorPiece, Combatant, Gear
from rules.system import Stat
from rules.systems.low_fantasy import armor, checks, explain, harm, weapons
from rules.systems.low_fantasy.data import FEATS, Armor, Rules, Sheet, Weapon
from rules.systems.low_fantasy.tables import TABLES
from rules.trace import figure, listed, signed, total


def _weapon_line(gear: Gear, bonus: str = "") -> str:
    weapon: Weapon = gear.data
    reach = weapon.reach != "melee" and weapon.reach
    return listed(attacks.damage_of(gear), bonus, reach, not weapon.directional and "cannot be blocked")


def _penalties(suit: Armor) -> str:
    hindered = armor.hindered(suit)
    return f"−{suit.penalty} {', '.join(hindered).title()}" if hindered else ""


def describe_weapon(who: Combatant, gear: Gear) -> str:
    return _weapon_line(gear, signed(total(weapons.bonus_terms(who, gear))))


def describe_armor(who: Combatant, piece: ArmorPiece) -> str:
    data: Armor = piece.data
    if piece.ruined:
        return "No protection"
    spare = piece.in_use and piece != armor.counted(who, data.slot)
    bonus = f"{signed(armor.ac_bonus(piece))} AC{', not counted' if spare else ''}"
    if data.slot == "suit":
        return listed(bonus, data.metal, _penalties(data))
    return listed(bonus, "no block until repaired (hours, with tools)" if piece.mark else "can block one hit")


def _metal_stat(suit: Armor) -> Stat:
    if kinds := TABLES.repels.get(suit.metal):
        note = (
            f"An intelligent {' or '.join(kinds)} needs a Will check to pick this target, "
            f"and fumbles in melee on 1–{TABLES.repelled_fumble_to}"
        )
    elif suit.metal == "mithral":
        note = "No check penalties"
    else:
        note = "Criticals become ordinary hits, and only magic damages it"
    return Stat("Metal", suit.metal.capitalize(), note)


def _shield_stat(who: Combatant) -> Stat:
    sheet: Sheet = who.sheet
    if not armor.whole_shield(who):
        return Stat("Shield", "Damaged", "Cannot block until repaired", main=True)
    notes = {
        "ask": "Asks at each hit",
        "never": "Never blocks",
        "above": f"Blocks above {sheet.shield_above}",
    }
    return Stat("Shield", "Whole", notes[sheet.shield_use], main=True)


def stats(rules: Rules, who: Combatant) -> Iterator[Stat]:
    sheet: Sheet = who.sheet
    yield Stat("Armor Class", figure(armor.armor_class(who)), explain.ac_working(who), main=True)
    if who.hp > 0 and harm.is_wounded(rules, who):
        yield Stat("State", "Wounded", f"At or under {rules.wounded_at}% of hit points", main=True)
    if armor.counted(who, "shield"):
        yield _shield_stat(who)
    yield Stat("Luck", str(sheet.luck), main=who.side == "party")
    yield Stat("Attack bonus", signed(sheet.attack_bonus))
    yield Stat("Initiative", f"{rules.initiative_dice}{signed(sheet.initiative) if sheet.initiative else ''}")
    yield Stat("Level", str(sheet.level))
    yield Stat("Kind", sheet.kind.capitalize(), "Intelligent" if sheet.intelligent else "Not intelligent")
    yield Stat("Will", str(sheet.will))
    if (suit := armor.counted(who, "suit")) and suit.data.metal:
        yield _metal_stat(suit.data)
    for feat in FEATS:
        terms = checks.score_terms(rules, who, feat)
        yield Stat(feat.title(), figure(total(terms)), explain.working(terms))


def catalog() -> Iterator[CatalogEntry]:
    for row in TABLES.weapons:
        gear = Gear(name=row.name, hand=row.hand, data=row.data)
        yield CatalogEntry(row.name, "Weapons", _weapon_line(gear), (gear,))
    for category in TABLES.categories:
        for name in (*category.suits, f"{category.name} Armor"):
            yield _armor_entry(name, f"{category.name} armor", category.data)
    yield _armor_entry("Shield", "Shields", TABLES.shield)


def _armor_entry(name: str, group: str, data: Armor) -> CatalogEntry:
    summary = listed(f"{signed(data.ac)} AC", f"{data.cost} gp", _penalties(data))
    return CatalogEntry(name, group, summary, (ArmorPiece(name=name, data=data),))
