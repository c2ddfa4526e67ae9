"""The pages that correct a game's result, move it, void it and restore it."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.desk.admin.officer_admin import changed, link
from ratings.desk.admin.review.game_texts import members_in, pairs_of, result_text
from ratings.desk.admin.same_round import MovingForm
from ratings.desk.jobs.corrections import start_check
from ratings.desk.kit.desk_admin import ButtonPage, FormPage, Page, ReadOnlyAdmin
from ratings.desk.kit.forms import ReasonForm, autocomplete
from ratings.desk.kit.guarded_edits import changed_meanwhile
from ratings.desk.kit.pages import tell, url_of, user_of
from ratings.lists.periods import rated_for_good
from ratings.players.merged_records import surviving
from ratings.players.models import Player
from ratings.tournaments.amending import correct_result, move_games
from ratings.tournaments.locking import locked_records
from ratings.tournaments.models import Dispute, Game, Participant
from ratings.tournaments.voiding import restore_games, void_games
from ratings.words import Message, joined, say

CHANGE = "tournaments.change_game"
RESULTS = [(2, 0, True), (1, 1, True), (0, 2, True), (2, 0, False), (0, 2, False), (0, 0, False)]


def _result(game: Game) -> tuple[int, int, bool]:
    return game.white_score, game.black_score, game.played


def _as_shown(game: Game) -> str:
    return f"{game.white_id} {game.black_id} {_result(game)}"


class ResultForm(ReasonForm):
    result = forms.TypedChoiceField(label=_("Result"), coerce=int, widget=forms.RadioSelect)
    shown = forms.CharField(required=False, widget=forms.HiddenInput)
    field_order = ["result", "reason"]

    def __init__(self, *args: Any, game: Game, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields["result"]
        scoring = game.tournament.category.scoring
        field.choices = [(at, result_text(scoring, *each)) for at, each in enumerate(RESULTS)]
        field.initial = RESULTS.index(_result(game)) if _result(game) in RESULTS else None
        self.fields["shown"].initial = _as_shown(game)


class MoveForm(MovingForm):
    wrong = forms.ModelChoiceField(
        Player.objects.none(),
        label=_("Who did not play it"),
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": _("That player is no longer in this game.")},
    )
    player = autocomplete(Participant, "player", label=_("Who really played it"))
    whole_event = forms.BooleanField(
        label=_("Move all their games in this tournament"), required=False
    )
    field_order = ["wrong", "player", "whole_event", "reason"]

    def __init__(self, *args: Any, game: Game, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.game, members = game, members_in(game)
        field: Any = self.fields["wrong"]
        field.queryset = Player.objects.filter(pk__in=[each.pk for each in members])
        field.choices = [(each.pk, each) for each in members]

    def chosen_games(self) -> QuerySet[Game]:
        return _games_to_move(self.game, self.cleaned_data)


def _games_to_move(game: Game, chosen: dict[str, Any]) -> QuerySet[Game]:
    among = game.tournament.games.all() if chosen["whole_event"] else pairs_of(game)
    theirs = Q(white__player=chosen["wrong"]) | Q(black__player=chosen["wrong"])
    return among.filter(theirs, dropped=False)


class MendingPages(ReadOnlyAdmin):
    @Page("<pk>/correct/", CHANGE, _("Correct the result"), lambda g: not (g.table or g.dropped))
    def correct(self, request: HttpRequest, game: Game) -> FormPage:
        @locked_records()
        def act(data: dict[str, Any]) -> HttpResponse:
            game.refresh_from_db()
            white, black, played = result = RESULTS[data["result"]]
            if result != _result(game) and data["shown"] not in ("", _as_shown(game)):
                return changed_meanwhile(request)
            by, reason = user_of(request), data["reason"]
            if not correct_result(game, white, black, by, played=played, reason=reason):
                return _unchanged(request, game, say("That is the result on record already."))
            return _mended(request, game, _with_state(say("The result is corrected."), game))

        return FormPage(partial(ResultForm, game=game), act)

    @Page(
        "<pk>/move/", CHANGE, _("Move to another player"), lambda g: not g.dropped and members_in(g)
    )
    def move(self, request: HttpRequest, game: Game) -> FormPage:
        def act(data: dict[str, Any]) -> HttpResponse:
            games = _games_to_move(game, data)
            published = games.filter(ratings__isnull=False).exists()
            by, reason = user_of(request), data["reason"]
            count = move_games(games, data["wrong"], data["player"], by, reason)
            target = surviving(data["player"])
            message = say("Games moved to {player}: {count}.", player=target, count=count)
            return _mended(request, game, message, published=published)

        return FormPage(partial(MoveForm, game=game), act, button=_("Move"))

    @Page("<pk>/void/", CHANGE, _("Make void"), lambda game: not game.void_reason)
    def void(self, request: HttpRequest, game: Game) -> FormPage:
        def act(data: dict[str, Any]) -> HttpResponse:
            if void_games(pairs_of(game), data["reason"], user_of(request)):
                return _mended(request, game, say("The game is void."))
            game.refresh_from_db()
            already = say("It was void already, for this reason: {why}", why=game.void_reason)
            return _unchanged(request, game, already)

        button = _("Make the game void")
        intro = _("It will not count for anyone. It stays on record, and you can undo this.")
        return FormPage(ReasonForm, act, button=button, danger=True, intro=intro)

    @Page("<pk>/restore/", CHANGE, _("Let it count again"), lambda game: game.void_reason)
    def restore(self, request: HttpRequest, game: Game) -> FormPage:
        def act() -> HttpResponse:
            restored = restore_games(pairs_of(game), user_of(request))
            game.refresh_from_db()
            if not restored:
                return _unchanged(request, game, _with_state(say("The game was not void."), game))
            return _mended(request, game, _with_state(say("The game is no longer void."), game))

        return ButtonPage(act)

    def back_url(self, request: HttpRequest, record: Game) -> str:
        """Lead back to the dispute from which the page was opened, if any."""
        return url_of(_dispute_of(request, record) or record)


def _with_state(message: Message, game: Game) -> Message:
    """Add why the game does not count, if it does not."""
    if game.void_reason:
        return joined(message, say("It does not count, because it is void."))
    if game.tournament.void_reason:
        return joined(message, say("It does not count, because its tournament is void."))
    if game.dropped:
        return joined(message, say("This game was withdrawn, or left out of a later version."))
    return message


def _dispute_of(request: HttpRequest, game: Game) -> Dispute | None:
    """Return the dispute from whose page this one was opened."""
    if not request.user.has_perm("tournaments.view_dispute"):
        return None
    key = request.GET.get("dispute")
    return next((each for each in game.disputes.all() if str(each.pk) == key), None)


def _unchanged(request: HttpRequest, game: Game, message: Message) -> HttpResponse:
    tell(request, message, messages.WARNING)
    return HttpResponseRedirect(url_of(_dispute_of(request, game) or game))


def _mended(
    request: HttpRequest, game: Game, message: Message, published: bool = False
) -> HttpResponse:
    """Confirm the change. A dispute still needs its answer, so it comes before the corrections."""
    published = published or rated_for_good().filter(game=game).exists()
    dispute = _dispute_of(request, game)
    if dispute is None:
        return changed(request, message, game, published=published)
    tell(request, message)
    if published and request.user.has_perm("lists.view_edition"):
        onward = link(start_check(user_of(request)), gettext("See the corrections"))
        notice = gettext("The game has been rated. Published lists change only by a correction.")
        messages.warning(request, format_html("{} {}", notice, onward))
    return HttpResponseRedirect(url_of(dispute))
