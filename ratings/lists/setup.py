"""Creating a list, and choosing its rules."""

from collections.abc import Mapping
from copy import copy
from datetime import date

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Model
from django.utils import timezone
from django.utils.text import slugify

from ratings.base.changes import record_change
from ratings.base.locks import hold_records
from ratings.engine.calendars import Calendar
from ratings.engine.options import options_of
from ratings.engine.registry import make_rules
from ratings.engine.rule_set import RuleSet
from ratings.lists.dates import last_published_date, next_date
from ratings.lists.editions import changing, discard_drafts
from ratings.lists.marks import mark_list
from ratings.lists.models import ListRules, RatingList
from ratings.lists.standard_lists import take_usual_standard_list
from ratings.tournaments.models import Category
from ratings.words import Refusal, say

DEFAULT_RULES = "kbsb"
USUAL_CATEGORY = {"chess": "standard", "draughts": "draughts"}


@transaction.atomic
def set_list(
    slug: str,
    *,
    rules: str | None = None,
    options: Mapping[str, object] | None = None,
    valid_from: date | None = None,
    category: str | None = None,
    calendar: str | None = None,
    name: str | None = None,
    by: User | None = None,
) -> RatingList:
    """Create the list, or change what is given and leave the rest."""
    hold_records()
    rating_list = RatingList.objects.filter(slug=slug).first()
    if rating_list is None:
        first_rules = make_rules(rules or DEFAULT_RULES, options)
        rating_list = RatingList(slug=slug, name=_title(slug), frequency=first_rules.calendar)
        category = category or USUAL_CATEGORY.get(first_rules.scoring, slug)
        _describe(rating_list, name, category, calendar, first_rules, by)
        rating_list.rules.create(
            rule_set=first_rules.name, options=options_of(first_rules), chosen=True
        )
        if first_rules.uses_standard_ratings:
            take_usual_standard_list(rating_list, next_date(rating_list), by)
        return rating_list
    if valid_from and not (rules or options):
        raise Refusal(say("Name the rules or options that apply from {day}.", day=valid_from))
    now = rating_list.list_rules_on(valid_from or next_date(rating_list))
    kept = now.options if rules in (None, now.rule_set) else {}
    chosen = make_rules(rules or now.rule_set, {**kept, **(options or {})})
    old = copy(rating_list)
    _describe(rating_list, name, category, calendar, chosen, by)
    follow_calendar(old, rating_list)
    if rules or options:
        choose_rules(rating_list, chosen, valid_from, by)
    return rating_list


def choose_rules(
    rating_list: RatingList, rules: RuleSet, valid_from: date | None, by: User | None
) -> ListRules:
    """Without a date, they apply from the first unpublished one."""
    with changing(rating_list):
        if valid_from:
            rating_list.calendar.require(valid_from)
        elif last_published_date(rating_list):
            valid_from = next_date(rating_list)
        else:
            valid_from = rating_list.list_rules_on(next_date(rating_list)).valid_from
        day = valid_from or next_date(rating_list)
        newly_leaning = (
            rules.uses_standard_ratings and not rating_list.rules_on(day).uses_standard_ratings
        )
        values = {"rule_set": rules.name, "options": options_of(rules)}
        chosen, _ = rating_list.rules.update_or_create(
            valid_from=valid_from, defaults=values | {"chosen": True}
        )
        if not rating_list.category.lists.exclude(pk=rating_list.pk).exists():
            Category.objects.filter(pk=rating_list.category_id).update(scoring=rules.scoring)
        what = say("Rules set to {rules}.", rules=rules.name)
        change = record_change(by, rating_list, what, valid_from=str(valid_from or ""), **values)
        mark_list(rating_list, day, change)
        if newly_leaning:
            take_usual_standard_list(rating_list, day, by)
        return chosen


def follow_calendar(old: RatingList, new: RatingList) -> date | None:
    """Unpublished dates follow a new calendar and deadline, unless an officer moved theirs.

    Returns the next date of a new calendar if it has passed. That one waits for an officer.
    """
    with changing(new):
        if (old.calendar, old.category_id) != (new.calendar, new.category_id):
            discard_drafts(new)
            mark_list(new, date.min)
        for rating_date in new.dates.filter(current=None):
            if rating_date.date not in new.calendar:
                rating_date.delete()
            elif rating_date.deadline == old.usual_deadline(rating_date.date):
                rating_date.deadline = new.usual_deadline(rating_date.date)
                rating_date.save(update_fields=["deadline"])
        return _leave_past_dates_to_an_officer(new) if old.calendar != new.calendar else None


def _leave_past_dates_to_an_officer(rating_list: RatingList) -> date | None:
    """Or the job would at once publish, for good, the past dates that a new calendar adds."""
    day, today = next_date(rating_list), timezone.localdate()
    if day >= today:
        return None
    if rating_list.automatic_from < today:
        rating_list.automatic_from = today
        rating_list.save(update_fields=["automatic_from"])
    return day


def _describe(
    rating_list: RatingList,
    name: str | None,
    category: str | None,
    calendar: str | None,
    rules: RuleSet,
    by: User | None,
) -> None:
    if not (name or category or calendar):
        return
    if category:
        _set_category(rating_list, category, rules)
    if calendar:
        rating_list.frequency = Calendar(calendar).name
    rating_list.name = name or rating_list.name
    _save(rating_list)
    details = {"category": rating_list.category_id, "calendar": rating_list.frequency}
    record_change(by, rating_list, say("List set up."), name=rating_list.name, **details)


def _set_category(rating_list: RatingList, name: str, rules: RuleSet) -> None:
    slug = slugify(name)
    if rating_list.pk and slug != rating_list.category_id and last_published_date(rating_list):
        raise Refusal(say("A published list keeps its category. Make a new list instead."))
    category = Category.objects.filter(slug=slug).first()
    if category is None:
        category = Category(slug=slug, name=_title(name), scoring=rules.scoring)
        _save(category)
    rating_list.category = category


def _save(record: Model) -> None:
    try:
        record.full_clean()
    except ValidationError as error:
        causes = "; ".join(f"{field}: {texts[0]}" for field, texts in error.message_dict.items())
        raise Refusal(say("That cannot be stored. {causes}", causes=causes)) from error
    record.save()


def _title(slug: str) -> str:
    words = slug.replace("-", " ").replace("_", " ")
    return words[:1].upper() + words[1:]
