from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.desk.admin.members.finding import found_player_ids, found_players
from ratings.desk.admin.officer_admin import link
from ratings.desk.admin.review.game_texts import WITH_NAMES, name_of, places_in, result_of_game
from ratings.desk.admin.review.mending import MendingPages
from ratings.lists.models import RatedGame
from ratings.lists.periods import games_before_opening
from ratings.names.folding import name_key
from ratings.tournaments.models import Game, Participant
from ratings.web.templatetags import figures


@admin.register(Game)
class GameAdmin(MendingPages):
    list_display = ["day", "white_side", "black_side", "result", "tournament", "round", "state"]
    list_display_links = ["day", "result"]
    sortable_by = ["day"]
    ordering = ["-day", "-id"]
    search_fields = ["white__name"]
    search_help_text = _("A player's name or id, or a guest's whole name.")
    joined = WITH_NAMES

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        disputed = request.user.has_perm("tournaments.view_dispute") and obj.disputes.exists()
        return [
            *("event", "round", "day", "sides", "outcome", "state", "received_at", "rated_on"),
            *(["disputed_by"] if disputed else []),
        ]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        if not search_term.strip():
            return queryset, False
        return queryset.of_sides(sides_found(request, search_term)), False

    @admin.display(description=_("white"))
    def white_side(self, game: Game) -> str:
        return name_of(game.white)

    @admin.display(description=_("black"))
    def black_side(self, game: Game) -> str:
        return name_of(game.black)

    @admin.display(description=_("players"))
    def sides(self, game: Game) -> str:
        links = [
            (place, link(side.player or side, name_of(side))) for place, side in places_in(game)
        ]
        if game.table:
            return format_html_join(" ", "<div>{}. {}</div>", links)
        return format_html_join(" – ", "{1}", links)

    @admin.display(description=_("result"))
    def outcome(self, game: Game) -> str:
        if game.table:
            return gettext("This result follows from places. Send a new version of the report.")
        return result_of_game(game)

    @admin.display(description=_("tournament"))
    def event(self, game: Game) -> str:
        return link(game.tournament)

    @admin.display(description=_("result"))
    def result(self, game: Game) -> str:
        return result_of_game(game)

    @admin.display(description=_("state"))
    def state(self, game: Game) -> str:
        if reason := game.void_reason or game.tournament.void_reason:
            return gettext("void: {reason}").format(reason=reason)
        if game.dropped:
            return gettext("withdrawn, or left out of a later version")
        return gettext("stands, as corrected by staff") if game.as_reported else gettext("stands")

    @admin.display(description=_("rated on"))
    def rated_on(self, game: Game) -> str:
        """Return a line for each list that has rated the game, or is of its category."""
        texts = {
            RatedGame.Pending.NOTHING: "{day}",
            RatedGame.Pending.JOINING: gettext("{day}, once its correction is published"),
            RatedGame.Pending.LEAVING: gettext("{day}, until its correction is published"),
        }
        lines = {
            each.past_list.rating_list: gettext("{day}, by the earlier system").format(
                day=figures.day(each.past_list.date)
            )
            for each in game.past_ratings.select_related("past_list__rating_list")
        }
        lines |= {
            each.rating_list: texts[RatedGame.Pending(each.pending)].format(
                day=figures.day(each.rating_date.date)
            )
            for each in game.ratings.select_related("rating_list", "rating_date")
        }
        stands = Game.objects.valid().filter(pk=game.pk, tournament__rated_elsewhere=False).exists()
        others = game.tournament.category.lists.exclude(pk__in=[each.pk for each in lines])
        for rating_list in others:
            if games_before_opening(rating_list).filter(pk=game.pk).exists():
                lines[rating_list] = gettext(
                    "not rated, since it was played before the list opened"
                )
            else:
                lines[rating_list] = gettext("not rated yet") if stands else gettext("not rated")
        return format_html_join("", "<div>{}: {}</div>", lines.items()) or gettext("not rated")

    @admin.display(description=_("disputes"))
    def disputed_by(self, game: Game) -> str:
        return format_html_join(
            ", ", "{}", ([link(each, each.name)] for each in game.disputes.all())
        )


def sides_found(request: HttpRequest, text: str) -> QuerySet[Participant]:
    guests = Q(name_key=key) if (key := name_key(text)) else Q()
    if guests and Participant.objects.filter(guests).exists():
        return Participant.objects.filter(Q(player__in=found_players(text).exact) | guests)
    return Participant.objects.filter(player__in=found_player_ids(request, text))
