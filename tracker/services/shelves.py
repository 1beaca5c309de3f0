"""A library's own gear and bodies. There is no Undo here, so a body in use cannot be deleted."""

from collections.abc import Collection

import msgspec
from django.db import transaction

from rules import workshop
from rules.errors import Refusal
from rules.reshaping import Reshaping
from rules.ruleset import Plain, Ruleset
from rules.state import Combatant
from rules.systems import system_named
from rules.workshop import Revision
from tracker.models import LibraryEntry
from tracker.models.campaign import Shelf
from tracker.models.links import digest
from tracker.services.house import Edit
from tracker.store import queries
from tracker.store.loading import combatant_from, library_ruleset

Digests = dict[str, str]  # by name, to tell later whether each has been edited


@transaction.atomic
def revise(owner_id: int, system_id: str, edit: Edit) -> Revision:
    shelf, _ = Shelf.objects.select_for_update().get_or_create(owner_id=owner_id, system=system_id)
    revision = edit(library_ruleset(owner_id, system_id))
    system = revision.ruleset.system
    for body, move in revision.moves.items():
        entries = _having(owner_id, system_id, body)
        living = [entry.name for entry in entries if not entry.deleted]
        if living and move.body == "humanoid" != body:
            raise Refusal(f"“{living[0]}” has this body. Give it another first.", "name")
        for entry in entries:
            entry.creature = msgspec.to_builtins(move.combatant(combatant_from(system, entry.creature)))
        queries.update(LibraryEntry, ["creature"], ({"id": e.id, "creature": e.creature} for e in entries))
    stored = revision.ruleset.stored()
    shelf.bodies, shelf.gear = stored["bodies"], stored["gear"]
    shelf.save()
    return revision


def _having(owner_id: int, system_id: str, body: str) -> list[LibraryEntry]:
    """Sifted here, because JSON columns are plain text to the database."""
    entries = LibraryEntry.objects.filter(owner=owner_id, system=system_id).select_for_update()
    return [entry for entry in entries if entry.creature["body"] == body]


def admit(owner_id: int, ruleset: Ruleset, who: Combatant) -> Combatant:
    """Somebody from a campaign, fitted to the library's version of their body, which is copied if need be."""
    system_id, body = ruleset.system.id, ruleset.bodies.get(who.body)
    if body is None:  # it comes from the library itself
        return who
    library = library_ruleset(owner_id, system_id)
    if body.name not in library.bodies:
        library = revise(owner_id, system_id, lambda old: workshop.copy_body(old, ruleset, body.name)).ruleset
    return Reshaping(body, library.bodies[body.name]).combatant(who)


def stock(owner_id: int, system_id: str, bodies: Plain, gear: Plain) -> tuple[Digests, Digests]:
    """Add those whose names are new to the library. Returns the bodies and the gear added."""
    source = Ruleset.build(system_named(system_id), None, bodies, gear)
    added: tuple[list[str], list[str]] = ([], [])

    def edit(library: Ruleset) -> Revision:
        offered, held = source.stored(), library.stored()
        for part, names in zip(("bodies", "gear"), added, strict=True):
            taken = {name.casefold() for name in held[part]}
            names += [name for name in offered[part] if name.casefold() not in taken]
            held[part] |= {name: offered[part][name] for name in names}
        return _becoming(library, Ruleset.build(library.system, **held))

    now = revise(owner_id, system_id, edit).ruleset.stored()
    return _digests(now["bodies"], added[0]), _digests(now["gear"], added[1])


def unstock(owner_id: int, system_id: str, bodies: Digests, gear: Digests) -> None:
    """Take back what `stock` added, but for what has been edited since, or is a new body still in use."""

    def edit(library: Ruleset) -> Revision:
        held = library.stored()
        for name, _ in gear.items() & _digests(held["gear"], gear).items():
            del held["gear"][name]
        tried_on = {library.own_gear[name].body for name in held["gear"]}
        for name, _ in bodies.items() & _digests(held["bodies"], bodies).items():
            in_use = name in tried_on or any(not e.deleted for e in _having(owner_id, system_id, name))
            if name in library.system.shipped_bodies or not in_use:
                del held["bodies"][name]
        return _becoming(library, Ruleset.build(library.system, **held))

    revise(owner_id, system_id, edit)


def _digests(stored: Plain, names: Collection[str]) -> Digests:
    return {name: digest(msgspec.json.encode(stored[name]).decode()) for name in names if name in stored}


def _becoming(old: Ruleset, new: Ruleset) -> Revision:
    moves = {
        name: Reshaping(body, new.bodies[name]) for name, body in old.bodies.items() if name in new.bodies
    }
    return Revision(new, moves={name: move for name, move in moves.items() if move.matters})
