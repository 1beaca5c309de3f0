"""A GM's edits to gear and bodies, the same for a campaign and for a library. Each gives a new ruleset."""

from collections.abc import Mapping
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules import kit, own_bodies, own_gear
from rules.catalog import read_name
from rules.errors import Refusal
from rules.own_gear import OwnGear
from rules.reshaping import Reshaping
from rules.ruleset import Plain, Ruleset
from rules.state import ArmorPiece, Gear

Source = Literal["blank", "catalog", "material"]


class Revision(Struct, frozen=True):
    ruleset: Ruleset
    name: str = ""  # of what was made or changed, as it is now spelled
    moves: Mapping[str, Reshaping] = {}  # what becomes of those who have each of these bodies


def _rebuilt(ruleset: Ruleset, part: str, changes: Mapping[str, Any]) -> Ruleset:
    """None takes an entry out."""
    stored = ruleset.stored()
    stored[part] = {
        name: value for name, value in (stored[part] | dict(changes)).items() if value is not None
    }
    return Ruleset.build(ruleset.system, **stored)


def _unused(name: str, taken: Mapping[str, object], but: str = "") -> str:
    if any(known.casefold() == name.casefold() and known != but for known in taken):
        raise Refusal(f"Name: There is already one called “{name}”.", "name")
    return name


# Bodies


def new_body(ruleset: Ruleset, name: str, model: str = "") -> Revision:
    """A copy of `model`, or else a single spot to build on."""
    name = _unused(read_name(name).lower(), ruleset.bodies)
    if not model:
        spots = [{"name": "body", "low": 1, "high": 20}]
        return put_body(
            ruleset, name, {"die": 20, "spots": spots, "locations": [{"name": "body", "share": 100}]}
        )
    return put_body(ruleset, name, own_bodies.written(ruleset.bodies[_known_body(ruleset, model)]))


def put_body(ruleset: Ruleset, name: str, plan: Plain, was: str = "") -> Revision:
    """Add a body or replace one. `was` is its name until now, if that changes."""
    name = read_name(name).lower()
    was = _known_body(ruleset, was) if was else name
    if was != name:
        if was in ruleset.system.shipped_bodies:
            raise Refusal("Name: A body that comes with the system keeps its name.", "name")
        _unused(name, ruleset.bodies)
    own_bodies.read(ruleset.system, name, plan)  # so that a refusal does not begin with the body's name
    new = _rebuilt(ruleset, "bodies", {was: None, name: plan})
    if was not in ruleset.bodies:
        return Revision(new, name)
    move = Reshaping(replace(ruleset.bodies[was], name=name), new.bodies[name])
    return _moved(new, was, move) if move.matters or was != name else Revision(new, name)


def drop_body(ruleset: Ruleset, name: str) -> Revision:
    """A shipped body goes back to its default. Those who have any other become humanoid."""
    new = _rebuilt(ruleset, "bodies", {_known_body(ruleset, name): None})
    return _moved(new, name, Reshaping(ruleset.bodies[name], new.body_named(name)))


def _known_body(ruleset: Ruleset, name: str) -> str:
    if name not in ruleset.bodies:
        raise Refusal(f"Choose one of these bodies: {', '.join(ruleset.bodies)}.", "body")
    return name


def _moved(ruleset: Ruleset, was: str, move: Reshaping) -> Revision:
    """Own armor that was made for the body follows it."""
    following = {
        name: replace(own, body=move.body, items=tuple(map(move.piece, own.items)))
        for name, own in ruleset.own_gear.items()
        if own.body == was and own.kind == "armor"
    }
    return Revision(_rebuilt(ruleset, "gear", msgspec.to_builtins(following)), move.body, {was: move})


# Gear


def new_gear(ruleset: Ruleset, name: str, source: Source, model: str = "") -> Revision:
    """`model` names one of the system's blanks, a catalog entry, or a material (none for a blank one)."""
    name, system, body = _unused(read_name(name), ruleset.own_gear), ruleset.system, "humanoid"
    if source == "material":
        data = _one_of(materials(ruleset), model) if model else system.armor_type()
        return put_gear(ruleset, name, OwnGear("material", (ArmorPiece(name=name, data=data),)))
    if source == "blank":
        items: tuple[ArmorPiece | Gear, ...] = (_one_of(system.blanks(), model),)
    else:
        entry = kit.entry_named(ruleset, model)
        model, items = entry.name, entry.items
        body = ruleset.own_gear[model].body if model in ruleset.own_gear else body
    kind: Literal["weapon", "armor"] = "weapon" if isinstance(items[0], Gear) else "armor"
    return put_gear(ruleset, name, _renamed(OwnGear(kind, items, body), model, name))


