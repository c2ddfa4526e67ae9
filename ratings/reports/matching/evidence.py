"""Weigh the facts for and against each player whom an entrant might be."""

from collections.abc import Collection, Mapping
from datetime import date, timedelta
from heapq import nlargest
from itertools import chain, islice

from django.db.models import F

from ratings.base.bulk import rows_where
from ratings.formats.event import Entrant, Event
from ratings.formats.limits import HIGHEST_INPUT_RATING
from ratings.lists.in_force import latest_edition
from ratings.lists.models import RatingList
from ratings.names.folding import fold
from ratings.names.likeness import CLOSEST_FIRST, Likeness, digits_swapped
from ratings.players.models import Membership
from ratings.reports.matching.ids import GivenIds, given_ids
from ratings.reports.matching.match import Candidate, FoundPlayer, Strength

CLOSE_RATINGS = 50
DISTANT_RATINGS = 400
ROUND_RATING = 50
"""Starting ratings and floors are multiples of this, and many players share them."""
FIELD_FOR_GAPS = 50
USUAL_GAPS = 0.98
MASTER = 2000
CHILD = 14
FAR_ABOVE_THE_FIELD = 1000
SMALLEST_FIELD = 4
LARGE_FIELD = 20
NEARLY_ALL = 0.9
FIELD_SAMPLE = 1000
LONG_INACTIVE = timedelta(days=5 * 365)


class Evidence:
    """What is on record about the `players`, beside what the event says.

    `linked` holds the entrants found by id, and `only_bearers` those whose name one player has.
    Both give the player's key by entrant index.
    """

    def __init__(
        self,
        event: Event,
        id_kind: str,
        linked: Mapping[int, int],
        rating_list: RatingList | None,
        day: date,
        players: Collection[int],
        only_bearers: Mapping[int, int],
    ) -> None:
        self._day, self._list = day, rating_list
        self._strengths: dict[int, Strength] = {}
        self._members: set[int] = set()
        self._clubs: dict[int, tuple[str, str]] = {}
        field = dict(islice(linked.items(), FIELD_SAMPLE))
        self.look_up({*players, *field.values()})
        self._second_best = _second_best(event, self._strengths)
        self._usual_ids = _usual_ids(event, id_kind)
        self._widest_gap = _widest_gap(event, field | dict(only_bearers), self._strengths)

    def look_up(self, players: Collection[int]) -> None:
        """Fetch the ratings and clubs of these players, so that they can be weighed."""
        if not players:
            return
        self._strengths |= current_ratings(self._list, players)
        by_start = Membership.objects.order_by(F("start").asc(nulls_first=True))
        rows = by_start.values_list("player", "club__code", "club__name", "end")
        for player, code, name, end in rows_where(rows, "player", players):
            self._clubs[player] = (code or "", name or "")
            if end is None or end >= self._day:
                self._members.add(player)

    def weigh(
        self, entrant: Entrant, ids: GivenIds, player: FoundPlayer, how: Likeness
    ) -> Candidate:
        """Return the player as a candidate, with the facts that agree and those that differ."""
        rating, last_played = self._strengths.get(player.key, Strength())
        code, club = self._clubs.get(player.key, ("", ""))
        member = player.key in self._members
        candidate = Candidate(player, how, club or code, rating, last_played, member)
        candidate.id_swapped = any(digits_swapped(*pair) for pair in _id_pairs(ids, player))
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
        if rating and rating == entrant.rating and rating % ROUND_RATING:
            candidate.agrees.add("exact_rating")
        if not candidate.agrees and not any(ids) and self._expects_id(player):
            candidate.differs.add("no_id")
        return candidate

    def _expects_id(self, player: FoundPlayer) -> bool:
        """Tell whether the file would have given this player's id, as it does for nearly all."""
        return self._usual_ids[0] or (self._usual_ids[1] and bool(player.fide_id))

    def _ratings_agree(self, entrant: Entrant, candidate: Candidate) -> bool | None:
        """Tell whether the ratings agree, or None. An unrated entrant may rule out a master."""
        if not candidate.rating:
            return None
        if entrant.rating:
            gap = abs(entrant.rating - candidate.rating)
            return False if gap > self._widest_gap else True if gap <= CLOSE_RATINGS else None
        if candidate.rating < MASTER or years_agree(entrant, candidate.player):
            return None
        if candidate.last_played:
            active = self._day - candidate.last_played < LONG_INACTIVE
        else:
            active = candidate.is_member
        child = self._day.year - (entrant.birth_year or 0) <= CHILD
        towering = self._second_best + FAR_ABOVE_THE_FIELD <= candidate.rating
        return None if active and not child and not towering else False


def _usual_ids(event: Event, kind: str) -> list[bool]:
    """Tell for each kind in `GivenIds` whether nearly all entrants of a large event have one."""
    sample = [given_ids(entrant, kind) for entrant in event.entrants[:FIELD_SAMPLE]]
    enough = NEARLY_ALL * max(len(sample), LARGE_FIELD)
    return [sum(map(bool, column)) >= enough for column in zip(*sample, strict=True)]


def _widest_gap(event: Event, known: Mapping[int, int], strengths: Mapping[int, Strength]) -> int:
    """Return how far a member's rating in this file can be from the list's.

    That is twice what nearly all of a large field stay within, so nothing at all where the file
    took its ratings from this list.
    """
    pairs = (
        (event.entrants[at].rating, strengths.get(key, Strength()).rating)
        for at, key in known.items()
    )
    gaps = sorted(abs(given - own) for given, own in pairs if given and own)
    if len(gaps) < FIELD_FOR_GAPS:
        return DISTANT_RATINGS
    return min(DISTANT_RATINGS, 2 * gaps[int(USUAL_GAPS * len(gaps)) - 1])


def _second_best(event: Event, strengths: Mapping[int, Strength]) -> int:
    """Return the field's second highest rating, or the maximum for a very small field."""
    if len(event.entrants) < SMALLEST_FIELD:
        return HIGHEST_INPUT_RATING
    on_record = nlargest(2, (0, 0, *(each.rating or 0 for each in strengths.values())))
    games = event.pairings[:FIELD_SAMPLE]
    in_file = chain(
        (each.rating for each in event.entrants),
        (each.white_rating for each in games),
        (each.black_rating for each in games),
    )
    return max((on_record[1], *filter(None, in_file)))


def years_agree(entrant: Entrant, player: FoundPlayer) -> bool | None:
    if entrant.birth_year and player.birth_year:
        return entrant.birth_year == player.birth_year
    return None


def _id_pairs(ids: GivenIds, player: FoundPlayer) -> list[tuple[str, str]]:
    pairs = ((ids.member_id, player.member_id), (ids.fide_id, player.fide_id))
    return [(given, own) for given, own in pairs if given and own]


def _ids_agree(ids: GivenIds, player: FoundPlayer) -> bool | None:
    verdicts = [given == own or digits_swapped(given, own) for given, own in _id_pairs(ids, player)]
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


def current_ratings(rating_list: RatingList | None, keys: Collection[int]) -> dict[int, Strength]:
    edition = latest_edition(rating_list) if rating_list else None
    if edition is None:
        return {}
    rows = edition.entries.values_list("player", "rating", "last_played")
    return {key: Strength(*rest) for key, *rest in rows_where(rows, "player", keys)}
