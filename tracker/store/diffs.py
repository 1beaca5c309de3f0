"""A change as the fields that differ, before and after. Writing one forward does it; backward undoes it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import msgspec
from django.db.models import Model
from msgspec import Struct

from rules.state import Combatant, Fight, Seat, Wound
from tracker import models
from tracker.store import queries
from tracker.store.loading import Game

Values = dict[str, Any]

TABLES: dict[str, type[Model]] = {
    "campaign": models.Campaign,
    "encounter": models.Encounter,
    "seat": models.Seat,
    "combatant": models.Combatant,
    "armor": models.ArmorPiece,
    "gear": models.Gear,
    "wounds": models.Wound,
    "entry": models.JournalEntry,
}
_CHILDREN = ("armor", "gear", "wounds", "seats")
_DATED = ("encounter", "combatant", "wounds")


class RowChange(Struct, frozen=True, array_like=True):
    table: str
    id: str
    before: Values | None  # None where the row did not exist
    after: Values | None
    combatant: str = ""  # whom it concerns, so that screens redraw only those


Diff = list[RowChange]


def between(
    game: Game, changed: Mapping[str, Combatant], fight: Fight | None, *, is_new: bool = False
) -> Diff:
    """From a game to what a command made of it. `is_new` says that the encounter has no row yet."""
    campaign = {"campaign_id": game.campaign.id}
    diff: Diff = []
    for who in changed.values():
        old = game.roster.get(who.id)
        diff += _rows("combatant", [old] if old else [], [who], campaign, who.id)
        for part in ("armor", "gear", "wounds"):
            diff += _rows(part, getattr(old, part, ()), getattr(who, part), {"combatant_id": who.id}, who.id)
    if fight and game.fight:
        diff += _rows("encounter", [] if is_new else [game.fight], [fight], campaign, "")
        diff += _rows("seat", game.fight.seats, fight.seats, {"encounter_id": fight.id}, "")
    for change in diff:
        if change.table in _DATED and change.after and not change.before:
            change.after["created_revision"] = game.campaign.revision + 1
    return diff


def _rows(
    table: str, old: Sequence[Any], new: Sequence[Any], parent: Values, about: str
) -> Iterator[RowChange]:
    if old is new:
        return
    left = {entry.id: entry for entry in old}
    for entry in new:
        previous = left.pop(entry.id, None)
        concerns = about or getattr(entry, "combatant", "")
        if previous is None:
            yield RowChange(table, entry.id, None, msgspec.to_builtins(_columns(entry)) | parent, concerns)
        elif previous is not entry:
            was, now = _columns(previous), _columns(entry)
            if names := [name for name in now if now[name] != was[name]]:
                before, after = (msgspec.to_builtins({n: side[n] for n in names}) for side in (was, now))
                yield RowChange(table, entry.id, before, after, concerns)
    for entry in left.values():
        row = msgspec.to_builtins(_columns(entry)) | parent
        if table in _DATED:
            row |= TABLES[table]._default_manager.filter(pk=entry.id).values("created_revision").get()
        yield RowChange(table, entry.id, row, None, about or getattr(entry, "combatant", ""))


def _columns(entry: Struct) -> Values:
    values = msgspec.structs.asdict(entry)
    for name in ("id", *_CHILDREN):
        values.pop(name, None)
    if isinstance(entry, Seat):
        values["combatant_id"] = values.pop("combatant")
    if isinstance(entry, Wound):
        values["closed"] = not entry.cost and not entry.bleeding
    return values


def backward(diff: Diff) -> Diff:
    return [RowChange(c.table, c.id, c.after, c.before, c.combatant) for c in reversed(diff)]


def combined(diffs: Iterable[Diff]) -> Diff:
    """The net effect of several diffs in turn: one change a row."""
    net: dict[tuple[str, str], RowChange] = {}
    for change in (change for diff in diffs for change in diff):
        if first := net.get((change.table, change.id)):
            before = first.before and (change.before or {}) | first.before
            after = change.after and (first.after or {}) | change.after
            change = RowChange(change.table, change.id, before, after, change.combatant)
        net[change.table, change.id] = change
    return [change for change in net.values() if change.before != change.after]


def write(diff: Diff) -> None:
    """One statement for each kind of change, however many rows. Foreign keys are checked at commit."""
    batches: dict[tuple[str, bool, tuple[str, ...]], list[Values]] = defaultdict(list)
    for change in diff:
        after = change.after or {}
        batches[change.table, change.before is None, tuple(after)].append({"id": change.id, **after})
    for (table, is_new, columns), rows in batches.items():
        if is_new:
            queries.insert(TABLES[table], ("id", *columns), rows)
        elif columns:
            queries.update(TABLES[table], columns, rows)
        else:
            queries.delete(TABLES[table], rows)
