"""Slows the guessing of passwords."""

from datetime import timedelta

from django.utils import timezone

from rules.errors import Refusal
from tracker.models import Attempt
from tracker.models.links import digest

WINDOW = timedelta(minutes=15)
# The strictest limit is on the pair, so that one stranger cannot lock a GM out.
MAX_FOR_PAIR = 5
MAX_FOR_ADDRESS = 30
MAX_FOR_NAME = 100


class Throttled(Refusal):
    pass


def count(name: str, address: str) -> Attempt:
    """Call it before the password is checked, outside any transaction, so that parallel tries all count."""
    Attempt.objects.filter(made_at__lt=timezone.now() - WINDOW).delete()
    attempt = Attempt.objects.create(name_digest=digest(name.casefold()), address_digest=digest(address))
    by_name = Attempt.objects.filter(name_digest=attempt.name_digest)
    if (
        by_name.filter(address_digest=attempt.address_digest).count() > MAX_FOR_PAIR
        or Attempt.objects.filter(address_digest=attempt.address_digest).count() > MAX_FOR_ADDRESS
        or by_name.count() > MAX_FOR_NAME
    ):
        attempt.delete()
        raise Throttled(f"Too many tries. Wait {WINDOW.seconds // 60} minutes, then try again.")
    return attempt


def forgive(attempt: Attempt) -> None:
    Attempt.objects.filter(name_digest=attempt.name_digest, address_digest=attempt.address_digest).delete()
