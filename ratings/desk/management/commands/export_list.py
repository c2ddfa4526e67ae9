from argparse import ArgumentParser
from typing import Any

from django.utils import timezone
from tqdm import tqdm

from ratings.base import commands
from ratings.formats.exports.pairing_programs import PROGRAMS
from ratings.lists.finding import list_named
from ratings.published.downloads.list_files import ListFile
from ratings.published.published_list import list_in_force, list_on


class Command(commands.Command):
    help = "Print the list of a date. It is for staff, so it names hidden players too."
    own_progress = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--list", required=True, metavar="SLUG")
        parser.add_argument("--date", type=commands.iso_date, help="default: the list in force")
        parser.add_argument("--edition", type=int, metavar="N", help="default: the last")
        parser.add_argument("--format", choices=["csv", *PROGRAMS], default="csv")

    def handle(self, *args: Any, **options: Any) -> None:
        rating_list = list_named(options["list"])
        official = list_in_force(rating_list)
        day = options["date"] or (official.day if official else timezone.localdate())
        published = list_on(rating_list, day, options["edition"])
        file = ListFile(published, options["format"], names_hidden=True)
        total = published.totals["members"]
        for piece in file.text(tqdm(file.rows(), total=total, disable=None, delay=1, leave=False)):
            self.stdout.write(piece, ending="")
