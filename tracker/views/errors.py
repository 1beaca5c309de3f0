"""How refusals reach the page: as a message for the form that asked, which keeps what was typed."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import PermissionDenied, RequestDataTooBig, TooManyFieldsSent
from django.db import DataError, InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views import defaults
from django.views.decorators.http import require_safe

from rules.errors import Refusal
from tracker.live.relay import database_is_down
from tracker.services.throttle import Throttled
from tracker.views.forms import is_htmx

UNAVAILABLE = "The database cannot be reached, or its disk is full. Try again."

logger = logging.getLogger(__name__)


def problem(request: HttpRequest, message: str, status: int, field: str = "") -> HttpResponse:
    if is_htmx(request) or request.path.startswith("/api/v1/"):
        return JsonResponse({"message": message, "field": field}, status=status)
    return render(request, "problem.html", {"message": message}, status=status)


def sign_in_form(request: HttpRequest, status: int) -> HttpResponse:
    context = {"open_sign_up": settings.OPEN_SIGN_UP, "hosted": bool(settings.PUBLIC_URL)}
    return render(request, "accounts/sign-in.html", context, status=status)


class RefusalMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # Waiting for a connection instead would pile up the retries of every phone.
        is_down = database_is_down.is_set()
        response = problem(request, UNAVAILABLE, 503) if is_down else self.get_response(request)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        match error:
            case Refusal():
                return problem(
                    request, error.message, 429 if isinstance(error, Throttled) else 422, error.field
                )
            case PermissionDenied() if is_htmx(request):
                return problem(request, "You are no longer signed in. Reload the page.", 403)
            case PermissionDenied() if settings.PUBLIC_URL:
                return redirect("password_sign_in") if request.path == "/" else sign_in_form(request, 403)
            case DataError():  # PostgreSQL is stricter than SQLite, as about a NUL in a look-up
                logger.error("The database refused a value: %s", error)
                return problem(request, "That holds a value that the database cannot take.", 400)
            case OperationalError() | InterfaceError():
                logger.error("The database failed: %s", error)
                return problem(request, UNAVAILABLE, 503)
        return None


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return problem(request, "This page is too old to send from. Reload it and try again.", 403)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        megabytes, fields = (
            settings.DATA_UPLOAD_MAX_MEMORY_SIZE / 2**20,
            settings.DATA_UPLOAD_MAX_NUMBER_FIELDS,
        )
        return problem(request, f"A form can hold at most {megabytes:g} MB in {fields:,} fields.", 413)
    return defaults.bad_request(request, exception)


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok", content_type="text/plain")
