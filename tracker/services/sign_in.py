"""Signing the GM in by link."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from tracker.models import SignInLink
from tracker.models.links import digest, new_code

LINK_LIFE = timedelta(minutes=10)


def laptop_user() -> User:
    """The one GM of a laptop, who never needs a password."""
    defaults = {"password": make_password(None), "is_staff": True}
    return User.objects.get_or_create(username="GM", defaults=defaults)[0]


def new_token(user: User) -> str:
    token = new_code()
    SignInLink.objects.filter(expires_at__lt=timezone.now()).delete()
    SignInLink.objects.create(user=user, token_digest=digest(token), expires_at=timezone.now() + LINK_LIFE)
    return token


@transaction.atomic
def redeem(token: str) -> User | None:
    if settings.SIGN_IN_TOKEN and constant_time_compare(token, settings.SIGN_IN_TOKEN):
        return laptop_user()
    links = SignInLink.objects.filter(token_digest=digest(token), expires_at__gt=timezone.now())
    link = links.select_for_update().first()
    if link is None or not link.user.is_active:
        return None
    link.delete()
    return link.user
