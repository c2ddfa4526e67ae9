from argparse import ArgumentParser
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from ratings.base import commands
from ratings.base.layout_flags import add_layout_flags, layout_of
from ratings.formats.adjustments_table import AdjustmentRow, read_adjustments
from ratings.lists.dates import is_published, next_date
from ratings.lists.finding import list_named
from ratings.lists.models import RatingList
from ratings.lists.settings.adjusting import adjust_many, checked_adjustments, not_yet_stored
from ratings.lists.settings.unlikely_adjustments import unlikely_adjustments


class Command(commands.Command):
    help = "Make the adjustments in a table, for one rating date. All of them are stored, or none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", type=Path, help="a table with id and reason, and rating, games or class")
        add("--list", metavar="SLUG", help="needed if there are several")
        add("--date", type=commands.iso_date, help="by default the first unpublished rating date")
        add("--accept-flagged", action="store_true", help="also if ratings look mistyped")
        add("--dry-run", action="store_true", help="count, and store nothing")
        add_layout_flags(parser, "adjustments")

    def handle(self, *args: Any, **options: Any) -> None:
        rating_list = list_named(options["list"]) if options["list"] else _only_list()
        day = options["date"] or next_date(rating_list)
        layout = layout_of(options, "adjustments")
        data = self.read_checked(options["file"], layout.encoding)
        rows, findings = read_adjustments(data, layout=layout)
        doubts = unlikely_adjustments(rating_list, day, rows, findings)
        if not options["date"]:
            _refuse_if_made_before(rating_list, day, rows)
        for finding in [*findings, *doubts]:
            self.warn(finding)
        if doubts and not options["accept_flagged"]:
            raise CommandError(
                "These ratings look mistyped, so nothing was stored. "
                "If they are meant, add --accept-flagged."
            )
        if options["dry_run"]:
            count = len(
                not_yet_stored(rating_list, day, checked_adjustments(rating_list, day, rows))
            )
        else:
            count = adjust_many(rating_list, day, rows, None)
        made = "to make" if options["dry_run"] else "made"
        self.stdout.write(
            f"{rating_list.name} of {day}. Adjustments {made}: {count}. "
            f"There already: {len(rows) - count}."
        )
        if options["dry_run"]:
            self.stdout.write("Nothing was stored.")
        if count and is_published(rating_list, day):
            self.warn(
                "That list is published. It changes only if you correct it: "
                f"publish --list {rating_list.slug} --date {day} --reason TEXT."
            )


def _only_list() -> RatingList:
    lists = list(RatingList.objects.all())
    if len(lists) != 1:
        slugs = ", ".join(each.slug for each in lists)
        raise CommandError(f"Name the list with --list. Choose from: {slugs}.")
    return lists[0]


def _refuse_if_made_before(
    rating_list: RatingList, day: date, rows: Sequence[AdjustmentRow]
) -> None:
    """Keep a second run from applying the file to the next date, once its own is published."""
    values = checked_adjustments(rating_list, day, rows)
    if not not_yet_stored(rating_list, day, values):
        return
    earlier = rating_list.adjustments.filter(date__lt=day, player=values[0][0], withdrawn=False)
    for then in earlier.dates("date", "day", order="DESC"):
        if not not_yet_stored(rating_list, then, values):
            raise CommandError(
                f"These adjustments were made for {then}, so nothing was stored. "
                f"To make them for the next list too, add --date {day}."
            )
