from functools import partial
from operator import itemgetter
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.desk.admin.members.finding import keys_found
from ratings.desk.admin.officer_admin import changed, link
from ratings.desk.kit import ReadOnlyAdmin, ReasonForm, autocomplete, page, user_of
from ratings.names import name_key
from ratings.public.templatetags.figures import points
from ratings.tournaments.amending import correct_result, move_games
from ratings.tournaments.models import Game, Participant
from ratings.tournaments.voiding import restore_games, void_games
from ratings.words import Message, say

CHANGE = "tournaments.change_game"
RESULTS = [(2, 0, True), (1, 1, True), (0, 2, True), (2, 0, False), (0, 2, False), (0, 0, False)]
WITH_NAMES = ("tournament__category", "white__player", "black__player")


def name_of(side: Participant) -> str:
    return str(side.player) if side.player else gettext("{name} (guest)").format(name=side.name)


def result_text(scoring: str, white: int, black: int, played: bool) -> str:
    score = f"{points(white, scoring)}-{points(black, scoring)}"
    return score if played else gettext("{score} by forfeit").format(score=score)


def result_of_game(game: Game) -> str:
    if game.table:
        places = gettext("places {white} and {black} in game {number}")
        return places.format(white=game.white_place, black=game.black_place, number=game.table)
    scoring = game.tournament.category.scoring
    return result_text(scoring, game.white_score, game.black_score, game.played)


def _members_in(game: Game) -> list[Any]:
    return [side.player for _place, side in _places(game) if side.player]


def _places(game: Game) -> list[tuple[int, Participant]]:
    """Everyone at the table. In a game of two, White comes first and the places are 0."""
    pairs = _whole(game).filter(dropped=game.dropped).select_related(*WITH_NAMES)
    places = {
        side: place
        for pair in pairs
        for side, place in ((pair.white, pair.white_place), (pair.black, pair.black_place))
    }
    return sorted(((place, side) for side, place in places.items()), key=itemgetter(0))


def _whole(game: Game) -> QuerySet[Game]:
    """A game of many players is stored as every pair of them."""
    return game.tournament.games.filter(Q(table=game.table) if game.table else Q(pk=game.pk))


class ResultForm(ReasonForm):
    result = forms.TypedChoiceField(label=_("Result"), coerce=int, widget=forms.RadioSelect)
    field_order = ["result", "reason"]

    def __init__(self, *args: Any, game: Game, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields["result"]
        scoring = game.tournament.category.scoring
        field.choices = [(at, result_text(scoring, *each)) for at, each in enumerate(RESULTS)]
        now = (game.white_score, game.black_score, game.played)
        field.initial = RESULTS.index(now) if now in RESULTS else None


class MoveForm(ReasonForm):
    wrong = forms.TypedChoiceField(
        label=_("Who did not play it"), coerce=int, widget=forms.RadioSelect
    )
    player = autocomplete(Participant, "player", label=_("Who really played it"))
    whole_event = forms.BooleanField(
        label=_("Move all their games in this tournament"), required=False
    )
    field_order = ["wrong", "player", "whole_event", "reason"]

    def __init__(self, *args: Any, game: Game, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["wrong"].choices = [(each.pk, each) for each in _members_in(game)]  # type: ignore[attr-defined]


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin):
    list_display = ["day", "white_side", "black_side", "result", "tournament", "round", "state"]
    list_display_links = ["day", "result"]
    sortable_by = ["day"]
    ordering = ["-day", "-id"]
    search_fields = ["white__name"]
    search_help_text = _("A player's name or id, or a guest's whole name.")
    fields = ["event", "round", "day", "sides", "outcome", "state", "received_at", "rated_on"]

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).select_related(*WITH_NAMES)

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        if not search_term.strip():
            return queryset, False
        return queryset.of_sides(sides_found(search_term)), False

    @admin.display(description=_("white"))
    def white_side(self, game: Game) -> str:
        return name_of(game.white)

    @admin.display(description=_("black"))
    def black_side(self, game: Game) -> str:
        return name_of(game.black)

    @admin.display(description=_("players"))
    def sides(self, game: Game) -> str:
        links = [(place, link(side.player or side, name_of(side))) for place, side in _places(game)]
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
        ratings = game.ratings.select_related("rating_date__rating_list")
        return "; ".join(str(each.rating_date) for each in ratings) or gettext("not rated yet")

    @page("<pk>/correct/", CHANGE, _("Correct the result"), lambda game: not game.table)
    def correct(self, request: HttpRequest, game: Game) -> HttpResponse:
        def act(data: dict[str, Any]) -> HttpResponse | Message:
            white, black, played = RESULTS[data["result"]]
            by, reason = user_of(request), data["reason"]
            if not correct_result(game, white, black, by, played=played, reason=reason):
                return say("That is the result on record already.")
            return self._changed(request, game, say("The result is corrected."))

        title, form = _("Correct the result"), partial(ResultForm, game=game)
        return self.form_page(request, form, act, title=title, button=title, record=game)

    @page("<pk>/move/", CHANGE, _("Move to another player"), _members_in)
    def move(self, request: HttpRequest, game: Game) -> HttpResponse:
        def act(data: dict[str, Any]) -> HttpResponse:
            wrong = next(each for each in _members_in(game) if each.pk == data["wrong"])
            among = game.tournament.games.all() if data["whole_event"] else _whole(game)
            games = among.filter(Q(white__player=wrong) | Q(black__player=wrong))
            published = games.filter(ratings__isnull=False).exists()
            count = move_games(games, wrong, data["player"], user_of(request), data["reason"])
            message = say("Games moved to {player}: {count}.", player=data["player"], count=count)
            return changed(request, message, game, published=published)

        title, form = _("Move to another player"), partial(MoveForm, game=game)
        return self.form_page(request, form, act, title=title, button=_("Move"), record=game)

    @page("<pk>/void/", CHANGE, _("Make void"), lambda game: not game.void_reason)
    def void(self, request: HttpRequest, game: Game) -> HttpResponse:
        def act(reason: str) -> HttpResponse:
            void_games(_whole(game), reason, user_of(request))
            return self._changed(request, game, say("The game is void."))

        return self.confirm_page(
            request,
            act,
            title=_("Make void"),
            button=_("Make the game void"),
            record=game,
            danger=True,
            intro=_("It will not count for anyone. It stays on record, and you can undo this."),
        )

    @page("<pk>/restore/", CHANGE, _("Let it count again"), lambda game: game.void_reason)
    def restore(self, request: HttpRequest, game: Game) -> HttpResponse:
        def act(data: dict[str, Any]) -> HttpResponse:
            restore_games(_whole(game), user_of(request))
            return self._changed(request, game, say("The game is no longer void."))

        title = _("Let it count again")
        return self.form_page(request, forms.Form, act, title=title, button=title, record=game)

    def _changed(self, request: HttpRequest, game: Game, message: Message) -> HttpResponse:
        return changed(request, message, game, published=game.ratings.exists())


def sides_found(text: str) -> QuerySet[Participant]:
    guests = Q(name_key=key) if (key := name_key(text)) else Q()
    return Participant.objects.filter(Q(player__in=keys_found(text)) | guests)
