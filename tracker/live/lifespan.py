"""What runs beside the requests, from a worker's start to its stop."""

import asyncio
import gc
import multiprocessing
import signal
import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from django.db import connection

from tracker.live import relay
from tracker.live.hub import hub
from tracker.live.intake import Receive, Send


async def lifespan(receive: Receive, send: Send) -> None:
    await receive()
    loop, stopped = asyncio.get_running_loop(), threading.Event()

    def on_loop(work: Callable[..., None], *args: Any) -> None:
        if not stopped.is_set():
            loop.call_soon_threadsafe(work, *args)

    _before_stopping(partial(on_loop, hub.close))
    if connection.vendor == "postgresql":
        _in_background(relay.listen, partial(on_loop, hub.receive), partial(on_loop, hub.catch_up), stopped)
    if supervisor := multiprocessing.parent_process():
        _in_background(_stop_with, supervisor)
    renewing = asyncio.create_task(hub.renew_presence())
    # With a thousand streams open, a full collection stalls every table. Make them small and rare.
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
    await send({"type": "lifespan.startup.complete"})
    await receive()
    stopped.set()
    renewing.cancel()
    await send({"type": "lifespan.shutdown.complete"})


def _in_background(work: Callable[..., None], *args: Any) -> None:
    threading.Thread(target=work, args=args, daemon=True).start()


def _before_stopping(work: Callable[[], None]) -> None:
    """The server waits for open responses before it tells the app anything, and a stream never ends."""

    def handle(servers_own: Any, *args: Any) -> None:
        work()
        servers_own(*args)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, partial(handle, signal.getsignal(number)))


def _stop_with(supervisor: multiprocessing.process.BaseProcess) -> None:
    """Or a killed supervisor's workers would keep the port from its successor."""
    supervisor.join()
    signal.raise_signal(signal.SIGTERM)
