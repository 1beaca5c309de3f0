"""The subcommands of `woundbook`. Each returns what to print."""

import sys
from argparse import Namespace
from collections.abc import Callable

from django.conf import settings
from django.db import connection

from rules.errors import Refusal
from tracker.services import accounts, backups, sign_in, tokens
from tracker.startup import open_data


def token(options: Namespace) -> str:
    if settings.PUBLIC_URL and not options.user:
        raise Refusal("Say whose token it is: woundbook token --user NAME")
    with open_data():
        user = accounts.named(options.user) if options.user else sign_in.laptop_user()
        return tokens.create(user, "Command line")


def backup(options: Namespace) -> str:
    if connection.vendor == "sqlite" and not connection.introspection.table_names():
        raise Refusal(f"There is nothing to back up in {settings.DATA_DIR}.")
    return str(backups.back_up(options.file))


def restore(options: Namespace) -> str:
    saved = backups.restore(options.file)
    return f"Restored {options.file}." + (f" The database that it replaced is in {saved}" if saved else "")


def invite(options: Namespace) -> str:
    with open_data():
        return _welcome_link(accounts.invite(None, as_admin=options.admin))


def reset_password(options: Namespace) -> str:
    with open_data():
        return _welcome_link(accounts.reset_password(accounts.named(options.name)))


def _welcome_link(code: str) -> str:
    if not settings.PUBLIC_URL:
        print("Put Woundbook's address in front of this:", file=sys.stderr)
    return f"{settings.PUBLIC_URL}/welcome/{code}"


BY_NAME: dict[str, Callable[[Namespace], str]] = {
    "token": token,
    "backup": backup,
    "restore": restore,
    "invite": invite,
    "reset-password": reset_password,
}
