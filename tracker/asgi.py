"""Django runs in a fixed pool of threads; live streams run on the event loop.

Django's own ASGI handler starts a thread, and with it a database connection, for every request.
"""

import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

from tracker.databases import REQUEST_THREADS

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tracker.settings")
_wsgi: Any = get_wsgi_application()
# With no bound on the queue, a thread hands over its whole response and never waits for a slow reader.
_django: Any = WSGIMiddleware(_wsgi, workers=REQUEST_THREADS, send_queue_size=0)

# Models can be imported only after set-up.
from tracker.live.intake import Message, Receive, Send, with_whole_bodies  # noqa: E402
from tracker.live.lifespan import lifespan  # noqa: E402
from tracker.live.streams import with_streams  # noqa: E402

_http = with_whole_bodies(with_streams(_django))


async def application(scope: Message, receive: Receive, send: Send) -> None:
    await (lifespan(receive, send) if scope["type"] == "lifespan" else _http(scope, receive, send))
