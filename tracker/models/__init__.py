from tracker.models.accounts import AccountLink, Attempt
from tracker.models.campaign import Campaign, LibraryEntry, Shelf
from tracker.models.game import ArmorPiece, Combatant, Encounter, Gear, Seat, Wound
from tracker.models.imports import Import
from tracker.models.journal import JournalEntry, Receipt, Waiting
from tracker.models.links import Claim, Phone, SignInLink, TableLinks
from tracker.models.tokens import ApiToken

__all__ = [
    "AccountLink", "ApiToken", "ArmorPiece", "Attempt", "Campaign", "Claim", "Combatant", "Encounter",
    "Gear", "Import", "JournalEntry", "LibraryEntry", "Phone", "Receipt", "Seat", "Shelf",
    "SignInLink", "TableLinks", "Waiting", "Wound",
]  # fmt: skip
