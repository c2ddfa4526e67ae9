"""Imported history as periods that can be replayed. Its lists are read, and never computed."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

import numpy as np
from django.db.models import QuerySet

from ratings.base.locks import consistent_read
from ratings.engine.columns import NO_RATING, UNKNOWN_GAMES, Ints, Period, Standings, Status
from ratings.engine.lines import Lines
from ratings.engine.period import Outcome
from ratings.engine.working import Working
from ratings.lab.replaying import Rated
from ratings.lists.compute.fetching import column_for, locate
from ratings.lists.compute.game_rows import GameRows, PeriodGames
from ratings.lists.compute.history import Snapshot
from ratings.lists.compute.inputs import Inputs
from ratings.lists.compute.roster import Roster
from ratings.lists.models import PastList, RatingList
from ratings.lists.past_entries import PastEntries
from ratings.players.merged_records import final_merges
from ratings.tournaments.models import Game

NO_GAMES = PeriodGames(GameRows.build(0), {})


class _Listed(NamedTuple):
    """A published list, with each person once."""

    players: Ints
    clubs: Ints
    member: Ints
    rank: Ints
    standings: Standings


def past_lists_from_first(rating_list: RatingList) -> QuerySet[PastList]:
    """Select the past dates from the first list on. Earlier games have no ratings to start from."""
    first = rating_list.past_lists.with_entries().first()
    return rating_list.past_lists.filter(date__gte=first.date if first else date.max)


def read_imported(rating_list: RatingList, opening: Rated | None, until: date) -> list[Rated]:
    """Read the past dates up to `until`. The opening list ends them, with the games behind it."""
    with consistent_read():
        stored = {
            each.date: each for each in past_lists_from_first(rating_list).filter(date__lte=until)
        }
        reader = _Reader(rating_list, _one_id_each(opening))
        periods: list[Rated] = []
        for day in sorted({*stored, *([opening.date] if opening else [])}):
            past_list, last = stored.get(day), periods[-1] if periods else None
            if opening and day == opening.date:
                listed = _listed_in(opening)
            elif past_list and past_list.digest:
                listed = reader.listed(past_list)
            else:
                listed = _listed_in(periods[-1])
            games = reader.games(past_list) if last and past_list else NO_GAMES
            periods.append(reader.period(day, listed, games, last))
        return periods


def _listed_in(rated: Rated) -> _Listed:
    read, outcome = rated.inputs, rated.outcome
    member = read.period.facts.member.astype(np.int32)
    return _Listed(read.players, read.clubs, member, outcome.rank, outcome.after)


def _one_id_each(opening: Rated | None) -> dict[int, int]:
    """Map merged records to one id: the one that is rated on the opening list, if there is one."""
    merges = final_merges()
    rated = set(opening.inputs.players[opening.ratings > NO_RATING].tolist() if opening else [])
    kept = {to: record for record, to in merges.items() if record in rated and to not in rated}
    return {record: kept.get(to, to) for record, to in merges.items()} | kept


class _Reader(NamedTuple):
    rating_list: RatingList
    aliases: dict[int, int]

    def people(self, records: Ints) -> Ints:
        ids, rows = np.unique(records, return_inverse=True)
        return np.array([self.aliases.get(each, each) for each in ids.tolist()], np.int32)[rows]

    def listed(self, past_list: PastList) -> _Listed:
        _, entries = PastEntries.read(past_list.entries.all())
        places, standings = entries.places, entries.standings
        uncounted = (standings.games == 0) & (standings.status != Status.PROVISIONAL)
        standings.games[uncounted & (standings.rating > NO_RATING)] = UNKNOWN_GAMES
        people = self.people(places.player)
        # Of two records of one person, a rated one counts, and then the one that was kept.
        order = np.lexsort((people != places.player, standings.rating == NO_RATING))
        players, first = np.unique(people[order], return_index=True)
        places, standings = places.take(order[first]), standings.take(order[first])
        return _Listed(players, places.club, np.sign(places.position), places.rank, standings)

    def games(self, past_list: PastList) -> PeriodGames:
        found = PeriodGames.fetch(
            Game.objects.valid().filter(past_ratings__file__in=list(past_list.files.all()))
        )
        white, black = map(self.people, (found.rows.white_player, found.rows.black_player))
        rows = replace(found.rows, white_player=white, black_player=black)
        return replace(found, rows=rows.take((white != black) | (white == 0)))

    def period(self, day: date, listed: _Listed, stored: PeriodGames, last: Rated | None) -> Rated:
        """Join a list to the one before. Whoever is not on it keeps their last standing."""
        rules = self.rating_list.rules_on(day)
        previous_date = last.date if last else self.rating_list.calendar.before(day)
        own = Snapshot(day, rules, listed.players, listed.standings)
        earlier = last.snapshot() if last else own
        sides = (stored.rows.white_player, stored.rows.black_player)
        players = np.unique(np.concatenate([earlier.players, listed.players, *sides]))
        players = players[players > 0]
        before = earlier.standings_for(players)
        after = before.copy()
        after.put(locate(players, listed.players)[0], listed.standings)
        clubs, member, rank = (
            column_for(players, listed.players, column)
            for column in (listed.clubs, listed.member, listed.rank)
        )
        joined = np.ones(len(players), np.bool_)
        roster = Roster(self.rating_list, day, None, players, clubs, member > 0, joined, {})
        games, ids = stored.for_engine(roster)
        period = Period(day, previous_date, games, roster.facts(rules, previous_date))

        # Ratings that moved without games on record cannot be followed, so the list opens anew.
        moved = (after.rating != before.rating) & (before.rating > NO_RATING)
        opens = last is None or bool(moved.any() and not len(games))
        lines = Lines(before.rating, games)
        played = lines.count(np.flatnonzero(lines.one_per_game())).astype(np.int32)
        inputs = Inputs(rules, players, clubs, after if opens else before, period, ids, opens)
        return Rated(inputs, Outcome(after, rank, played, Working(lines), rules.scoring), True)
