"""API tokens. Only their digests are kept, so each is shown once."""

from django.contrib.auth.models import User

from tracker.models import ApiToken
from tracker.models.links import digest, new_code


def create(user: User, name: str) -> str:
    token = f"wb_{new_code()}{new_code()}"
    ApiToken.objects.create(user=user, name=name, token_digest=digest(token))
    return token
