"""Who may come in. These rows are outside the journal, so Undo never revives a link or loses a phone."""

import secrets
from hashlib import sha256

from django.conf import settings
from django.db import models
from django.utils import timezone

from tracker.models.base import Row
from tracker.models.campaign import Campaign


def new_code() -> str:
    return secrets.token_urlsafe(16)


def digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


class TableLinks(Row):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="links")
    join_code = models.CharField(max_length=32, unique=True, default=new_code)
    display_code = models.CharField(max_length=32, unique=True, default=new_code)
    open_until = models.DateTimeField(
        default=timezone.now, help_text="Until then one tap claims a character."
    )
    address = models.TextField(blank=True, help_text="The one of the laptop's addresses that the GM picked.")


class Phone(Row):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="phones")
    token_digest = models.CharField(max_length=64)
    connected_until = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "token_digest"], name="one_phone_a_token")]


class Claim(Row):
    phone = models.ForeignKey(Phone, models.CASCADE, related_name="claims")
    character = models.CharField(max_length=16, help_text="No foreign key: Undo may take the character away.")
    approved = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["phone", "character"], name="one_claim_a_character")]


class SignInLink(Row):
    """Lets another device in, once."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    token_digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