def materials(ruleset: Ruleset) -> dict[str, Any]:
    own = {name: own.items[0].data for name, own in ruleset.own_gear.items() if own.kind == "material"}
    return {**ruleset.system.materials(ruleset), **own}


def _one_of(models: Mapping[str, Any], name: str) -> Any:
    if name not in models:
        raise Refusal(f"Start from one of: {', '.join(models) or 'nothing'}.", "model")
    return models[name]


def _renamed(own: OwnGear, old: str, new: str) -> OwnGear:
    """The pieces of "Chain Mail" are such as "Chain Mail, torso", and follow its name."""

    def named(item: ArmorPiece | Gear) -> ArmorPiece | Gear:
        stem = old.partition(",")[0]
        if not own.items[1:]:
            return replace(item, name=new)
        return replace(item, name=new + item.name.removeprefix(stem)) if item.name.startswith(stem) else item

    return replace(own, items=tuple(map(named, own.items)))


def put_gear(ruleset: Ruleset, name: str, own: OwnGear, was: str = "") -> Revision:
    return Revision(_rebuilt(ruleset, "gear", {was or name: None, name: msgspec.to_builtins(own)}), name)


def write_gear(ruleset: Ruleset, name: str, raw: Plain) -> Revision:
    """From a whole entry, as `Ruleset.stored` has it. An item with no name takes the entry's."""
    name = read_name(name)
    own = own_gear.read(ruleset.system, {**raw, "items": [{"name": name, **item} for item in raw["items"]]})
    body = ruleset.bodies[_known_body(ruleset, own.body)]
    if own.kind == "armor":
        pieces = (replace(p, covers=tuple(body.find(spot, "covers") for spot in p.covers)) for p in own.items)
        own = replace(own, items=tuple(pieces))
    return put_gear(ruleset, name, own)


def edit_gear(ruleset: Ruleset, name: str, rename: str | None = None, body: str | None = None) -> Revision:
    """`body` is the one that its armor is made for."""
    own, new_name = gear_named(ruleset, name), name if rename is None else read_name(rename)
    if body is not None:
        own = replace(own, body=_known_body(ruleset, body))
    if new_name != name:
        own = _renamed(own, name, _unused(new_name, ruleset.own_gear, but=name))
    return put_gear(ruleset, new_name, own, name)


def edit_item(ruleset: Ruleset, name: str, number: int, changes: Plain, data: Plain) -> Revision:
    """One item of an entry, counted from 0, edited as it would be on a combatant."""
    own = gear_named(ruleset, name)
    items = list(own.items)
    item = items[_place(own, number)]
    if "max_integrity" in changes:
        changes = {**changes, "integrity": changes["max_integrity"]}
    items[number] = kit.edited(ruleset, ruleset.mannequin(own.body), item, changes, data)
    return put_gear(ruleset, name, replace(own, items=tuple(items)))


def add_piece(ruleset: Ruleset, name: str) -> Revision:
    """Another like the last, to be edited."""
    own = gear_named(ruleset, name)
    piece = replace(own.items[-1], name=f"{name[:60]}, piece {len(own.items) + 1}")
    return put_gear(ruleset, name, replace(own, items=(*own.items, piece)))


def drop_piece(ruleset: Ruleset, name: str, number: int) -> Revision:
    own = gear_named(ruleset, name)
    items = own.items[: _place(own, number)] + own.items[number + 1 :]
    return put_gear(ruleset, name, replace(own, items=items))


def drop_gear(ruleset: Ruleset, name: str) -> Revision:
    """Whoever has been equipped with it keeps their copy."""
    gear_named(ruleset, name)
    return Revision(_rebuilt(ruleset, "gear", {name: None}))


def gear_named(ruleset: Ruleset, name: str) -> OwnGear:
    if name not in ruleset.own_gear:
        raise Refusal("That gear has been renamed or deleted.", "name")
    return ruleset.own_gear[name]


def _place(own: OwnGear, number: int) -> int:
    if not 0 <= number < len(own.items):
        raise Refusal("That piece is no longer there.", "item")
    return number


# Between a library and a campaign


def copy_body(ruleset: Ruleset, source: Ruleset, name: str) -> Revision:
    """In place of any with the same name."""
    return put_body(ruleset, name, own_bodies.written(source.bodies[_known_body(source, name)]))


def copy_gear(ruleset: Ruleset, source: Ruleset, name: str) -> Revision:
    """In place of any with the same name, and with the body that it is made for if that is missing."""
    own = gear_named(source, name)
    if own.body in source.bodies and own.body not in ruleset.bodies:
        ruleset = copy_body(ruleset, source, own.body).ruleset
    return put_gear(ruleset, name, own)
