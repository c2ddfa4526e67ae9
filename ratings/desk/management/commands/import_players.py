from argparse import ArgumentParser
from io import BytesIO
from pathlib import Path
from typing import Any

from django.utils import timezone

from ratings.base import commands
from ratings.desk.member_import import (
    ImportChoices,
    import_members,
    plan_members,
    read_member_file,
)
from ratings.lists.dates import list_named
from ratings.lists.editions import announcement
from ratings.lists.models import Edition
from ratings.words import Refusal, say


class Command(commands.Command):
    help = "Adds or updates members. With --list and --date, their ratings open that list."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", type=Path, help="CSV, a spreadsheet, a Belgian member list, or FIDE's list"
        )
        parser.add_argument("--list", metavar="SLUG", help="the list to open")
        parser.add_argument("--date", type=commands.iso_date, help="its opening date")
        parser.add_argument(
            "--reason", default="", metavar="TEXT", help="why an opening list is corrected"
        )
        parser.add_argument(
            "--lapse-absent", action="store_true", help="lapse the members who are not in the file"
        )
        parser.add_argument("--dry-run", action="store_true", help="count, and store nothing")

    def handle(self, *args: Any, **options: Any) -> None:
        if bool(options["list"]) != bool(options["date"]):
            raise Refusal(say("To open a list, give both --list and --date."))
        choices = ImportChoices(
            day=options["date"],
            opens=list_named(options["list"]) if options["list"] else None,
            lapse_absent=options["lapse_absent"],
            reason=options["reason"],
        )
        path = options["file"]
        file = read_member_file(BytesIO(commands.read_file(path)), path.name)
        began = timezone.now()
        plan = (plan_members if options["dry_run"] else import_members)(file, choices)
        for finding in plan.findings:
            self.warn(finding)
        self.stdout.write(str(plan.summary()))
        if options["dry_run"]:
            self.stdout.write("Nothing was stored.")
        elif choices.opens:
            self.stdout.write(f"The list {choices.opens.slug} opens on {choices.day}.")
            editions = Edition.objects.of(choices.opens).published().order_by("rating_date__date")
            for edition in editions.filter(published_at__gte=began, number__gt=1):
                self.stdout.write(str(announcement(edition)))
