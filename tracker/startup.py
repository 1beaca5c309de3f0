"""Opening the data, for every form of the `woundbook` command."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext

from django.core.management import call_command
from django.db import connection

from tracker.live import relay
from tracker.management.commands.migrate import is_current
from tracker.services import backups


def _sole_use(or_else: str) -> AbstractContextManager[None]:
    return backups.sole_use(or_else) if connection.vendor == "sqlite" else nullcontext()


@contextmanager
def open_data(*, to_serve: bool = False) -> Iterator[None]:
    """Creates or upgrades the database."""
    with ExitStack() as held:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors:
                relay.connect().close()
            held.callback(connection.close_pool)  # type: ignore[attr-defined]
        if to_serve:
            held.enter_context(_sole_use("Use that one: two on one SQLite file cannot share live updates."))
        if not is_current():
            with nullcontext() if to_serve else _sole_use("Stop it first: the data needs an upgrade."):
                call_command("migrate", verbosity=0, skip_checks=True)
        connection.close()
        yield
