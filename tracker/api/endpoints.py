"""Declaring endpoints. A function's annotations say how its call is read and what its schema is.

    api = Endpoints("Library")
    urlpatterns = api.urlpatterns

    @api.post("campaigns/<id:campaign_id>/things", status=201)
    def add_thing(call: Call, campaign: Campaign, body: NewThing) -> Thing:
        '''The first line is its summary in the docs, and the function's name is its operation id.'''

A function takes whichever of these it needs, by name:

    call      the `Call`
    campaign  the one at `campaign_id`, which the caller runs
    game      that campaign as seen from `encounter_id`, or from between fights
    body      a `Sent` Struct read from JSON, or `bytes` where the endpoint has `accepts`
    query     a `Sent` Struct read from the query string, such as `Paging`
    any name in its path

It returns anything that msgspec can encode; None for 204; or an `HttpResponse` where the endpoint has
`produces`. It refuses by raising `Refusal` (422) or `Http404`. All methods of one path share one `Endpoints`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, get_type_hints

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from msgspec import Struct

from tracker.models import Campaign
from tracker.services import campaigns
from tracker.services.once import Request

Function = TypeVar("Function", bound=Callable[..., Any])


class Sent(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Call(Struct, frozen=True):
    request: HttpRequest
    user: User
    token_id: str

    def asking(self, campaign: Campaign) -> Request:
        """For the services."""
        return campaigns.request_from(self.user, campaign)

    def address(self, name: str) -> str:
        return self.request.build_absolute_uri(reverse(name))


@dataclass(frozen=True)
class Endpoint:
    function: Callable[..., Any]
    tag: str
    status: int = 200
    accepts: tuple[str, ...] = ()  # media types, for a body that is a file
    largest: int = 0  # bytes, for a file that may be larger than other bodies
    produces: tuple[str, ...] = ()  # media types, for an answer that is not JSON
    changes: bool = True  # False for a POST that only works something out: it takes no idempotency key

    @cached_property
    def types(self) -> dict[str, Any]:
        return get_type_hints(self.function, include_extras=True)

    @property
    def success(self) -> int:
        return 204 if self.types["return"] is type(None) else self.status


class Resource:
    """The view of one path."""

    csrf_exempt = True  # no cookie counts here

    def __init__(self) -> None:
        self.methods: dict[str, Endpoint] = {}

    def __call__(self, request: HttpRequest, **named: str) -> HttpResponse:
        # Django REST framework is slow to import, and a table that never calls the API need not wait for it.
        from tracker.api.serving import serve

        return serve(request, self.methods, named)


class Endpoints:
    def __init__(self, tag: str) -> None:
        self.tag = tag
        self.urlpatterns: list[URLPattern] = []
        self._resources: dict[str, Resource] = {}

    def _declare(self, method: str, route: str, **options: Any) -> Callable[[Function], Function]:
        def register(function: Function) -> Function:
            if route not in self._resources:
                self._resources[route] = Resource()
                self.urlpatterns.append(path(route, self._resources[route]))
            self._resources[route].methods[method] = Endpoint(function, self.tag, **options)
            return function

        return register

    def get(self, route: str, *, produces: tuple[str, ...] = ()) -> Callable[[Function], Function]:
        return self._declare("GET", route, produces=produces, changes=False)

    def post(
        self,
        route: str,
        *,
        status: int = 200,
        accepts: tuple[str, ...] = (),
        largest: int = 0,
        changes: bool = True,
    ) -> Callable[[Function], Function]:
        return self._declare("POST", route, status=status, accepts=accepts, largest=largest, changes=changes)

    def put(self, route: str) -> Callable[[Function], Function]:
        return self._declare("PUT", route)

    def patch(self, route: str) -> Callable[[Function], Function]:
        return self._declare("PATCH", route)

    def delete(self, route: str) -> Callable[[Function], Function]:
        return self._declare("DELETE", route)
