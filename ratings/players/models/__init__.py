from ratings.players.models.membership import Club, Membership
from ratings.players.models.merge import Merge, Namesakes
from ratings.players.models.player import NameWord, OutsideRating, Player

__all__ = ["Club", "Membership", "Merge", "NameWord", "Namesakes", "OutsideRating", "Player"]
