"""Filling an empty database with the demo."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise
from random import Random

from django.db import transaction
from django.utils import timezone

from ratings.base.models import Federation
from ratings.desk.demo import names
from ratings.desk.demo.accounts import create_accounts
from ratings.desk.demo.desk_work import leave_work_on_the_desk
from ratings.desk.demo.past import past_files
from ratings.desk.demo.people import Person, club_code, invent_people
from ratings.desk.demo.seasons import Seasons
from ratings.desk.demo.storing import store_events
from ratings.formats.event import Event
from ratings.formats.members.row import MemberRow
from ratings.history.importing import import_history
from ratings.lists.finding import list_named
from ratings.lists.models import Adjustment, Edition, RatingList
from ratings.lists.publish.opening import publish_opening
from ratings.lists.publish.publishing import publish
from ratings.lists.settings.setup import set_list
from ratings.members.importing.running import ImportChoices, MemberFile, import_members
from ratings.offline.member_standings import standings_of
from ratings.players.models import Club, Membership, Player
from ratings.tournaments.models import Tournament
from ratings.words import Refusal, say

MEMBERS_IN_A_CLUB = 37.5
SIDE_PLAYERS = 48
MOST_WITH_SIDE_LISTS = 20_000
"""A larger demo is for measuring one list, so it has no draughts, board game or past."""
MOST_PAST_YEARS, MOST_PAST_GAMES = 6, 900
REGIONS = ("North", "East", "South", "West")
MOST_LIVE_GAMES = 5_000

Days = tuple[date, date]
HoldEvent = Callable[[list[Person], date, date], Event]


@dataclass(frozen=True)
class Size:
    players: int
    games: int
    periods: int


def fill_demo(size: Size, seed: int, *, publishing: bool) -> None:
    with transaction.atomic():
        if any(model.objects.exists() for model in (Player, Club, Tournament, Edition)):
            raise Refusal(
                say("The demo needs an empty database. Set KLASSEMENT_HOME to a new folder.")
            )
        _Demo(size, Random(seed)).fill()
        if not publishing:  # The reports at its desk would keep `run_due` from publishing.
            RatingList.objects.update(hold_days=0)
    for rating_list in RatingList.objects.exclude(dates=None) if publishing else []:
        latest = rating_list.calendar.latest(timezone.localdate())
        if latest > rating_list.automatic_from:
            publish(rating_list, latest)


class _Demo:
    def __init__(self, size: Size, random: Random) -> None:
        self.size, self.random, self.today = size, random, timezone.localdate()
        self.national = list_named("national")
        self.dates = [self.national.calendar.latest(self.today)]
        for _ in range(size.periods):
            self.dates.insert(0, self.national.calendar.before(self.dates[0]))
        self.opening = self.dates[0]
        self.towns = names.towns(random, max(2, round(size.players / MEMBERS_IN_A_CLUB)))
        self.people = invent_people(
            random, size.players, len(self.towns), self.opening, self.dates[-1]
        )
        self.seasons = Seasons(random, self.people, self.towns, self.opening)
        self.side_games: list[tuple[HoldEvent, list[Person]]] = []

    def fill(self) -> None:
        Federation(id=1, name="Demo Federation", country="BEL", email="ratings@example.org").save()
        clubs = Club.objects.bulk_create(
            Club(
                code=club_code(club),
                name=names.club(self.random, town),
                place=town,
                region=REGIONS[club % len(REGIONS)],
            )
            for club, town in enumerate(self.towns)
        )
        self.organiser = create_accounts(clubs[0])
        members = MemberFile("demo", [person.row for person in self.people])
        import_members(members, ImportChoices(self.opening, self.national))
        self.keys = dict(Player.objects.values_list("member_id", "id"))
        Membership.objects.bulk_create(
            Membership(
                player_id=self._key(person), club=self.random.choice(clubs), start=person.returns_on
            )
            for person in self.people
            if person.returns_on and person.returns_on <= self.today
        )
        self._play_chess()
        if self.size.players <= MOST_WITH_SIDE_LISTS:
            self._play_side_games()
        RatingList.objects.exclude(dates=None).update(automatic_from=self.opening)
        self._adjust_someone()
        leave_work_on_the_desk(self.seasons, self.organiser, self.today)
        if self.size.players <= MOST_WITH_SIDE_LISTS:
            self._bring_the_past()
            self._play_running_side_games()

    def _key(self, person: Person) -> int:
        return self.keys[person.row.member_id]

    def _store(self, events: Iterable[Event]) -> None:
        store_events(self.random, events, self.keys, self.organiser)

    def _playing_days(self) -> list[Days]:
        """Return each period's first day, and the last on which a report meets the deadline."""
        margin = timedelta(days=self.national.deadline_days)
        return [(start, end - margin) for start, end in pairwise(self.dates)]

    def _running_days(self) -> Days:
        """Return the running period so far. Without games in it, a list is held on its date."""
        return self.dates[-1], max(self.dates[-1], self.today - timedelta(days=1))

    def _play_chess(self) -> None:
        for start, end in self._playing_days():
            self._store(self.seasons.chess(start, end, self.size.games))
        start, end = self._running_days()
        share = (end - start) / (self.national.calendar.after(start) - start)
        games = min(max(1, int(self.size.games * share)), MOST_LIVE_GAMES)
        self._store(self.seasons.chess(start, end, games))

    def _play_side_games(self) -> None:
        staying = [p for p in self.people if not (p.row.member_from or p.row.member_until)]
        for slug, rules, calendar, hold in [
            ("draughts", "kndb-2022", "half-yearly", self.seasons.draughts),
            ("board-game", "multiplayer", "quarterly", self.seasons.board_game),
        ]:
            rating_list = set_list(slug, rules=rules, category=slug, calendar=calendar)
            players = self.random.sample(staying, min(SIDE_PLAYERS, len(staying)))
            rows = [self._side_row(slug, person) for person in players]
            keys = [self._key(person) for person in players]
            publish_opening(rating_list, self.opening, keys, standings_of(rows))
            self.side_games.append((hold, players))
            self._hold_events(hold, players, self._playing_days())

    def _play_running_side_games(self) -> None:
        start, end = self._running_days()
        deadline = self.national.calendar.after(start) - timedelta(days=self.national.deadline_days)
        for hold, players in self.side_games:
            self._hold_events(hold, players, [(start, min(end, deadline))])

    def _hold_events(self, hold: HoldEvent, players: list[Person], periods: list[Days]) -> None:
        self._store(
            hold(self.random.sample(players, max(2, len(players) * 2 // 3)), start, end)
            for start, end in periods * 2
            if len(players) > 1
        )

    def _bring_the_past(self) -> None:
        years = min(self.size.periods, MOST_PAST_YEARS)
        games = min(self.size.games // 3, MOST_PAST_GAMES)
        if files := list(
            past_files(self.random, self.people, self.towns, self.opening, years, games)
        ):
            import_history(self.national, files)

    def _side_row(self, slug: str, person: Person) -> MemberRow:
        if slug != "draughts":
            return MemberRow("", "")
        rating = max(400, round(self.random.gauss(person.strength - 550, 60)))
        return MemberRow("", "", rating=rating, games=self.random.randint(30, 400))

    def _adjust_someone(self) -> None:
        foreigners = (p for p in self.people if p.row.rating and p.row.federation != "BEL")
        if person := next(foreigners, None):
            Adjustment.objects.create(
                rating_list=self.national,
                date=self.dates[-1],
                player_id=self._key(person),
                rating=max(1400, round(person.strength)),
                reason="Plays mostly abroad: set to the FIDE rating.",
            )
