"""Which category a report's games are rated in."""

from ratings.formats.event import Event
from ratings.tournaments.models import Category
from ratings.words import Refusal, say


def category_named(name: str) -> Category:
    """By its short name or its name, in any letter case."""
    categories = {category.slug: category for category in Category.objects.all()}
    for category in categories.values():
        if name.casefold() in (category.slug.casefold(), category.name.casefold()):
            return category
    valid = ", ".join(categories)
    raise Refusal(
        say("There is no category “{name}”. Choose from: {valid}.", name=name, valid=valid)
    )


def likely_category(event: Event) -> Category | None:
    """The file's hint, else the only one that is scored its way, else the only or usual one."""
    categories = {category.slug: category for category in Category.objects.all()}
    if event.category in categories:
        return categories[event.category]
    scoring = Category.Scoring.CHESS
    if event.has_placings:
        scoring = Category.Scoring.PLACINGS
    elif event.category == "draughts":
        scoring = Category.Scoring.DRAUGHTS
    fitting = [category for category in categories.values() if category.scoring == scoring]
    for choice in (fitting, list(categories.values())):
        if len(choice) == 1:
            return choice[0]
    return categories.get("standard")
