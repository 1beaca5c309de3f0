"""What the attack panel offers for one attacker and target."""

from rules.action import Offer, Tweak
from rules.fields import Choice
from rules.play import Play
from rules.systems.hand_of_fate import aiming, display, parries, plans, ways
from rules.systems.hand_of_fate.options import BAND_NAMES
from rules.systems.hand_of_fate.orders import MANEUVERS, Attack
from rules.systems.hand_of_fate.sheet import GUARDS


def offer(play: Play, orders: Attack) -> Offer:
    ruleset, actor, maneuver = play.ruleset, play.actor, orders.maneuver
    usual = ways.usual(ruleset, actor)
    chosen = ways.named(ruleset, actor, orders.weapon) or usual
    way = plans.way_for(play, maneuver, chosen)
    weapons = tuple(
        Choice(one.key, display.way_label(one), ways.obstacle(ruleset, actor, one, overrule=orders.overrule))
        for one in ways.every_way(ruleset, actor)
    )
    maneuvers = tuple(
        Choice(
            key, label, "" if orders.overrule else plans.barred(play, key, plans.way_for(play, key, chosen))
        )
        for key, label in MANEUVERS.items()
    )
    bands = ", ".join(
        f"{name} to {end}" for name, end in zip(BAND_NAMES, plans.reaches(play, way), strict=True)
    )
    held = tuple(Choice(gear.id, gear.name) for gear in ways.in_hand(play.target))
    unparried = way.ranged or maneuver in ("trap", "break")
    return Offer(
        {
            "weapon": Tweak(weapons, usual.key),
            "maneuver": Tweak(maneuvers),
            "distance": Tweak(hidden=not way.ranged, help=f"{bands.capitalize()}."),
            "spot": _spot(play, orders),
            "pinpoint": Tweak(hidden=not (orders.spot and maneuver in plans.FREELY_AIMED)),
            "run_up": Tweak(hidden=maneuver != "rush"),
            "against": Tweak(held, hidden=maneuver not in plans.AGAINST_A_WEAPON or len(play.target_ids) > 1),
            "parry": Tweak(hidden=True) if unparried else Tweak(_parries(play, orders, way)),
            "parry_points": Tweak(hidden=unparried or orders.parry in ("none", "riposte")),
            "cost": Tweak(hidden=play.options.turn_order != "countdown"),
        }
    )


def _spot(play: Play, orders: Attack) -> Tweak:
    if orders.maneuver == "trip":
        legs = dict.fromkeys(aiming.legs(play.ruleset.body_of(play.target)))
        return Tweak(tuple(Choice(spot, spot.capitalize()) for spot in legs), help="Any leg, if left blank.")
    aimed = orders.maneuver == "called" or bool(orders.spot)
    return Tweak(main=aimed, hidden=orders.maneuver not in plans.FREELY_AIMED)


def _parries(play: Play, orders: Attack, incoming: ways.Way) -> tuple[Choice, ...]:
    prepared = [parries.prepare(play, kind, incoming, orders.parry_points) for kind in parries.KINDS]
    return (
        Choice("", f"Standing: {GUARDS[play.target.sheet.guard].lower()}"),
        Choice("none", GUARDS["none"]),
        *(
            Choice(p.kind, f"{GUARDS[p.kind]} · {p.way.gear.name}", "" if orders.overrule else p.barred)
            for p in prepared
        ),
    )
