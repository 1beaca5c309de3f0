from django.conf import settings
from django.db import models
from django.utils import timezone

from tracker.models.base import Row


class AccountLink(Row):
    """Makes one account or, where it names a user, sets that user's password. It works once."""

    token_digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    invited_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    as_admin = models.BooleanField(default=False)


class Attempt(Row):
    """A try at a password or a sign-up. In the database, so that all workers count the same ones."""

    name_digest = models.CharField(max_length=64)
    address_digest = models.CharField(max_length=64)
    made_at = models.DateTimeField(default=timezone.now, db_index=True)
