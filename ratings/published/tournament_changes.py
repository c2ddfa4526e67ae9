"""What one tournament did to its players' ratings, and what its unrated games may do."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import timedelta
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from django.db.models import Q

from ratings.formats.event import Entrant, Event, Pairing
from ratings.lists.compute.entries import sheet_of
from ratings.lists.compute.live import estimate_changes
from ratings.lists.models import Entry
from ratings.lists.periods import unrated_games
from ratings.players.merged_records import final_merges
from ratings.published.counting import Counting
from ratings.published.published_list import PublishedList, list_in_force
from ratings.published.sheet_changes import changes_in
from ratings.published.tournament_table import ParticipantRow
from ratings.tournaments.models import Tournament

_PAIRING_FIELDS = (
    *("white_score", "black_score", "played", "round", "day"),
    *("white_rating", "black_rating", "table"),
)


class Effect(NamedTuple):
    rating: int | None
    """The rating at the tournament's start."""
    change: Decimal | None = None
    """The tournament's share of the published sheets, before a period's sum is rounded."""
    period_change: int | None = None
    """The whole period's change, for rules that give a tournament no change of its own."""
    estimate: int | None = None


def effects(
    tournament: Tournament, counting: Counting | None, rows: Sequence[ParticipantRow]
) -> list[Effect]:
    """Return the effect on each row. Pass one page of rows, since only their games are read."""
    if counting is None or not rows:
        return [Effect(row.reported_rating) for row in rows]
    players = {row.player: row.player for row in rows if row.player}
    owners = players | final_merges(players)
    ratings = _ratings_on(list_in_force(counting.rating_list, tournament.start), owners)
    if tournament.rated_elsewhere:
        ratings = {
            r.player: r.reported_rating for r in rows if r.player and r.reported_rating
        } | ratings
    own, whole = _published(tournament, counting, owners)
    for owner, change in _past_changes(tournament, counting, owners):
        whole[owner] = whole.get(owner, 0) + change
    estimates = _estimated(tournament, counting, rows) if counting.due_on else {}
    return [
        Effect(ratings.get(player), own.get(player), whole.get(player), estimates.get(player))
        if (player := row.player)
        else Effect(row.reported_rating)
        for row in rows
    ]


def _ratings_on(published: PublishedList | None, owners: dict[int, int]) -> dict[int, int]:
    if published is None:
        return {}
    entries = published.entries.filter(player__in=owners, rating__isnull=False)
    return {owners[record]: rating for record, rating in entries.values_list("player", "rating")}


def _past_changes(
    tournament: Tournament, counting: Counting, owners: dict[int, int]
) -> Iterator[tuple[int, int]]:
    """Yield a player and their change, for each past period that rated a game of theirs here."""
    rating_list = counting.rating_list
    for day in counting.past_on:
        published = list_in_force(rating_list, day)
        if published is None or published.day != day:
            continue
        new = _ratings_on(published, owners)
        old = _ratings_on(list_in_force(rating_list, day - timedelta(days=1)), owners)
        games = tournament.games.valid().filter(
            played=True,
            past_ratings__past_list__rating_list=rating_list,
            past_ratings__past_list__date=day,
        )
        pairs = games.values_list("white__player", "black__player")
        playing = {owners[side] for pair in pairs for side in pair if side in owners}
        yield from (
            (player, new[player] - old[player]) for player in playing & new.keys() & old.keys()
        )


def _published(
    tournament: Tournament, counting: Counting, owners: dict[int, int]
) -> tuple[dict[int, Decimal], dict[int, int]]:
    """Return by player id the tournament's own change, and that of the periods it counted in.

    `owners` maps the id of each record, merged or not, to that of the surviving player.
    """
    editions = counting.rating_list.dates.filter(date__in=counting.rated_on).values("current")
    entries = Entry.objects.filter(edition__in=editions, player__in=owners)
    own: dict[int, Decimal] = defaultdict(Decimal)
    whole: dict[int, int] = defaultdict(int)
    for entry in entries.only("player", "edition", "change", "sheet").prefetch_related("edition"):
        sheet = sheet_of(entry)
        for change in changes_in(sheet, tournament.pk):
            own[owners[entry.player_id]] += change
        counted = any(line.counted and line.tournament == tournament.pk for line in sheet.lines)
        if counted and entry.change is not None:
            whole[owners[entry.player_id]] += entry.change
    return {player: _to_hundredths(change) for player, change in own.items()}, whole


def _to_hundredths(change: Decimal) -> Decimal:
    """Round to two decimals, but leave a whole number without any."""
    is_whole = change.as_tuple().exponent == 0
    return change if is_whole else change.quantize(Decimal("0.01"), ROUND_HALF_UP)


def _estimated(
    tournament: Tournament, counting: Counting, rows: Sequence[ParticipantRow]
) -> dict[int, int]:
    rating_list, sides = counting.rating_list, [row.participant for row in rows]
    games = unrated_games(rating_list).filter(
        Q(white__in=sides) | Q(black__in=sides), tournament=tournament
    )
    games = games.exclude(received_at__in=counting.late_receipts, deadline_waived=False)
    entrants: dict[tuple[int, int | None], int] = {}
    pairings = [
        Pairing(
            white=entrants.setdefault((game.white, game.white__player), len(entrants)),
            black=entrants.setdefault((game.black, game.black__player), len(entrants)),
            **dict(zip(_PAIRING_FIELDS, game[4:], strict=True)),
        )
        for game in games.order_by("sequence").values_list(
            "white", "white__player", "black", "black__player", *_PAIRING_FIELDS, named=True
        )
    ]
    if not pairings:
        return {}
    event = Event("", tournament.name, start=tournament.start, end=tournament.end)
    event.system, event.pairings = tournament.system, pairings
    event.entrants = [Entrant() for _side in entrants]
    players = [player for _participant, player in entrants]
    return {
        players[entrant] or 0: new - old
        for entrant, (old, new) in estimate_changes(rating_list, event, players).items()
        if old and new
    }
