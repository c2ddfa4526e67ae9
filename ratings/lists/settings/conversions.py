"""Storing a conversion, and keeping its adjustments in step with the list that it starts from."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

import numpy as np
from django.contrib.auth.models import User
from django.db.models import QuerySet

from ratings.base.bulk import batches
from ratings.base.changes import record_change
from ratings.lists.compute.game_rows import GameRows, PeriodGames
from ratings.lists.compute.gathering import gather
from ratings.lists.compute.history import History
from ratings.lists.compute.inputs import Inputs
from ratings.lists.compute.rescaling import ConversionLine, exemptions
from ratings.lists.dates import last_published_date
from ratings.lists.marks import mark_list
from ratings.lists.models import Adjustment, Conversion, RatingList
from ratings.lists.publish.corrections import recomputed
from ratings.lists.publish.editions import locked_list
from ratings.lists.settings.adjusting import store_adjustments
from ratings.words import Message, Refusal, say

NewRatings = dict[int, int]
"""Ratings by player id."""


def conversion_on(rating_list: RatingList, day: date) -> Conversion | None:
    return rating_list.conversions.filter(date=day, withdrawn=False).first()


def convert(
    rating_list: RatingList, day: date, line: ConversionLine, reason: str, by: User | None
) -> int:
    """Store the date's conversion, or give it new figures. Return how many ratings it converts.

    It always starts from the list before, and players who were exempted stay so.
    """
    with locked_list(rating_list):
        values = {
            "old": line.old,
            "new": line.new,
            "pivot": line.pivot,
            "converts_guests": line.guests,
            "reason": reason,
            "brought_unconverted_until": None,
        }
        in_force = rating_list.conversions.filter(withdrawn=False)
        known = in_force.filter(date=day, **values).exists()
        conversion, _ = in_force.update_or_create(
            rating_list=rating_list, date=day, defaults=values
        )
        wanted = _new_ratings(History(rating_list), conversion)
        if not known or wanted != _stored_ratings(conversion):
            _store(conversion, wanted, by)
        return len(wanted)


def withdraw_conversion(rating_list: RatingList, day: date, by: User | None) -> bool:
    """Withdraw the date's conversion and its adjustments. Return whether there was one."""
    with locked_list(rating_list):
        conversion = conversion_on(rating_list, day)
        if conversion is None:
            return False
        conversion.withdrawn = True
        conversion.save(update_fields=["withdrawn"])
        conversion.adjustments.update(withdrawn=True, exempts=False)
        _log(conversion, say("The conversion for {day} is withdrawn.", day=day), by)
        return True


def end_exemption(adjustment: Adjustment, by: User | None) -> bool:
    """Convert an exempt player after all. Return whether their rating is now converted."""
    rating_list = adjustment.rating_list
    with locked_list(rating_list):
        conversion = conversion_on(rating_list, adjustment.date)
        if conversion is None:
            raise Refusal(say("There is no conversion for {day}.", day=adjustment.date))
        theirs = exemptions(rating_list, conversion.date).filter(player=adjustment.player_id)
        if theirs.update(exempts=False):
            record_change(by, adjustment, say("No longer left out of the conversion."))
            _store(conversion, _new_ratings(History(rating_list), conversion), by)
        return _in_force(conversion).filter(player=adjustment.player_id).exists()


def outdated_conversions(rating_list: RatingList) -> list[date]:
    """Return the published dates whose conversion started from ratings that have since changed."""
    until = last_published_date(rating_list) or date.min
    return [conversion.date for conversion, _ in _outdated(rating_list, date.min, until)]


def renew_conversions(
    rating_list: RatingList, by: User | None, since: date = date.min, until: date = date.max
) -> int:
    """Convert again from the corrected ratings. Return how many conversions changed.

    Lists from before `since` are taken as they were published.
    """
    renewed = 0
    with locked_list(rating_list):
        for conversion, wanted in _outdated(rating_list, since, until):
            _store(conversion, wanted, by)
            renewed += 1
    return renewed


