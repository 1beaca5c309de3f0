"""The GM's own creatures. They are edited with the same commands as any combatant."""

import re
from itertools import count

import msgspec
from django.contrib.auth.models import User
from django.db import transaction
from msgspec.structs import replace

from rules import engine, kit
from rules.action import Command
from rules.engine import Outcome
from rules.errors import Refusal
from rules.ruleset import Ruleset
from rules.state import Combatant, State
from tracker.models import LibraryEntry
from tracker.models.base import new_id
from tracker.services import shelves
from tracker.store.loading import combatant_from, library_ruleset, ruleset_for

EDITS = ("edit", "equip", "edit_item", "discard", "carry", "repair", "replace")


def creature_of(entry: LibraryEntry) -> Combatant:
    return replace(combatant_from(ruleset_for(entry.system).system, entry.creature), id=entry.id)


def new_entry(owner: User, ruleset: Ruleset, model: Combatant) -> LibraryEntry:
    """An unsaved entry for an unhurt copy of `model`, with its gear as new."""
    numbers = count(1)
    creature = kit.fresh_copy(ruleset, model, lambda: str(next(numbers)))
    for item in creature.items:
        creature = creature.with_(ruleset.system.renew(ruleset, item))
    plain = msgspec.to_builtins(replace(creature, side="foes", hidden=False))
    return LibraryEntry(owner=owner, system=ruleset.system.id, name=creature.name, creature=plain)


def save_copy(owner: User, ruleset: Ruleset, model: Combatant) -> LibraryEntry:
    entry = new_entry(owner, ruleset, shelves.admit(owner.pk, ruleset, model))
    entry.save(force_insert=True)
    return entry


def unnumbered(who: Combatant) -> Combatant:
    """Without the number or letter that told it from others of its kind."""
    name, alias = (re.sub(r" ([0-9]+|[A-Z])$", "", label) for label in (who.name, who.alias))
    return replace(who, name=name, alias=alias)


@transaction.atomic
def edit(entry_id: str, command: Command) -> LibraryEntry:
    entry = LibraryEntry.objects.select_for_update().get(id=entry_id)
    if command.action not in EDITS:
        raise Refusal("A library creature can only be edited and equipped.", "action")
    creature = creature_of(entry)
    state = State({entry.id: creature}, seed=new_id())
    outcome = engine.resolve(
        library_ruleset(entry.owner_id, entry.system),
        state,
        replace(command, targets=(entry.id,)),
        explain=False,
    )
    assert isinstance(outcome, Outcome)
    creature = outcome.changed.get(entry.id, creature)
    entry.name, entry.creature = creature.name, msgspec.to_builtins(creature)
    entry.save()
    return entry


def set_deleted(entry: LibraryEntry, deleted: bool) -> None:
    LibraryEntry.objects.filter(id=entry.id).update(deleted=deleted)
