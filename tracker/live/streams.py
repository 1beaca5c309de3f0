"""Server-sent events without a thread or a database connection for each phone.

A Django view authorizes and returns at once, naming its audience in a header. This ASGI layer sees the
header and takes the connection over.
"""

import asyncio

import msgspec
from django.http import HttpRequest, HttpResponse

from tracker.access import Audience
from tracker.live import patches
from tracker.live.hub import Listener, hub, new_screen, update_event
from tracker.live.intake import App, Message, Receive, Send, refuse
from tracker.live.scene import Scene
from tracker.live.screens import Gone
from tracker.models import Campaign

HEADER = "x-woundbook-audience"
HEARTBEAT_SECONDS = 1.5
MAX_STREAMS = 20  # for one phone, one display link, one API token, or one GM's browser in one encounter
PING = patches.event("ping")


def stream_response(request: HttpRequest, campaign: Campaign, audience: Audience) -> HttpResponse:
    response = HttpResponse(content_type="text/event-stream", headers={"Cache-Control": "no-store"})
    if "asgi.scope" in request.META:
        if audience.role == "gm" and not audience.token:
            audience = msgspec.structs.replace(audience, session=request.session.session_key or "")
        response[HEADER] = msgspec.json.encode(audience).decode()
        response["X-Accel-Buffering"] = "no"
        return response
    # Under plain WSGI, such as runserver, send the present state and let the page come back for more.
    screen = new_screen(audience)
    try:
        screen.draw(Scene(campaign))
        response.content = update_event(screen, {}, campaign.revision)
    except Gone:
        response.content = patches.event("gone")
    return response


def with_streams(django_app: App) -> App:
    async def app(scope: Message, receive: Receive, send: Send) -> None:
        handed_over: dict[bytes, bytes] = {}

        async def send_or_take_over(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = {name.lower(): value for name, value in message["headers"]}
                if HEADER.encode() in headers:
                    handed_over.update(headers)
            if not handed_over:
                await send(message)

        await django_app(scope, receive, send_or_take_over)
        if handed_over:
            audience = msgspec.json.decode(handed_over.pop(HEADER.encode()), type=Audience)
            handed_over.pop(b"content-length", None)
            await _stream(audience, list(handed_over.items()), receive, send)

    return app


async def _stream(
    audience: Audience, headers: list[tuple[bytes, bytes]], receive: Receive, send: Send
) -> None:
    if hub.is_closing:
        return await refuse(send, 503, "Woundbook is stopping.")
    if hub.listeners(audience) >= MAX_STREAMS:
        return await refuse(send, 429, f"At most {MAX_STREAMS} streams can be open at once.")
    listener = hub.subscribe(audience)
    watching = asyncio.create_task(_end_on_disconnect(receive, listener))
    try:
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        chunk: bytes | None = PING
        while chunk is not None:
            await send({"type": "http.response.body", "body": chunk, "more_body": True})
            try:
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    chunk = await listener.queue.get()
            except TimeoutError:
                chunk = PING
        return await send({"type": "http.response.body", "body": b""})
    finally:
        watching.cancel()
        hub.unsubscribe(listener)


async def _end_on_disconnect(receive: Receive, listener: Listener) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    listener.end()
