"""A call that is sent again with its `Idempotency-Key` gets its first answer, and changes nothing."""

from collections.abc import Callable
from datetime import timedelta
from hashlib import sha256

from django.db import transaction
from django.utils import timezone

from tracker.api.endpoints import Call
from tracker.api.problems import MEANINGS, Rejected
from tracker.models.links import digest
from tracker.models.tokens import ApiAnswer

HEADER = "Idempotency-Key"
KEPT = timedelta(days=1)


def once(call: Call, content: bytes, work: Callable[[], bytes]) -> bytes:
    """The key is stored with the work or not at all, so a refused call may be put right and sent again."""
    request = call.request
    if not (key := request.headers.get(HEADER)):
        return work()
    asked = sha256(f"{request.method} {request.get_full_path()} ".encode() + content).hexdigest()
    ApiAnswer.objects.filter(created_at__lt=timezone.now() - KEPT).delete()
    with transaction.atomic():
        # A repeat that arrives meanwhile waits here, on the key's row, until the first has committed.
        answer, is_new = ApiAnswer.objects.get_or_create(
            key=digest(f"{call.user.pk} {key}"), defaults={"call": asked}
        )
        if answer.call != asked:
            raise Rejected(MEANINGS[409], HEADER, 409)
        if is_new:
            answer.content = work()
            answer.save(update_fields=["content"])
        return bytes(answer.content)
