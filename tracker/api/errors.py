"""Turning exceptions into answers."""

import logging
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.db import InterfaceError, OperationalError
from django.http import Http404
from msgspec.structs import asdict
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.views import exception_handler

from rules.errors import Refusal
from tracker.api.problems import MEANINGS, Problem, Rejected

logger = logging.getLogger(__name__)


def _answer(status: int, message: str = "", field: str = "") -> Response:
    return Response(asdict(Problem(message or MEANINGS[status], field)), status)


def answer_for(error: Exception, context: dict[str, Any]) -> Response | None:
    match error:
        case Rejected():
            return _answer(error.status, error.message, error.field)
        case Refusal():
            return _answer(422, error.message, error.field)
        case Http404():
            return _answer(404)
        case RequestDataTooBig():
            return _answer(413, f"A body can have at most {settings.DATA_UPLOAD_MAX_MEMORY_SIZE:,} bytes.")
        case TooManyFieldsSent():
            return _answer(400, "The query has too many parameters.")
        case OperationalError() | InterfaceError():
            logger.error("The database failed: %s", error)
            return _answer(503)
        case exceptions.NotAuthenticated():
            error.detail = exceptions.ErrorDetail("Send a token as “Authorization: Bearer …”.")
    response = exception_handler(error, context)
    if response is not None:
        response.data = asdict(Problem(response.data["detail"], ""))
    return response
