"""The ways in which a combatant can attack: each weapon, in each of its uses."""

from msgspec import Struct
from msgspec.structs import replace

from rules.attacks import UNARMED
from rules.errors import Refusal
from rules.ruleset import Ruleset
from rules.state import Combatant, Gear
from rules.systems.hand_of_fate import wounds
from rules.systems.hand_of_fate.items import Equipment, SpikeUse, Use
from rules.systems.hand_of_fate.tables import SPIKE

_FISTS = Equipment(discipline="Hand to Hand", speed="fast", size="S", reach=0)


class Way(Struct, frozen=True):
    key: str  # the value of the attack's `weapon` input
    gear: Gear
    use: Use
    ammunition: Gear | None = None
    thrown: bool = False

    @property
    def ranged(self) -> bool:
        return self.thrown or self.gear.data.kind == "launcher"

    @property
    def spiked(self) -> bool:
        return isinstance(self.use, SpikeUse)

    @property
    def head(self) -> Equipment:
        """What meets the target."""
        data: Equipment = (self.ammunition or self.gear).data
        return data

    @property
    def edge(self) -> str:
        return str(self.head.edge or self.gear.data.edge)

    @property
    def enervation(self) -> bool:
        return bool(self.head.enervation or self.gear.data.enervation)


def unarmed(ruleset: Ruleset, who: Combatant) -> Way:
    fists = Gear(id=UNARMED, name="Unarmed", hand="", total=who.sheet.unarmed_total, data=_FISTS)
    return Way(UNARMED, fists, Use("crush", who.sheet.unarmed_damage or ruleset.options.unarmed_damage))


def uses_of(gear: Gear) -> list[Use]:
    """Those that its present grip allows."""
    weapon: Equipment = gear.data
    other_grip = "one" if gear.hand == "both" else "two"
    uses = [use for use in weapon.uses if use.grip != other_grip]
    return (
        [*uses, SpikeUse("pierce", weapon.spike_dice)]
        if weapon.spike and weapon.spike_wear < SPIKE.hit_points
        else uses
    )


def ways_with(who: Combatant, gear: Gear) -> list[Way]:
    """The first has the gear's bare id for its key."""
    kind = gear.data.kind
    if kind == "launcher":
        first, *others = _shots(who, gear) or [Way(gear.id, gear, Use())]
        return [replace(first, key=gear.id), *others]
    if kind not in ("melee", "shield"):
        return []
    ways = [Way(f"{gear.id}:{n}" if n > 1 else gear.id, gear, use) for n, use in enumerate(uses_of(gear), 1)]
    if ways and "throw" in gear.data.can:
        ways.append(Way(f"{gear.id}:thrown", gear, ways[0].use, thrown=True))
    return ways


def _shots(who: Combatant, bow: Gear) -> list[Way]:
    """Empty quivers keep their numbers, so that a remembered choice goes on meaning the same arrows."""
    loads = [
        (quiver, use)
        for quiver in who.gear
        if quiver.data.kind == "ammunition" and quiver.data.discipline == bow.data.discipline
        for use in quiver.data.uses
    ]
    return [
        Way(f"{bow.id}:{number}", bow, use, quiver)
        for number, (quiver, use) in enumerate(loads, 1)
        if quiver.in_use and quiver.quantity != 0
    ]


def every_way(ruleset: Ruleset, who: Combatant) -> list[Way]:
    """Weapons in the order of the sheet, then bare hands, then shields."""
    ways = [way for gear in who.gear if gear.in_use for way in ways_with(who, gear)]
    return sorted([*ways, unarmed(ruleset, who)], key=lambda way: way.gear.data.kind == "shield")


def lack(way: Way) -> str:
    """What it has run out of."""
    if way.gear.data.kind == "launcher" and way.ammunition is None:
        return f"It has no {'bolts' if way.gear.data.discipline == 'Crossbows' else 'arrows'} ready."
    return "There are none left." if way.gear.quantity == 0 else ""


def hindrance(ruleset: Ruleset, who: Combatant, gear: Gear) -> str:
    """Why a ready weapon cannot be swung, which the GM may overrule."""
    for condition in who.conditions:
        if condition.data.get("trapped") == gear.id:
            return "It is trapped."
    limb = lame_limb(ruleset, who, gear)
    return f"The {limb} is unusable." if limb else ""


def lame_limb(ruleset: Ruleset, who: Combatant, gear: Gear) -> str:
    """An unusable arm or hand that the gear needs."""
    for location in wounds.unusable(ruleset, who) if gear.hand else ():
        if location.holds and gear.hand in (location.holds, "both"):
            return location.name
    return ""


def obstacle(ruleset: Ruleset, who: Combatant, way: Way, *, overrule: bool = False) -> str:
    return lack(way) or ("" if overrule else hindrance(ruleset, who, way.gear))


def named(ruleset: Ruleset, who: Combatant, key: str) -> Way | None:
    if key == UNARMED:
        return unarmed(ruleset, who)
    gear_id = key.partition(":")[0]
    gear = next((gear for gear in who.gear if gear.id == gear_id and gear.in_use), None)
    if gear is None:
        return None
    if gear.data.kind == "launcher" and any(shot.key == key for shot in _shots(who, gear)[:1]):
        key = gear.id  # the quivers ahead of it have run out
    return next((way for way in ways_with(who, gear) if way.key == key), None)


def usable(ruleset: Ruleset, who: Combatant, key: str) -> Way | None:
    way = named(ruleset, who, key)
    return way if way and not obstacle(ruleset, who, way) else None


def usual(ruleset: Ruleset, who: Combatant) -> Way:
    """The last used; or, once a spike or a quiver has gone, that weapon's first use; or the first weapon."""
    key = who.last_weapon
    if key and (last := usable(ruleset, who, key) or usable(ruleset, who, key.partition(":")[0])):
        return last
    for gear in who.gear:
        ways = ways_with(who, gear) if gear.in_use and gear.data.kind != "shield" else None
        if ways and not obstacle(ruleset, who, ways[0]):
            return ways[0]
    return unarmed(ruleset, who)


def chosen(ruleset: Ruleset, who: Combatant, key: str, *, overrule: bool) -> Way:
    if not key:
        return usual(ruleset, who)
    way = named(ruleset, who, key)
    if way is None:
        raise Refusal("That weapon is not ready, or cannot be used that way. Choose another.", "weapon")
    if reason := obstacle(ruleset, who, way, overrule=overrule):
        raise Refusal(f"{way.gear.name}: {reason}", "weapon")
    return way


def wielded(who: Combatant, gear_id: str = "") -> Gear | None:
    """The weapon that a disarm or a trap goes for: the one named, the last used, or else the first."""
    held = in_hand(who)
    wanted = gear_id or who.last_weapon.partition(":")[0]
    first = next((gear for gear in held if gear.data.kind != "shield"), None)
    return next((gear for gear in held if gear.id == wanted), first)


def in_hand(who: Combatant) -> list[Gear]:
    arms = ("melee", "shield", "launcher")
    return [gear for gear in who.gear if gear.in_use and gear.hand and gear.data.kind in arms]
