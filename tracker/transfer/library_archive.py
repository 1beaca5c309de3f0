"""Adding an exported library to the GM's own."""

from collections.abc import Iterator

import msgspec
from django.db import transaction
from msgspec.structs import replace

from rules.errors import Refusal
from rules.reshaping import Reshaping
from rules.ruleset import Ruleset
from tracker.models import Campaign, Import
from tracker.services import shelves
from tracker.store.loading import Game, Roster, library_ruleset
from tracker.transfer import vetting
from tracker.transfer.archive import LibraryFile
from tracker.transfer.arrivals import Arrival, CreaturePlan
from tracker.transfer.plan import Destination, Progress


class LibraryPlan(CreaturePlan[tuple[int, msgspec.Raw]]):
    most = 100_000

    def __init__(self, destination: Destination, data: bytes) -> None:
        self._file = file = msgspec.json.decode(data, type=LibraryFile[msgspec.Raw])
        system, owner = vetting.known_system(file.system), destination.owner
        self._source = Ruleset.build(system, {}, file.bodies, file.gear)
        with transaction.atomic():  # only to see what the library would become
            self._new_bodies, self._new_gear = shelves.stock(owner.pk, system.id, file.bodies, file.gear)
            ruleset = library_ruleset(owner.pk, system.id)
            transaction.set_rollback(True)
        self._fittings = {
            n: Reshaping(body, ruleset.body_named(n)) for n, body in self._source.bodies.items()
        }
        super().__init__("Woundbook library", Destination(owner, ruleset), list(enumerate(file.creatures, 1)))
        stage = Campaign(system=system.id)
        self._game = Game(stage, ruleset, Roster(stage), None)

    def check(self) -> Iterator[Progress]:
        brought, kept = self._source.stored(), self.ruleset.stored()
        for part, what, new in (("bodies", "body", self._new_bodies), ("gear", "gear", self._new_gear)):
            for name in brought[part]:
                if name in new:
                    self.preview.show(name, f"Own {what}")
                elif brought[part][name] != kept[part].get(name):
                    self.preview.remark(name, f"Left out: your library has its own {what} by this name.")
        for name in self.ruleset.system.shipped_bodies.keys() & self._new_bodies:
            self.preview.remark(name, "The file changes this body for the whole library.")
        yield from super().check()

    def read(self, source: tuple[int, msgspec.Raw]) -> Arrival | None:
        number, record = source
        try:
            with vetting.as_refusals():
                who = vetting.combatant(self.ruleset.system, record)
                if who.wounds or who.conditions:
                    raise Refusal("A creature in a library has no wounds or conditions.")
                if (fitting := self._fittings.get(who.body)) and fitting.matters:
                    who = fitting.combatant(who)
                vetting.rehearse_screens(self._game, who)
        except Refusal as refusal:
            self.preview.object(f"Creature {number}", refusal.message)
            return None
        return Arrival(replace(who, id=""))

    def apply(self, record: Import) -> None:
        record.bodies, record.gear = shelves.stock(
            self.destination.owner.pk, self._file.system, self._file.bodies, self._file.gear
        )
        super().apply(record)
