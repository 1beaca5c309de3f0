"""Answering a call: Django REST framework lets it in, and the endpoint's annotations say how to read it."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from rest_framework.exceptions import MethodNotAllowed
from rest_framework.request import Request
from rest_framework.views import APIView

from rules.errors import Refusal
from tracker import access
from tracker.api import idempotency, wire
from tracker.api.endpoints import Call, Endpoint
from tracker.api.problems import Rejected
from tracker.store.loading import Game


class EndpointView(APIView):
    @property
    def allowed_methods(self) -> list[str]:
        return list(self.kwargs["methods"])

    def answer(self, request: Request, methods: dict[str, Endpoint], named: dict[str, str]) -> HttpResponse:
        if not methods:
            raise Rejected("There is no such address. None ends in a slash; /api/docs/ lists them.", "", 404)
        if request.method not in methods:
            raise MethodNotAllowed(str(request.method))
        endpoint = methods[request.method]
        call = Call(request._request, access.signed_in(request), str(request.auth))
        found = _authorized(endpoint, call, named)
        sent = _content(endpoint, call.request)
        arguments = _arguments(endpoint, call.request, sent, found)
        if endpoint.produces:
            response: HttpResponse = endpoint.function(**arguments)
            return response

        def work() -> bytes:
            result = endpoint.function(**arguments)
            return b"" if endpoint.success == 204 else wire.encode(result)

        content = idempotency.once(call, sent, work) if endpoint.changes else work()
        return HttpResponse(content, "application/json", endpoint.success)

    get = post = put = patch = delete = answer


def _authorized(endpoint: Endpoint, call: Call, named: dict[str, str]) -> dict[str, Any]:
    """Whether the caller may be here is settled before anything that they sent is read."""
    types, request = endpoint.types, call.request
    found: dict[str, Any] = {"call": call, **named}
    if "campaign" in types or "game" in types:
        found["campaign"] = access.gm_campaign(request, named["campaign_id"])
    if "game" in types:
        try:
            found["game"] = Game.load(found["campaign"], named.get("encounter_id", ""))
        except Refusal:
            raise Http404 from None
    return found


def _content(endpoint: Endpoint, request: HttpRequest) -> bytes:
    if not endpoint.largest:
        return request.body
    content = request.read(endpoint.largest + 1)
    if len(content) > endpoint.largest:
        raise Rejected(f"A file can have at most {endpoint.largest:,} bytes.", "", 413)
    return content


def _arguments(
    endpoint: Endpoint, request: HttpRequest, sent: bytes, found: dict[str, Any]
) -> dict[str, Any]:
    types = endpoint.types
    if "query" in types:
        found["query"] = wire.read_query(request.GET, types["query"])
    if "body" in types:
        found["body"] = sent if endpoint.accepts else wire.read_body(sent, types["body"])
    return {name: value for name, value in found.items() if name in types}


_view = EndpointView.as_view()


def serve(request: HttpRequest, methods: dict[str, Endpoint], named: dict[str, str]) -> HttpResponse:
    return _view(request, methods=methods, named=named)
