"""Making items and creatures from a catalog."""

import difflib
from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import count
from typing import Any

from msgspec.structs import replace

from rules import reading
from rules.catalog import CatalogEntry, Kit, Recipe, search
from rules.errors import Refusal
from rules.fields import fields_of
from rules.ruleset import Ruleset
from rules.state import ArmorPiece, Combatant, Gear
from rules.system import AnyItem

MAX_ITEMS = 100


def find_entries(ruleset: Ruleset, query: str) -> list[CatalogEntry]:
    return search(ruleset.catalog.values(), query, lambda entry: entry.name, lambda entry: entry.group)


def entry_named(ruleset: Ruleset, name: str) -> CatalogEntry:
    if name in ruleset.catalog:
        return ruleset.catalog[name]
    folded = {known.casefold(): entry for known, entry in ruleset.catalog.items()}
    if name.casefold() in folded:
        return folded[name.casefold()]
    nearest = difflib.get_close_matches(name.casefold(), folded, n=1, cutoff=0.4)
    hint = f" The nearest is “{folded[nearest[0]].name}”." if nearest else ""
    raise Refusal(f"There is no “{name}” in the catalog.{hint}", "entry")


def edited(
    ruleset: Ruleset, who: Combatant, item: AnyItem, changes: Mapping[str, Any], data: Mapping[str, Any]
) -> AnyItem:
    new = replace(reading.edit(item, changes), data=reading.edit(item.data, data))
    if isinstance(new, ArmorPiece) and "covers" in changes:
        new = replace(new, covers=tuple(ruleset.body_of(who).find(spot, "covers") for spot in new.covers))
    if "max_integrity" in changes and "integrity" not in changes and new.max_integrity:
        lost = (item.max_integrity or 0) - (item.integrity or 0)
        new = replace(new, integrity=max(0, new.max_integrity - lost))
    if new.max_integrity is None or new.integrity is None:
        either = new.integrity if "integrity" in changes and new.integrity else new.max_integrity
        new = replace(new, integrity=either, max_integrity=either)
    elif new.integrity > new.max_integrity:
        raise Refusal(f"Hit points: It has {new.max_integrity} when new.", "integrity")
    return ruleset.system.refit(ruleset, who, item, new)


def holding(who: Combatant, item: ArmorPiece | Gear) -> Combatant:
    """With one more item, put on last."""
    if len(who.armor) + len(who.gear) >= MAX_ITEMS:
        raise Refusal(f"A combatant can carry at most {MAX_ITEMS} items.")
    if isinstance(item, ArmorPiece):
        piece = replace(item, position=who.armor[-1].position + 1 if who.armor else 0)
        return replace(who, armor=(*who.armor, piece))
    return replace(
        who, gear=(*who.gear, replace(item, position=who.gear[-1].position + 1 if who.gear else 0))
    )


def equip(ruleset: Ruleset, who: Combatant, kit: Kit, new_id: Callable[[], str]) -> Combatant:
    """Copy a catalog entry's items. Each takes those of the kit's changes that it has a field for.

    Armor that names no spots, such as a hide, covers its whole wearer.
    """
    items, body = entry_named(ruleset, kit.item).items, ruleset.body_of(who)
    for raw, kinds in ((kit.changes, [type(i) for i in items]), (kit.data, [type(i.data) for i in items])):
        if stray := [name for name in raw if not any(name in fields_of(kind) for kind in kinds)]:
            raise Refusal(f"{kit.item} has no “{stray[0][:40]}” to set.", "entry")
    for item in items:
        changes = {name: value for name, value in kit.changes.items() if name in fields_of(type(item))}
        data = {name: value for name, value in kit.data.items() if name in fields_of(type(item.data))}
        if isinstance(item, ArmorPiece) and not item.covers and body.die:
            item = replace(item, covers=tuple(body.spot_named))
        who = holding(who, edited(ruleset, who, replace(item, id=new_id()), changes, data))
    return who


def from_recipe(ruleset: Ruleset, recipe: Recipe) -> Combatant:
    who = Combatant(
        name=recipe.name,
        max_hp=recipe.hit_points,
        hp_dice=recipe.hit_dice,
        body=recipe.body,
        notes=recipe.notes,
        sheet=reading.edit(ruleset.system.sheet_type(), recipe.sheet),
    )
    numbers = count(1)
    for kit in recipe.kit:
        who = equip(ruleset, who, Kit(kit) if isinstance(kit, str) else kit, lambda: str(next(numbers)))
    return who


@lru_cache(maxsize=64)
def starters(ruleset: Ruleset) -> dict[str, Combatant]:
    return {recipe.name: from_recipe(ruleset, recipe) for recipe in ruleset.system.bestiary.creatures}


def fresh_copy(ruleset: Ruleset, model: Combatant, new_id: Callable[[], str]) -> Combatant:
    """The same creature with new ids and no history. Its items keep their damage."""
    sheet = ruleset.system.sheet_type(**{n: getattr(model.sheet, n) for n in fields_of(type(model.sheet))})
    return replace(
        model,
        id=new_id(),
        sheet=sheet,
        armor=tuple(replace(piece, id=new_id()) for piece in model.armor),
        gear=tuple(replace(gear, id=new_id()) for gear in model.gear),
        wounds=(), conditions=(), fate="", present=True, retired=False, last_target="", last_weapon="",
    )  # fmt: skip


def flagged_hands(ruleset: Ruleset, who: Combatant) -> set[str]:
    """The values of `Gear.hand` that an unusable arm or hand lets down."""
    unusable = ruleset.system.unusable(ruleset, who)
    hands: set[str] = {
        place.holds for place in ruleset.body_of(who).locations if place.holds and place.name in unusable
    }
    return hands | {"both"} if hands else hands
