from django.conf import settings
from django.db import models
from django.utils import timezone

from tracker.models.base import NamedRow


class ApiToken(NamedRow):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    token_digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    used_on = models.DateField(null=True, help_text="Only the day, so that reading seldom writes.")


class ApiAnswer(models.Model):
    """What a call with an idempotency key was answered, to answer a repeat with."""

    key = models.CharField(primary_key=True, max_length=64, help_text="A digest of the user and their key.")
    call = models.CharField(max_length=64, help_text="A digest of the method, the address and the body.")
    content = models.BinaryField()
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key
