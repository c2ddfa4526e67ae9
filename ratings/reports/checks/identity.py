"""Findings about games that could be either new or a repeat of one sent before."""

from collections import defaultdict
from collections.abc import Iterator
from math import inf

from ratings.formats.findings import Finding
from ratings.reports.comparing.difference import is_same_game
from ratings.reports.comparing.ledger import is_queued
from ratings.reports.comparing.rows import Pairs, Row, Rows, same_colours, same_result
from ratings.reports.review import Review
from ratings.words import N_

_MOVED = N_(
    "Games taken for earlier ones whose player or day is corrected: {count}. "
    "Check that they are not further games."
)
_REMATCHES = N_(
    "Games taken for a correction, since these players met on that day: {count}. "
    "If they met again, these are further games."
)
_MET_THAT_DAY = N_(
    "Games that are added though the same players already met on that day: {count}. "
    "Check that they are further games, and no correction."
)
_BESIDE_ANOTHER_DAY = N_(
    "Games that are added beside a like game of the same players on another day: {count}. "
    "If only the day was wrong, send the whole tournament instead."
)
_DOUBLE_BOOKED = N_(
    "Games that are added for a player who has another opponent at that time: {count}. "
    "If they replace those games, send the whole tournament instead."
)
_CHANGED_BACK = N_(
    "Games that another report has changed since, and that this one changes again: {count}. "
    "Check them."
)


def check(review: Review) -> Iterator[Finding]:
    version, report = review.version, review.report
    standing = {key: game.row for key, game in review.ledger.present().items()}
    known = {
        at: standing[key]
        for at, key in version.known.items()
        if key in standing and not review.ledger.is_overtaken(key, report)
    }
    spoken_for = version.touched
    others = {key: row for key, row in standing.items() if key not in spoken_for}
    new = {
        at: row
        for at, row in version.rows.items()
        if version.known.get(at) not in standing and at not in review.left_out
    }
    yield from review.finding(_changed_back(review), _CHANGED_BACK)
    yield from review.finding(_met_that_day(new, others), _MET_THAT_DAY)
    if report.corrects_id and report.was_typed:
        return  # Its sender has edited those very games.
    of_two = {at: row for at, row in new.items() if not row.table}
    yield from review.finding(_moved(review, known), _MOVED)
    yield from review.finding(_perhaps_rematches(version.rows, known), _REMATCHES)
    yield from review.finding(_perhaps_moved(of_two, others, bool(known)), _BESIDE_ANOTHER_DAY)
    yield from review.finding(
        _double_booked(of_two, others, report.partial is None), _DOUBLE_BOOKED
    )


def _changed_back(review: Review) -> list[int]:
    """List the games in which this correction would undo a later report's change."""
    ledger, version = review.ledger, review.version
    corrected = ledger.reports.get(review.report.corrects_id or 0)
    if corrected is None:
        return []
    own_turn = review.report.turn if is_queued(review.report) else inf
    since = (each for each in ledger.reports.values() if corrected.turn < each.turn < own_turn)
    touched = set().union(*(each.games_touched for each in since if not each.is_returned))
    games = ((at, ledger.expected[key]) for at, key in version.known.items() if key in touched)
    persons = ledger.sides.persons
    return [
        at for at, g in games if g.dropped or not is_same_game(g.row, version.rows[at], persons)
    ]


def _moved(review: Review, known: Rows) -> list[int]:
    """List the games that get another player or day, or that lie outside a part's days."""

    def differs(new: Row, old: Row) -> bool:
        is_dated_at_last = old.day_vague and not new.day_vague
        outside = review.version.partial and not review.start <= old.day <= review.end
        return new.pair != old.pair or ((outside or new.day != old.day) and not is_dated_at_last)

    return [at for at, old in known.items() if differs(review.version.rows[at], old)]


def _perhaps_rematches(rows: Rows, known: Rows) -> list[int]:
    return [at for at, old in known.items() if not (old.round or same_result(rows[at], old))]


def _met_that_day(new: Rows, others: Rows) -> list[int]:
    """List the new games whose players already met that day, in the same or an unknown round."""
    rounds = defaultdict(set)
    for row in others.values():
        rounds[row.pair, row.day].add(row.round)

    def met(row: Row) -> bool:
        earlier = rounds.get((row.pair, row.day), ())
        return any(None in (each, row.round) or each == row.round for each in earlier)

    with_strangers = {row.table for row in new.values() if row.table and not met(row)}
    return [at for at, row in new.items() if met(row) and row.table not in with_strangers]


def _perhaps_moved(new: Rows, others: Rows, repeats: bool) -> list[int]:
    """List the new games that look like one on another day.

    Without rounds that is usual in a ladder, so it only counts in a file that `repeats` games.
    """

    def alike(one: Row, other: Row) -> bool:
        return same_colours(one, other) if one.round else repeats and same_result(one, other)

    pairs = Pairs(new, others)
    pairs.by(lambda row: (row.pair, row.round), lambda a, b: a.day != b.day and alike(a, b))
    return list(pairs.found)


def _double_booked(new: Rows, others: Rows, guessed: bool) -> list[int]:
    """List the new games of players who have another in that round and on that day.

    Without rounds that is usual on a club evening, so it only counts where it was `guessed` that
    the file is a part.
    """
    busy = {(side, row.round, row.day) for row in others.values() for side in row.pair}
    return [
        at
        for at, row in new.items()
        if (row.round or guessed) and any((side, row.round, row.day) in busy for side in row.pair)
    ]
