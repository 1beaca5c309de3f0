"""Look-ups that also authorize. What somebody may not see does not exist for them."""

from typing import Literal

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY
from django.contrib.auth.models import User
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from msgspec import Struct

from rules.systems import SYSTEM_IDS
from tracker.models import ApiToken, Campaign, Claim, LibraryEntry, Phone, TableLinks
from tracker.models.links import digest
from tracker.sharing import Viewer
from tracker.store.loading import party_rows, sharing_of


class Audience(Struct, frozen=True):
    """Everyone who gets the same screen. `key` is a user's id, a phone's id or the display's code."""

    campaign_id: str
    role: Literal["gm", "player", "display"]
    key: str
    encounter_id: str = ""  # the GM chooses; the others follow the running one
    token: str = ""  # the id of a program's API token
    session: str = ""  # the key of a browser's sign-in


def signed_in(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def campaigns_run_by(user_id: int | str) -> QuerySet[Campaign]:
    """As owner or as co-GM. The owner's deleted ones are included, since only the owner can restore them."""
    shared = Campaign.co_gms.through.objects.filter(user=int(user_id)).values("campaign")
    return Campaign.objects.filter(Q(owner=int(user_id)) | Q(id__in=shared, deleted=False))


def admin(request: HttpRequest) -> User:
    """Somebody who may invite others."""
    user = signed_in(request)
    if not user.is_staff:
        raise Http404
    return user


def gm_campaign(request: HttpRequest, campaign_id: str) -> Campaign:
    user, campaign = signed_in(request), get_object_or_404(Campaign, id=campaign_id, deleted=False)
    if campaign.owner_id != user.pk and not campaigns_run_by(user.pk).filter(id=campaign_id).exists():
        raise Http404
    return campaign


def own_campaign(request: HttpRequest, campaign_id: str) -> Campaign:
    """For what co-GMs may not do: deleting, restoring and sharing."""
    return get_object_or_404(Campaign, owner=signed_in(request), id=campaign_id)


def known_system(system_id: str) -> str:
    if system_id not in SYSTEM_IDS:
        raise Http404
    return system_id


def library_entry(request: HttpRequest, entry_id: str) -> LibraryEntry:
    return get_object_or_404(LibraryEntry, owner=signed_in(request), id=entry_id)


def campaign_to_join(code: str) -> Campaign:
    return get_object_or_404(Campaign, links__join_code=code, deleted=False)


def campaign_to_display(code: str) -> Campaign:
    return get_object_or_404(Campaign, links__display_code=code, deleted=False)


def phones_of(request: HttpRequest) -> QuerySet[Phone]:
    token = request.COOKIES.get(settings.PHONE_COOKIE_NAME, "")
    return Phone.objects.filter(token_digest=digest(token), campaign__deleted=False).select_related(
        "campaign"
    )


def joined_phone(request: HttpRequest, campaign_id: str) -> Phone:
    phone = phones_of(request).filter(campaign=campaign_id).first()
    if phone is None:
        raise Http404
    return phone


def gm_viewer(campaign: Campaign) -> Viewer:
    return Viewer("gm", sharing_of(campaign))


def player_viewer(campaign: Campaign, phone_id: str) -> Viewer:
    """A character that has left the party takes its player's rights with it."""
    claimed = Claim.objects.filter(phone=phone_id, approved=True).values("character")
    characters = party_rows(campaign).filter(id__in=claimed).values_list("id", flat=True)
    return Viewer("player", sharing_of(campaign), tuple(characters))


def _is_still_signed_in(audience: Audience) -> bool:
    if audience.token:
        return ApiToken.objects.filter(id=audience.token, user__is_active=True).exists()
    if audience.session:
        user = User.objects.filter(pk=int(audience.key), is_active=True).first()
        signed_with = SessionStore(audience.session).get(HASH_SESSION_KEY)
        return user is not None and signed_with == user.get_session_auth_hash()
    return True


def viewer_for(campaign: Campaign, audience: Audience) -> Viewer | None:
    """Asked again while a stream runs, so that it ends as soon as its link does."""
    if campaign.deleted or not _is_still_signed_in(audience):
        return None
    if audience.role == "gm":
        return gm_viewer(campaign) if campaigns_run_by(audience.key).filter(id=campaign.id).exists() else None
    if audience.role == "player":
        return (
            player_viewer(campaign, audience.key)
            if campaign.phones.filter(id=audience.key).exists()
            else None
        )
    current = TableLinks.objects.filter(campaign=campaign, display_code=audience.key).exists()
    return Viewer("display", sharing_of(campaign)) if current else None
