"""What a single club does not have, so that its pages can leave that out."""

from collections.abc import Callable
from functools import cached_property

from django.db.models import Count
from django.http import HttpRequest, HttpResponse

from ratings.base.models import Federation
from ratings.lists.models import RatingList
from ratings.players.labels import ids_shown_if
from ratings.players.models import Club, Player
from ratings.tournaments.models import Category


class Lacks:
    """A federation lacks nothing. A club gets each thing back once it starts to use it."""

    def __init__(self, site: Federation | None = None) -> None:
        self._given = site

    @cached_property
    def _site(self) -> Federation:
        return Federation.load() if self._given is None else self._given

    @property
    def ids(self) -> bool:
        return self._site.is_club

    def needs_id(self, folded_name: str) -> bool:
        return not self.ids or folded_name in self._shared_names

    @cached_property
    def _shared_names(self) -> set[str]:
        counted = Player.objects.values("folded_name").annotate(records=Count("pk"))
        return set(counted.filter(records__gt=1).values_list("folded_name", flat=True))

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


View = Callable[[HttpRequest], HttpResponse]


def names_without_ids(get_response: View) -> View:
    """Middleware under which a club's players are written without their ids."""

    def respond(request: HttpRequest) -> HttpResponse:
        with ids_shown_if(Lacks().needs_id):
            return get_response(request)

    return respond
