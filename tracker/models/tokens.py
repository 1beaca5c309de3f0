from django.conf import settings
from django.db import models
from django.utils import timezone

from tracker.models.base import NamedRow


class ApiToken(NamedRow):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    token_digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
