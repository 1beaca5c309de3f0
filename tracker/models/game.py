"""The game's rows. They mirror `rules.state`, and only `tracker.store` writes them."""

from django.db import models

from tracker.models.base import NamedRow, Row
from tracker.models.campaign import Campaign


class Encounter(NamedRow):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    created_revision = models.PositiveBigIntegerField()
    status = models.TextField()
    round = models.PositiveIntegerField()
    turn = models.CharField(max_length=16, blank=True)
    shown_turn = models.CharField(max_length=16, blank=True)
    interrupted = models.JSONField()
    paid = models.BooleanField()
    labels = models.JSONField()


class Combatant(NamedRow):
    """Belongs to the campaign, so its wounds and armor carry from fight to fight."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="combatants", db_index=False)
    created_revision = models.PositiveBigIntegerField()
    max_hp = models.PositiveIntegerField()
    side = models.TextField()
    rolls = models.TextField()
    fate = models.TextField(blank=True)
    alias = models.TextField(blank=True)
    hidden = models.BooleanField()
    present = models.BooleanField()
    hp_dice = models.TextField(blank=True)
    body = models.TextField()
    notes = models.TextField(blank=True)
    retired = models.BooleanField()
    last_target = models.CharField(max_length=16, blank=True)
    last_weapon = models.TextField(blank=True)
    sheet = models.JSONField()
    conditions = models.JSONField()

    class Meta:
        indexes = [models.Index(fields=["campaign", "side"])]


class Seat(Row):
    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="seats")
    combatant = models.ForeignKey(Combatant, models.CASCADE, related_name="seats")
    initiative = models.FloatField(null=True)
    tiebreak = models.IntegerField()
    spent = models.IntegerField()
    done_round = models.IntegerField()
    holding = models.BooleanField()
    timed = models.BooleanField()


class Item(NamedRow):
    integrity = models.PositiveIntegerField(null=True)
    max_integrity = models.PositiveIntegerField(null=True)
    mark = models.TextField(blank=True)
    carried = models.TextField()
    position = models.PositiveIntegerField()
    data = models.JSONField()

    class Meta:
        abstract = True


class ArmorPiece(Item):
    combatant = models.ForeignKey(Combatant, models.CASCADE, related_name="armor")
    covers = models.JSONField()


class Gear(Item):
    combatant = models.ForeignKey(Combatant, models.CASCADE, related_name="gear")
    total = models.IntegerField(null=True)
    hand = models.TextField(blank=True)
    quantity = models.PositiveIntegerField(null=True)
    routine = models.PositiveIntegerField()


class Wound(Row):
    combatant = models.ForeignKey(Combatant, models.CASCADE, related_name="wounds", db_index=False)
    created_revision = models.PositiveBigIntegerField()
    closed = models.BooleanField(help_text="Fully healed: kept as history, and left out of the state.")
    spot = models.TextField(blank=True)
    size = models.PositiveBigIntegerField()
    damage_type = models.TextField(blank=True)
    grade = models.TextField(blank=True)
    bleeding = models.BooleanField()
    rounds = models.PositiveIntegerField()
    bled = models.PositiveBigIntegerField()
    healed = models.PositiveBigIntegerField()
    treatment = models.TextField(blank=True)
    source = models.TextField(blank=True)
    shown_source = models.TextField(blank=True)
    dealt_by = models.CharField(max_length=16, blank=True)
    encounter = models.CharField(max_length=16, blank=True)
    position = models.PositiveIntegerField()
    data = models.JSONField()

    class Meta:
        indexes = [models.Index(fields=["combatant", "closed"])]
