from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from ratings.base import commands
from ratings.base.layout_flags import add_layout_flags, layout_of
from ratings.formats.clubs_table import read_clubs
from ratings.members.importing.club_table import import_clubs, plan_clubs


class Command(commands.Command):
    help = "Add or update clubs from a table with number, name, town and region."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="CSV or a spreadsheet")
        parser.add_argument("--dry-run", action="store_true", help="count, and store nothing")
        add_layout_flags(parser, "clubs")

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["file"]
        layout = layout_of(options, "clubs")
        rows, findings = read_clubs(self.read_checked(path, layout.encoding), layout=layout)
        plan = plan_clubs(rows) if options["dry_run"] else import_clubs(rows, path.name, None)
        for finding in findings:
            self.warn(finding)
        for club, values in plan.changed:
            if "code" in values:
                self.warn(
                    f"{club.name} had no number, and is matched by name: {values['code'][1]}."
                )
        self.stdout.write(str(plan.summary()))
        if options["dry_run"]:
            self.stdout.write("Nothing was stored.")
