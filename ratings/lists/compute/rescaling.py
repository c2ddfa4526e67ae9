"""A conversion's line, and converting with it the ratings that games bring from before it.

Members' own ratings are converted by adjustments, which `conversions.py` makes.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

import numpy as np
from django.db.models import QuerySet

from ratings.engine.arithmetic import divide_half_up
from ratings.engine.columns import GUEST, NO_RATING, Facts, Games, Ints, PastList
from ratings.formats.limits import HIGHEST_INPUT_RATING
from ratings.lists.models import Adjustment, Conversion, RatingList
from ratings.words import Refusal, say

LONG_EVENT_DAYS = 30
"""In a longer event, a guest's rating is taken to be of each game's day, not of the first."""


@dataclass(frozen=True)
class ConversionLine:
    """The straight line that takes `old` to `new`, and leaves ratings from `pivot` up alone."""

    old: int
    new: int
    pivot: int
    guests: bool = True
    """Whether it also holds for the ratings that reports give for guests."""

    def __post_init__(self) -> None:
        if not 0 < min(self.old, self.new) <= max(self.old, self.new) < self.pivot:
            raise Refusal(say("Both ratings must be under the one from which nothing changes."))

    @classmethod
    def of(cls, conversion: Conversion) -> "ConversionLine":
        return cls(conversion.old, conversion.new, conversion.pivot, conversion.converts_guests)

    @property
    def figures(self) -> list[int]:
        return [self.old, self.new, self.pivot]

    def convert(self, ratings: Ints) -> Ints:
        below = np.maximum(self.pivot - ratings.astype(np.int64), 0)
        span = self.pivot - self.old
        moved = divide_half_up(self.pivot * span - below * (self.pivot - self.new), span)
        applies = (below > 0) & (ratings > NO_RATING)
        return np.where(applies, np.clip(moved, 1, HIGHEST_INPUT_RATING), ratings).astype(np.int32)


@dataclass(frozen=True)
class Rescaling:
    """A stored or previewed conversion, as it applies to the ratings of earlier lists."""

    day: date
    line: ConversionLine
    on_old_scale: list[int]
    """The ids of the players whose rating it did not convert."""

    @classmethod
    def on(cls, rating_list: RatingList, day: date, line: ConversionLine) -> "Rescaling":
        """Build the date's rescaling. Exempt players keep the old scale, unless set by hand."""
        set_by_hand = rating_list.adjustments.filter(
            date=day, withdrawn=False, moment=Adjustment.Moment.BEFORE, rating__isnull=False
        ).filter(conversion=None)
        exempt = exemptions(rating_list, day).exclude(player__in=set_by_hand.values("player"))
        return cls(day, line, list(exempt.values_list("player", flat=True)))


def exemptions(rating_list: RatingList, day: date) -> QuerySet[Adjustment]:
    """Return the adjustments of that date's conversion that an officer has withdrawn."""
    return rating_list.adjustments.filter(date=day, exempts=True, conversion__withdrawn=False)


def rescalings_for(rating_list: RatingList, day: date) -> list[Rescaling]:
    """Return the conversions that hold for the games of that rating date, oldest first."""
    return _rescalings(rating_list.conversions.exclude(brought_unconverted_until__gte=day), day)


def _rescalings(conversions: QuerySet[Conversion], day: date) -> list[Rescaling]:
    return [
        Rescaling.on(each.rating_list, each.date, ConversionLine.of(each))
        for each in conversions.filter(withdrawn=False, date__lte=day).order_by("date")
    ]


@dataclass(frozen=True)
class Rescaler:
    """Puts ratings from earlier days on the scale that a list has on one rating date."""

    rating_list: RatingList
    day: date
    players: Ints
    rescalings: Sequence[Rescaling]

    def changes_since(self, day: date) -> bool:
        return any(day < each.day for each in self.rescalings)

    def past_list(self, past: PastList) -> PastList:
        ratings = self._convert(past.standings.rating, past.date, self.rescalings)
        facts = self.facts(past.facts, self.rating_list.calendar.before(past.date))
        return PastList(past.date, replace(past.standings, rating=ratings), facts)

    def facts(self, facts: Facts, known_on: date) -> Facts:
        """Convert borrowed standard ratings as their own list does, if both lists convert."""
        standard_list = self.rating_list.standard_list
        if not (standard_list and self.changes_since(known_on)):
            return facts
        theirs = _rescalings(standard_list.conversions.all(), self.day)
        return replace(
            facts, standard_rating=self._convert(facts.standard_rating, known_on, theirs)
        )

    def guests(self, games: Games) -> Games:
        for each in (each for each in self.rescalings if each.line.guests):
            is_long = games.event_end - games.event_start >= LONG_EVENT_DAYS
            earlier = np.where(is_long, games.day, games.event_start) < each.day.toordinal()
            white, black = (
                np.where(earlier & (side == GUEST), each.line.convert(ratings), ratings)
                for side, ratings in [
                    (games.white, games.white_rating),
                    (games.black, games.black_rating),
                ]
            )
            games = flag_converted(replace(games, white_rating=white, black_rating=black), games)
        return games

    def _convert(self, ratings: Ints, known_on: date, rescalings: Sequence[Rescaling]) -> Ints:
        for each in rescalings:
            if known_on < each.day:
                left = np.isin(self.players, each.on_old_scale)
                ratings = np.where(left, ratings, each.line.convert(ratings))
        return ratings


def flag_converted(games: Games, unconverted: Games) -> Games:
    """Flag the games in which a rating moved, so that the sheets say so."""
    moved = games.white_rating != unconverted.white_rating
    moved |= games.black_rating != unconverted.black_rating
    return replace(games, converted=unconverted.converted | moved)
