"""What the screens say about a combatant, its gear and its wounds."""

from collections import Counter
from collections.abc import Iterable

from rules.ruleset import Ruleset
from rules.state import ArmorPiece, Combatant, Gear, Wound
from rules.system import Stat
from rules.systems.hand_of_fate import armor, skill, ways, wounds
from rules.systems.hand_of_fate.items import Armor, Equipment, Use
from rules.systems.hand_of_fate.sheet import GUARDS, Sheet
from rules.trace import figure, listed, plus, signed


def weight(items: Iterable[ArmorPiece | Gear]) -> str:
    def pounds(item: ArmorPiece | Gear) -> float:
        if isinstance(item, ArmorPiece):
            return float(item.data.weight * item.data.burden / 100)
        return skill.pounds(item.data) * _count(item)

    return f"{round(sum(map(pounds, items)), 2):g} lb"


def cost(items: Iterable[ArmorPiece | Gear]) -> str:
    """The rules give no rate between the coins, so each has its own total."""
    coins: Counter[str] = Counter()
    for item in items:
        coins[item.data.coin] += item.data.cost * _count(item)
    return ", ".join(f"{coins[coin]:,} {coin}" for coin in ("sp", "bp") if coins[coin]) or "0 sp"


def _count(item: ArmorPiece | Gear) -> int:
    return item.quantity if isinstance(item, Gear) and item.quantity is not None else 1


def use_label(use: Use) -> str:
    return "entangles" if use.type == "entangle" else f"{use.type} {use.dice}"


def way_label(way: ways.Way) -> str:
    if ways.lack(way):
        return way.gear.name
    load = way.ammunition and way.ammunition.name
    how = "thrown" if way.thrown else "spike" if way.spiked else load
    return listed(way.gear.name, how, use_label(way.use))


def armor_summary(data: Armor) -> str:
    modifiers = f"{signed(data.slash)} slash, {signed(data.crush)} crush, {signed(data.pierce)} pierce"
    return listed(
        f"AR {data.rating}{plus(data.magic_rating)} ({modifiers})",
        data.enchantment.capitalize() or {"high": "high quality", "magic": "magic"}.get(data.quality),
        data.surprise and f"Surprise {signed(data.surprise)}",
    )


def gear_summary(gear: Gear) -> str:
    data: Equipment = gear.data
    launcher = f"×{data.multiplier:g} · {data.short}/{data.medium}/{data.long}/{data.extreme} yards"
    return listed(
        launcher if data.kind == "launcher" else ", ".join(map(use_label, ways.uses_of(gear))),
        data.penetration and f"Penetration {data.penetration}",
        data.kind == "melee" and f"Reach {data.reach}",
        data.edge.capitalize(),
        data.enervation and "Enervation",
        data.aura_defense and f"Defense {signed(data.aura_defense)}",
        data.aura_rating and f"AR {signed(data.aura_rating)}",
    )


def describe_gear(who: Combatant, gear: Gear) -> str:
    if gear.data.kind in ("ammunition", "other"):
        return gear_summary(gear)
    unfamiliar = gear.total is None and not skill.worked_out(who, gear).familiar
    parried = who.sheet.parried.get(gear.id)
    return listed(
        gear_summary(gear),
        signed(skill.strike_bonus(who, gear)) + (" unfamiliar" if unfamiliar else ""),
        parried and f"{parried} spent parrying",
    )


def describe_wound(ruleset: Ruleset, who: Combatant, wound: Wound) -> str:
    if not wound.bleeding:
        return ""
    left = wounds.blood_to_lose(wound)
    endless = "; a bandage will not stop it" if wound.data.enervation else " until treated"
    limit = endless if left is None else f", {max(1, left)} more"
    return f"Bleeds {wounds.bleeding_rate(ruleset, who, wound)}{limit}"


def ratings(who: Combatant, spot: str) -> str:
    against = {kind: armor.cover_at(who, spot, kind) for kind in ("slash", "crush", "pierce")}
    if not any(cover.primary or cover.aura for cover in against.values()):
        return ""
    return listed(*(f"{cover.rating} {kind}" for kind, cover in against.items()))


def stats(ruleset: Ruleset, who: Combatant) -> list[Stat]:
    sheet: Sheet = who.sheet
    defense = armor.defense_rating(who)
    adjusted = sheet.defense_total is None and defense != sheet.defense
    surprise = sum(piece.data.surprise for piece in who.armor if piece.in_use)
    carried = [item for item in who.items if item.carried != "dropped"]
    points = (
        f"{sheet.parry_points} points" if sheet.parry_points is not None and sheet.guard != "riposte" else ""
    )
    body = ruleset.body_of(who)
    wounded = wounds.wounded(body, who)
    return [
        Stat(
            "Defense",
            figure(defense),
            f"{sheet.defense} before armor and auras" if adjusted else "",
            main=True,
        ),
        *([Stat("When attacked", GUARDS[sheet.guard], points, main=True)] if sheet.guard != "none" else []),
        *([Stat("Surprise", signed(surprise), "from the helm", main=True)] if surprise else []),
        Stat("Action points", str(skill.action_points(who))),
        Stat("Muscle", str(sheet.muscle), f"{signed(skill.muscle_bonus(who))} damage"),
        Stat("Unarmed", signed(skill.strike_bonus(who, ways.unarmed(ruleset, who).gear))),
        Stat("Weight carried", weight(carried)),
        Stat("Cost of gear", cost(carried)),
        *(
            Stat(place.name.capitalize(), f"{max(0, full - wounded[place])} / {full}")
            for place in body.locations
            for full in [wounds.location_points(who, place)]
        ),
    ]
