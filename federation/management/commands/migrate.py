from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.core.management.commands import migrate
from django.db import DatabaseError, connection

from federation.backup.keeping import back_up_before_upgrade
from federation.backup.migrating import after_each_migration, one_transaction
from federation.backup.schema import drop_tables, has_records
from federation.environment import Environment
from federation.housekeeping.statistics import refresh_statistics
from ratings.base.commands import database_is_behind
from ratings.words import Refusal

NO_BACKUP = (
    "Nothing was migrated, because no backup could be written first. {why} Mend that and try "
    "again, or write one elsewhere with `backup FILE` and then run `migrate --no-backup`."
)
NO_FOLDER = "No backup is written first, since there is no data folder (KLASSEMENT_HOME)."


class Command(migrate.Command):
    help = "Writes a backup, and brings the database up to date: whole, or not at all."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)  # type: ignore[arg-type]
        parser.add_argument("--no-backup", action="store_true", help="write no backup first")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["plan"] or options["check_unapplied"]:
            super().handle(*args, **options)
            return
        try:
            changes = bool(options["migration_name"]) or database_is_behind()
            if changes and not options["no_backup"] and has_records():
                self._back_up()
            self._migrate(args, options, may_start_over=changes and not options["app_label"])
        except DatabaseError as error:
            trouble = "says" if connection.connection else "cannot be reached"
            raise CommandError(f"Nothing was migrated. The database {trouble}: {error}") from error
        if changes:
            refresh_statistics()

    def migration_progress_callback(self, action: str, *details: Any, **more: Any) -> None:
        after_each_migration(action)
        super().migration_progress_callback(action, *details, **more)

    def _back_up(self) -> None:
        has_folder = settings.HOME.is_dir() or Environment().str("KLASSEMENT_HOME", default="")
        if connection.vendor == "postgresql" and not has_folder:
            self.stderr.write(NO_FOLDER, style_func=self.style.WARNING)
            return
        try:
            self.stdout.write(f"The records before migrating are in {back_up_before_upgrade()}")
        except Refusal as refusal:
            raise CommandError(NO_BACKUP.format(why=refusal)) from refusal

    def _migrate(self, args: Any, options: dict[str, Any], may_start_over: bool) -> None:
        try:
            with one_transaction():
                super().handle(*args, **options)
        except DatabaseError:
            if not may_start_over:
                raise
            # Release 1.0.0 could be cut short between making tables and recording that it had.
            with one_transaction():
                if has_records():
                    raise
                drop_tables()
                super().handle(*args, **options)
