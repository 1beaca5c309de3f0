"""The OpenAPI document, from the endpoints' annotations."""

import inspect
import re
from collections.abc import Iterable
from typing import Any

import msgspec
from django.urls import URLPattern

from rules.systems import SYSTEM_IDS
from tracker.api import idempotency
from tracker.api.endpoints import Endpoint, Resource
from tracker.api.problems import MEANINGS, Problem
from tracker.live.feed import Change

Json = dict[str, Any]

_ABOUT = "Everything that a GM's screen can do. To try it, [create a token](/api/tokens) and press Authorize."
_NAMED = re.compile(r"<(\w+):(\w+)>")
_ID = {"type": "string", "pattern": "^[0-9a-f]{16}$"}
_OBJECT = {"schema": {"type": "object"}}
_FILE = {"schema": {"type": "string", "format": "binary"}}
_KEY = {
    "name": idempotency.HEADER,
    "in": "header",
    "description": "Any text. For a day, the same call with the same key gets its first answer again.",
    "schema": {"type": "string"},
}


def document(patterns: Iterable[URLPattern], prefix: str) -> Json:
    declared = [
        (str(pattern.pattern), method, endpoint)
        for pattern in patterns
        if isinstance(pattern.callback, Resource)
        for method, endpoint in pattern.callback.methods.items()
    ]
    shapes = [Problem, Change, *(shape for *_, endpoint in declared for shape in _json_shapes(endpoint))]
    schemas, components = msgspec.json.schema_components(shapes, ref_template="#/components/schemas/{name}")
    known = dict(zip(shapes, schemas, strict=True))
    paths: dict[str, Json] = {}
    for route, method, endpoint in declared:
        operations = paths.setdefault(prefix + _NAMED.sub(r"{\2}", route), {})
        operations[method.lower()] = _operation(route, endpoint, known)
    problem = {"application/json": {"schema": known[Problem]}}
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Woundbook API",
            "version": "1",
            "description": _ABOUT,
        },
        "security": [{"token": []}],
        "paths": paths,
        "components": {
            "schemas": dict(sorted(components.items())),
            "responses": {str(n): {"description": text, "content": problem} for n, text in MEANINGS.items()},
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _json_shapes(endpoint: Endpoint) -> list[Any]:
    body = [endpoint.types["body"]] if "body" in endpoint.types and not endpoint.accepts else []
    return body if endpoint.produces else [*body, endpoint.types["return"]]


def _operation(route: str, endpoint: Endpoint, known: dict[Any, Json]) -> Json:
    def content(name: str, media: tuple[str, ...]) -> Json:
        if media == ("text/event-stream",):
            return {media[0]: {"schema": _event(known[Change])}}
        files = {kind: _OBJECT if kind == "application/json" else _FILE for kind in media}
        return files or {"application/json": {"schema": known[endpoint.types[name]]}}

    summary, _, description = (inspect.getdoc(endpoint.function) or "").partition("\n\n")
    success: Json = {"description": "Done."}
    if endpoint.success != 204:
        success["content"] = content("return", endpoint.produces)
    errors = {
        str(n): {"$ref": f"#/components/responses/{n}"} for n in MEANINGS if n != 409 or endpoint.changes
    }
    operation = {
        "operationId": endpoint.function.__name__,
        "tags": [endpoint.tag],
        "summary": summary,
        "description": description,
        "parameters": [*_in_path(route), *_in_query(endpoint), *[_KEY] * endpoint.changes],
        "responses": {str(endpoint.success): success, **errors},
    }
    if "body" in endpoint.types:
        operation["requestBody"] = {"required": True, "content": content("body", endpoint.accepts)}
    return operation


def _event(change: Json) -> Json:
    data = {"type": "string", "contentMediaType": "application/json", "contentSchema": change}
    return {
        "type": "object",
        "anyOf": [
            {"properties": {"event": {"const": "change"}, "data": data}},
            {"properties": {"event": {"enum": ["ping", "gone"]}}},
        ],
    }


def _in_path(route: str) -> list[Json]:
    def schema(converter: str, name: str) -> Json:
        if name == "system_id":
            return {"type": "string", "enum": list(SYSTEM_IDS)}
        return _ID if converter == "id" else {"type": "string"}

    return [
        {"name": name, "in": "path", "required": True, "schema": schema(converter, name)}
        for converter, name in _NAMED.findall(route)
    ]


def _in_query(endpoint: Endpoint) -> list[Json]:
    if "query" not in endpoint.types:
        return []
    shape = endpoint.types["query"]
    whole = msgspec.json.schema(shape)["$defs"][shape.__name__]
    return [
        {
            "name": name,
            "in": "query",
            "required": name in whole["required"],
            "description": schema.pop("description", ""),
            "schema": schema,
        }
        for name, schema in whole["properties"].items()
    ]
