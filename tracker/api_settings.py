"""The API's part of the settings."""

import os
from typing import Any

API_APPS = ["drf_spectacular_sidecar"]  # Swagger UI's files, so that the docs need no other site
REST_FRAMEWORK: dict[str, Any] = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["tracker.api.guards.BearerToken"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_THROTTLE_CLASSES": ["tracker.api.guards.Throttle"],
    "DEFAULT_THROTTLE_RATES": {"user": os.environ.get("WOUNDBOOK_API_RATE") or "6000/minute"},
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "tracker.api.guards.AnyAccept",
    "EXCEPTION_HANDLER": "tracker.api.errors.answer_for",
}
