"""Who may call, and how often."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth.models import User
from django.core.cache.backends.locmem import LocMemCache
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.throttling import UserRateThrottle

from tracker.services import tokens


class BearerToken(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, str]:
        token = tokens.use(key)
        if token is None:
            raise AuthenticationFailed("This token is unknown, or has been revoked.")
        return token.user, token.id


class Throttle(UserRateThrottle):
    """Counted in each worker's memory, so that a call costs no write."""

    cache = LocMemCache("api-throttle", {})


class AnyAccept(BaseContentNegotiation):
    """Each endpoint has one kind of answer, whatever `Accept` says."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> Any:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
