from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ratings.base import commands
from ratings.base.layout_flags import add_layout_flags
from ratings.formats.parsing.bundles import is_clutter
from ratings.history.importing import import_history
from ratings.history.layouts import Layouts
from ratings.lists.finding import list_named


class Command(commands.Command):
    help = "Stores the lists and results of an earlier system, as a list's history."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "paths", nargs="+", type=Path, metavar="PATH", help="a file, a folder or a zip"
        )
        parser.add_argument("--list", required=True, metavar="SLUG", help="an opened list")
        parser.add_argument(
            "--date", type=commands.iso_date, help="the rating date, where names do not give it"
        )
        parser.add_argument("--dry-run", action="store_true", help="check, and store nothing")
        add_layout_flags(parser, "results")

    def handle(self, *args: Any, **options: Any) -> None:
        outcome = import_history(
            list_named(options["list"]),
            (file for path in options["paths"] for file in _files_at(path)),
            day=options["date"],
            dry_run=options["dry_run"],
            layouts=Layouts.of(options),
        )
        for line in outcome.lines:
            self.stdout.write(f"{line.day}  {line.path}: {line.what}")
        for note in outcome.notes:
            self.warn(note)
        self.stdout.write(str(outcome.summary()))
        if options["dry_run"]:
            self.stdout.write("Nothing was stored.")


def _files_at(path: Path) -> Iterator[tuple[str, bytes]]:
    """Yield each file's name and content. The folders above `path` may have any date in theirs."""
    if not path.is_dir():
        yield path.name, commands.read_file(path)
        return
    for file in sorted(path.rglob("*")):
        name = file.relative_to(path).as_posix()
        if not (file.is_dir() or is_clutter(name)):
            yield f"{path.resolve().name}/{name}", commands.read_file(file)
