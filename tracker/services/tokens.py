"""API tokens. Only their digests are kept, so each is shown once."""

from typing import Annotated

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from msgspec import Struct

from rules import reading
from rules.errors import Refusal
from rules.fields import about
from tracker import access, news
from tracker.models import ApiToken
from tracker.models.links import digest, new_code

MAX_TOKENS = 100


class Label(Struct, frozen=True):
    name: Annotated[str, about("Name", required=True)]


def create(user: User, name: str) -> str:
    label = reading.read(Label, {"name": name})
    if ApiToken.objects.filter(user=user).count() >= MAX_TOKENS:
        raise Refusal(f"You have {MAX_TOKENS} tokens already. Revoke some at /api/tokens first.")
    token = f"wb_{new_code()}{new_code()}"
    ApiToken.objects.create(user=user, name=label.name, token_digest=digest(token))
    return token


def use(token: str) -> ApiToken | None:
    found = ApiToken.objects.select_related("user").filter(token_digest=digest(token), user__is_active=True)
    known, today = found.first(), timezone.now().date()
    if known and known.used_on != today:
        ApiToken.objects.filter(id=known.id).update(used_on=today)
    return known


@transaction.atomic
def revoke(user: User, token_id: str) -> None:
    """The news ends the streams that it opened."""
    ApiToken.objects.filter(user=user, id=token_id).delete()
    for campaign_id in access.campaigns_run_by(user.pk).values_list("id", flat=True):
        news.announce(news.News(campaign_id, aside=True))
