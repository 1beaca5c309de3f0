from django.db import models
from django.utils import timezone

from tracker.models.base import Row
from tracker.models.campaign import Campaign


class JournalEntry(Row):
    """One step of Undo, and one item of the log."""

    class State(models.TextChoices):
        DONE = "done"
        UNDONE = "undone"  # Redo can bring it back
        DROPPED = "dropped"  # undone, and then something else was done

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="journal", db_index=False)
    number = models.PositiveBigIntegerField(help_text="The campaign's revision once it was done.")
    state = models.TextField(choices=State, default=State.DONE)
    created_at = models.DateTimeField(default=timezone.now)
    author = models.TextField()
    label = models.TextField()
    encounter = models.CharField(max_length=16, blank=True)
    round = models.PositiveIntegerField(default=0)
    logged = models.BooleanField(default=False, help_text="It has a line in the GM's log.")
    public = models.BooleanField(default=False, help_text="It has a line in the players' log.")
    explained = models.BooleanField(default=False, help_text="It has a result with a headline.")
    corrects = models.CharField(
        max_length=16, blank=True, help_text="The entry in which the blow first fell."
    )
    corrected = models.BooleanField(default=False, help_text="A later entry stands in its place.")
    reports = models.JSONField(default=list)
    cast = models.JSONField(default=dict, help_text="Who the reports name, as they were known at the time.")
    replay = models.JSONField(default=dict, help_text="The command with its dice, to resolve it again.")
    diff = models.JSONField(default=list)

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "state", "number"]),
            models.Index(fields=["campaign", "state", "encounter", "number"]),
        ]


class Waiting(Row):
    """A command that needs dice, a decision or the GM's approval. It has changed nothing yet."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="waiting")
    created_at = models.DateTimeField(default=timezone.now)
    encounter = models.CharField(max_length=16, blank=True)
    author = models.TextField()
    from_player = models.BooleanField()
    needs_approval = models.BooleanField()
    command = models.JSONField()
    table_rolls = models.JSONField()
    settled = models.JSONField()
    asks = models.JSONField()


class Receipt(models.Model):
    """What a request came to, so that sending it again changes nothing."""

    key = models.CharField(primary_key=True, max_length=32)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    entry = models.CharField(max_length=16, blank=True)
    waiting = models.CharField(max_length=16, blank=True)
    day = models.PositiveIntegerField(
        default=0, db_index=True, help_text="As a date's ordinal, to clear it out."
    )

    def __str__(self) -> str:
        return self.key
