"""In a club, whoever plays is a member, and whoever was only typed by mistake is not."""

from collections.abc import Iterable
from datetime import date

from django.contrib.auth.models import User
from django.utils import timezone

from ratings.base.changes import record_change
from ratings.lists.dates import first_open_day
from ratings.players.models import Membership, Player
from ratings.tournaments.models import Game
from ratings.words import say


def first_day_to_join() -> date:
    """Return the earliest start of a membership that asks for no correction of a list."""
    return min(first_open_day(), timezone.localdate())


def join_if_never_a_member(player_ids: Iterable[int], day: date, by: User | None) -> None:
    """Make members from that day of those who would be guests: they never were, or not yet."""
    begun = Membership.objects.begun_by(timezone.localdate()).values("player")
    for player in Player.objects.filter(pk__in=list(player_ids)).exclude(pk__in=begun):
        membership = player.memberships.order_by("start").first() or Membership(player=player)
        membership.start = day
        membership.save()
        record_change(by, player, say("Member from their first game, on {day}.", day=day))


def leave_if_never_played(player_ids: Iterable[int], day: date, by: User | None) -> None:
    """Take back the memberships that began on that day, of those who have no game left.

    The player stays on record, since an edition may have a row for them.
    """
    for player in Player.objects.filter(pk__in=list(player_ids)):
        joined = player.memberships.filter(start=day)
        if joined.exists() and not Game.objects.valid().of_players(player.pk).exists():
            joined.delete()
            record_change(by, player, say("No longer a member: their only game was undone."))
