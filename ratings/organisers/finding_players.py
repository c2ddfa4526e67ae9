"""Searches players for an organiser, with the details that tell namesakes apart."""

from django.contrib.auth.models import User
from django.utils import timezone

from ratings.lists.models import RatingList
from ratings.names.likeness import Likeness
from ratings.names.sifting import Found
from ratings.players.models import Membership, Player
from ratings.players.privacy import is_public
from ratings.players.search import search_players
from ratings.published.profiles import current_memberships
from ratings.reports.matching.evidence import current_ratings
from ratings.reports.matching.match import Candidate, FoundPlayer, Strength
from ratings.tournaments.access import organiser_of

MOST_FOUND, MOST_LOOKED_AT = 8, 100
MOST_OF_A_CLUB = 300


def find_players(text: str, user: User) -> Found[Player]:
    """Search for players, those of the user's club first.

    An organiser finds a hidden player by their id alone, which the pairing lists give.
    """
    players = search_players(text, MOST_LOOKED_AT, public=not user.is_staff)
    if not players.exact:
        with_id = Player.objects.filter(member_id=text.replace("\0", "").strip())
        players = Found(with_id.filter(erased=False, merged_into=None)) or players
    organiser = organiser_of(user)
    today = Membership.objects.on(timezone.localdate()).filter(player__in=players)
    club = organiser.club_id if organiser else None
    ours = set(today.filter(club=club).values_list("player", flat=True)) if club else set()
    exact, near = (
        sorted(each, key=lambda player: (player.member_id != text.strip(), player.pk not in ours))
        for each in (players.exact, players.near)
    )
    return Found(exact[:MOST_FOUND], near[: max(MOST_FOUND - len(exact), 0)])


def as_candidates(players: list[Player], category: str | None) -> list[Candidate]:
    """Describe the players with their club and rating."""
    rating_list = RatingList.objects.filter(category=category or "").first()
    ids = [player.pk for player in players]
    strengths = current_ratings(rating_list, ids) if ids else {}
    clubs = {pk: str(each.club or "") for pk, each in current_memberships(players).items()}
    return [
        Candidate(
            FoundPlayer(
                player.pk, player.member_id, player.name, player.birth_year, player.fide_id
            ),
            Likeness.OTHER,
            club=clubs.get(player.pk, ""),
            rating=strengths.get(player.pk, Strength()).rating,
            is_member=player.pk in clubs,
        )
        for player in players
    ]


def club_players(user: User) -> list[Player]:
    organiser = organiser_of(user)
    if organiser is None or organiser.club is None:
        return []
    members = organiser.club.memberships.on(timezone.localdate()).values("player")
    players = Player.objects.filter(is_public(), pk__in=members, merged_into=None)
    return list(players.order_by("folded_name")[:MOST_OF_A_CLUB])
