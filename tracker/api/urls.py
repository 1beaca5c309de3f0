from django.http import HttpRequest, JsonResponse
from django.urls import include, path
from django.views.decorators.http import require_GET

from tracker.api import forecast, house, transfer
from tracker.api.endpoints import Resource

v1 = [pattern for module in (house, transfer, forecast) for pattern in module.urlpatterns]


@require_GET
def schema(request: HttpRequest) -> JsonResponse:
    from tracker.api.schema import document

    return JsonResponse(document(v1, "/api/v1/"))


urlpatterns = [
    path("v1/", include(v1)),
    path("v1/<path:unknown>", Resource()),
    path("schema/", schema, name="api_schema"),
]
