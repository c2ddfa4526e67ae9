"""Who plays for which federation. Only another country's code makes someone foreign."""

from django.db.models import Q, QuerySet
from django.db.models.functions import Upper
from django.db.models.lookups import In

from ratings.formats.countries import CODES
from ratings.players.models import Player


def is_foreign(own_code: str, path: str = "") -> Q:
    """Select the players of another federation. `path` leads to the player, as in `player__`."""
    return Q(In(Upper(f"{path}federation"), sorted(CODES - {own_code.upper()})))


def unknown_federations(players: QuerySet[Player], own_code: str) -> list[str]:
    """Return what these players have for a federation that is neither our code nor another."""
    texts = players.filter(merged_into=None).order_by().values_list("federation", flat=True)
    known = CODES | {own_code.upper(), ""}
    return sorted(text for text in texts.distinct() if text.upper() not in known)
