"""The shape of an exported campaign or library. docs/imports.md describes it."""

from datetime import datetime
from typing import Annotated, Any, Generic, TypeVar

from msgspec import Meta, Struct

from rules.trace import Report
from tracker.chronicle import Billing
from tracker.sharing import Sharing

CAMPAIGN = "woundbook-campaign"
LIBRARY = "woundbook-library"
# Raise this when an older release would misread a new file. Every release opens all earlier versions.
VERSION = 1

Id = Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]
Reference = Annotated[str, Meta(pattern=r"\A([0-9a-f]{16})?\Z")]
Count = Annotated[int, Meta(ge=0, le=10**9)]

# Reading leaves each record as `Raw` until its turn, so that it is checked, and refused, by itself.
Record = TypeVar("Record")


class Heading(Struct, frozen=True):
    """Enough to tell what a JSON object is."""

    format: Any = None
    version: Any = None


class LibraryFile(Struct, Generic[Record], frozen=True, kw_only=True):
    format: str = LIBRARY
    version: int = VERSION
    system: str
    bodies: dict[str, Any]
    gear: dict[str, Any]
    creatures: list[Record]  # `rules.state.Combatant`


class CampaignFile(Struct, Generic[Record], frozen=True, kw_only=True):
    format: str = CAMPAIGN
    version: int = VERSION
    system: str
    name: str
    revision: Count
    opened_encounter: Reference
    options: dict[str, Any]
    sharing: Sharing
    bodies: dict[str, Any]
    gear: dict[str, Any]
    # These two, and wounds, also have a `created_revision`, by which lists are ordered.
    encounters: list[Record]  # `rules.state.Fight`
    combatants: list[Record]  # `rules.state.Combatant`, with its healed wounds too
    log: list[Record]  # `LogRecord`


class LogRecord(Struct, frozen=True, kw_only=True):
    """A journal entry without the means to undo it or to resolve it again."""

    id: Id
    number: Count
    created_at: Annotated[datetime, Meta(tz=True)]
    author: str
    label: str
    encounter: Reference
    round: Count
    public: bool
    corrects: Reference
    corrected: bool
    reports: list[Report]
    cast: dict[str, Billing]
