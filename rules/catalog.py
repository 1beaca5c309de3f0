"""What a system offers ready-made: gear, starter creatures and a sample fight."""

import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from msgspec import Struct

from rules import reading
from rules.fields import Field
from rules.state import ArmorPiece, Gear

T = TypeVar("T")


class CatalogEntry(Struct, frozen=True):
    """A weapon, a piece or a whole suit. Equipping copies its items."""

    name: str  # unique in its catalog
    group: str  # "Suits", "Axes"
    summary: str  # "slash 2d8 · 4 lb"
    items: tuple[ArmorPiece | Gear, ...]


class Kit(Struct, frozen=True, forbid_unknown_fields=True):
    """A catalog entry as one creature has it."""

    item: str
    changes: dict[str, Any] = {}  # to the common fields: name, total, routine, hand, quantity
    data: dict[str, Any] = {}  # to the system's own


class Recipe(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    hit_points: int
    hit_dice: str = ""
    body: str = "humanoid"
    notes: str = ""
    sheet: dict[str, Any] = {}
    kit: tuple[Kit | str, ...] = ()


class SampleFoe(Struct, frozen=True, forbid_unknown_fields=True):
    creature: str
    count: int = 1
    alias: str = ""


class Sample(Struct, frozen=True, forbid_unknown_fields=True):
    campaign: str
    encounter: str
    party: tuple[Recipe, ...]
    foes: tuple[SampleFoe, ...]
    options: dict[str, Any] = {}


class Bestiary(Struct, frozen=True, forbid_unknown_fields=True):
    """The shape of a system's creatures.toml."""

    sample: Sample
    creatures: tuple[Recipe, ...]


def read_name(typed: object, field: str = "name") -> str:
    name: str = reading.read_value(Field(name=field, label=field.capitalize(), required=True), typed)
    return name


def search(entries: Iterable[T], query: str, name: Callable[[T], str], more: Callable[[T], str]) -> list[T]:
    """Entries that have every word of the query, best first. `more` gives further text to match."""
    words = _words(query)
    wanted = " ".join(words)
    ranked = []
    for position, entry in enumerate(entries):
        title = " ".join(_words(name(entry)))
        if all(word in title.replace(" ", "") for word in words):
            # "mace" is a Footman's mace before it is a Mace-axe.
            likeness = (title == wanted, title.endswith(f" {wanted}"), title.startswith(wanted), True)
            rank = likeness.index(True)
        elif all(word in f"{title} {more(entry).casefold()}" for word in words):
            rank = 4
        else:
            continue
        ranked.append((rank, position, entry))
    return [entry for _, _, entry in sorted(ranked, key=lambda found: found[:2])]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,()\-]+", text.casefold().replace("’", "'"))
