"""Writing a campaign or a library out. Links, phones, waiting commands and undo stay behind."""

from collections import defaultdict
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from django.http import HttpResponse
from msgspec.structs import fields, replace

from rules.ruleset import Ruleset
from rules.state import Fight
from tracker import models
from tracker.services.once import locked
from tracker.store.diffs import TABLES
from tracker.store.loading import combatant_from, ruleset_of, sharing_of
from tracker.transfer.archive import CampaignFile, LibraryFile, LogRecord
from tracker.transfer.downloads import attachment

Row = dict[str, Any]

# With sorted keys, the same game always gives the same file.
_encode = msgspec.json.Encoder(order="deterministic").encode
_LOG_DECODERS = {
    field.name: msgspec.json.Decoder(field.type)
    for field in fields(LogRecord)
    if field.name in ("reports", "cast")
}


def library_file(owner_id: int, ruleset: Ruleset) -> HttpResponse:
    system_id = ruleset.system.id
    entries = models.LibraryEntry.objects.filter(owner=owner_id, system=system_id, deleted=False)
    stored = entries.values_list("creature", flat=True).iterator()
    creatures = sorted(_encode(replace(combatant_from(ruleset.system, plain), id="")) for plain in stored)
    own = ruleset.stored()
    records = [msgspec.Raw(creature) for creature in creatures]
    file = LibraryFile(system=system_id, bodies=own["bodies"], gear=own["gear"], creatures=records)
    return attachment(_encode(file), f"{system_id} library", "json")


def campaign_file(campaign_id: str) -> HttpResponse:
    with transaction.atomic():
        campaign = locked(campaign_id)  # so that no blow falls between one table and the next
        encounters, combatants, journal = _encounters(campaign), _combatants(campaign), _journal(campaign)
    file = CampaignFile(
        system=campaign.system,
        name=campaign.name,
        revision=campaign.revision,
        opened_encounter=campaign.opened_encounter,
        sharing=sharing_of(campaign),
        encounters=encounters,
        combatants=combatants,
        log=list(map(_log_record, journal)),
        **ruleset_of(campaign).stored(),
    )
    return attachment(_encode(file), campaign.name, "json")


def _journal(campaign: models.Campaign) -> list[Row]:
    """With its JSON still as text: commands wait while this is read."""
    done = campaign.journal.filter(state=models.JournalEntry.State.DONE).order_by("number")
    plain = [name for name in LogRecord.__struct_fields__ if name not in _LOG_DECODERS]
    return list(done.values(*plain).annotate(**{name: Cast(name, TextField()) for name in _LOG_DECODERS}))


def _log_record(entry: Row) -> msgspec.Raw:
    decoded = {name: decoder.decode(entry[name]) for name, decoder in _LOG_DECODERS.items()}
    return msgspec.Raw(_encode(LogRecord(**entry | decoded)))


def _grouped(rows: QuerySet[Any], parent: str, order: str) -> dict[str, list[Row]]:
    groups = defaultdict(list)
    for row in sorted(rows.values(), key=lambda row: (row[order], row["id"])):
        groups[row[parent]].append(row)
    return groups


def _oldest_first(rows: QuerySet[Any]) -> list[Row]:
    return sorted(rows.values(), key=lambda row: (row["created_revision"], row["id"]))


def _dated(plain: Row, row: Row) -> Row:
    return plain | {"created_revision": row["created_revision"]}


def _encounters(campaign: models.Campaign) -> list[msgspec.Raw]:
    seats = _grouped(models.Seat.objects.filter(encounter__campaign=campaign), "encounter_id", "tiebreak")
    records = []
    for row in _oldest_first(campaign.encounters.all()):
        seated = [seat | {"combatant": seat["combatant_id"]} for seat in seats[row["id"]]]
        fight = msgspec.convert(row | {"seats": seated}, Fight)
        records.append(msgspec.Raw(_encode(_dated(msgspec.to_builtins(fight), row))))
    return records


def _combatants(campaign: models.Campaign) -> list[msgspec.Raw]:
    system = ruleset_of(campaign).system
    parts = {
        name: _grouped(
            TABLES[name]._default_manager.filter(combatant__campaign=campaign), "combatant_id", "position"
        )
        for name in ("armor", "gear", "wounds")
    }
    records = []
    for row in _oldest_first(campaign.combatants.all()):
        own = {name: groups[row["id"]] for name, groups in parts.items()}
        plain = _dated(msgspec.to_builtins(combatant_from(system, row | own)), row)
        plain["wounds"] = list(map(_dated, plain["wounds"], own["wounds"]))
        records.append(msgspec.Raw(_encode(plain)))
    return records
