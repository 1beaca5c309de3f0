"""Takes in a request's whole body before Django sees it, so that a slow sender holds none of its threads."""

import asyncio
import json
from collections.abc import Awaitable, Callable, MutableMapping
from tempfile import SpooledTemporaryFile
from typing import Any

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Message, Receive, Send], Awaitable[None]]

MAX_MEGABYTES = 100
MAX_BODY = (MAX_MEGABYTES + 1) * 2**20  # with room for the form around the largest import
PATIENCE_SECONDS = 30
_CHUNK = 2**16
_TOO_LARGE = f"That is too large. Woundbook takes at most {MAX_MEGABYTES} MB at once."


async def refuse(send: Send, status: int, message: str) -> None:
    headers = [(b"content-type", b"application/json")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": json.dumps({"message": message, "field": ""}).encode()})


def with_whole_bodies(inner: App) -> App:
    async def app(scope: Message, receive: Receive, send: Send) -> None:
        if int(dict(scope["headers"]).get(b"content-length", 0)) > MAX_BODY:
            return await refuse(send, 413, _TOO_LARGE)
        with SpooledTemporaryFile(4 * _CHUNK) as body:
            message: Message = {"more_body": True}
            while message.get("more_body"):
                try:
                    async with asyncio.timeout(PATIENCE_SECONDS):
                        message = await receive()
                except TimeoutError:
                    return await refuse(send, 408, "The request stopped halfway. Try again.")
                if message["type"] == "http.disconnect":
                    return None
                body.write(message.get("body", b""))
                if body.tell() > MAX_BODY:
                    return await refuse(send, 413, _TOO_LARGE)
            size = body.tell()
            body.seek(0)

            async def replay() -> Message:
                if chunk := body.read(_CHUNK):
                    return {"type": "http.request", "body": chunk, "more_body": body.tell() < size}
                return await receive()

            # Django reads no further than the length, which a chunked request leaves out.
            headers = [pair for pair in scope["headers"] if pair[0] != b"content-length"]
            scope["headers"] = [*headers, (b"content-length", b"%d" % size)]
            return await inner(scope, replay, send)

    return app
