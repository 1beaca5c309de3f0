"""The API's part of the settings."""

from typing import Any

API_APPS: list[str] = []
REST_FRAMEWORK: dict[str, Any] = {}
SPECTACULAR_SETTINGS: dict[str, Any] = {}
