"""A body as a GM writes it: a changed hit chart, or a new table of spots."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules import charts, reading
from rules.body import Body, Location, Spot, SpotRow
from rules.errors import Refusal
from rules.fields import about
from rules.system import System

MAX_BODIES = 30
MAX_SPOTS = 60


class Plan(Struct, frozen=True):
    die: Annotated[int, about("Sides of the die", low=1, high=1000, required=True)] = 20
    spots: Annotated[tuple[SpotRow, ...], about("Hit chart")] = ()
    locations: Annotated[tuple[Location, ...], about("Locations")] = ()


def plan_of(body: Body) -> Plan:
    return Plan(
        body.die, tuple(SpotRow(s.name, s.location, s.low, s.high) for s in body.spots), body.locations
    )


def written(body: Body) -> dict[str, Any]:
    """As `read` takes it."""
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(plan_of(body)))
    return plain


def read(system: System, name: str, raw: Mapping[str, Any]) -> Body:
    """The shipped body itself where nothing differs from it."""
    if not system.has_hit_locations:
        raise Refusal(f"{system.name} has no hit locations, and so no bodies to change.", "name")
    plan = reading.read(Plan, raw)
    if len(plan.spots) > MAX_SPOTS:
        raise Refusal(f"Hit chart: A body can have at most {MAX_SPOTS} spots.", "spots")
    rows = [
        SpotRow(r.name.lower(), (r.location or r.name).lower(), r.low, r.high or r.low) for r in plan.spots
    ]
    charts.refuse_repeats("Hit chart", "spots", (row.name for row in rows))
    charts.refuse_repeats("Locations", "locations", (place.name for place in plan.locations))
    spans = ((row.low, row.high) for row in rows)
    charts.check_chart("Hit chart", "spots", spans, plan.die, may_share=system.spots_share_rows)

    body = _drawn(
        system, Body(name, tuple(Spot(*msgspec.structs.astuple(row)) for row in rows), die=plan.die)
    )
    body = replace(body, locations=_locations(rows, plan.locations))
    shipped = system.shipped_bodies.get(name)
    return shipped if shipped and _alike(shipped, body) else body


def _locations(rows: Sequence[SpotRow], given: Sequence[Location]) -> tuple[Location, ...]:
    """Exactly those that the spots name."""
    named = dict.fromkeys(row.location for row in rows)
    kept = {p.name.lower(): replace(p, name=p.name.lower()) for p in given if p.name.lower() in named}
    return (*kept.values(), *(Location(name) for name in named if name not in kept))


def _alike(one: Body, other: Body) -> bool:
    return (one.die, one.spots, one.location_of) == (other.die, other.spots, other.location_of)


def _drawn(system: System, body: Body) -> Body:
    """With the figure of a shipped body that has the same spots. Any other gets a diagram."""
    for model in system.shipped_bodies.values():
        if model.spot_named.keys() == body.spot_named.keys():
            spots = tuple(replace(spot, shapes=model.spot_named[spot.name].shapes) for spot in body.spots)
            return replace(body, spots=spots, figure=model.figure)
    return body
