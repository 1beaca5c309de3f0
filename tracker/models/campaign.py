from django.conf import settings
from django.db import models
from django.utils import timezone

from tracker.models.base import NamedRow, Row


class Campaign(NamedRow):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="campaigns")
    co_gms = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="shared_campaigns", blank=True)
    system = models.TextField()
    options = models.JSONField(default=dict, help_text="Only the options that the GM has set.")
    bodies = models.JSONField(default=dict, help_text="The GM's own bodies and changed hit charts, by name.")
    gear = models.JSONField(default=dict, help_text="The GM's own catalog entries, by name.")
    sharing = models.JSONField(default=dict, help_text="What players may see and do.")
    revision = models.PositiveBigIntegerField(default=0, help_text="Rises with every change, undo included.")
    undo_floor = models.PositiveBigIntegerField(default=0, help_text="Entries up to here cannot be undone.")
    deleted = models.BooleanField(default=False)
    opened_at = models.DateTimeField(default=timezone.now)
    opened_encounter = models.CharField(max_length=16, blank=True)


class LibraryEntry(NamedRow):
    """One of the GM's own creatures, shared by all their campaigns in that system."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="library")
    system = models.TextField()
    creature = models.JSONField()
    deleted = models.BooleanField(default=False)


class Shelf(Row):
    """The gear and bodies of one GM's library for one system, in the same form as a campaign's."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="shelves")
    system = models.TextField()
    bodies = models.JSONField(default=dict)
    gear = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "system"], name="one_shelf_a_system")]

    def __str__(self) -> str:
        return self.system
