"""Django runs in a pool of threads that keep their connections; live streams run on the event loop.

Django's own ASGI handler starts a thread, and with it a database connection, for every request.
"""

import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tracker.settings")
_wsgi: Any = get_wsgi_application()
_django: Any = WSGIMiddleware(_wsgi, workers=8)

from tracker.live.streams import with_streams  # noqa: E402 (models can be imported only after set-up)

application = with_streams(_django)
