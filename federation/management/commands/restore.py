from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from federation.backup.restoring import restore_backup
from ratings.base import commands


class Command(commands.Command):
    own_progress = True
    help = "Fills an empty database, SQLite or PostgreSQL, from a file that `backup` wrote."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: str | Path, **options: Any) -> None:
        restore_backup(Path(file))
        self.stdout.write(f"Restored {file}. Run `verify` to compute every list again.")
