from argparse import ArgumentParser
from contextlib import nullcontext
from typing import Any

from django.core.management.base import CommandError
from django.db import transaction

from ratings.base import commands
from ratings.lists.dates import is_published, next_date
from ratings.lists.finding import list_named
from ratings.lists.holds.waiting_reports import waiting_reports
from ratings.lists.models import Edition, RatingList
from ratings.lists.openings import first_day_rated, published_dates
from ratings.lists.periods import games_before_opening, late_games
from ratings.lists.publish.editions import announcement
from ratings.lists.publish.gate import serious_findings
from ratings.lists.publish.late_games import rate_in_own_period
from ratings.lists.publish.left_out import Cause, left_out_of
from ratings.lists.publish.missed_games import EVERY_GAME, rate_missed_games
from ratings.lists.publish.publishing import publish
from ratings.players.models import Player
from ratings.words import Message, Refusal, say


class Command(commands.Command):
    help = "Publish a rating date and any unpublished one before it, or correct a published one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--list", required=True, metavar="SLUG")
        parser.add_argument("--date", required=True, type=commands.iso_date)
        parser.add_argument("--reason", default="", help="why a published date is corrected")
        parser.add_argument(
            "--late-games",
            action="store_true",
            help="with a reason: rate late games in their own period, from that date on",
        )
        parser.add_argument(
            "--missed-games",
            action="store_true",
            help="also rate all games on record from before the opening",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        rating_list, day, reason = list_named(options["list"]), options["date"], options["reason"]
        if options["late_games"] and not reason.strip():
            raise Refusal(say("A correction needs a reason, which everyone can read."))
        if not Player.objects.exists():
            raise CommandError("There are no members yet. Bring them in with import_players.")
        chooses = options["late_games"] or options["missed_games"]
        with transaction.atomic() if chooses else nullcontext():
            chosen = options["missed_games"] and rate_missed_games(rating_list, EVERY_GAME, None)
            moved = options["late_games"] and rate_in_own_period(rating_list, None, since=day)
            waiting = [] if is_published(rating_list, day) else waiting_reports(rating_list, day)
            editions = publish(rating_list, day, reason=reason)
        if chosen and not moved:
            self.stdout.write(str(chosen.message))
        has_first = _has_first_period(rating_list, editions)
        too_old = games_before_opening(rating_list).count_played() if has_first else 0
        for edition in editions:
            self._tell_of(edition, warns_of_too_old=bool(too_old))
        for each in waiting if editions else ():
            self.warn(f"Left out, since it waits for review: {each.line}")
        if not editions and not rating_list.dates.filter(date=day).exclude(current=None).exists():
            self.stdout.write(f"Nothing is new, so there is no list of {day}.")
        elif not editions:
            self.stdout.write(f"The list of {day} is published, and nothing in it has changed.")
        if (reason or not editions) and (late := late_games(rating_list, day).count_whole()):
            self.warn(
                f"Late games that wait for {next_date(rating_list)}: {late}. "
                "With a reason, --late-games rates them in their own period."
            )
        if too_old:
            self.warn(
                f"Games from before {first_day_rated(rating_list)}, which are not rated: "
                f"{too_old}. If the opening ratings lack them, --missed-games has them rated."
            )

    def _tell_of(self, edition: Edition, warns_of_too_old: bool) -> None:
        self.stdout.write(str(announcement(edition)))
        rating_list, day = edition.rating_date.rating_list, edition.rating_date.date
        is_correction = edition.number > 1 and is_published(rating_list, day)
        if not is_correction:
            left_out = left_out_of(edition)
            self.stdout.write(f"  {left_out.heading}")
            for cause, count in left_out.causes:
                if not (warns_of_too_old and cause == Message(Cause.BEFORE_OPENING.value)):
                    self.stdout.write(f"    {cause}: {count}")
        for finding in serious_findings(edition):
            self.warn(f"{day}: {finding}")


def _has_first_period(rating_list: RatingList, editions: list[Edition]) -> bool:
    first = published_dates(rating_list, with_opening=False)[:1]
    return any(edition.rating_date in first for edition in editions)
