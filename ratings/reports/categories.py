"""Which category a report's games are rated in."""

from ratings.formats.event import Event
from ratings.formats.parsing.speeds import speeds_named
from ratings.tournaments.models import Category
from ratings.words import Refusal, say


def category_named(name: str) -> Category:
    """Return the category with this short name or name, in any letter case or language."""
    categories = {category.slug: category for category in Category.objects.all()}
    for category in categories.values():
        if name.casefold() in (category.slug.casefold(), category.name.casefold()):
            return category
    translated = [
        category
        for category in categories.values()
        if name.casefold() in map(str.casefold, category.names.by_language.values())
    ]
    if len(translated) == 1:
        return translated[0]
    valid = ", ".join(categories)
    raise Refusal(
        say("There is no category “{name}”. Choose from: {valid}.", name=name, valid=valid)
    )


def is_hinted(event: Event) -> bool:
    """Tell whether the file says anything about the game or the speed of play."""
    return bool(event.category or event.speeds or event.may_be_draughts or event.has_placings)


def possible_categories(event: Event) -> list[Category]:
    """List the categories that the file's hints leave open. With two or more, someone must choose.

    Where no category suits the hints, all are open. A file with no hint gets the default alone.
    """
    categories = list(Category.objects.all())
    scorings = scorings_of(event)
    suited = [category for category in categories if category.scoring in scorings]
    if not is_hinted(event):
        usual = [category for category in categories if category.slug == "standard"]
        return suited if len(suited) == 1 else usual or suited or categories
    possible = {
        category
        for scoring in scorings
        for category in _at_speeds([each for each in suited if each.scoring == scoring], event)
    }
    return [category for category in suited if category in possible] or categories


def likely_category(event: Event) -> Category | None:
    """Return the one category that the file leaves open, or None if there are several."""
    possible = possible_categories(event)
    return possible[0] if len(possible) == 1 else None


def scorings_of(event: Event) -> list[str]:
    """List the ways of scoring that the event's games may have."""
    if event.has_placings:
        return [Category.Scoring.PLACINGS]
    if event.category == "draughts":
        return [Category.Scoring.DRAUGHTS]
    if event.may_be_draughts:
        return [Category.Scoring.CHESS, Category.Scoring.DRAUGHTS]
    return [Category.Scoring.CHESS]


def made_for(speed: str, categories: list[Category]) -> list[Category]:
    """Return the categories named after `speed`. Standard falls back on those with no speed."""
    named = {each: speeds_named(f"{each.slug} {each.name}") for each in categories}
    own = [category for category in categories if speed in named[category]]
    if speed == "standard" and not own:
        return [category for category in categories if not named[category]]
    return own


def _at_speeds(categories: list[Category], event: Event) -> list[Category]:
    """Filter by the event's speeds. A speed that has no category keeps them all."""
    kept = [each for speed in event.speeds for each in made_for(speed, categories) or categories]
    return kept or categories
