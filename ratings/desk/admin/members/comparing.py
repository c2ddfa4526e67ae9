"""Show two records side by side."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Count, F, Prefetch
from django.utils.translation import gettext_lazy as _

from ratings.lists.models import Edition, Entry
from ratings.players.models import Membership, Player
from ratings.web.templatetags.figures import day

LABELS = [
    *(_("Name"), _("Birth year"), _("Sex"), _("Federation"), _("FIDE id"), _("Last club")),
    *(_("Last membership"), _("Last rating"), _("Tournaments")),
]


def with_memberships(players: Any) -> Any:
    in_order = Membership.objects.select_related("club").order_by(F("start").asc(nulls_first=True))
    return players.prefetch_related(Prefetch("memberships", in_order, to_attr="all_memberships"))


def described(player_ids: Iterable[int]) -> dict[int, Player]:
    """Fetch players by id, with the extra attributes that `side_by_side` shows."""
    events = Count("participations__tournament", distinct=True)
    players = with_memberships(Player.objects.annotate(events=events)).in_bulk(player_ids)
    entries = Entry.objects.filter(
        player__in=list(players), edition__in=Edition.objects.current().values("pk")
    )
    on_list = "edition__rating_date__rating_list"
    oldest_first = entries.exclude(rating=None).order_by(on_list, "edition__rating_date__date")
    for player in players.values():
        player.last_ratings = {}
    for player_id, name, rating in oldest_first.values_list("player", f"{on_list}__name", "rating"):
        players[player_id].last_ratings[name] = rating
    return players


def side_by_side(one: Player, other: Player) -> list[dict[str, Any]]:
    """Return the table rows that compare two players from `described`."""
    return [
        {"label": label, "values": [left, right], "differs": left and right and left != right}
        for label, left, right in zip(LABELS, _facts(one), _facts(other), strict=True)
    ]


def _facts(player: Any) -> Sequence[Any]:
    last = player.all_memberships[-1] if player.all_memberships else None
    ratings = ", ".join(f"{rating} ({name})" for name, rating in player.last_ratings.items())
    return [
        *(player.name, player.birth_year, player.get_sex_display(), player.federation),
        *(player.fide_id, last and last.club, last and _days(last), ratings, player.events),
    ]


def _days(membership: Membership) -> str:
    return " – ".join(day(each) or "…" for each in (membership.start, membership.end))
