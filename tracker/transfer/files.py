"""Telling what a file is by its content, since names and media types are often wrong."""

import re
from functools import partial

import msgspec

from rules.errors import Refusal
from tracker.transfer import archive, columns, decoding, grids, improved_initiative, srd
from tracker.transfer.campaign_archive import CampaignPlan
from tracker.transfer.library_archive import LibraryPlan
from tracker.transfer.plan import Destination, Plan
from tracker.transfer.rosters import RosterPlan
from tracker.transfer.stat_blocks import StatBlockPlan

MAX_ARCHIVE_MB = 100
MAX_OTHER_MB = 20
MAX_BYTES = MAX_ARCHIVE_MB << 20

KINDS = "Woundbook reads CSV, xlsx, its own JSON, Improved Initiative's export and 5e SRD monsters."
_EMPTY = "This file is empty."
_NOT_READ = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\x1f\x8b": "a compressed file",
    b"SQLite format": "a database",
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"{\\rtf": "a formatted document",
    b"<": "a web page or XML",
}
_JSON = re.compile(r'\s*(\{|\[\s*([\[\]{"]|$))')  # a roster's title may start with a bracket too


def check_size(size: int, most: int = MAX_ARCHIVE_MB) -> None:
    if size > most << 20:
        raise Refusal(f"This file is too large. The limit for its kind is {most} MB.", "file")


def plan_for(data: bytes, destination: Destination, encoding: str = "") -> Plan:
    """`encoding` is for a roster that is not in Unicode."""
    check_size(len(data))
    if not data:
        raise Refusal(_EMPTY, "file")
    for signature, what in _NOT_READ.items():
        if data.startswith(signature):
            raise Refusal(f"This is {what}. {KINDS}", "file")
    if data.startswith(b"PK\x03\x04"):
        check_size(len(data), MAX_OTHER_MB)
        return RosterPlan("Excel roster", destination, grids.from_workbook(data, _likeness(destination)))
    return _from_text(data, destination, encoding or decoding.USUAL_ENCODING)


def _likeness(destination: Destination) -> grids.Likeness:
    return partial(columns.likeness, destination.rules.system)


def _from_text(data: bytes, destination: Destination, encoding: str) -> Plan:
    text, is_unicode = decoding.decode(data, encoding)
    if not text or text.isspace():
        raise Refusal(_EMPTY, "file")
    if "\0" in text:
        raise Refusal(f"This is not a text file. {KINDS}", "file")
    is_certain = is_unicode or text.isascii()
    if _JSON.match(text):
        if not is_certain:
            raise Refusal("This JSON is cut short, or is not saved as UTF-8.", "file")
        return _from_json(text.encode(), destination)
    check_size(len(data), MAX_OTHER_MB)
    plan = RosterPlan("Roster", destination, grids.from_text(text, _likeness(destination)))
    if not is_certain:
        read_as = decoding.ENCODINGS[encoding]
        plan.preview.remark("Encoding", f"Read as {read_as}. If letters look wrong, {decoding.ADVICE}.")
    return plan


def _from_json(data: bytes, destination: Destination) -> Plan:
    try:
        is_object = data.lstrip().startswith(b"{")
        heading = msgspec.json.decode(data, type=archive.Heading) if is_object else archive.Heading()
        if heading.format in (archive.CAMPAIGN, archive.LIBRARY):
            return _from_archive(data, heading, destination)
        check_size(len(data), MAX_OTHER_MB)
        return _from_other_tool(msgspec.json.decode(data), destination)
    except RecursionError:
        raise Refusal("This JSON is nested too deeply.", "file") from None
    except msgspec.ValidationError as error:
        raise Refusal(f"This file is damaged: {str(error)[:300]}.", "file") from None
    except msgspec.DecodeError as error:
        if "truncated" in str(error):
            raise Refusal(
                "This file is cut short: its JSON stops in the middle. Export it again.", "file"
            ) from None
        raise Refusal(f"This file is damaged. {error}.", "file") from None


def _from_archive(data: bytes, heading: archive.Heading, destination: Destination) -> Plan:
    if type(heading.version) is not int or heading.version < 1:
        raise Refusal("This file is damaged: it does not state its version.", "file")
    if heading.version > archive.VERSION:
        raise Refusal("This file comes from a newer Woundbook. Update this one, then try again.", "file")
    if b"\\u0000" in data.replace(b"\\\\", b""):
        raise Refusal("This file is damaged: its text holds the character NUL.", "file")
    return (CampaignPlan if heading.format == archive.CAMPAIGN else LibraryPlan)(destination, data)


def _from_other_tool(content: object, destination: Destination) -> Plan:
    entries = content if isinstance(content, list) else [content]
    numbered = {f"Creature {number}": entry for number, entry in enumerate(entries, 1)}
    if any(map(srd.is_monster, entries)):
        return StatBlockPlan("5e SRD file", destination, numbered, srd.read)
    creatures, others = improved_initiative.creatures_in(content if isinstance(content, dict) else {})
    if not creatures and not any(map(improved_initiative.is_stat_block, entries)):
        raise Refusal(f"This JSON holds no campaign, library or creatures. {KINDS}", "file")
    plan = StatBlockPlan(
        "Improved Initiative file", destination, creatures or numbered, improved_initiative.read
    )
    for kind, count in others.items():
        plan.preview.remark(kind, f"Left out ({count:,}): only creatures and characters are read.")
    return plan
