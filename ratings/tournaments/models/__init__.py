from ratings.tournaments.models.dispute import Dispute
from ratings.tournaments.models.game import Bye, EarlierResult, Game, Participant
from ratings.tournaments.models.organiser import Organiser
from ratings.tournaments.models.report import Report, Spelling
from ratings.tournaments.models.tournament import Category, Tournament

__all__ = [
    "Bye",
    "Category",
    "Dispute",
    "EarlierResult",
    "Game",
    "Organiser",
    "Participant",
    "Report",
    "Spelling",
    "Tournament",
]
