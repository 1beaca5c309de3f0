"""Where a maneuver aims on any body, and what a called shot costs. Spots are known by their names' words."""

from rules.body import Body
from rules.dice import d
from rules.play import Play
from rules.state import Combatant, Gear

MAJOR_PART, SMALL_PART, PINPOINT = -10, -20, -40


def called_penalty(play: Play, spot: str, *, pinpoint: bool) -> int:
    if pinpoint:
        return PINPOINT
    small = play.options.small_spots.casefold().replace(",", " ").split()
    return SMALL_PART if any(word in small for word in spot.casefold().split()) else MAJOR_PART


def is_hand(spot: str) -> bool:
    return "hand" in spot.casefold().split()


def head(body: Body) -> str:
    return next((spot.name for spot in body.spots if "head" in spot.name.casefold().split()), "")


def legs(body: Body) -> list[str]:
    """Each spot of a leg, once for each face of the hit chart that finds it."""
    return [spot for spot in body.chart.values() if "leg" in body.location_of[spot].name.casefold()]


def any_leg(play: Play, victim: Combatant) -> str:
    spots = legs(play.ruleset.body_of(victim))
    return spots[play.roll("leg", "Leg", d(len(spots)), play.actor, quiet=True).total - 1] if spots else ""


def weapon_hand(body: Body, gear: Gear | None) -> str:
    side = "left" if gear and gear.hand == "left" else "right"
    holding = [spot for spot, location in body.location_of.items() if location.holds == side]
    return next(filter(is_hand, holding), holding[-1] if holding else "")
