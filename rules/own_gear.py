"""Catalog entries that a GM has made."""

from collections.abc import Mapping
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules import reading
from rules.catalog import read_name
from rules.errors import Refusal
from rules.fields import fields_of
from rules.state import ArmorPiece, Gear
from rules.system import System

MAX_ENTRIES = 200
MAX_PIECES = 30

S = TypeVar("S", bound=Struct)
Kind = Literal["weapon", "armor", "material"]


class OwnGear(Struct, frozen=True, forbid_unknown_fields=True):
    """A material is one piece that covers nothing, from whose data the system cuts its range of armor."""

    kind: Kind
    items: tuple[Any, ...]  # Gear for a weapon, and otherwise ArmorPiece
    body: str = "humanoid"  # whose spots its armor covers


def checked(value: S) -> S:
    """With each declared field read as if it had just been typed."""
    return reading.edit(
        value, {name: msgspec.to_builtins(getattr(value, name)) for name in fields_of(type(value))}
    )


def read(system: System, raw: Mapping[str, Any]) -> OwnGear:
    try:
        own = msgspec.convert(raw, OwnGear)
        most = MAX_PIECES if own.kind == "armor" else 1
        if not 1 <= len(own.items) <= most:
            raise Refusal(f"It needs at least 1 item, and at most {most}.", "items")
        if own.kind == "material" and not system.material_fields:
            raise Refusal(f"{system.name} does not build armor from materials.", "kind")
        items = tuple(_item(system, own.kind, plain) for plain in own.items)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal(f"It is not in the form that Woundbook keeps gear in: {error}.", "items") from None
    return OwnGear(own.kind, items, read_name(own.body, "body").lower())


def _item(system: System, kind: Kind, plain: Any) -> ArmorPiece | Gear:
    item = msgspec.convert(plain, Gear) if kind == "weapon" else msgspec.convert(plain, ArmorPiece)
    data = msgspec.convert(plain.get("data", {}), system.gear_type if kind == "weapon" else system.armor_type)
    for given, known in ((plain, item), (plain.get("data", {}), data)):
        if stray := given.keys() - set(known.__struct_fields__):
            raise Refusal(f"An item has no field {min(stray)[:40]!a}.", "items")
    if b"\\u0000" in msgspec.json.encode(data):
        raise Refusal("It holds a character that cannot be stored.", "items")
    item = checked(item)
    return replace(item, id="", position=0, carried="ready", integrity=item.max_integrity, data=checked(data))
