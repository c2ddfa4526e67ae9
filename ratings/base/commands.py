"""What every command shares: refusals without a traceback, and the usual arguments."""

import gc
import sys
from argparse import ArgumentTypeError
from contextlib import nullcontext
from datetime import date
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, OutputWrapper
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from ratings.base.layout_flags import with_advice
from ratings.base.progress import clear_line, progress_line
from ratings.formats.parsing.encodings import spelling_question
from ratings.words import Refusal, say

EARLIEST_YEAR, LATEST_YEAR = 1800, 2200
MIGRATE_FIRST = "The database is not set up, or is of an older release. Run `migrate` first."


class _Output(OutputWrapper):
    def write(self, *args: Any, **kwargs: Any) -> None:
        clear_line()
        super().write(*args, **kwargs)


class Command(BaseCommand):
    requires_system_checks: list[str] = []
    own_progress = False
    layout_prefixes: dict[str, str] = {}
    """For a command with two kinds of file: the prefix of the flags for one of them."""
    # Django's own flags still work, but would bury ours in the help and in every usage line.
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }

    def run_from_argv(self, argv: list[str]) -> None:
        self.stdout, self.stderr = _Output(sys.stdout), _Output(sys.stderr)
        # Collect garbage less often: the default rescans millions of rows that hold no cycles.
        gc.set_threshold(200_000, 20, 50)
        super().run_from_argv(argv)

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            with nullcontext() if self.own_progress else progress_line():
                return super().execute(*args, **options)
        except Refusal as refusal:
            text = with_advice(refusal, self.layout_prefixes) if "columns" in options else refusal
            raise CommandError(str(text)) from refusal
        except DatabaseError as error:
            raise CommandError(_database_trouble(error)) from error

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> Any:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        if parser.called_from_command_line:
            # A bad argument is a refusal like any other, where argparse would exit with 2.
            parser.error = lambda message: parser.exit(  # type: ignore[method-assign]
                1, f"{parser.format_usage()}{subcommand}: {message}\n"
            )
        return parser

    def warn(self, message: object) -> None:
        self.stderr.write(str(message), style_func=self.style.WARNING)

    def read_checked(self, path: str | Path, encoding: str, flag: str = "--encoding") -> bytes:
        """Return the file's content, and show its accented names if their encoding is a guess."""
        data = read_file(path)
        if not encoding and (question := spelling_question(data)):
            self.warn(f"{path}: {question} Or give {flag}, such as windows-1252.")
        return data


def database_is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _database_trouble(error: DatabaseError) -> str:
    try:
        if database_is_behind():
            return MIGRATE_FIRST
    except DatabaseError:
        return f"The database cannot be reached: {error}"
    return f"The database refused: {error}"


def iso_date(text: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"“{text}” is not a date. Write it as 2026-04-01.") from None
    if not EARLIEST_YEAR <= day.year <= LATEST_YEAR:
        raise ArgumentTypeError(f"The year of {text} is not likely. Write it as 2026-04-01.")
    return day


def key_and_value(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f"“{text}” has no value. Write it as KEY=VALUE.")
    return key.strip(), value.strip()


def read_file(path: str | Path) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise Refusal(say("Cannot read {path}: {why}.", path=path, why=error.strerror)) from error
