"""Which reports and tournaments an account may see and report on."""

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from ratings.tournaments.models import Organiser, Report, Tournament


def organiser_of(user: User | None) -> Organiser | None:
    """Return the account's organiser record, if staff have approved it."""
    return Organiser.objects.filter(user=user, approved=True).first() if user else None


def visible_reports(user: User) -> QuerySet[Report]:
    """Return the user's reports and their club's, or all for staff who may view reports."""
    if user.is_staff and user.has_perm("tournaments.view_report"):
        return Report.objects.all()
    organiser = organiser_of(user)
    if organiser is None or organiser.club_id is None:
        return Report.objects.filter(sender=user)
    of_club = Q(tournament__club=organiser.club_id) & ~Q(state=Report.State.DRAFT)
    return Report.objects.filter(Q(sender=user) | of_club)


def own_tournaments(user: User) -> QuerySet[Tournament]:
    """Return the tournaments that the account or its club has announced or reported."""
    own = Q(
        pk__in=Report.objects.filter(sender=user).exclude(received_at=None).values("tournament")
    )
    if organiser := organiser_of(user):
        own |= Q(organiser=organiser)
        if organiser.club_id:
            own |= Q(club=organiser.club_id)
    return Tournament.objects.filter(own, rated_elsewhere=False)


def may_report_on(user: User | None, tournament: Tournament) -> bool:
    if tournament.rated_elsewhere:
        return False
    if user is None or (user.is_staff and user.has_perm("tournaments.change_report")):
        return True
    return own_tournaments(user).filter(pk=tournament.pk).exists()
