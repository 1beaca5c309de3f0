"""What the screens show of a Piecemeal combatant, its gear and each spot of its figure."""

from collections.abc import Iterator

from rules import attacks
from rules.body import Body
from rules.ruleset import Ruleset
from rules.state import ArmorPiece, Combatant, Gear
from rules.system import Stat
from rules.systems.piecemeal import blow, outfit, weapons
from rules.systems.piecemeal.model import Options
from rules.trace import figure, signed


def stats(ruleset: Ruleset, who: Combatant) -> Iterator[Stat]:
    options, body, pieces = ruleset.options, ruleset.body_of(who), outfit.worn(who)
    deflects = blow.armor_deflects(options)
    yield Stat("To hit", figure(blow.number_to_hit(options, who)), "+ the spot's AC" * deflects, main=True)

    acs = [outfit.cover_at(who, spot.name, "slashing").ac for spot in body.spots]
    spread = str(max(acs)) if min(acs) == max(acs) else f"{min(acs)}–{max(acs)}"
    yield Stat("AC", spread, "" if deflects else "comes off damage", main=True)

    load = outfit.load(options, body, pieces) if who.sheet.load is None else who.sheet.load
    yield Stat("Load", figure(load), main=True)
    yield Stat("Cost", str(outfit.cost(body, pieces)), main=True)
    if outfit.can_use_bows(who):
        yield Stat("Bows", "Usable")
    else:
        yield Stat("Bows", "Barred", "by heavy gauntlets", main=True)
    yield Stat("Attack", signed(who.sheet.attack))
    yield Stat("Initiative", signed(who.sheet.initiative))


def describe_piece(options: Options, body: Body, piece: ArmorPiece) -> str:
    data = piece.data
    facts = [f"AC {data.ac}" + f", +{data.padding} against bludgeoning" * bool(data.padding), data.weight]
    saving = f" ({data.load_saved:g} less an area with padding)" if data.load_saved else ""
    facts += [f"Load {outfit.load(options, body, [piece]):g}{saving}", f"cost {outfit.cost(body, [piece])}"]
    return " · ".join([*facts, "no bows"] if outfit.bars_bows(piece) else facts)


def describe_weapon(who: Combatant, weapon: Gear) -> str:
    barred = " · barred by heavy gauntlets" * bool(weapons.barred(who, weapon))
    return f"{attacks.damage_of(weapon)} · {signed(weapons.attack_bonus(who, weapon))}{barred}"


def describe_spot(who: Combatant, spot: str) -> str:
    cover = outfit.cover_at(who, spot, "bludgeoning")
    return f"AC {cover.base}" + f" · {cover.ac} against bludgeoning" * bool(cover.padding)
