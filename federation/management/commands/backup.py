from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from federation.backup.saving import write_backup
from ratings.base import commands


class Command(commands.Command):
    own_progress = True
    help = "Writes all the records and uploads to one file. The site may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="an earlier backup of that name is replaced")

    def handle(self, *args: Any, file: str | Path, **options: Any) -> None:
        write_backup(Path(file))
        self.stdout.write(f"Wrote {file} ({Path(file).stat().st_size:,} bytes).")
