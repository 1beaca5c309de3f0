"""Letting players' phones in and out."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from rules.errors import Refusal
from tracker import news
from tracker.models import Campaign, Claim, Combatant, Phone, TableLinks
from tracker.models.links import digest, new_code
from tracker.services.once import locked
from tracker.store.loading import party_rows

INVITATION = timedelta(minutes=15)
PRESENCE = timedelta(seconds=45)
MAX_PHONES = 100


@contextmanager
def _changing(campaign: Campaign) -> Iterator[None]:
    with transaction.atomic():
        locked(campaign.id)
        yield
        news.announce(news.News(campaign.id, aside=True))


def _claims(campaign: Campaign) -> QuerySet[Claim]:
    return Claim.objects.filter(phone__campaign=campaign)


def set_invitation(campaign: Campaign, *, is_open: bool) -> None:
    until = timezone.now() + (INVITATION if is_open else timedelta())
    TableLinks.objects.filter(campaign=campaign).update(open_until=until)


def choose_address(campaign: Campaign, address: str) -> None:
    TableLinks.objects.filter(campaign=campaign).update(address=address)


def replace_code(campaign: Campaign, *, for_display: bool) -> None:
    """Phones that have joined stay; a display that used the old link is cut off."""
    with _changing(campaign):
        TableLinks.objects.filter(campaign=campaign).update(
            **{"display_code" if for_display else "join_code": new_code()}
        )


def claim(campaign: Campaign, token: str, character_id: str) -> None:
    """One tap is enough for a free character while the invitation is open. Otherwise the GM decides."""
    with _changing(campaign):
        if not (character_id.isalnum() and claimable(campaign).filter(id=character_id).exists()):
            raise Refusal("That character is no longer in the party.")
        phone, is_new = campaign.phones.get_or_create(token_digest=digest(token))
        if is_new and campaign.phones.count() > MAX_PHONES:
            raise Refusal(f"{MAX_PHONES} phones have joined already. Ask the GM to remove some.")
        is_open = TableLinks.objects.filter(campaign=campaign, open_until__gt=timezone.now()).exists()
        is_free = not _claims(campaign).filter(character=character_id, approved=True).exists()
        held, _ = phone.claims.get_or_create(character=character_id, defaults={"approved": False})
        if is_open and is_free:
            held.approved = True
            held.save()


def claimable(campaign: Campaign) -> QuerySet[Combatant]:
    return party_rows(campaign).filter(hidden=False)


def decide(campaign: Campaign, claim_ids: Collection[str], *, approved: bool) -> None:
    """An approved character moves to its new phone: so a table returns after the address has changed."""
    with _changing(campaign):
        asked = _claims(campaign).filter(id__in=[i for i in claim_ids if i.isalnum()], approved=False)
        if approved:
            for character, claim_id in dict(asked.values_list("character", "id")).items():
                _claims(campaign).filter(character=character, approved=True).delete()
                Claim.objects.filter(id=claim_id).update(approved=True)
        else:
            asked.delete()
        campaign.phones.filter(claims=None).delete()


def remove(campaign: Campaign, phone_id: str) -> None:
    with _changing(campaign):
        campaign.phones.filter(id=phone_id).delete()


def note_presence(campaign_id: str, phone_id: str, connected: bool) -> None:
    """Kept in the database so that every worker knows. It lapses unless renewed, in case one dies."""
    until = timezone.now() + (PRESENCE if connected else timedelta())
    Phone.objects.filter(id=phone_id).update(connected_until=until)
    news.announce(news.News(campaign_id, aside=True))


def renew_presence(phone_ids: Collection[str]) -> None:
    """Another worker may have seen a phone's old stream end after this one saw its new stream begin."""
    phones = Phone.objects.filter(id__in=phone_ids)
    lapsed = set(phones.filter(connected_until__lte=timezone.now()).values_list("campaign", flat=True))
    phones.update(connected_until=timezone.now() + PRESENCE)
    for campaign_id in lapsed:
        news.announce(news.News(campaign_id, aside=True))
