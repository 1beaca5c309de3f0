from tracker.models.campaign import Campaign, LibraryEntry
from tracker.models.game import ArmorPiece, Combatant, Encounter, Gear, Seat, Wound
from tracker.models.journal import JournalEntry, Receipt, Waiting
from tracker.models.links import Claim, Phone, SignInLink, TableLinks
from tracker.models.tokens import ApiToken

__all__ = [
    "ApiToken", "ArmorPiece", "Campaign", "Claim", "Combatant", "Encounter", "Gear", "JournalEntry", "LibraryEntry",
    "Phone", "Receipt", "Seat", "SignInLink", "TableLinks", "Waiting", "Wound",
]  # fmt: skip
