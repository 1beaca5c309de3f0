"""Django's `migrate`, made to refuse newer data and to back up first. `woundbook` runs it at each start."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from zlib import crc32

from django.conf import settings
from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from rules.errors import Refusal
from tracker.services import backups


def is_current() -> bool:
    executor = MigrationExecutor(connection)
    backups.refuse_newer(executor.loader.applied_migrations, "The data")
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        only_looks = options["plan"] or options["check_unapplied"]
        with _one_machine_at_a_time():
            try:
                if (not is_current() or options["migration_name"]) and not only_looks:
                    self._back_up()
            except Refusal as refusal:
                raise CommandError(refusal.message) from None
            super().handle(*args, **options)

    def _back_up(self) -> None:
        has_data = "tracker_campaign" in connection.introspection.table_names()
        if has_data and settings.BACK_UP_BEFORE_MIGRATING:
            try:
                saved = backups.back_up(reason="before-upgrade")
            except Refusal as refusal:
                advice = "If you have a backup of your own, set WOUNDBOOK_SKIP_BACKUP=1."
                raise Refusal(f"Cannot back up before upgrading. {refusal.message} {advice}") from None
            # Not to standard output, which `woundbook token` keeps for the token.
            self.stderr.write(f"Upgrading the data. A backup is in {saved}", self.style.WARNING)


@contextmanager
def _one_machine_at_a_time() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    key = crc32(b"woundbook migrations")
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [key])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [key])
