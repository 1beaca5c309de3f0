"""Bodies are data: spots that a blow can land on, grouped into locations, and drawn on a figure."""

import re
from functools import cache, cached_property
from typing import Annotated, Literal

from msgspec import Struct

from rules.errors import Refusal
from rules.fields import about
from rules.tables import load


class Location(Struct, frozen=True):
    name: Annotated[str, about("Location")]
    share: Annotated[int, about("Share of hit points, %", low=0, high=1000)] = 0
    vital: Annotated[bool, about("Vital")] = False
    holds: Annotated[Literal["", "right", "left"], about("Holds with", labels={"": "No hand"})] = ""


class Spot(Struct, frozen=True):
    name: Annotated[str, about("Spot")]
    location: Annotated[str, about("Location")]
    low: Annotated[int, about("From", low=0, high=1000)] = 0  # its rows of the hit chart
    high: Annotated[int, about("To", low=0, high=1000)] = 0
    shapes: tuple[str, ...] = ()  # its shapes on the figure, unless one has the spot's own name


class Body(Struct, frozen=True, dict=True):
    name: str
    spots: tuple[Spot, ...]
    locations: tuple[Location, ...] = ()
    die: int = 0  # of the hit chart
    figure: str = ""  # none where a spot is only a note on a wound

    @cached_property
    def spot_named(self) -> dict[str, Spot]:
        return {spot.name: spot for spot in self.spots}

    @cached_property
    def location_of(self) -> dict[str, Location]:
        """By the name of a spot."""
        declared = {location.name: location for location in self.locations}
        return {spot.name: declared.get(spot.location) or Location(spot.location) for spot in self.spots}

    @cached_property
    def chart(self) -> dict[int, str]:
        """The name of the spot for each face of the die."""
        return {face: s.name for s in self.spots if s.low for face in range(s.low, s.high + 1)}

    def find(self, name: str, field: str = "spot") -> str:
        wanted = name.casefold()
        for spot in self.spots:
            if spot.name.casefold() == wanted:
                return spot.name
        raise Refusal(f"This body has no spot called “{name}”.", field)


class Shape(Struct, frozen=True):
    path: str
    x: float  # where a wound's number goes
    y: float
    mirrored: bool = False


class Figure(Struct, frozen=True):
    width: int
    height: int
    shapes: dict[str, Shape]
    paired: dict[str, Shape] = {}  # drawn as the right one, and mirrored for the left
    outline: str = ""  # drawn behind the spots, and not clickable
    sided: bool = True  # whether it faces the viewer, and so needs its R and L
    extends: str = ""  # a figure of the same width that stands at this one's foot and lends it its shapes


def _lowered(shape: Shape, drop: int) -> Shape:
    """Only upper-case commands hold absolute heights: every number of V, and every second of the rest."""

    def lower(command: re.Match[str]) -> str:
        numbers = [float(number) for number in re.findall(r"-?[0-9]*\.?[0-9]+", command[2])]
        heights = (n + drop if command[1] == "V" or place % 2 else n for place, n in enumerate(numbers))
        return command[1] + " ".join(f"{number:g}" for number in heights)

    path = re.sub(r"([MLCSQTV])([^A-Za-z]*)", lower, shape.path)
    return Shape(path, shape.x, shape.y + drop, shape.mirrored)


@cache
def figure_named(name: str) -> Figure:
    drawn = load("rules.figures", f"{name}.toml", Figure)
    shapes = {}
    if drawn.extends:
        base = figure_named(drawn.extends)
        shapes = {part: _lowered(shape, drawn.height - base.height) for part, shape in base.shapes.items()}
    shapes |= drawn.shapes
    for part, shape in drawn.paired.items():
        shapes[f"right {part}"] = shape
        shapes[f"left {part}"] = Shape(shape.path, drawn.width - shape.x, shape.y, mirrored=True)
    return Figure(drawn.width, drawn.height, shapes, outline=drawn.outline, sided=drawn.sided)


def plain_humanoid() -> Body:
    """For systems with no hit locations: places to note on a wound, and no figure."""
    places = ("head", "torso", "right arm", "left arm", "right leg", "left leg")
    return Body("humanoid", tuple(Spot(place, place) for place in places))