def without_conversion(rating_list: RatingList, inputs: Inputs) -> Inputs:
    """Leave out the adjustments of that rating date's conversion."""
    made = rating_list.adjustments.filter(date=inputs.period.date, conversion__isnull=False)
    ids = set(made.filter(withdrawn=False).values_list("id", flat=True))
    others = tuple(each for each in inputs.period.adjustments if each.key not in ids)
    return replace(inputs, period=replace(inputs.period, adjustments=others))


def converted_rows(rating_list: RatingList, inputs: Inputs, line: ConversionLine) -> dict[int, int]:
    """Return the new rating of each row that changes. `inputs` are `without_conversion`.

    Skip exempt players, and those whose rating an officer sets before the games.
    """
    old = inputs.before.rating
    exempt = exemptions(rating_list, inputs.period.date).values_list("player", flat=True)
    new = np.where(np.isin(inputs.players, list(exempt)), old, line.convert(old))
    for each in inputs.period.adjustments:
        if each.before_games and each.rating is not None:
            new[each.player] = old[each.player]
    rows = np.flatnonzero(new != old)
    return dict(zip(rows.tolist(), new[rows].tolist(), strict=True))


def _outdated(
    rating_list: RatingList, since: date, until: date
) -> Iterator[tuple[Conversion, NewRatings]]:
    conversions = rating_list.conversions.filter(withdrawn=False, date__range=(since, until))
    for conversion in conversions.order_by("date"):
        history = History(rating_list)
        for edition, computed in recomputed(rating_list, since):
            if edition.rating_date.date >= conversion.date:
                break
            history.remember(computed.snapshot())
        wanted = _new_ratings(history, conversion)
        if wanted != _stored_ratings(conversion):
            yield conversion, wanted


def _new_ratings(history: History, conversion: Conversion) -> NewRatings:
    rating_list = history.rating_list
    inputs = gather(history, conversion.date, PeriodGames(GameRows.build(0), {}))
    moved = converted_rows(
        rating_list, without_conversion(rating_list, inputs), ConversionLine.of(conversion)
    )
    return {int(inputs.players[row]): rating for row, rating in moved.items()}


def _in_force(conversion: Conversion) -> QuerySet[Adjustment]:
    return conversion.adjustments.filter(withdrawn=False)


def _stored_ratings(conversion: Conversion) -> NewRatings:
    """Return the converted ratings in force. If a merge gave a player two, the last wins."""
    rows = _in_force(conversion).order_by("id").values_list("player", "rating")
    return {player: rating or 0 for player, rating in rows}


def _store(conversion: Conversion, wanted: NewRatings, by: User | None) -> None:
    """Withdraw and create adjustments until the conversion sets exactly these ratings.

    Sheets name an adjustment by its id, so an equal one is kept or brought back, never made anew.
    """
    rating_list, day = conversion.rating_list, conversion.date
    made = rating_list.adjustments.filter(date=day, conversion__isnull=False)
    equal = made.filter(reason=conversion.reason).order_by("-withdrawn", "id")
    kept = {
        player: pk
        for pk, player, rating in equal.values_list("id", "player", "rating")
        if wanted.get(player) == rating
    }
    in_force = set(_in_force(conversion).values_list("id", flat=True))
    for batch in batches(in_force.difference(kept.values())):
        Adjustment.objects.filter(id__in=batch).update(withdrawn=True)
    for batch in batches(set(kept.values()) - in_force):
        Adjustment.objects.filter(id__in=batch).update(withdrawn=False, conversion=conversion)
    new_rows = [
        (player, Adjustment.Moment.BEFORE.value, rating, None, "", conversion.reason)
        for player, rating in wanted.items()
        if player not in kept
    ]
    store_adjustments(rating_list, day, new_rows, conversion)
    _log(conversion, say("Ratings converted for {day}: {count}.", day=day, count=len(wanted)), by)


def _log(conversion: Conversion, what: Message, by: User | None) -> None:
    rating_list, line = conversion.rating_list, ConversionLine.of(conversion).figures
    change = record_change(by, rating_list, what, line=line, reason=conversion.reason)
    for each in (rating_list, *RatingList.objects.filter(standard_list=rating_list)):
        mark_list(each, conversion.date, change)
