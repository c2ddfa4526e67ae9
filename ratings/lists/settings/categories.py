"""How a list's rules bear on its category: which one it rates, and how results are written."""

from collections.abc import Iterator
from contextlib import contextmanager

from ratings.engine.rule_set import RuleSet
from ratings.lists.dates import last_published_date, next_date
from ratings.lists.models import Edition, RatingList
from ratings.tournaments.models import Category

STANDARD = "standard"


def usual_category(rating_list: RatingList, rules: RuleSet) -> str:
    """Return the slug of the category that these rules are for. A board game takes the list's."""
    return rules.usual_category or rating_list.slug


def category_to_follow(rating_list: RatingList, old: RuleSet, new: RuleSet) -> str | None:
    """Return the category to which other rules take a list that has only just been made.

    The list stays if it was given a category of its own, or if it would leave games, or the
    default category, without a list.
    """
    current, wanted = rating_list.category_id, usual_category(rating_list, new)
    if current != usual_category(rating_list, old) or wanted == current:
        return None
    if last_published_date(rating_list):
        return None
    unused = current != STANDARD and not rating_list.category.tournaments.exists()
    return wanted if unused or not _is_alone(rating_list) else None


@contextmanager
def scoring_follows(rating_list: RatingList) -> Iterator[None]:
    """Update the category's scoring if the `with` block changes the scoring in force.

    Rules are in force once they have rated a period, or at once if they are to rate the first.
    So a planned change shows in no crosstable. A category of several lists keeps its scoring.
    """
    before = _scoring_in_force(rating_list)
    yield
    after = _scoring_in_force(rating_list)
    if after != before and _is_alone(rating_list):
        Category.objects.filter(pk=rating_list.category_id).update(scoring=after)


def _scoring_in_force(rating_list: RatingList) -> str:
    periods = Edition.objects.of(rating_list).current().filter(is_opening=False)
    if legend := periods.values_list("legend", flat=True).last():
        return legend.get("scoring", Category.Scoring.CHESS)
    return rating_list.rules_on(next_date(rating_list)).scoring


def _is_alone(rating_list: RatingList) -> bool:
    others = RatingList.objects.exclude(pk=rating_list.pk)
    return not others.filter(category=rating_list.category_id).exists()
