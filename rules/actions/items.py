"""Equipping, handling and mending armor and gear."""

from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace

from rules import kit
from rules.action import Action
from rules.catalog import Kit
from rules.errors import Refusal
from rules.fields import about
from rules.play import Play
from rules.ruleset import Ruleset
from rules.state import ArmorPiece, Carried, Combatant, Gear
from rules.trace import Mark, Name, Report, Text

ItemId = Annotated[str, about("Item", kind="item", required=True)]
Changes = Annotated[dict[str, Any], about("Changes", "To name, integrity, total and the like.")]
Data = Annotated[dict[str, Any], about("Data", "To the system's own fields.")]


class Equip(Struct, frozen=True):
    entry: Annotated[str, about("Catalog entry", required=True)] = ""
    changes: Changes = {}
    data: Data = {}


def equip(play: Play, inputs: Equip) -> None:
    wanted = Kit(inputs.entry, inputs.changes, inputs.data)
    who = play.put(kit.equip(play.ruleset, play.target, wanted, play.new_id))
    _note(play, who, f"equipped with {kit.entry_named(play.ruleset, inputs.entry).name}")


def _note(play: Play, who: Combatant, text: str) -> None:
    play.report(Report((Name(who.id), Mark(f": {text}.", "dim")), who.id, private=True))


class EditItem(Struct, frozen=True):
    item: ItemId = ""
    changes: Changes = {}
    data: Data = {}


def edit_item(play: Play, inputs: EditItem) -> None:
    who = play.target
    old = who.item(inputs.item)
    new = kit.edited(play.ruleset, who, old, inputs.changes, inputs.data)
    if new != old:
        _note(play, play.put(who.with_(new)), f"edited {new.name}")


class OneItem(Struct, frozen=True):
    item: ItemId = ""


def discard(play: Play, inputs: OneItem) -> None:
    item = play.target.item(inputs.item)
    _note(play, play.put(play.target.without(item.id)), f"deleted {item.name}")


class Carry(Struct, frozen=True):
    item: ItemId = ""
    carried: Annotated[Carried, about("Carried")] = "ready"


def carry(play: Play, inputs: Carry) -> None:
    who = play.target
    item = who.item(inputs.item)
    if item.carried == inputs.carried:
        return
    item = replace(item, carried=inputs.carried)
    ready, away = ("puts on", "takes off") if isinstance(item, ArmorPiece) else ("draws", "stows")
    verb = {"ready": ready, "stowed": away, "dropped": "drops"}[inputs.carried]
    play.report(Report((Name(who.id), f" {verb} {item.name}."), who.id, private=who.side != "party"))
    play.ruleset.system.carried(play, play.put(who.with_(item)), item)


class Give(Struct, frozen=True):
    item: ItemId = ""
    to: Annotated[str, about("To", kind="combatant", required=True)] = ""


def give(play: Play, inputs: Give) -> None:
    """It arrives stowed, with its damage. An attack total belonged to the old owner's sheet."""
    giver, taker = play.target, play[inputs.to]
    if giver.id == taker.id:
        raise Refusal("Choose somebody else to give it to.", "to")
    item = replace(giver.item(inputs.item), id=play.new_id(), carried="stowed")
    play.put(giver.without(inputs.item))
    play.put(kit.holding(taker, replace(item, total=None, routine=0) if isinstance(item, Gear) else item))
    source: Text = () if giver.hidden else (" from ", Name(giver.id))
    line = (Name(taker.id), f" gets {item.name}", *source, ".")
    play.report(Report(line, taker.id, private=taker.side != "party"))


class Mend(Struct, frozen=True):
    item: Annotated[str, about("Item", kind="item", blank="everything")] = ""


def is_damaged(ruleset: Ruleset, who: Combatant, item: ArmorPiece | Gear) -> bool:
    return ruleset.system.renew(ruleset, item) != item


def _mend(play: Play, item_id: str, *, replacing: bool) -> None:
    ruleset, who = play.ruleset, play.target
    for item in [who.item(item_id)] if item_id else who.items:
        if not is_damaged(ruleset, who, item):
            continue
        reason = "" if replacing else ruleset.system.unrepairable(ruleset, item)
        if reason and item_id:
            raise Refusal(reason, "item")
        if not reason:
            who = play.put(who.with_(ruleset.system.renew(ruleset, item)))
        news = "is beyond repair" if reason else "is replaced" if replacing else "is repaired"
        play.report(Report((Name(who.id), f"'s {item.name} {news}."), who.id, private=who.side != "party"))


def repair(play: Play, inputs: Mend) -> None:
    _mend(play, inputs.item, replacing=False)


def replace_item(play: Play, inputs: Mend) -> None:
    _mend(play, inputs.item, replacing=True)


ACTIONS: tuple[Action[Any], ...] = (
    Action("equip", "Equip", Equip, equip),
    Action("edit_item", "Edit item", EditItem, edit_item),
    Action("discard", "Delete item", OneItem, discard),
    Action("carry", "Carry", Carry, carry),
    Action("give", "Give", Give, give),
    Action("repair", "Repair", Mend, repair),
    Action("replace", "Replace", Mend, replace_item),
)
