"""How refusals reach the page: as a message for the form that asked, which keeps what was typed."""

import logging
from collections.abc import Callable

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from rules.errors import Refusal
from tracker.views.forms import is_htmx

logger = logging.getLogger(__name__)


def problem(request: HttpRequest, message: str, status: int, field: str = "") -> HttpResponse:
    if is_htmx(request):
        return JsonResponse({"message": message, "field": field}, status=status)
    return render(request, "problem.html", {"message": message}, status=status)


class RefusalMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal):
            return problem(request, error.message, 422, error.field)
        if isinstance(error, OperationalError | InterfaceError):
            logger.error("The database failed: %s", error)
            return problem(request, "The database cannot be reached, or its disk is full. Try again.", 503)
        return None


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return problem(request, "This page is too old to send from. Reload it and try again.", 403)
