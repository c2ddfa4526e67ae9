"""What speaks for and against each player whom an entrant might be."""

from collections.abc import Collection
from datetime import date, timedelta

from django.db.models import F

from ratings.formats.event import Entrant
from ratings.names import fold
from ratings.players.models import Membership
from ratings.tournaments.matching.directory import rows_where
from ratings.tournaments.matching.ids import GivenIds
from ratings.tournaments.matching.likeness import CLOSEST_FIRST, digits_swapped
from ratings.tournaments.matching.match import Candidate, Known, Likeness, Ratings, Strength

CLOSE_RATINGS = 50
DISTANT_RATINGS = 400
MASTER = 2000
LONG_INACTIVE = timedelta(days=5 * 365)


class Evidence:
    def __init__(self, players: Collection[int], ratings: Ratings, day: date) -> None:
        self._day = day
        self._strengths = ratings(players) if players else {}
        self._members: set[int] = set()
        self._clubs: dict[int, tuple[str, str]] = {}
        begun = Membership.objects.order_by(F("start").asc(nulls_first=True))
        rows = begun.values_list("player", "club__code", "club__name", "end")
        for player, code, name, end in rows_where(rows, "player", players):
            self._clubs[player] = (code or "", name or "")
            if end is None or end >= day:
                self._members.add(player)

    def weigh(self, entrant: Entrant, ids: GivenIds, player: Known, how: Likeness) -> Candidate:
        rating, last_played = self._strengths.get(player.key, Strength())
        code, club = self._clubs.get(player.key, ("", ""))
        member = player.key in self._members
        candidate = Candidate(player, how, club or code, rating, last_played, member)
        verdicts = {
            "id": _ids_agree(ids, player),
            "birth_year": years_agree(entrant, player),
            # Clubs are written in many ways, and change, so another club says nothing.
            "club": (bool(entrant.club) and fold(entrant.club) in (fold(code), fold(club))) or None,
            "rating": self._ratings_agree(entrant, candidate),
        }
        for what, agrees in verdicts.items():
            if agrees is not None:
                (candidate.agrees if agrees else candidate.differs).add(what)
        return candidate

    def _ratings_agree(self, entrant: Entrant, candidate: Candidate) -> bool | None:
        if not candidate.rating:
            return None
        if entrant.rating:
            gap = abs(entrant.rating - candidate.rating)
            return True if gap <= CLOSE_RATINGS else False if gap > DISTANT_RATINGS else None
        if candidate.rating < MASTER or years_agree(entrant, candidate.player):
            return None
        if candidate.last_played:
            active = self._day - candidate.last_played < LONG_INACTIVE
        else:
            active = candidate.is_member
        # A format that gives a birth year or sex would have given a master's rating too.
        return None if active and not (entrant.birth_year or entrant.sex) else False


def years_agree(entrant: Entrant, player: Known) -> bool | None:
    if entrant.birth_year and player.birth_year:
        return entrant.birth_year == player.birth_year
    return None


def _ids_agree(ids: GivenIds, player: Known) -> bool | None:
    pairs = ((ids.member_id, player.member_id), (ids.fide_id, player.fide_id))
    verdicts = [given == own or digits_swapped(given, own) for given, own in pairs if given and own]
    return any(verdicts) if verdicts else None


def ranked(candidates: Collection[Candidate]) -> list[Candidate]:
    return sorted(
        candidates,
        key=lambda each: (
            CLOSEST_FIRST.index(each.likeness) + 2 * len(each.differs) - 2 * len(each.agrees),
            not each.is_member,
            each.player.key,
        ),
    )
