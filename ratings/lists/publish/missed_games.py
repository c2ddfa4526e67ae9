"""An officer's choice of the games from before a list's opening that it rates all the same."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import reduce
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import Case, Exists, OuterRef, Q, Value, When

from ratings.base.bulk import insert_rows
from ratings.base.changes import record_change
from ratings.lists.dates import next_date
from ratings.lists.models import Edition, MissedGame, RatedGame, RatingList
from ratings.lists.openings import first_day_rated
from ratings.lists.periods import (
    games_of,
    has_period,
    in_history,
    over_for,
    too_old_for,
    was_missed,
)
from ratings.lists.publish.editions import locked_list
from ratings.names.folding import loose_pattern
from ratings.tournaments.models import Game
from ratings.tournaments.models.game import GameQuerySet
from ratings.words import Message, joined, say

Pending = RatedGame.Pending


class Fate(StrEnum):
    """What a list does with a game from before its opening."""

    LEFT_OUT = "left_out"
    TO_RATE = "to_rate"
    TOO_OLD = "too_old"
    """It was chosen, but the rules do not count a game that is reported so late."""
    RATED = "rated"
    LEAVING = "leaving"
    """It is on a published list, and comes off with the next correction."""


@dataclass(frozen=True)
class Selection:
    """What an officer ticked."""

    tournaments: Sequence[int] = ()
    games: Sequence[int] = ()
    named: str | None = None
    """Every tournament whose name has this text."""

    def among(self, games: GameQuerySet) -> GameQuerySet:
        """Return the ticked games. One pair of a table stands for the whole table."""
        if self.named is not None:
            return games.filter(tournament__name__regex=loose_pattern(self.named))
        ticked = Q(tournament__in=self.tournaments) | Q(pk__in=self.games)
        tables = Game.objects.filter(pk__in=self.games, table__gt=0)
        same_table = tables.filter(tournament=OuterRef("tournament"), table=OuterRef("table"))
        return games.filter(ticked | Exists(same_table) if self.games else ticked)


EVERY_GAME = Selection(named="")


class ChoiceResult(NamedTuple):
    message: Message
    corrects: bool
    """It changed the games of a published period."""


def earlier_games(rating_list: RatingList) -> GameQuerySet:
    """Return the games from before the list's first day, whether it rates them or not.

    Those in its history were not missed, so they are left out unless it has rated them as well.
    """
    games = games_of(rating_list).filter(day__lt=first_day_rated(rating_list))
    return games.filter(~in_history(rating_list) | has_period(rating_list))


def fate_on(rating_list: RatingList) -> Case:
    """Return the expression that gives an earlier game's `Fate`."""
    chosen = Q(was_missed(rating_list)) & ~Q(has_period(rating_list))
    too_old = chosen & too_old_for(rating_list, next_date(rating_list))
    for edition in Edition.objects.of(rating_list).current().filter(totals__too_late__gt=0):
        on_it = Q(has_period(rating_list, rating_date=edition.rating_date))
        too_old |= on_it & too_old_for(rating_list, edition.rating_date.date)
    return Case(
        When(has_period(rating_list, pending=Pending.LEAVING), then=Value(Fate.LEAVING.value)),
        When(too_old, then=Value(Fate.TOO_OLD.value)),
        When(has_period(rating_list, pending=Pending.NOTHING), then=Value(Fate.RATED.value)),
        When(has_period(rating_list) | was_missed(rating_list), then=Value(Fate.TO_RATE.value)),
        default=Value(Fate.LEFT_OUT.value),
    )


def rate_missed_games(
    rating_list: RatingList, selection: Selection, by: User | None
) -> ChoiceResult:
    """Have the next list rate these games, deadline or not. Cancel any pending removal."""
    with locked_list(rating_list):
        games = selection.among(earlier_games(rating_list))
        new = games.filter(~has_period(rating_list), ~was_missed(rating_list))
        sentences = _when_they_count(rating_list, new)
        if ids := list(new.values_list("pk", flat=True)):
            what = say(
                "Games from before the opening chosen for rating: {count}.",
                count=new.count_played(),
            )
            insert_rows(MissedGame, ["game", "rating_list"], ((pk, rating_list.pk) for pk in ids))
            record_change(by, rating_list, what, games=ids)
        if staying := _mark_rated(rating_list, games, Pending.NOTHING, by):
            sentences.append(_marked(Pending.NOTHING, staying))
    nothing = say("Nothing changed: those games are rated already, or will be.")
    return ChoiceResult(reduce(joined, sentences or [nothing]), staying > 0)


def leave_out_games(rating_list: RatingList, selection: Selection, by: User | None) -> ChoiceResult:
    """Take back the choice to rate these games. One that was rated leaves by a correction."""
    with locked_list(rating_list):
        games = selection.among(earlier_games(rating_list))
        to_rate = games.filter(
            has_period(rating_list, pending=Pending.JOINING)
            | (was_missed(rating_list) & ~has_period(rating_list))
        )
        ids, count = list(to_rate.values_list("pk", flat=True)), to_rate.count_played()
        joining = RatedGame.objects.filter(rating_list=rating_list, pending=Pending.JOINING)
        unjoined, _ = joining.filter(game__in=games).delete()
        rating_list.missed_games.filter(game__in=games).delete()
        sentences = []
        if ids:
            what = say("Games from before the opening left out again: {count}.", count=count)
            record_change(by, rating_list, what, games=ids)
            sentences.append(what)
        if leaving := _mark_rated(rating_list, games, Pending.LEAVING, by):
            sentences.append(_marked(Pending.LEAVING, leaving))
    nothing = say("Nothing changed: those games were left out already.")
    return ChoiceResult(reduce(joined, sentences or [nothing]), bool(leaving or unjoined))


def _when_they_count(rating_list: RatingList, games: GameQuerySet) -> list[Message]:
    day = next_date(rating_list)
    over = over_for(rating_list, day)
    expired = too_old_for(rating_list, day)
    sentences = []
    if count := games.filter(over, ~expired).count_played():
        sentences.append(
            say("Games that the list of {day} will rate: {count}.", day=day, count=count)
        )
    if count := games.exclude(over).count_played():
        sentences.append(say("Games that wait for a later list: {count}.", count=count))
    if count := games.filter(expired).count_played():
        sentences.append(
            say(
                "Games that are too old for the next list under its rules: {count}. "
                "To have them rated, put them in their own period under “Late games”.",
                count=count,
            )
        )
    return sentences


def _mark_rated(
    rating_list: RatingList, games: GameQuerySet, pending: RatedGame.Pending, by: User | None
) -> int:
    """Mark published games as leaving their list or staying. Return how many changed."""
    other = Pending.NOTHING if pending == Pending.LEAVING else Pending.LEAVING
    rows = RatedGame.objects.filter(rating_list=rating_list, pending=other, game__in=games)
    changed = 0
    for rating_date in list(rating_list.dates.filter(pk__in=rows.values("rating_date"))):
        of_date = rows.filter(rating_date=rating_date)
        ids = list(of_date.values_list("game", flat=True))
        count = Game.objects.filter(pk__in=of_date.values("game")).count_played()
        of_date.update(pending=pending)
        record_change(by, rating_date, _marked(pending, count), games=ids)
        changed += count
    return changed


def _marked(pending: RatedGame.Pending, count: int) -> Message:
    if pending == Pending.LEAVING:
        return say(
            "Rated games that come off once the correction is published: {count}.", count=count
        )
    return say("Rated games that stay on their list after all: {count}.", count=count)
