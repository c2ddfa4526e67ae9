"""Creating a list, and choosing its rules."""

from collections.abc import Callable, Mapping
from copy import copy
from datetime import date

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Model
from django.utils.text import slugify

from ratings.base.changes import record_change
from ratings.base.locks import lock_records_shared
from ratings.engine.calendars import Calendar
from ratings.engine.options import options_of
from ratings.engine.registry import make_rules
from ratings.engine.rule_set import RuleSet
from ratings.lists.dates import last_published_date, next_date
from ratings.lists.marks import mark_list
from ratings.lists.models import ListRules, RatingList
from ratings.lists.publish.editions import locked_list
from ratings.lists.settings.calendar_change import follow_calendar
from ratings.lists.settings.categories import category_to_follow, scoring_follows, usual_category
from ratings.lists.settings.standard_lists import take_usual_standard_list
from ratings.tournaments.models import Category
from ratings.words import Message, Refusal, say

DEFAULT_RULES = "kbsb"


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
    tell: Callable[[Message], object] = lambda note: None,
) -> RatingList:
    """Create the list, or change what is given. `tell` is called with each side effect."""
    lock_records_shared()
    rating_list = RatingList.objects.filter(slug=slug).first()
    if rating_list is None:
        first = make_rules(rules or DEFAULT_RULES, options)
        rating_list = RatingList(slug=slug, name=_title(slug), frequency=first.calendar)
        category = category or usual_category(rating_list, first)
        _describe(rating_list, name, category, calendar, first, by)
        rating_list.rules.create(rule_set=first.name, options=options_of(first), chosen=True)
        if first.uses_standard_ratings:
            take_usual_standard_list(rating_list, next_date(rating_list), by)
        return rating_list
    if valid_from and not (rules or options):
        raise Refusal(say("Name the rules or options that apply from {day}.", day=valid_from))
    with locked_list(rating_list):
        now = rating_list.list_rules_on(valid_from or next_date(rating_list))
        kept = now.options if rules in (None, now.rule_set) else {}
        chosen = make_rules(rules or now.rule_set, {**kept, **(options or {})})
        old = copy(rating_list)
        if not (category or valid_from):
            category = category_to_follow(rating_list, now.make(), chosen)
        _describe(rating_list, name, category, calendar, chosen, by)
        if old.category_id != rating_list.category_id:
            tell(say("It rates the games of the category {name}.", name=rating_list.category))
        for note in follow_calendar(old, rating_list, by):
            tell(note)
        if rules or options:
            day = choose_rules(rating_list, chosen, valid_from, by).valid_from
            if later := later_rules(rating_list, day or date.min):
                tell(say("Other rules are set from {day}, and they stay.", day=later.valid_from))
        return rating_list


def choose_rules(
    rating_list: RatingList, rules: RuleSet, valid_from: date | None, by: User | None
) -> ListRules:
    """Set the rules from a rating date, or else from the first unpublished one."""
    with locked_list(rating_list), scoring_follows(rating_list):
        if valid_from:
            rating_list.calendar.require(valid_from)
        elif last_published_date(rating_list):
            valid_from = next_date(rating_list)
        else:
            valid_from = rating_list.list_rules_on(next_date(rating_list)).valid_from
        day = valid_from or next_date(rating_list)
        borrowed_before = rating_list.rules_on(day).uses_standard_ratings
        values = {"rule_set": rules.name, "options": options_of(rules)}
        chosen, _ = rating_list.rules.update_or_create(
            valid_from=valid_from, defaults=values | {"chosen": True}
        )
        what = say("Rules set to {rules}.", rules=rules.name)
        change = record_change(by, rating_list, what, valid_from=str(valid_from or ""), **values)
        mark_list(rating_list, day, change)
        if rules.uses_standard_ratings and not borrowed_before:
            take_usual_standard_list(rating_list, day, by)
        return chosen


def later_rules(rating_list: RatingList, day: date) -> ListRules | None:
    """Return the first change of rules after that day."""
    return rating_list.rules.filter(valid_from__gt=day).order_by("valid_from").first()


def _describe(
    rating_list: RatingList,
    name: str | None,
    category: str | None,
    calendar: str | None,
    rules: RuleSet,
    by: User | None,
) -> None:
    """Save the list's name, category and calendar. None leaves one unchanged."""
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
