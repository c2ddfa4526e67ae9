from argparse import ArgumentParser
from io import BytesIO
from pathlib import Path
from typing import Any

from django.utils import timezone

from ratings.base import commands
from ratings.base.layout_flags import add_layout_flags, layout_of
from ratings.lists.finding import list_named
from ratings.lists.models import Edition
from ratings.lists.publish.editions import announcement
from ratings.members.importing.running import (
    ImportChoices,
    import_members,
    plan_members,
    read_member_file,
)
from ratings.words import Refusal, say


class Command(commands.Command):
    help = "Adds or updates members. With --list and --date, their ratings open that list."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", type=Path, help="CSV, a spreadsheet, a Belgian member list, or FIDE's list"
        )
        parser.add_argument("--list", metavar="SLUG", help="the list to open")
        parser.add_argument(
            "--date",
            type=commands.iso_date,
            help="its opening date, or the day of facts that have none",
        )
        parser.add_argument(
            "--reason", default="", metavar="TEXT", help="why an opening list is corrected"
        )
        parser.add_argument(
            "--lapse-absent", action="store_true", help="lapse the members who are not in the file"
        )
        parser.add_argument(
            "--accept-flagged",
            action="store_true",
            help="also store a changed birth year, sex or FIDE id, and a quite different name",
        )
        parser.add_argument("--dry-run", action="store_true", help="count, and store nothing")
        add_layout_flags(parser, "members")

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["file"]
        layout = layout_of(options, "members")
        data = self.read_checked(path, layout.encoding)
        file = read_member_file(BytesIO(data), path.name, layout=layout)
        meant_to_open = options["list"] or (options["date"] and any(r.rating for r in file.rows))
        if meant_to_open and not (options["list"] and options["date"]):
            raise Refusal(say("To open a list, give both --list and --date."))
        choices = ImportChoices(
            day=options["date"],
            opens=list_named(options["list"]) if options["list"] else None,
            lapse_absent=options["lapse_absent"],
            reason=options["reason"],
            ticked=None if options["accept_flagged"] else frozenset(),
        )
        began = timezone.now()
        plan = (plan_members if options["dry_run"] else import_members)(file, choices)
        for finding in plan.findings:
            self.warn(finding)
        if plan.unticked:
            self.warn(
                "The changes of birth year, sex, FIDE id or name above were left out. Published "
                "lists and their age lists would follow them. To store them, add --accept-flagged."
            )
        self.stdout.write(str(plan.summary()))
        if options["dry_run"]:
            self.stdout.write("Nothing was stored.")
        elif choices.opens:
            self.stdout.write(f"The list {choices.opens.slug} opens on {choices.day}.")
            editions = Edition.objects.of(choices.opens).published().order_by("rating_date__date")
            for edition in editions.filter(published_at__gte=began, number__gt=1):
                self.stdout.write(str(announcement(edition)))
