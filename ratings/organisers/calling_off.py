"""An announced tournament that will not be played."""

from django.contrib.auth.models import User
from django.db import transaction

from ratings.base.changes import record_change
from ratings.tournaments.models import Tournament
from ratings.words import say


@transaction.atomic
def call_off(tournament: Tournament, by: User) -> None:
    """Take an announcement back. With no results either, the tournament is shown nowhere."""
    if Tournament.objects.filter(pk=tournament.pk, announced=True).update(announced=False):
        record_change(by, tournament, say("Called off."))
