"""The checks that hold for an event in any format."""

import re
from collections import defaultdict
from dataclasses import replace

from ratings.formats.event import Entrant, Event
from ratings.formats.findings import Grade
from ratings.formats.results.cleaning import make_storable, plain_message
from ratings.formats.results.game_ratings import fill_ratings
from ratings.formats.results.hints import decide_category
from ratings.formats.results.persons import is_match
from ratings.names.likeness import may_share_id
from ratings.words import say

GRADES = list(Grade)
_ONLINE = re.compile(r"\bonline\b|lichess|chess\.com|chess24|playok|lidraughts|\bINT$", re.I)


def check_event(event: Event) -> None:
    """Add the findings and conclusions that any format can have, and make the event storable."""
    make_storable(event)
    _check_shared_ids(event)
    _check_games(event)
    _check_dates(event)
    _drop_empty_rounds(event)
    fill_ratings(event)
    decide_category(event)
    if is_match(event):
        event.system = "match"
    if _ONLINE.search(event.place):
        cause = say(
            "The place is “{place}”, so these games may have been played online. "
            "Check that they are meant to be rated.",
            place=event.place,
        )
        event.warn(cause)
    event.findings = [replace(each, cause=plain_message(each.cause)) for each in event.findings]
    event.findings.sort(key=lambda finding: (GRADES.index(finding.grade), finding.line or 0))


def _check_games(event: Event) -> None:
    for game in event.pairings:
        if game.white == game.black:
            cause = say(
                "{name} is paired with themselves. Correct one of the two players.",
                name=event.entrants[game.white].label,
            )
            event.error(cause, game.line)
        elif game.played and game.white_score + game.black_score != 2:
            cause = say(
                "The game between {white} and {black} gives less than a whole point. "
                "Unless an arbiter decided so, correct the result.",
                white=event.entrants[game.white].label,
                black=event.entrants[game.black].label,
            )
            event.warn(cause, game.line)
    event.pairings = [game for game in event.pairings if game.white != game.black]
    if not event.pairings and not event.errors:
        event.warn(say("This event has no results yet. Send it again once games have been played."))


def _drop_empty_rounds(event: Event) -> None:
    """Drop the absences of a round in which nobody played or scored: it is not in this file."""
    if event.byes:
        held = {None, *(game.round for game in event.pairings)}
        held.update(bye.round for bye in event.byes if bye.score)
        event.byes = [bye for bye in event.byes if bye.round in held]


def _check_dates(event: Event) -> None:
    days = {game.day for game in event.pairings if game.day}
    event.start = event.start or min(days, default=None)
    event.end = event.end or max(days, default=None)
    if event.start and event.end and event.end < event.start:
        cause = say(
            "The last day, {end}, is before the first day, {start}. Correct the dates.",
            start=event.start,
            end=event.end,
        )
        event.error(cause)


def _check_shared_ids(event: Event) -> None:
    """Warn of entrants with one id, and merge them if names, years and games allow it."""
    doubles = _doubles(event.entrants)
    if not doubles:
        return
    rounds, opponents = defaultdict(set), defaultdict(set)
    for game in event.pairings:
        for side, other in ((game.white, game.black), (game.black, game.white)):
            opponents[side].add(other)
            if game.round:
                rounds[side].add(game.round)
    merged: dict[int, int] = {}
    for later, (first, shared_id) in doubles.items():
        one, two = event.entrants[first], event.entrants[later]
        names = {"one": one.label, "two": two.label, "id": shared_id}
        if _alike(one, two) and later not in opponents[first] and not rounds[first] & rounds[later]:
            merged[later] = merged.get(first, first)
            rounds[first] |= rounds[later]
            cause = say(
                "{one} and {two} both have the id {id}, and are read as one person. "
                "If they are two, correct the id.",
                **names,
            )
        else:
            cause = say("{one} and {two} both have the id {id}. Correct one of them.", **names)
        event.warn(cause, two.line)
    merge_entrants(event, merged)


def _doubles(entrants: list[Entrant]) -> dict[int, tuple[int, str]]:
    """Map each entrant with a repeated id to its first holder and that id."""
    firsts: dict[tuple[int, str], int] = {}
    doubles = {}
    for index, entrant in enumerate(entrants):
        for key in enumerate((entrant.member_id, entrant.fide_id, entrant.unsure_id)):
            if key[1] and (first := firsts.setdefault(key, index)) != index:
                doubles[index] = (first, key[1])
    return doubles


def _alike(one: Entrant, two: Entrant) -> bool:
    years = {one.birth_year, two.birth_year} - {None}
    return len(years) < 2 and may_share_id(one.name, two.name)


def merge_entrants(event: Event, merged: dict[int, int]) -> None:
    """Give the games and byes of each entrant in `merged` to the earlier one that it maps to."""
    kept = [index for index in range(len(event.entrants)) if index not in merged]
    moved = {old: new for new, old in enumerate(kept)}
    moved |= {later: moved[first] for later, first in merged.items()}
    event.entrants = [event.entrants[index] for index in kept]
    for game in event.pairings:
        game.white, game.black = moved[game.white], moved[game.black]
    event.byes = [bye for bye in event.byes if bye.score or bye.entrant not in merged]
    for bye in event.byes:
        bye.entrant = moved[bye.entrant]
