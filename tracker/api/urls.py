from functools import cache

from django.http import HttpRequest, HttpResponse
from django.urls import include, path, re_path
from django.views.decorators.http import require_GET

from tracker.api import (
    campaigns,
    commands,
    encounters,
    forecast,
    house,
    journal,
    library,
    pages,
    phones,
    systems,
    transfer,
    wire,
)
from tracker.api.endpoints import Resource
from tracker.api.schema import document

_PARTS = (campaigns, systems, encounters, commands, journal, library, phones, house, transfer, forecast)
v1 = [pattern for part in _PARTS for pattern in part.urlpatterns]


@cache
def _schema() -> bytes:
    return wire.encode(document(v1, "/api/v1/"))


@require_GET
def schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_schema(), "application/json")


urlpatterns = [
    path("v1/", include(v1)),
    re_path("^v1/", Resource()),
    path("schema/", schema, name="api_schema"),
    path("docs/", pages.docs, name="api_docs"),
    path("tokens", pages.token_page, name="api_tokens"),
    path("tokens/<id:token_id>/revoke", pages.revoke, name="api_token_revoke"),
]
