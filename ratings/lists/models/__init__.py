from ratings.lists.models.adjustment import Adjustment
from ratings.lists.models.conversion import Conversion
from ratings.lists.models.edition import Edition, EditionRecord, MissedGame, RatedGame, RatingDate
from ratings.lists.models.entry import BaseEntry, Entry
from ratings.lists.models.hold import Hold, Notice
from ratings.lists.models.live import LiveEntry, LiveMark, LiveRanking
from ratings.lists.models.mark import ChangeMark
from ratings.lists.models.past import (
    ErasedName,
    FormerMember,
    PastEntry,
    PastFile,
    PastGame,
    PastList,
)
from ratings.lists.models.rating_list import ListRules, RatingList

__all__ = [
    "Adjustment",
    "BaseEntry",
    "ChangeMark",
    "Conversion",
    "Edition",
    "EditionRecord",
    "Entry",
    "ErasedName",
    "FormerMember",
    "Hold",
    "ListRules",
    "LiveEntry",
    "LiveMark",
    "LiveRanking",
    "MissedGame",
    "Notice",
    "PastEntry",
    "PastFile",
    "PastGame",
    "PastList",
    "RatedGame",
    "RatingDate",
    "RatingList",
]
