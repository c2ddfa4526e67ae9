"""Entrants who become members."""

from datetime import date

from django.contrib.auth.models import User
from django.db.models import Q

from ratings.base.changes import record_change
from ratings.base.locks import lock_records
from ratings.formats.event import Entrant
from ratings.names.folding import loose_pattern
from ratings.players.models import Club, Membership, Player
from ratings.players.numbers import next_member_number
from ratings.reports.matching.ids import given_ids
from ratings.reports.matching.match import Decision, FoundPlayer
from ratings.reports.review import Review
from ratings.words import say


def enrol_new_players(review: Review, member_from: date, by: User | None) -> None:
    """Create the new members, and point the review's matches and the report's choices to them."""
    new = review.new_players
    if not new:
        return
    lock_records()
    report, enrolled = review.report, {}
    for number, match in enumerate(new, next_member_number()):
        entrant = review.event.entrants[match.entrant]
        fide_id = given_ids(entrant, review.id_kind).fide_id
        player = add_member(entrant, str(number), fide_id, member_from, by, report=report.pk)
        enrolled[match.entrant] = FoundPlayer(
            player.pk, *(getattr(player, n) for n in FoundPlayer._fields[1:])
        )
    for match in review.matches:
        if match.decision is Decision.NEW:
            match.decision = Decision.MEMBER
            match.player = enrolled[match.entrant if match.same_as is None else match.same_as]
            report.choices[str(match.entrant)] = match.key
    report.save(update_fields=["choices"])


def add_member(
    entrant: Entrant, member_id: str, fide_id: str, start: date, by: User | None, **logged: object
) -> Player:
    """Create a player with the entrant's details, who is a member from `start`."""
    player = Player.objects.create(
        member_id=member_id,
        name=entrant.name,
        birth_year=entrant.birth_year,
        sex=entrant.sex,
        federation=entrant.federation,
        title=entrant.title,
        fide_id=fide_id,
    )
    Membership.objects.create(player=player, club=_club(entrant), start=start)
    record_change(by, player, say("Added as a member, from a report."), **logged)
    return player


def _club(entrant: Entrant) -> Club | None:
    if not entrant.club:
        return None
    named = Q(name__regex=f"^{loose_pattern(entrant.club)}$")
    return Club.objects.filter(Q(code=entrant.club) | named).first()
