"""Long lists come a page at a time."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Generic, TypeVar

from django.db.models import QuerySet
from msgspec import Meta, Struct

from tracker.api.endpoints import Call, Sent

T = TypeVar("T")
U = TypeVar("U")

Limit = Annotated[int, Meta(ge=1, le=200, description="The most results on a page.")]
Position = Annotated[int, Meta(ge=0, le=2**31 - 1)]


class Paging(Sent, frozen=True):
    limit: Limit = 50
    start: Position = 0


class Search(Paging, frozen=True):
    q: Annotated[str, Meta(max_length=100, description="Words to look for.")] = ""


class Page(Struct, Generic[T], frozen=True):
    """`next` is the address of the following page, or null on the last."""

    results: list[T]
    next: str | None

    def of(self, view: Callable[[T], U]) -> "Page[U]":
        return Page([view(result) for result in self.results], self.next)


def address_with(call: Call, name: str, value: int) -> str:
    query = call.request.GET.copy()
    query[name] = str(value)
    return call.request.build_absolute_uri(f"?{query.urlencode()}")


def page_of(call: Call, query: Paging, everything: "Sequence[T] | QuerySet[Any, T]") -> Page[T]:
    end = query.start + query.limit
    found = list(everything[query.start : end + 1])
    return Page(found[: query.limit], address_with(call, "start", end) if len(found) > query.limit else None)
