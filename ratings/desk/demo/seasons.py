"""The demo's calendar: which events are held in a period, and who comes to them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import accumulate
from random import Random

from ratings.desk.demo import names
from ratings.desk.demo.people import Person
from ratings.desk.demo.play import add_game, play_swiss, play_tables
from ratings.formats.event import Entrant, Event

LEAGUE_SHARE = 0.35
BOARDS, CLUBS_IN_A_DIVISION = 6, 12
GUESTS = 0.05
SEASONS = ("Winter", "Spring", "Summer", "Autumn")
TIME_CONTROL = "90 minutes and 30 seconds a move"


class Seasons:
    def __init__(self, random: Random, people: list[Person], towns: list[str], first: date) -> None:
        self.random, self.people, self.towns, self.first = random, people, towns, first
        self._names: Counter[str] = Counter()
        self._league_rounds: Counter[tuple[str, int]] = Counter()

    def chess(self, start: date, end: date, games: int) -> Iterator[Event]:
        """Yield events between the two days, with exactly `games` games in all."""
        members = [person for person in self.people if person.is_member(start + (end - start) / 2)]
        members = members if len(members) > 1 else self.people
        keenness = list(accumulate(person.keenness for person in members))
        left = games
        for event in self._league(members, start, end, int(games * LEAGUE_SHARE)):
            left -= len(event.pairings)
            yield event
        while left > 0:
            drawn = self.random.choices(
                members, cum_weights=keenness, k=self.random.randint(24, 80)
            )
            event = self.open(list({id(person): person for person in drawn}.values()), start, end)
            _cut_short(event, left)
            left -= len(event.pairings)
            yield event

    def open(self, players: Sequence[Person], start: date, end: date, guests: bool = True) -> Event:
        rounds = min(self.random.choice([5, 6, 7, 7, 9]), max(1, len(players) // 2))
        event, days = self._event("Open", "standard", start, end, rounds)
        strengths = self._enter(event, players)
        for _ in range(max(int(len(players) * GUESTS * guests), 2 - len(players))):
            strengths.append(self.random.gauss(1800, 250))
            event.entrants.append(self._guest(strengths[-1]))
        play_swiss(self.random, event, strengths, days)
        return event

    def draughts(self, players: Sequence[Person], start: date, end: date) -> Event:
        event, days = self._event("Draughts Cup", "draughts", start, end, min(7, len(players) // 2))
        play_swiss(self.random, event, self._enter(event, players), days)
        return event

    def board_game(self, players: Sequence[Person], start: date, end: date) -> Event:
        event, days = self._event("Games Weekend", "board-game", start, end, 4)
        event.system = event.time_control = ""
        play_tables(self.random, event, self._enter(event, players), days)
        return event

    def _event(
        self, kind: str, category: str, start: date, end: date, rounds: int
    ) -> tuple[Event, list[date]]:
        room = (end - start).days
        length = min(room, self.random.choice([2, 2, rounds - 1, 7 * (rounds - 1)]))
        first = start + timedelta(days=self.random.randint(0, room - length))
        days = [first + timedelta(days=length * n // max(1, rounds - 1)) for n in range(rounds)]
        town = self.random.choice(self.towns)
        name = f"{town} {SEASONS[(first.month - 1) // 3]} {kind} {first.year}"
        self._names[name] += 1
        if self._names[name] > 1:
            name += f", group {self._names[name]}"
        event = Event("demo", name, town, first, days[-1], "swiss", category, TIME_CONTROL)
        return event, days

    def _league(self, members: list[Person], start: date, end: date, games: int) -> Iterator[Event]:
        clubs: dict[int, list[Person]] = defaultdict(list)
        for person in members:
            clubs[person.club].append(person)
        teams = [clubs[club] for club in sorted(clubs) if len(clubs[club]) >= BOARDS]
        first_sunday = start + timedelta(days=6 - start.weekday())
        for week in range(0, (end - first_sunday).days + 1, 7):
            for top in range(0, len(teams) - 1, CLUBS_IN_A_DIVISION):
                division = teams[top : top + CLUBS_IN_A_DIVISION]
                games -= len(division) // 2 * BOARDS
                if games < 0:
                    return
                day = first_sunday + timedelta(days=week)
                yield self._league_round(top // CLUBS_IN_A_DIVISION + 1, division, day)

    def _league_round(self, number: int, division: list[list[Person]], day: date) -> Event:
        year = day.year - (day.month < 7)
        season = f"{year}–{(year + 1) % 100:02}"
        self._league_rounds[season, number] += 1
        name = (
            f"Interclubs {season}, division {number}, round {self._league_rounds[season, number]}"
        )
        event = Event("demo", name, "", day, day, "league", "standard", TIME_CONTROL)
        playing = self.random.sample(division, len(division) // 2 * 2)
        teams = [
            sorted(self.random.sample(club, BOARDS), key=lambda person: -person.strength)
            for club in playing
        ]
        strengths = self._enter(event, [person for team in teams for person in team])
        for home in range(0, len(strengths), 2 * BOARDS):
            for board in range(home, home + BOARDS):
                pair = (board, board + BOARDS) if board % 2 else (board + BOARDS, board)
                add_game(self.random, event, strengths, pair, 1, day)
        return event

    def _enter(self, event: Event, players: Sequence[Person]) -> list[float]:
        years = ((event.start or self.first) - self.first).days / 365
        event.entrants = [
            Entrant(person.row.name, person.row.member_id, birth_year=person.row.birth_year)
            for person in players
        ]
        return [person.strength + person.growth * min(years, 4) for person in players]

    def _guest(self, strength: float) -> Entrant:
        rating = round(self.random.gauss(strength, 50)) if strength > 1450 else None
        country = self.random.choice(["NED", "FRA", "GER"])
        return Entrant(names.person(self.random, "M"), rating=rating, federation=country)


def _cut_short(event: Event, games: int) -> None:
    del event.pairings[games:]
    last = event.pairings[-1]
    event.byes = [bye for bye in event.byes if (bye.round or 0) <= (last.round or 0)]
    event.end = last.day
