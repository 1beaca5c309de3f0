"""Making a new campaign from an exported one."""

import re
from collections.abc import Callable, Iterator
from datetime import UTC
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules import reading
from rules.actions.roster import MAX_SEATS
from rules.errors import Refusal
from rules.ruleset import Ruleset
from rules.state import Combatant, Fight, State, in_order
from rules.trace import counted
from tracker import chronicle
from tracker.models import Campaign, Import, JournalEntry
from tracker.models.base import new_id
from tracker.projections import log
from tracker.services import campaigns
from tracker.store import diffs
from tracker.store.loading import Game, Roster
from tracker.transfer import vetting
from tracker.transfer.archive import CampaignFile, Count, Id, LogRecord, Reference
from tracker.transfer.plan import MAX_SHOWN, Destination, Plan, Progress

T = TypeVar("T")


class _Row(Struct, frozen=True):
    """Any record, as far as its ids and those of its parts go."""

    id: Id
    created_revision: Count = 0
    last_target: Reference = ""
    dealt_by: Reference = ""
    encounter: Reference = ""
    armor: tuple["_Row", ...] = ()
    gear: tuple["_Row", ...] = ()
    wounds: tuple["_Row", ...] = ()
    seats: tuple["_Row", ...] = ()


class _Rows(Struct, frozen=True):
    encounters: list[_Row]
    combatants: list[_Row]
    log: list[_Row]


def _rows_in(data: bytes) -> list[_Row]:
    tables = msgspec.json.decode(data, type=_Rows)
    records = (*tables.encounters, *tables.combatants, *tables.log)
    return [row for top in records for row in (top, *top.armor, *top.gear, *top.wounds, *top.seats)]


def _with_new_ids(data: bytes) -> tuple[bytes, dict[str, int]]:
    """The file, and when each of its rows was made.

    Ids are swapped in the text, because systems also keep them in their own data. They keep their order,
    which settles ties.
    """
    old = sorted(row.id.encode() for row in _rows_in(data))
    swaps = dict(zip(old, sorted(new_id().encode() for _ in old), strict=True))
    if len(swaps) < len(old):
        raise Refusal("Two rows of this file have the same id.", "file")
    data = re.sub(rb"\b[0-9a-f]{16}\b", lambda found: swaps.get(found[0], found[0]), data)
    made = {row.id: row.created_revision for row in _rows_in(data)}
    if made.keys() != {new.decode() for new in swaps.values()}:
        raise Refusal("An id in this file is written with escapes. Write it plainly.", "file")
    return data, made


