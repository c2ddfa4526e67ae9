"""What a single club does not have, so that its pages can leave that out."""

from functools import cached_property

from ratings.base.models import Federation
from ratings.lists.models import RatingList
from ratings.players.models import Club
from ratings.tournaments.models import Category


class Lacks:
    """A federation lacks nothing. A club gets each thing back once it starts to use it."""

    def __init__(self, site: Federation | None = None) -> None:
        self._site = Federation.load() if site is None else site

    @property
    def ids(self) -> bool:
        return self._site.is_club

    @cached_property
    def clubs(self) -> bool:
        return self._site.is_club and not Club.objects.exists()

    @cached_property
    def classes(self) -> bool:
        return self._site.is_club and not any(
            rules.classes.names
            for rating_list in RatingList.objects.all()
            for rules in rating_list.rules_by_first_day().values()
        )

    @cached_property
    def categories(self) -> bool:
        return self._site.is_club and Category.objects.count() < 2

    @cached_property
    def only_list(self) -> RatingList | None:
        """The club's list, if it has just one."""
        lists = list(RatingList.objects.all()[:2]) if self._site.is_club else []
        return lists[0] if len(lists) == 1 else None
