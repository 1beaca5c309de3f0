from django.conf import settings
from django.db import models
from django.utils import timezone

from tracker.models.base import NamedRow
from tracker.models.campaign import Campaign


class Import(NamedRow):
    """What one file added, so that it can be taken back in one step. It has the file's name."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="imports")
    created_at = models.DateTimeField(default=timezone.now)
    summary = models.TextField()
    system = models.TextField()
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", null=True)
    made_campaign = models.BooleanField(default=False)
    encounter = models.CharField(max_length=16, blank=True)
    entry = models.CharField(max_length=16, blank=True, help_text="Its step in the campaign's journal.")
    creatures = models.JSONField(default=list, help_text="The ids of the library entries that it made.")
    bodies = models.JSONField(default=dict, help_text="Digests of the bodies that it gave the library.")
    gear = models.JSONField(default=dict, help_text="Digests of the gear that it gave the library.")
    taken_back = models.BooleanField(default=False)
