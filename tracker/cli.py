"""The `woundbook` command."""

import argparse
import errno
import os
import secrets
import socket
import sqlite3
import sys
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import suppress

import django
import uvicorn
from django.core.management import call_command
from django.db import DatabaseError, connections

from tracker import machine


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def parser() -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(prog="woundbook", description="Run Woundbook and sign the GM in.")
    options.add_argument(
        "--host", default="0.0.0.0", help="address to listen on (default: all, for the phones)"
    )
    options.add_argument(
        "--port", type=port_number, default=8420, help="default: %(default)s; 0 takes a free one"
    )
    options.add_argument(
        "--data-dir", metavar="DIR", help="where campaigns are kept (default: your data folder)"
    )
    options.add_argument("--no-browser", action="store_true", help="do not open the sign-in link")
    token = options.add_subparsers(dest="command").add_parser("token", help="print a new API token")
    token.add_argument("--data-dir", metavar="DIR", default=argparse.SUPPRESS)
    return options


class Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        from tracker.live.hub import hub

        hub.close()  # uvicorn waits for open responses, and a stream never ends by itself
        await super().shutdown(sockets)


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            sys.exit(
                f"Port {port} is already in use. Is Woundbook running? Or try --port {port % 65535 + 1}."
            )
        sys.exit(f"Cannot listen on {host} port {port}: {error.strerror}.")
    # Accepted connections inherit this. Without it a response's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def open_data(data_dir: str | None) -> None:
    if data_dir:
        os.environ["WOUNDBOOK_DATA_DIR"] = os.path.expanduser(data_dir)  # noqa: PTH111
    os.environ["DJANGO_SETTINGS_MODULE"] = "tracker.settings"
    try:
        django.setup()
        call_command("migrate", verbosity=0, skip_checks=True)
    except (OSError, DatabaseError, sqlite3.Error) as error:
        sys.exit(f"Cannot open Woundbook's data: {error}")
    connections.close_all()


def main(arguments: Sequence[str] | None = None) -> None:
    options = parser().parse_args(arguments)
    if options.command == "token":
        open_data(options.data_dir)
        from tracker.services import sign_in, tokens

        return print(tokens.create(sign_in.laptop_user(), "Command line"))
    listener = listen(options.host, options.port)
    token = os.environ["WOUNDBOOK_SIGN_IN_TOKEN"] = secrets.token_urlsafe(24)
    everywhere = options.host in ("", "0.0.0.0", "::")
    host = "localhost" if everywhere else f"[{options.host}]" if ":" in options.host else options.host
    os.environ["WOUNDBOOK_BOUND_HOST"] = "" if everywhere else host
    open_data(options.data_dir)
    from tracker.asgi import application

    link = f"http://{host}:{listener.getsockname()[1]}/sign-in/{token}"
    print(f"Woundbook is running. The GM signs in with this link:\n\n    {link}\n")
    print(f"Data is in {machine.data_folder()}\nCtrl-C stops it.", flush=True)
    if not options.no_browser:
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
    config = uvicorn.Config(
        application,
        log_level="warning",
        access_log=False,
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=0.5,  # type: ignore[arg-type]
    )
    with suppress(KeyboardInterrupt):
        Server(config).run([listener])
    return None
