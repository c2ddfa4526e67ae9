"""A past list's entries: the file's figures, and what follows from the dates around it."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields, replace
from datetime import date

import numpy as np
from django.db.models import QuerySet

from ratings.base.bulk import BATCH, fetch_rows, insert_rows, update_rows
from ratings.engine import listing
from ratings.engine.arithmetic import Numbers
from ratings.engine.columns import NO_RATING, UNKNOWN_GAMES, Facts, Ints, Standings, Status
from ratings.engine.rule_set import RuleSet
from ratings.formats.members.row import MemberRow
from ratings.lists.compute.computing import entry_totals
from ratings.lists.compute.entries import NO_CHANGE, Places, read_columns, stored_values
from ratings.lists.compute.fetching import OrZero, column_for, fetch_ints
from ratings.lists.models import PastEntry, PastList
from ratings.offline.member_standings import check_figures, standings_of
from ratings.players.merged_records import final_merges, with_merged
from ratings.players.models import Player
from ratings.tournaments.models import Game


@dataclass(frozen=True)
class PastEntries:
    places: Places
    standings: Standings

    @classmethod
    def of(
        cls,
        rows: Sequence[MemberRow],
        players: Sequence[int],
        clubs: Sequence[int],
        rules: RuleSet,
        day: date,
    ) -> "PastEntries":
        """Take the file's figures as they are. The rules give only what it lacks, and the order."""
        check_figures(rows, rules)
        standings = standings_of(rows)
        uncounted = standings.games == UNKNOWN_GAMES
        standings.games[uncounted] = 0
        established = uncounted | rules.is_established(standings)
        usual = np.where(established, Status.ESTABLISHED, Status.PROVISIONAL)
        status = np.where(standings.status == Status.UNRATED, usual, standings.status)
        standings.status[:] = np.where(standings.rating > NO_RATING, status, Status.UNRATED)
        if not any(row.rating_class for row in rows):
            listing.give_missing_classes(rules, standings)
        facts = Facts.build(len(rows), member=[_is_member(row, day) for row in rows])
        rank = listing.ranks(rules, standings, facts)
        order = listing.in_order(rank, standings, facts)
        position = np.zeros(len(rows), np.int32)
        position[order] = np.arange(1, len(order) + 1)
        places = Places.build(len(rows), player=players, club=clubs, position=position, rank=rank)
        return cls(places, standings)

    def write(self, past_list: PastList) -> None:
        """Store them in place of the list's entries. Its games and the list before come first."""
        places, games = self.derived(past_list)
        self.save_totals(past_list, places, games)
        past_list.entries.all().delete()
        columns, order = places.columns() | self.standings.columns(), np.argsort(places.position)
        for start in range(0, len(order), BATCH):
            part = order[start : start + BATCH]
            values = [stored_values(name, column[part]) for name, column in columns.items()]
            rows = zip([past_list.pk] * len(part), *values, strict=True)
            insert_rows(PastEntry, ["past_list", *columns], rows)

    @classmethod
    def read(cls, entries: QuerySet[PastEntry]) -> tuple[Ints, "PastEntries"]:
        """Return the stored entries' ids, and the entries."""
        names = [column.name for column in (*fields(Places), *fields(Standings))]
        columns = read_columns(entries, ["id", *names])
        ids = columns.pop("id")
        places = Places.build(len(ids), **{c.name: columns.pop(c.name) for c in fields(Places)})
        return ids, cls(places, Standings.build(len(ids), **columns))

    def derived(
        self, past_list: PastList, only: Collection[int] | None = None
    ) -> tuple[Places, int]:
        """Work out the changes and the period's games, and count the date's games.

        A date without results takes the period's games from the game counts.
        """
        players, ratings = self.places.player, self.standings.rating
        earlier = PastList.objects.with_entries().filter(
            rating_list=past_list.rating_list_id, date__lt=past_list.date
        )
        before = PastEntry.objects.filter(past_list=earlier.last() or 0)
        before = before if only is None else before.filter(player__in=only)
        owners, old_ratings, old_games = fetch_ints(before, "player_id", OrZero("rating"), "games")
        old = _for_each(players, owners, old_ratings)
        if past_list.files.exists():
            played, games = _games_played(past_list, only)
            period_games = _for_each(players, np.array(list(played)), list(played.values()))
        else:
            counted, games = _for_each(players, owners, old_games + 1), 0
            period_games = np.maximum(self.standings.games - (counted - 1), 0) * (counted > 0)
        change = np.where((old > NO_RATING) & (ratings > NO_RATING), ratings - old, NO_CHANGE)
        return replace(self.places, change=change, period_games=period_games), games

    def differing(self, new: Places) -> Numbers:
        old = self.places
        return np.flatnonzero((new.change != old.change) | (new.period_games != old.period_games))

    def save_totals(self, past_list: PastList, places: Places, games: int) -> None:
        rules = past_list.rating_list.rules_on(past_list.date)
        totals = entry_totals(places, self.standings, rules)
        past_list.totals = totals | {"games": games, "too_late": 0}
        past_list.save()


def refresh_entries(past_list: PastList) -> None:
    """Bring a stored date up to date with its games, and with the list before it."""
    ids, stored = PastEntries.read(past_list.entries.all())
    new, games = stored.derived(past_list)
    stored.save_totals(past_list, new, games)
    rows = stored.differing(new)
    values = stored_values("change", new.change[rows]), new.period_games[rows].tolist()
    changed = zip(*values, ids[rows].tolist(), strict=True)
    update_rows(PastEntry, ["change", "period_games"], changed)


def follow_merge(*players: Player) -> None:
    """Refresh the past lists on which a merge of these players, or undoing it, changes a row."""
    records = with_merged(player.pk for player in players)
    theirs = PastEntry.objects.filter(player__in=records)
    for past_list in PastList.objects.filter(pk__in=theirs.values("past_list")):
        _, stored = PastEntries.read(theirs.filter(past_list=past_list))
        if len(stored.differing(stored.derived(past_list, records)[0])):
            refresh_entries(past_list)


def _is_member(row: MemberRow, day: date) -> bool:
    return row.affiliated is not False and (row.member_from or day) <= day <= (
        row.member_until or day
    )


def _games_played(past_list: PastList, only: Collection[int] | None) -> tuple[Counter[int], int]:
    """Count the date's games for each player, and in all. A game of many players counts once."""
    games = Game.objects.filter(
        past_ratings__file__in=past_list.files.all(), played=True, dropped=False
    )
    if only is not None:
        games = games.of_players(*only)
    rows = list(
        fetch_rows(games.values_list("white__player", "black__player", "tournament", "table"))
    )
    pairs = [row for row in rows if not row[3]]
    seats = {(player, *row[2:]) for row in rows if row[3] for player in row[:2]}
    played = Counter(row[0] for row in pairs) + Counter(row[1] for row in pairs)
    played.update(seat[0] for seat in seats)
    del played[None]
    return played, len(pairs) + len({seat[1:] for seat in seats})


def _for_each(players: Ints, owners: Ints, values: Sequence[int] | Ints) -> Ints:
    """Return each player's value: their own, or else that of a record merged with theirs, or 0."""

    def look_up(wanted: Ints, among: Ints) -> Ints:
        ids, rows = np.unique(wanted, return_inverse=True)
        return column_for(ids, among, np.asarray(values))[rows]

    own = look_up(players, owners)
    if not (merges := final_merges()):
        return own
    persons = (np.array([merges.get(k, k) for k in each.tolist()]) for each in (players, owners))
    return np.where(own > 0, own, look_up(*persons))
