"""An attack before any die is rolled: whether it is allowed, where it aims, and what adds to its roll."""

from msgspec import Struct
from msgspec.structs import replace

from rules.errors import Refusal
from rules.play import Play
from rules.state import Combatant, Gear
from rules.systems.hand_of_fate import afflictions, aiming, holds, skill, ways
from rules.systems.hand_of_fate.options import BAND_NAMES
from rules.systems.hand_of_fate.orders import MANEUVERS, RUSH_FEET, Attack, Maneuver
from rules.systems.hand_of_fate.ways import Way
from rules.trace import Term

FREELY_AIMED = ("strike", "called", "punch", "rush")
AGAINST_A_WEAPON = ("disarm", "trained-disarm", "trap")
_AT_RANGE = ("strike", "called", "disarm")
_SAP, _SAP_HELMED, _TRAP = -20, -40, -20


class Plan(Struct, frozen=True):
    way: Way
    terms: list[Term]  # the attacker's side of the roll
    maneuver: Maneuver = "strike"
    spot: str = ""  # where a full hit lands; none to roll for it
    pinpoint: bool = False
    against: Gear | None = None
    overrule: bool = False
    riposte: bool = False
    rule: str = ""  # a House value among the terms

    @property
    def harmless(self) -> bool:
        return self.maneuver == "trained-disarm" or self.way.use.type == "entangle"


def way_for(play: Play, maneuver: str, way: Way) -> Way:
    """Some maneuvers have a weapon of their own, whichever is chosen."""
    actor = play.actor
    if maneuver in ("punch", "rush") and way.gear.data.kind != "shield":
        return next((w for w in ways.every_way(play.ruleset, actor) if w.gear.data.kind == "shield"), way)
    if maneuver == "break" and (hold := holds.kept_by(play, actor)) and hold.holder.id != way.gear.id:
        return ways.named(play.ruleset, actor, hold.holder.id) or way
    return way


def barred(play: Play, maneuver: str, way: Way) -> str:
    """Why the attacker's weapon or training rules a maneuver out."""
    weapon = way.gear.data
    if way.ranged and maneuver not in _AT_RANGE:
        return "It needs a melee weapon." if maneuver not in ("punch", "rush") else "It needs a shield."
    match maneuver:
        case "trained-disarm" if not play.actor.sheet.disarm:
            return "It needs the Disarm skill."
        case "trip" if "trip" not in weapon.can:
            return "It needs a long staff, a chain, a rope or a hook."
        case "sap" if "sap" not in weapon.can:
            return "It needs a blunt weapon, or a blade's flat or hilt."
        case "punch" | "rush":
            return (
                ways.hindrance(play.ruleset, play.actor, way.gear)
                if weapon.kind == "shield"
                else "It needs a shield."
            )
        case "trap" if not way.gear.hand:
            return "It needs a weapon or a shield."
        case "break" if "break" not in weapon.can:
            return "It needs a parrying dagger, swordbreaker, sai or jitte."
        case "break" if (hold := holds.kept_by(play, play.actor)) is None or hold.victim != play.target_id:
            return "Trap the target's weapon first."
    return ""


def plan(play: Play, orders: Attack) -> Plan:
    actor, maneuver = play.actor, orders.maneuver
    way = ways.chosen(play.ruleset, actor, orders.weapon, overrule=orders.overrule)
    if maneuver != "strike":
        way = _allowed(play, orders, way_for(play, maneuver, way))
    terms = attacker_terms(play, actor, way.gear)
    terms.append((orders.modifier, "modifier"))
    if maneuver == "strike" and not (way.ranged or orders.spot or orders.pinpoint):
        return Plan(way, terms)
    against = ways.wielded(play.target, orders.against) if maneuver in (*AGAINST_A_WEAPON, "break") else None
    spot, penalty = _aim(play, orders, against)
    called = bool(spot) and maneuver in FREELY_AIMED
    terms.append((penalty, "called shot" if called else MANEUVERS[maneuver].lower()))
    if way.ranged:
        terms += [_range(play, way, orders.distance), (way.head.magic if way.ammunition else 0, "magic")]
    rule = play.ruleset.foremost(
        "bands" if way.ranged and (orders.distance or "bands" in play.ruleset.changed) else "",
        "small_spots" if called and not orders.pinpoint else "",
        "sap_helm" if maneuver == "sap" else "",
    )
    maneuver = "called" if called and maneuver == "strike" else maneuver
    return Plan(way, terms, maneuver, spot, called and orders.pinpoint, against, orders.overrule, rule=rule)


def attacker_terms(play: Play, who: Combatant, gear: Gear) -> list[Term]:
    parried = who.sheet.parried.get(gear.id, 0)
    return [
        (skill.strike_bonus(who, gear), "strike"),
        (-parried, "spent parrying"),
        *afflictions.terms(play, who, "attack"),
    ]


def _allowed(play: Play, orders: Attack, way: Way) -> Way:
    if not orders.overrule:
        if reason := barred(play, orders.maneuver, way):
            raise Refusal(f"{MANEUVERS[orders.maneuver]}: {reason}", "maneuver")
        if orders.maneuver == "rush" and orders.run_up < RUSH_FEET:
            raise Refusal(f"Shield rush: It needs {RUSH_FEET} feet of running space.", "run_up")
    return replace(way, use=replace(way.use, type="crush")) if orders.maneuver == "sap" else way


def _aim(play: Play, orders: Attack, against: Gear | None) -> tuple[str, int]:
    """The spot and the penalty."""
    body, spot = play.ruleset.body_of(play.target), orders.spot
    match orders.maneuver:
        case "disarm" | "trained-disarm":
            return aiming.weapon_hand(body, against), aiming.SMALL_PART
        case "sap":
            head = aiming.head(body)
            # What covers the whole body, as a hide does, is no helm.
            headgear = (piece for piece in play.target.worn_at(head) if body.spot_named.keys() - piece.covers)
            helmed = any(piece.data.rating >= play.options.sap_helm for piece in headgear)
            return head, _SAP_HELMED if helmed else _SAP
        case "trip":
            if spot and spot not in aiming.legs(body):
                raise Refusal("Pull/trip: Aim at a leg, or at no spot.", "spot")
            return spot, 0
        case "trap" | "break":
            return "", _TRAP
    if spot:
        return spot, aiming.called_penalty(play, spot, pinpoint=orders.pinpoint)
    if orders.maneuver == "called" or orders.pinpoint:
        raise Refusal("Called shot: Pick a spot to aim at.", "spot")
    return "", 0


def reaches(play: Play, way: Way) -> list[int]:
    """The yards at which each range band ends."""
    bow = way.gear.data
    return (
        [band.thrown for band in play.options.bands]
        if way.thrown
        else [bow.short, bow.medium, bow.long, bow.extreme]
    )


def _range(play: Play, way: Way, yards: int | None) -> Term:
    limits = reaches(play, way)
    for name, band, limit in zip(BAND_NAMES, play.options.bands, limits, strict=True):
        if (yards or 0) <= limit:
            return band.modifier, f"{name} range"
    raise Refusal(f"Yards: {way.gear.name} reaches {max(limits)} at most.", "distance")
