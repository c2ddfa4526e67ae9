"""In a club, whoever plays is a member, and whoever was only typed by mistake is not."""

from collections.abc import Iterable
from datetime import date

from django.contrib.auth.models import User

from ratings.base.changes import record_change
from ratings.players.models import Membership, Player
from ratings.tournaments.models import Game
from ratings.words import say


def join_if_never_a_member(player_ids: Iterable[int], day: date, by: User | None) -> None:
    """Give a membership to those who have none at all, and would be taken for guests."""
    for player in Player.objects.filter(pk__in=list(player_ids), memberships=None):
        Membership.objects.create(player=player, start=day)
        record_change(by, player, say("Added as a member, from a report."))


def leave_if_never_played(player_ids: Iterable[int], day: date, by: User | None) -> None:
    """Take back the memberships that began on that day, of those who have no game left.

    The player stays on record, since an edition may have a row for them.
    """
    for player in Player.objects.filter(pk__in=list(player_ids)):
        joined = player.memberships.filter(start=day)
        if joined.exists() and not Game.objects.valid().of_players(player.pk).exists():
            joined.delete()
            record_change(by, player, say("No longer a member: their only game was undone."))
