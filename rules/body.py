"""Bodies are data: spots that a blow can land on, grouped into locations, and drawn on a figure."""

import re
from functools import cache, cached_property
from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.errors import Refusal
from rules.fields import about
from rules.tables import load


class Location(Struct, frozen=True):
    name: Annotated[str, about("Location", required=True)]
    share: Annotated[int, about("Share of hit points, %", low=0, high=1000)] = 0
    vital: Annotated[bool, about("Vital")] = False
    holds: Annotated[
        Literal["", "right", "left"],
        about("Holds with", labels={"": "No hand", "right": "Right hand", "left": "Left hand"}),
    ] = ""


class SpotRow(Struct, frozen=True):
    name: Annotated[str, about("Spot", required=True)]
    location: Annotated[str, about("Location", blank="the spot itself")] = ""
    low: Annotated[int, about("From", low=0, high=1000)] = 0  # its rows of the hit chart; 0 if it has none
    high: Annotated[int, about("To", low=0, high=1000)] = 0


class Spot(SpotRow, frozen=True):
    shapes: tuple[str, ...] = ()  # its shapes on the figure, unless one has the spot's own name


class Body(Struct, frozen=True, dict=True):
    name: str
    spots: tuple[Spot, ...]
    locations: tuple[Location, ...] = ()
    die: int = 0  # of the hit chart; 0 where a spot is only a note on a wound
    figure: str = ""  # one of rules/figures; without it, a body with a hit chart is drawn as a diagram
    printed: bool = False  # its chart is the game's own, and no house rule

    @cached_property
    def drawing(self) -> "Figure | None":
        if self.figure:
            return figure_named(self.figure)
        return _diagram([spot.name for spot in self.spots]) if self.die else None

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
    label: str = ""  # written above that point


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


def _diagram(spots: list[str]) -> Figure:
    """A labeled box for each spot, in the order of the table."""
    columns, gap, height = 2 if len(spots) <= 20 else 3, 6, 44
    width, letters = 94, 17
    shapes = {}
    for number, name in enumerate(spots):
        row, column = divmod(number, columns)
        x, y = gap // 2 + column * (width + gap), gap // 2 + row * (height + gap)
        label = name if len(name) <= letters else f"{name[: letters // 2]}…{name[-(letters // 2) :]}"
        shapes[name] = Shape(f"M{x} {y}h{width}v{height}h-{width}z", x + width / 2, y + 30, label=label)
    return Figure(columns * (width + gap), -(-len(spots) // columns) * (height + gap), shapes, sided=False)


def beasts(die: int) -> tuple[Body, ...]:
    """The four-legged, winged and serpentine bodies, with their d20 charts fitted to another die.

    On a d10, two spots of one face each come to share a row.
    """

    def fitted(spot: Spot) -> Spot:
        return replace(spot, low=(spot.low - 1) * die // 20 + 1, high=-(-spot.high * die // 20))

    bodies = load("rules.figures", "beasts.toml", dict[str, tuple[Body, ...]])["bodies"]
    return tuple(replace(body, die=die, spots=tuple(map(fitted, body.spots))) for body in bodies)


def plain_humanoid() -> Body:
    """For systems with no hit locations: places to note on a wound, and no figure."""
    places = ("head", "torso", "right arm", "left arm", "right leg", "left leg")
    return Body("humanoid", tuple(Spot(place, place) for place in places))
