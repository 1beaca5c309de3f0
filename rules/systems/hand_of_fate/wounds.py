"""Wound grades, bleeding, and locations that stop working."""

from collections import Counter

from rules.body import Body, Location
from rules.ruleset import Ruleset
from rules.state import Combatant, Wound

ORDINARY_ROUNDS = 10
CRITICAL_RATE = 3
EXTRAORDINARY = ("tourniquet", "enchanted herbs", "magic", "psychic powers")


def location_points(who: Combatant, location: Location) -> int:
    return -(-who.max_hp * (location.share or 100) // 100)


def points_at(body: Body, who: Combatant, spot: str) -> int:
    """A wound to no spot is measured against the whole body."""
    location = body.location_of.get(spot)
    return location_points(who, location) if location else who.max_hp


def grade(size: int, points: int) -> str:
    """An ordinary wound has none."""
    return "critical" if size > points else "severe" if size * 2 > points else ""


def wounded(body: Body, who: Combatant) -> Counter[Location]:
    """The points of open wounds in each location."""
    totals: Counter[Location] = Counter()
    for wound in who.wounds:
        if wound.spot in body.location_of:
            totals[body.location_of[wound.spot]] += wound.open_size
    return totals


def unusable(ruleset: Ruleset, who: Combatant) -> list[Location]:
    if not who.wounds:
        return []
    totals = wounded(ruleset.body_of(who), who)
    return [location for location, size in totals.items() if size >= location_points(who, location)]


def blood_loss(ruleset: Ruleset, who: Combatant, wound: Wound) -> int:
    if wound.grade == "critical":
        return min(CRITICAL_RATE, points_at(ruleset.body_of(who), who, wound.spot))
    return 1 if wound.grade == "severe" else wound.rounds % 2


def blood_to_lose(wound: Wound) -> int | None:
    """What is still to come if nobody treats it; None where there is no limit."""
    if wound.data.enervation or wound.grade == "critical":
        return None
    if wound.grade == "severe":
        return max(0, wound.size - wound.bled)
    return max(0, ORDINARY_ROUNDS // 2 - wound.rounds // 2)


def bleeding_rate(ruleset: Ruleset, who: Combatant, wound: Wound) -> str:
    return f"{blood_loss(ruleset, who, wound)} a round" if wound.grade else "1 every other round"
