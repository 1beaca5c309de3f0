"""Creatures read from a file, on their way to a library, a party or an encounter."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Generic, TypeVar

from django.contrib.auth.models import User
from msgspec import Struct

from rules.action import Command
from rules.actions.roster import MAX_SEATS
from rules.errors import Refusal
from rules.state import SIDES, ArmorPiece, Combatant, Gear
from rules.trace import counted, signed
from tracker.models import Import, LibraryEntry
from tracker.models.base import new_id
from tracker.services import campaigns, commands
from tracker.store import queries
from tracker.store.loading import party_ids
from tracker.transfer.plan import Destination, Plan, Progress

MAX_CREATURES = 10_000
MAX_ITEMS = 200_000  # a short name can stand for a whole suit, so the size of the file is no guard

Source = TypeVar("Source")


class Arrival(Struct, frozen=True):
    creature: Combatant
    count: int = 1


class CreaturePlan(Plan, Generic[Source]):
    """For a file that is a list of creatures. Each kind of file says how to read one of them."""

    most = MAX_CREATURES

    def __init__(self, kind: str, destination: Destination, sources: Sequence[Source]) -> None:
        super().__init__(kind, destination)
        if len(sources) > self.most:
            raise Refusal(f"One file can hold {self.most:,} creatures, and this has more. Split it.", "file")
        self.ruleset, self.sources = destination.rules, sources
        self.arrivals: list[Arrival] = []

    @abstractmethod
    def read(self, source: Source) -> Arrival | None:
        """None once the preview has been told what is wrong with it."""

    def check(self) -> Iterator[Progress]:
        items = 0
        for done, source in enumerate(self.sources, 1):
            if arrival := self.read(source):
                items += len(arrival.creature.items)
                if items > MAX_ITEMS:
                    raise Refusal(f"One file can hold {MAX_ITEMS:,} items of gear. Split it.", "file")
                self.arrivals.append(arrival)
                self._show(arrival)
            yield Progress(done, len(self.sources))
        total = sum(arrival.count for arrival in self.arrivals)
        self.preview.summary = f"{total:,} creature{'s' * (total != 1)} for {self.destination.name}"
        if game := self.destination.game:
            room = MAX_SEATS - len(game.fight.seats if game.fight else party_ids(game.campaign))
            if total > room:
                self.preview.object("The whole file", f"There is room for {room} more, not for {total:,}.")
        else:
            self._note_namesakes()

    def _show(self, arrival: Arrival) -> None:
        who, game = arrival.creature, self.destination.game
        parts = [
            counted(who.max_hp, "hit point"),
            SIDES[who.side] if game and game.fight else "",
            ", ".join(dict.fromkeys(map(_as_listed, who.items))),
        ]
        name = f"{arrival.count} × {who.name}" if arrival.count > 1 else who.name
        self.preview.show(name, " · ".join(filter(None, parts)))

    def _note_namesakes(self) -> None:
        entries = LibraryEntry.objects.filter(
            owner=self.destination.owner, system=self.ruleset.system.id, deleted=False
        )
        known = set(entries.values_list("name", flat=True))
        if names := [a.creature.name for a in self.arrivals if a.creature.name in known]:
            others = f" and {len(names) - 1:,} more" if names[1:] else ""
            self.preview.remark(f"{names[0]}{others}", "Already in the library by name. You will have both.")

    def apply(self, record: Import) -> None:
        owner, game = self.destination.owner, self.destination.game
        record.system = self.ruleset.system.id
        if game is None:
            record.creatures = _shelve(owner, record.system, [a.creature for a in self.arrivals])
            return
        models = {str(number): arrival.creature for number, arrival in enumerate(self.arrivals)}
        adds = [
            Command("add", inputs={"creature": key, "count": arrival.count, "side": arrival.creature.side})
            for key, arrival in zip(models, self.arrivals, strict=True)
        ]
        request = campaigns.request_from(owner, game.campaign)
        result = commands.run_together(request, game.encounter_id, adds, "Import", models)
        assert result.entry
        record.campaign, record.encounter, record.entry = game.campaign, game.encounter_id, result.entry.id


def _as_listed(item: ArmorPiece | Gear) -> str:
    total = item.total if isinstance(item, Gear) else None
    return item.name if total is None else f"{item.name} {signed(total)} to hit"


def _shelve(owner: User, system_id: str, creatures: Sequence[Combatant]) -> list[str]:
    shared = {"owner_id": owner.pk, "system": system_id, "deleted": False}
    rows = [{"id": new_id(), "name": who.name, "creature": who, **shared} for who in creatures]
    queries.insert(LibraryEntry, ["id", "name", "creature", *shared], rows)
    return [str(row["id"]) for row in rows]
