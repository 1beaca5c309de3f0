"""The `woundbook` command. Whatever needs Django is imported once the environment is set for it."""

import os
import secrets
import sqlite3
import sys
import threading
import webbrowser
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.db import DatabaseError

from rules.errors import Refusal
from tracker import serving

PORT = 8420


def number(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not text.isdecimal() or not low <= int(text) <= high:
            raise ArgumentTypeError(f"{text!r} is not a number from {low} to {high}")
        return int(text)

    return read


def path(text: str) -> Path:
    return Path(text).expanduser()


def parser() -> ArgumentParser:
    shared = ArgumentParser(add_help=False)
    shared.add_argument(
        "--data-dir",
        metavar="DIR",
        type=path,
        default=SUPPRESS,
        help="where campaigns are kept (default: your data folder)",
    )
    top = ArgumentParser("woundbook", description="Run Woundbook and sign the GM in.", parents=[shared])
    top.add_argument("--host", default="0.0.0.0", help="address to listen on (default: all, for the phones)")
    top.add_argument("--port", type=number(0, 65535), default=PORT, help="default: %(default)s; 0 for any")
    top.add_argument("--no-browser", action="store_true", help="do not open the sign-in link")
    top.add_argument("--workers", type=number(1, 64), default=1, metavar="N", help="processes, on PostgreSQL")
    commands = top.add_subparsers(dest="chore", title="instead of serving", metavar="COMMAND")

    def command(name: str, summary: str) -> ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary, parents=[shared])

    command("token", "print a new API token").add_argument(
        "--user", metavar="NAME", help="whose it is (default: the laptop's GM)"
    )
    command("backup", "copy the database, even while serving").add_argument(
        "file", type=path, nargs="?", help="a new file, or a folder (default: backups in the data folder)"
    )
    command("restore", "put a backup in place of the database").add_argument("file", type=path)
    command("invite", "print a link that makes one account").add_argument(
        "--admin", action="store_true", help="let that account invite others"
    )
    command("reset-password", "print a link that sets a new password").add_argument("name")
    return top


def serve(options: Namespace) -> None:
    if options.workers > 1 and not os.environ.get("DATABASE_URL"):
        raise Refusal(
            "Several workers need PostgreSQL (set DATABASE_URL): on SQLite they cannot share live updates."
        )
    listener = serving.listen(options.host, options.port)
    token = os.environ["WOUNDBOOK_SIGN_IN_TOKEN"] = secrets.token_urlsafe(24)
    everywhere = options.host in ("", "0.0.0.0", "::")
    host = "localhost" if everywhere else f"[{options.host}]" if ":" in options.host else options.host
    os.environ["WOUNDBOOK_BOUND_HOST"] = "" if everywhere else host
    address = f"http://{host}:{listener.getsockname()[1]}"
    django.setup()
    from tracker.startup import open_data

    with open_data(to_serve=True):
        if settings.PUBLIC_URL:
            print(f"Woundbook is hosted at {settings.PUBLIC_URL} and listens on {address}/")
            print("`woundbook invite --admin` prints a link that makes an account.", flush=True)
        else:
            link = f"{address}/sign-in/{token}"
            print(f"Woundbook is running. The GM signs in with this link:\n\n    {link}\n")
            place = "PostgreSQL" if os.environ.get("DATABASE_URL") else settings.DATA_DIR
            print(f"Data is in {place}\nCtrl-C stops it.", flush=True)
            if not options.no_browser:
                threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        serving.run(listener, options.workers)


def do_chore(options: Namespace) -> None:
    django.setup()
    from tracker import chores

    print(chores.BY_NAME[options.chore](options))


def main(arguments: Sequence[str] | None = None) -> None:
    options = parser().parse_args(arguments)
    if "data_dir" in options:
        os.environ["WOUNDBOOK_DATA_DIR"] = str(options.data_dir)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tracker.settings"
    try:
        (do_chore if options.chore else serve)(options)
    except (Refusal, CommandError, ImproperlyConfigured) as error:
        sys.exit(str(error))
    except (OSError, DatabaseError, sqlite3.Error) as error:
        sys.exit(f"Cannot use Woundbook's data: {error}")
