"""JSON to and from Structs."""

import re
from typing import Any

import msgspec
from django.http import QueryDict

from tracker.api.problems import Rejected

MAX_DEPTH = 12


def _plain(value: object) -> str:
    """A table's `Field` holds the class of its rows."""
    if isinstance(value, type):
        return value.__name__
    raise NotImplementedError


encode = msgspec.json.Encoder(enc_hook=_plain).encode


def read_body(content: bytes, shape: Any) -> Any:
    try:
        plain = msgspec.json.decode(content or b"{}")
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Rejected(f"The body is not JSON that can be read: {error}.") from None
    return _convert(plain, shape, strict=True)


def read_query(query: QueryDict, shape: Any) -> Any:
    return _convert(query.dict(), shape, strict=False)


def _convert(plain: Any, shape: Any, *, strict: bool) -> Any:
    _check_storable(plain, ())
    try:
        return msgspec.convert(plain, shape, strict=strict)
    except msgspec.ValidationError as error:
        reason, _, place = str(error).partition(" - at `$")
        named = re.search(r"(?:required|unknown) field `(.*)`", reason, re.S)
        field = f"{place.rstrip('`')}.{named[1] if named else ''}".strip(".")
        raise Rejected(f"{reason[:200]}.", field[:200]) from None


def _check_storable(value: Any, place: tuple[str, ...]) -> None:
    if len(place) > MAX_DEPTH:
        raise Rejected(f"Nest values at most {MAX_DEPTH} deep.", place[0][:200])
    if isinstance(value, str) and "\0" in value:
        raise Rejected("Text cannot hold the character NUL.", ".".join(place)[:200])
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            _check_storable(key, place)
            _check_storable(inner, (*place, str(key)))
