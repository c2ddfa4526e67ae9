"""Which adjustments of a merged record would override the survivor's own figures."""

from ratings.lists.in_force import edition_before
from ratings.lists.models import Adjustment, Entry
from ratings.players.models import Player


def adjustments_left_behind(record: Player, survivor: Player) -> list[Adjustment]:
    """Return the record's adjustments that a merge must not give to the survivor.

    A conversion, or being left out of it, belongs to one rating, so it moves only to a survivor who
    takes that rating over. An officer's adjustment moves unless the survivor has one for the same
    figure, date and moment. What stays on a merged record applies again if the merge is undone.
    """
    return [
        each
        for each in record.adjustments.all()
        if (_has_own_rating if each.conversion_id else _has_rival)(survivor, each)
    ]


def _has_own_rating(survivor: Player, converted: Adjustment) -> bool:
    previous = edition_before(converted.rating_list, converted.date)
    return (
        Entry.objects.filter(edition=previous, player=survivor, rating__isnull=False).exists()
        # A rating that came with an earlier merge may be on no edition yet.
        or survivor.adjustments.filter(conversion=converted.conversion_id).exists()
    )


def _has_rival(survivor: Player, adjustment: Adjustment) -> bool:
    in_force = adjustment.rating_list.adjustments.filter(withdrawn=False, date=adjustment.date)
    own = in_force.filter(player=survivor, moment=adjustment.moment)
    return not adjustment.withdrawn and any(_sets(each) & _sets(adjustment) for each in own)


def _sets(adjustment: Adjustment) -> set[str]:
    names = ("rating", "games", "rating_class")
    return {name for name in names if getattr(adjustment, name) not in (None, "")}
