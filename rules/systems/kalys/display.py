"""What the screens show of a Kalys combatant, its gear and each spot of its figure."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from rules import attacks
from rules.ruleset import Ruleset
from rules.state import ArmorPiece, Combatant, Gear, Wound
from rules.system import Protection, Stat
from rules.systems.kalys import armor, burden, contest, spells, vitality
from rules.systems.kalys.model import DAMAGE_TYPES, DEFENSES, Armor, Sheet
from rules.trace import counted, listed


def injuries(count: int) -> str:
    return counted(count, "injury", "injuries") if count else "no injury"


def open_injuries(wound: Wound) -> int:
    """They last until the wound has closed."""
    count: int = wound.data.count(wound.size)
    return count if wound.open_size else 0


def stats(ruleset: Ruleset, who: Combatant) -> Iterator[Stat]:
    sheet: Sheet = who.sheet
    parts = ruleset.body_of(who).location_of
    by_part: Counter[str] = Counter()
    for wound in who.wounds:
        by_part[parts[wound.spot].name if wound.spot in parts else "whole body"] += open_injuries(wound)
    where = listed(*(f"{part} {count}" for part, count in by_part.most_common() if count))
    yield Stat("Injuries", str(by_part.total()), where, main=True)

    lost, usual = burden.dice_lost(who), contest.defenses_of(who)[0]
    hampered = f"{counted(lost, 'die', 'dice')} lost to armor" if lost else ""
    if sheet.training and sheet.dice_penalty is None:
        hampered = f"{hampered or 'No dice lost'}, with training {sheet.training}"
    for defense in DEFENSES:
        yield Stat(defense.capitalize(), str(burden.defense_dice(who, defense)), hampered, defense == usual)

    extra, slowed, warded = burden.extra_vitality(who), burden.speed_lost(who), spells.spell_dr(who)
    surcharge = f"+{extra} an action for armor" if extra else ""
    yield Stat("Vitality", f"{vitality.left(who)} / {sheet.vitality}", surcharge, main=True)
    if warded:
        yield Stat("Spell DR", str(warded), main=True)
    yield Stat("Speed", f"{max(0, sheet.speed - slowed)} ft/s", f"−{slowed} for armor" if slowed else "")
    yield Stat("Own IR", str(sheet.injury_reduction))
    yield Stat("Attack", sheet.attack)
    yield Stat("Initiative", sheet.initiative)


def describe_weapon(who: Combatant, weapon: Gear) -> str:
    return f"{attacks.damage_of(weapon)} · attack {contest.attack_dice(who, weapon)}"


def describe_piece(piece: ArmorPiece) -> str:
    data: Armor = piece.data
    ratings = [f"{dr} {each}" for each in DAMAGE_TYPES if (dr := armor.dr_when_new(data, each))]
    facts = (
        data.unrepairable and "Beyond repair",
        f"DR {', '.join(ratings)}" if ratings else "No DR yet: edit it to fill in its figures",
        f"CR {data.crafting_roll}",
        data.dice_penalty and f"−{counted(data.dice_penalty, 'die', 'dice')}",
        data.vitality_penalty and f"+{data.vitality_penalty} Vitality",
        data.speed_penalty and f"−{data.speed_penalty} ft/s",
        data.integrity_failure is not None and f"Integrity Failure {data.integrity_failure}",
        data.pounds and f"{data.pounds} lb",
    )
    return listed(*facts)


def protection(ruleset: Ruleset, who: Combatant, spot: str) -> Protection:
    covering = [piece for piece in who.armor if spot in piece.covers and piece.carried == "ready"]
    breaches = [breach for piece in covering if (breach := armor.wear_at(piece.data, spot).breach)]
    figures = []
    for damage_type in DAMAGE_TYPES:
        guard = armor.guard_at(ruleset.options, who, spot, damage_type)
        if guard and guard.dr:
            ir = armor.injury_reduction(ruleset.options, who, guard)
            figures.append(f"{damage_type} {guard.dr}/{ir}/{guard.ba}")
    summary = f"DR/IR/BA: {' · '.join(figures)}" if figures else f"No DR · IR {who.sheet.injury_reduction}"
    if warded := spells.spell_dr(who):
        summary += f" · +{warded} spell DR"
    return Protection(_state(covering, spot), summary, breaches[-1] if breaches else "")


def _state(covering: list[ArmorPiece], spot: str) -> Literal["bare", "sound", "worn", "ruined"]:
    if not covering:
        return "bare"
    left = [0 if piece.ruined else armor.percent_left(piece.data, (spot,)) for piece in covering]
    if all(percent == 0 for percent in left):
        return "ruined"
    marred = any(piece.mark or armor.wear_at(piece.data, spot).breach for piece in covering)
    return "worn" if marred or any(percent is not None and percent <= 50 for percent in left) else "sound"
