from ratings.players.models.membership import Club, Membership
from ratings.players.models.player import NameWord, OutsideRating, Player

__all__ = ["Club", "Membership", "NameWord", "OutsideRating", "Player"]