class CampaignPlan(Plan):
    def __init__(self, destination: Destination, data: bytes) -> None:
        super().__init__("Woundbook campaign", destination)
        data, self._made = _with_new_ids(data)
        self._file = file = msgspec.json.decode(data, type=CampaignFile[msgspec.Raw])
        self._name = reading.read(campaigns.Title, {"name": file.name}).name
        self._ruleset = Ruleset.build(vetting.known_system(file.system), file.options, file.bodies, file.gear)
        self._everyone: dict[str, Combatant] = {}
        self._fights: list[Fight] = []
        self._entries: list[JournalEntry] = []

    def check(self) -> Iterator[Progress]:
        file = self._file
        readers: list[tuple[str, list[msgspec.Raw], Callable[[msgspec.Raw], None]]] = [
            ("Combatant", file.combatants, self._read_combatant),
            ("Encounter", file.encounters, self._read_encounter),
            ("Log entry", file.log, self._read_entry),
        ]
        done, total = 0, sum(len(records) for _, records, _ in readers) + len(file.combatants)
        for what, records, read in readers:
            for number, record in enumerate(records, 1):
                self._try(f"{what} {number}", read, record)
                done += 1
                yield Progress(done, total)
            if self.preview.problems:
                return  # what follows refers to these
        stage = Campaign(system=file.system)
        self._game = Game(stage, self._ruleset, Roster(stage, dict(self._everyone)), None)
        self._seated = {seat.combatant: fight for fight in self._fights for seat in fight.seats}
        for rehearsed, who in enumerate(self._everyone.values(), 1):
            self._try(who.name, self._rehearse, who)
            yield Progress(done + rehearsed, total)
        self._describe()

    def _try(self, place: str, step: Callable[[T], None], subject: T) -> None:
        if self.preview.problem_count <= MAX_SHOWN:
            try:
                with vetting.as_refusals():
                    step(subject)
            except Refusal as refusal:
                self.preview.object(place, refusal.message)

    def _read_combatant(self, record: msgspec.Raw) -> None:
        who = vetting.combatant(self._ruleset.system, record)
        self._everyone[who.id] = who

    def _read_encounter(self, record: msgspec.Raw) -> None:
        fight = msgspec.json.decode(record, type=Fight)
        vetting.check_values(fight)
        seated = {seat.combatant for seat in fight.seats}
        if not len(seated) == len(fight.seats) <= MAX_SEATS:
            raise Refusal(f"It can seat each combatant once, and {MAX_SEATS} in all.")
        named = {*seated, *filter(None, (*fight.interrupted, fight.shown_turn))}
        if not named <= self._everyone.keys():
            raise Refusal("It names a combatant who is not in the file.")
        if fight.turn and fight.turn not in seated:
            raise Refusal("It gives the turn to somebody who is not in it.")
        if fight.status == "running" and any(other.status == "running" for other in self._fights):
            raise Refusal("Only one encounter can be running.")
        self._fights.append(replace(fight, seats=in_order(fight.seats)))

    def _read_entry(self, record: msgspec.Raw) -> None:
        read = msgspec.json.decode(record, type=LogRecord)
        entry = JournalEntry(
            **msgspec.to_builtins(read) | {"created_at": read.created_at.astimezone(UTC)},
            logged=bool(read.reports),
            explained=any(report.headline for report in read.reports),
        )
        if entry.number > self._file.revision:
            raise Refusal("Its number is past the campaign's revision.")
        log.item(entry, vetting.GM, with_steps=True)
        entry.public = entry.public and any(chronicle.is_public(report, read.cast) for report in read.reports)
        self._entries.append(entry)

    def _rehearse(self, who: Combatant) -> None:
        who = replace(who, wounds=tuple(wound for wound in who.wounds if wound.cost or wound.bleeding))
        vetting.rehearse_screens(self._game, who)
        vetting.rehearse_conditions(self._ruleset, State(self._everyone, self._seated.get(who.id)), who)

    def _describe(self) -> None:
        preview, own = self.preview, self._ruleset.stored()
        preview.summary = f"A new {self._ruleset.system.name} campaign, {self._name}"
        party = [who.name for who in self._everyone.values() if who.side == "party" and not who.retired]
        preview.show("Party", ", ".join(party[:20]) or "Nobody yet")
        preview.show("Log", counted(sum(entry.logged for entry in self._entries), "entry", "entries"))
        for label, names in (("Own gear", own["gear"]), ("Own bodies", own["bodies"])):
            if names:
                preview.show(label, ", ".join(list(names)[:20]))
        if own["options"]:
            preview.show("House rules", counted(len(own["options"]), "change"))
        for fight in self._fights:
            if fight.status != "deleted":
                preview.show(
                    fight.name, f"{fight.status.capitalize()} · {counted(len(fight.seats), 'combatant')}"
                )
        if self._entries:
            preview.remark("Log", "Its past steps can be read, but not undone or corrected.")
        preview.remark("Players", "The campaign gets new links, so invite the players again.")

    def apply(self, record: Import) -> None:
        file = self._file
        campaign = campaigns.create(self.destination.owner, file.system, self._name)
        Campaign.objects.filter(id=campaign.id).update(
            **self._ruleset.stored(),
            sharing=file.sharing.changes(),
            revision=file.revision,
            undo_floor=file.revision,
            opened_encounter=file.opened_encounter,
        )
        empty = Game(campaign, self._ruleset, Roster(campaign, dict.fromkeys(self._everyone)), None)
        diff = diffs.between(empty, self._everyone, None)
        for fight in self._fights:
            diff += diffs.between(replace(empty, fight=replace(fight, seats=())), {}, fight, is_new=True)
        for change in diff:
            if change.after and "created_revision" in change.after:
                change.after["created_revision"] = self._made[change.id]
        diffs.write(diff)
        for entry in self._entries:
            entry.campaign = campaign
        JournalEntry.objects.bulk_create(self._entries, batch_size=500)
        record.system, record.campaign, record.made_campaign = file.system, campaign, True
        record.encounter = file.opened_encounter
