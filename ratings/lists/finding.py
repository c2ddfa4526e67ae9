"""Finding rating lists."""

from ratings.lists.models import RatingList
from ratings.words import Refusal, say


def list_named(slug: str) -> RatingList:
    rating_list = RatingList.objects.filter(slug=slug).first()
    if rating_list is None:
        valid = ", ".join(RatingList.objects.values_list("slug", flat=True))
        raise Refusal(
            say("There is no list “{slug}”. Choose from: {valid}.", slug=slug, valid=valid)
        )
    return rating_list


def standard_lists_first() -> list[RatingList]:
    """Return all lists, each after the standard list whose ratings it reads."""
    return sorted(RatingList.objects.all(), key=lambda each: each.standard_list_id is not None)
