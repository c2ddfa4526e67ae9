"""Entrants who become members when their report is accepted."""

from datetime import date

from django.contrib.auth.models import User
from django.db.models import Q
from django.db.models.functions import Length

from ratings.base.changes import record_change
from ratings.base.locks import lock_records
from ratings.formats.event import Entrant
from ratings.players.models import Club, Membership, Player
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
        player = Player.objects.create(
            member_id=str(number),
            name=entrant.name,
            birth_year=entrant.birth_year,
            sex=entrant.sex,
            federation=entrant.federation,
            title=entrant.title,
            fide_id=given_ids(entrant, review.id_kind).fide_id,
        )
        Membership.objects.create(player=player, club=_club(entrant), start=member_from)
        record_change(by, player, say("Added as a member, from a report."), report=report.pk)
        enrolled[match.entrant] = FoundPlayer(
            player.pk, *(getattr(player, n) for n in FoundPlayer._fields[1:])
        )
    for match in review.matches:
        if match.decision is Decision.NEW:
            match.decision = Decision.MEMBER
            match.player = enrolled[match.entrant if match.same_as is None else match.same_as]
            report.choices[str(match.entrant)] = match.key
    report.save(update_fields=["choices"])


def next_member_number() -> int:
    """Return one more than the highest member id that is a number."""
    numbers = Player.objects.filter(member_id__regex=r"^[1-9][0-9]{0,17}$")
    highest = numbers.order_by(Length("member_id"), "member_id").values_list("member_id").last()
    return int(highest[0]) + 1 if highest else 1


def _club(entrant: Entrant) -> Club | None:
    if not entrant.club:
        return None
    return Club.objects.filter(Q(code=entrant.club) | Q(name__iexact=entrant.club)).first()
