from argparse import ArgumentParser
from typing import Any

from django.db import transaction

from ratings.base import commands
from ratings.engine.calendars import CALENDARS
from ratings.lists.dates import last_published_date, next_date
from ratings.lists.finding import list_named
from ratings.lists.models import RatingList
from ratings.lists.settings.conversions import conversion_on
from ratings.lists.settings.editing import set_hold_days
from ratings.lists.settings.foreign_members import (
    describe_foreign,
    set_country,
    set_fide_for_foreign,
)
from ratings.lists.settings.setup import set_list
from ratings.lists.settings.standard_lists import set_standard_list
from ratings.words import Message


class Command(commands.Command):
    help = "Create a rating list, or change it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="its short name, such as national")
        parser.add_argument("--rules", metavar="NAME", help="a rule set, such as kbsb or fide")
        parser.add_argument(
            "--option", metavar="KEY=VALUE", type=commands.key_and_value, action="append"
        )
        parser.add_argument(
            "--from",
            dest="valid_from",
            metavar="DATE",
            type=commands.iso_date,
            help="the first rating date under the new rules (default: the first unpublished one)",
        )
        parser.add_argument("--category", metavar="NAME", help="the kind of play that it rates")
        parser.add_argument("--calendar", metavar="NAME", help=", ".join(CALENDARS))
        parser.add_argument("--name", help="its name on the site")
        parser.add_argument(
            "--hold-days",
            metavar="N",
            type=int,
            help="for how many days reports that wait for review hold it, from 0 to 6 (default: 3)",
        )
        parser.add_argument(
            "--standard-list",
            metavar="SLUG",
            help="for FIDE rapid and blitz: the list with the standard ratings, or '' for none",
        )
        parser.add_argument(
            "--foreign-ratings",
            choices=["fide", "own"],
            help="the rating of members who play for another country: FIDE's, or the list's own",
        )
        parser.add_argument(
            "--country",
            metavar="CODE",
            help="the federation's own code, such as BEL, for all its lists",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        given = {
            key: options[key] for key in ("rules", "valid_from", "category", "calendar", "name")
        }
        notes: list[Message] = []
        with transaction.atomic():
            rating_list = set_list(
                options["slug"], options=dict(options["option"] or []), tell=notes.append, **given
            )
            if (slug := options["standard_list"]) is not None:
                set_standard_list(rating_list, list_named(slug) if slug else None, None)
            if options["hold_days"] is not None:
                set_hold_days(rating_list, options["hold_days"], None)
            if options["country"] is not None:
                set_country(options["country"], None)
            if foreign := options["foreign_ratings"]:
                set_fide_for_foreign(rating_list, foreign == "fide", None)
                notes.append(describe_foreign(rating_list))
        day = options["valid_from"] or next_date(rating_list)
        self.stdout.write(
            f"{rating_list.slug}: {rating_list.category_id}, {rating_list.frequency}, "
            f"{rating_list.list_rules_on(day)} rules on {day}."
        )
        for note in notes:
            self.warn(note)
        if rating_list.rules_on(day).uses_standard_ratings:
            self.warn(_standard_list_in_words(rating_list))
        if (options["rules"] or options["option"]) and conversion_on(rating_list, day):
            self.warn(
                f"The ratings are still converted on {day}, as was set for the earlier rules. "
                "To undo that, change the rules in the admin."
            )
        if (last := last_published_date(rating_list)) and day <= last:
            self.warn(f"The list of {day} is published. It changes only if you correct it.")


def _standard_list_in_words(rating_list: RatingList) -> str:
    if other := rating_list.standard_list:
        return f"Whoever has no rating here plays with their rating on {other.slug}."
    return "No standard ratings are used. To use them, name their list with --standard-list."
