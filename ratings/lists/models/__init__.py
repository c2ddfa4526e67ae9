from ratings.lists.models.adjustment import Adjustment
from ratings.lists.models.conversion import Conversion
from ratings.lists.models.edition import Edition, EditionRecord, MissedGame, RatedGame, RatingDate
from ratings.lists.models.entry import Entry
from ratings.lists.models.mark import ChangeMark
from ratings.lists.models.rating_list import ListRules, RatingList

__all__ = [
    "Adjustment",
    "ChangeMark",
    "Conversion",
    "Edition",
    "EditionRecord",
    "Entry",
    "ListRules",
    "MissedGame",
    "RatedGame",
    "RatingDate",
    "RatingList",
]
