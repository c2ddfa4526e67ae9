"""What the evening's page shows. None of it reads more as the years go by."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from django.utils import timezone

from ratings.lists.compute.live import live_rating
from ratings.lists.in_force import edition_before
from ratings.lists.models import Edition, Entry, RatedGame, RatingList
from ratings.players.merged_records import surviving
from ratings.players.models import Membership, Player
from ratings.reports.club.evening import evening_reports
from ratings.tournaments.models import Game, Participant, Tournament

RECENT_GAMES = 300
MOST_PLAYERS_SHOWN = 300
UNDO_WITHIN = timedelta(days=7)


class Seat(NamedTuple):
    place: int
    side: Participant

    @property
    def name(self) -> str:
        return self.side.player.name if self.side.player else self.side.name


@dataclass(frozen=True)
class EveningGame:
    report_id: int
    day: date
    seats: list[Seat]
    """White and black, or by place in a game of many players."""
    scores: tuple[int, int] | None
    """In half points, for a game of two."""

    @property
    def players(self) -> list[Player]:
        return [surviving(seat.side.player) for seat in self.seats if seat.side.player]

    def has_the_players_of(self, other: "EveningGame") -> bool:
        return {seat.side for seat in self.seats} == {seat.side for seat in other.seats}


class NewRating(NamedTuple):
    player: Player
    old: int | None
    rating: int | None
    deviation: int | None

    @property
    def change(self) -> int | None:
        return self.rating - self.old if self.rating and self.old else None


def recent_players_first() -> list[Player]:
    """List the members: those of the latest day of play by name, then of the day before, and so on.

    So the order holds still during an evening, except for whoever plays their first game of it.
    """
    latest = Game.objects.order_by("-day", "-pk")[:RECENT_GAMES]
    rows = latest.values_list("white__player", "black__player", "day", "dropped")
    played = {key: day for *keys, day, dropped in list(rows)[::-1] for key in keys if not dropped}
    members = Membership.objects.not_ended_before(timezone.localdate()).values("player")
    players = Player.objects.filter(pk__in=members, erased=False, merged_into=None)
    by_name = players.order_by("folded_name", "pk")
    ordered = sorted(by_name, key=lambda each: played.get(each.pk, date.min), reverse=True)
    return ordered[:MOST_PLAYERS_SHOWN]


def last_evening(rating_list: RatingList) -> list[EveningGame]:
    """List the games that stand of the past week's last evening, the newest first."""
    since = timezone.localdate() - UNDO_WITHIN
    recent = Tournament.objects.filter(end__gte=since).order_by("-end")
    for evening in (each for each in recent if each.category_id == rating_list.category_id):
        reports = evening_reports().filter(tournament=evening)
        games = Game.objects.valid().filter(tournament=evening, report__in=reports)
        by_report = defaultdict(list)
        for game in games.select_related("white__player", "black__player").order_by("-report"):
            by_report[game.report_id or 0].append(game)
        if by_report:
            return [_evening_game(key, pairs) for key, pairs in by_report.items()]
    return []


def _evening_game(report_id: int, pairs: list[Game]) -> EveningGame:
    first = pairs[0]
    if not first.table:
        seats = [Seat(0, first.white), Seat(0, first.black)]
        return EveningGame(report_id, first.day, seats, (first.white_score, first.black_score))
    taken = {s for g in pairs for s in (Seat(g.white_place, g.white), Seat(g.black_place, g.black))}
    return EveningGame(report_id, first.day, sorted(taken, key=lambda s: (s.place, s.name)), None)


def new_ratings(rating_list: RatingList, game: EveningGame) -> list[NewRating]:
    """Return the ratings in the edition that took the game in, with the change from the one before.

    On a list with fixed dates they are the unofficial ones. A held list gives none.
    """
    if not rating_list.is_continuous:
        lives = ((player, live_rating(rating_list, player)) for player in game.players)
        return [
            NewRating(player, live.old, live.new, live.deviation) for player, live in lives if live
        ]
    rated = RatedGame.objects.filter(rating_list=rating_list, game__report=game.report_id)
    row = rated.select_related("rating_date", "game__report").first()
    if row is None or row.game.report is None:
        return []
    editions = Edition.objects.published().filter(rating_date=row.rating_date).order_by("number")
    after = editions.filter(published_at__gte=row.game.report.accepted_at).first()
    if after is None:
        return []
    before = editions.filter(number__lt=after.number).last()
    old = _ratings(before or edition_before(rating_list, row.rating_date.date), game.players)
    new = _ratings(after, game.players)
    return [NewRating(player, old[player.pk][0], *new[player.pk]) for player in game.players]


def _ratings(
    edition: Edition | None, players: list[Player]
) -> dict[int, tuple[int | None, int | None]]:
    """Return each player's rating and deviation."""
    entries = edition.entries.filter(player__in=players) if edition else Entry.objects.none()
    found = {row[0]: row[1:] for row in entries.values_list("player", "rating", "deviation")}
    return {player.pk: found.get(player.pk, (None, None)) for player in players}
