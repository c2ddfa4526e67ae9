"""Keep tournaments in their counting order when their titles are blotted.

Those that start on one day count in the order of their names, so a blot could move ratings.
"""

from collections.abc import Collection
from itertools import groupby

from ratings.names.folding import fold
from ratings.tournaments.models import Tournament


def keep_counting_order(keys: Collection[int]) -> None:
    """Give these tournaments the fewest first letters of their name that hold their place."""
    for start in set(Tournament.objects.filter(pk__in=keys).values_list("start", flat=True)):
        that_day = Tournament.objects.filter(start=start).values_list("sorts_as", "name", "pk")
        order = sorted((sorts_as or fold(name), key) for sorts_as, name, key in that_day)
        before = ""
        for name, rows in groupby(order, key=lambda row: row[0]):
            if blotted := [key for _, key in rows if key in keys]:
                beginnings = (name[:size].rstrip() for size in range(1, len(name)))
                before = next((each for each in beginnings if each > before), name)
                Tournament.objects.filter(pk__in=blotted).update(sorts_as=before)
            else:
                before = name
