"""Each location's own hit points."""

from collections.abc import Iterator

from msgspec import Struct

from rules.body import Body, Location
from rules.state import Combatant


class Health(Struct, frozen=True):
    location: Location
    left: int
    full: int


def health(body: Body, who: Combatant) -> Iterator[Health]:
    """Of the locations that have hit points: a typed number, or else a share of the total, rounded up."""
    typed = {row.location.casefold(): row.hit_points for row in who.sheet.locations}
    lost: dict[str, int] = {}
    for wound in who.wounds:
        if place := body.location_of.get(wound.spot):
            lost[place.name] = lost.get(place.name, 0) + wound.open_size
    for place in dict.fromkeys(body.location_of.values()):
        if full := typed.get(place.name.casefold()) or -(-who.max_hp * place.share // 100):
            yield Health(place, full - lost.get(place.name, 0), full)


def unusable(body: Body, who: Combatant) -> list[Location]:
    return [part.location for part in health(body, who) if part.left <= 0] if who.wounds else []
