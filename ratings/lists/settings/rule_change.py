"""Changing a list's rules from a rating date, with any conversion, and calling that off."""

from datetime import date

from django.contrib.auth.models import User

from ratings.base.changes import record_change
from ratings.engine.rule_set import RuleSet
from ratings.lists.compute.rescaling import ConversionLine
from ratings.lists.dates import is_published, next_date
from ratings.lists.models import ListRules, RatingList
from ratings.lists.publish.editions import discard_drafts, locked_list
from ratings.lists.settings.adjusting import require_period
from ratings.lists.settings.categories import scoring_follows
from ratings.lists.settings.conversions import convert, withdraw_conversion
from ratings.lists.settings.setup import choose_rules
from ratings.lists.settings.standard_lists import drop_unused_standard_list
from ratings.words import Refusal, say


def change_rules(
    rating_list: RatingList,
    rules: RuleSet,
    day: date,
    by: User | None,
    line: ConversionLine | None = None,
    reason: str = "",
) -> int:
    """Set the rules from that date, and return how many ratings are converted.

    Without a `line`, any conversion for that date is withdrawn.
    """
    with locked_list(rating_list):
        require_period(rating_list, day)
        if line:
            check_conversion(rating_list, day, reason)
        choose_rules(rating_list, rules, day, by)
        discard_drafts(rating_list)
        if line:
            return convert(rating_list, day, line, reason.strip(), by)
        withdraw_conversion(rating_list, day, by)
        return 0


def check_conversion(rating_list: RatingList, day: date, reason: str) -> None:
    if day > next_date(rating_list):
        raise Refusal(
            say(
                "Ratings can be converted only once the list of {before} is published. "
                "Change the rules now, and come back then to convert.",
                before=rating_list.calendar.before(day),
            )
        )
    if not reason.strip():
        raise Refusal(say("A conversion needs a reason, which everyone can read."))


def cancel_rules(rules: ListRules, by: User | None) -> None:
    """Take back a change that no published list has used, with its conversion."""
    rating_list = rules.rating_list
    with locked_list(rating_list), scoring_follows(rating_list):
        stored = ListRules.objects.filter(pk=rules.pk).first()
        if stored is None:
            return
        day = stored.valid_from
        if day is None or is_published(rating_list, day):
            raise Refusal(say("These rules are in use. Change the rules instead."))
        stored.delete()
        withdraw_conversion(rating_list, day, by)
        discard_drafts(rating_list)
        record_change(by, rating_list, say("The change of rules for {day} is off.", day=day))
        if stored.make().uses_standard_ratings:
            drop_unused_standard_list(rating_list, by)
