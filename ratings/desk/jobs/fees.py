"""Counting each organiser's rated games, and who played them without being a member."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.urls import reverse

from ratings.base.jobs import job_task
from ratings.base.locks import consistent_read
from ratings.base.models import Job
from ratings.lists.models import RatingDate
from ratings.lists.non_members import games_as_non_member
from ratings.names.folding import fold
from ratings.tournaments.models import Game, Participant, Tournament
from ratings.tournaments.models.game import GAME_COUNT

FEE_COLUMNS = (
    *("list", "rating_date", "organiser", "email", "club", "tournaments", "games"),
    *("non_members", "non_member_names"),
)


class Payer(NamedTuple):
    organiser: str
    email: str
    club: str


@dataclass
class Account:
    """What one organiser and club had rated in a period."""

    tournaments: int = 0
    games: int = 0
    non_members: list[tuple[Participant, int]] = field(default_factory=list)
    """Each with their games, once for each tournament."""

    @property
    def names(self) -> list[str]:
        """Name each non-member once, a player on record with their id."""
        people = {
            side.player_id or side.name_key or -side.pk: (
                f"{_name(side)} ({side.player.member_id})" if side.player else _name(side)
            )
            for side, _ in self.non_members
        }
        return list(people.values())


@job_task("fees.count")
def count_for_fees(job: Job, dates: list[int]) -> dict[str, Any]:
    rating_dates = RatingDate.objects.filter(pk__in=dates).select_related("rating_list")
    rows = []
    non_members: list[dict[str, Any]] = []
    for done, rating_date in enumerate(rating_dates.order_by("rating_list", "date")):
        job.progress(done, len(dates))
        period = (str(rating_date.rating_list), str(rating_date.date))
        with consistent_read():
            accounts = _accounts(rating_date)
        for payer, account in sorted(accounts.items()):
            names = account.names
            counts = (account.tournaments, account.games, len(names))
            rows.append([*period, *payer, *counts, "; ".join(names)])
            non_members += _non_member_lines(period[0], payer, account)
    return {
        "url": reverse("admin:tournaments_tournament_fees_counted", args=[job.pk]),
        "rows": rows,
        "non_members": non_members,
    }


def _accounts(rating_date: RatingDate) -> dict[Payer, Account]:
    """Count the period's played, valid games for each organiser and club."""
    games = Game.objects.valid().filter(ratings__rating_date=rating_date, played=True)
    counts = dict(games.values_list("tournament").annotate(count=GAME_COUNT))
    accounts: dict[Payer, Account] = defaultdict(Account)
    tournaments = Tournament.objects.select_related("organiser__user", "club").in_bulk(counts)
    for pk, tournament in tournaments.items():
        account = accounts[_payer(tournament)]
        account.tournaments += 1
        account.games += counts[pk]
    played = games_as_non_member(games)
    sides = Participant.objects.select_related("player").in_bulk(played).values()
    for side in sorted(sides, key=lambda each: (fold(_name(each)), each.pk)):
        side.tournament = tournaments[side.tournament_id]
        accounts[_payer(side.tournament)].non_members.append((side, played[side.pk]))
    return accounts


def _payer(tournament: Tournament) -> Payer:
    organiser = tournament.organiser
    email = organiser.user.email if organiser else ""
    return Payer(str(organiser or ""), email, str(tournament.club or ""))


def _name(side: Participant) -> str:
    return (side.player.name if side.player else side.name) or "…"


def _non_member_lines(list_name: str, payer: Payer, account: Account) -> Iterator[dict[str, Any]]:
    for side, games in account.non_members:
        yield {
            "name": _name(side),
            "id": side.player.member_id if side.player else "",
            "list": list_name,
            "organiser": payer.organiser or payer.club,
            "tournament": side.tournament.name,
            "games": games,
        }
