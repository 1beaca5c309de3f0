"""Running the server: one process, or a supervisor with several workers."""

import errno
import socket
from contextlib import suppress

import uvicorn
from uvicorn.supervisors import Multiprocess

from rules.errors import Refusal


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(
                f"Port {port} is already in use. Is Woundbook running? Or try --port {port % 65535 + 1}."
            ) from None
        raise Refusal(f"Cannot listen on {host} port {port}: {error.strerror}.") from None
    # Accepted connections inherit this. Without it a response's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(
        "tracker.asgi:application",
        workers=workers,
        log_config=None,  # Django's settings keep secret links out of the log
        access_log=False,
        server_header=False,
        ws="none",
        lifespan="on",
        timeout_keep_alive=75,  # longer than a proxy's, so that it never sends into a closing connection
        timeout_worker_healthcheck=30,
        timeout_graceful_shutdown=0.5,  # type: ignore[arg-type]
    )
    with suppress(KeyboardInterrupt):
        if workers == 1:
            uvicorn.Server(config).run([listener])
        else:
            Multiprocess(config, [listener]).run()
