"""The page for games that were recorded under the wrong player."""

from functools import partial
from itertools import groupby
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.desk.admin.members.moves import in_use
from ratings.desk.admin.officer_admin import changed
from ratings.desk.admin.same_round import MovingForm
from ratings.desk.kit.desk_admin import DeskAdmin, FormPage, Page
from ratings.desk.kit.forms import autocomplete
from ratings.desk.kit.pages import user_of
from ratings.lists.periods import rated_for_good
from ratings.players.merged_records import surviving
from ratings.players.models import Membership, Player
from ratings.tournaments.amending import move_games, whole_game_of
from ratings.tournaments.models import Game
from ratings.web.paging import counted_page
from ratings.web.templatetags.figures import day
from ratings.words import say

GAMES_A_PAGE = 100


class MoveGamesForm(MovingForm):
    games = forms.TypedMultipleChoiceField(
        label=_("Games"), coerce=int, widget=forms.CheckboxSelectMultiple({"class": "ticks"})
    )
    player = autocomplete(Membership, "player", label=_("Who really played these games"))
    field_order = ["player", "games", "reason"]

    def __init__(self, *args: Any, games: list[Game], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offered = {game.pk: game for game in games}
        self.fields["games"].choices = [  # type: ignore[attr-defined]
            (tournament.name, [(game.pk, _label(game)) for game in own])
            for tournament, own in groupby(games, lambda game: game.tournament)
        ]

    def chosen_games(self) -> list[Game]:
        return [self.offered[key] for key in self.cleaned_data["games"]]


def _label(game: Game) -> str:
    if game.table:
        return f"{day(game.day)}: {gettext('game {number}').format(number=game.table)}"
    white, black = (
        side.player.name if side.player else side.name for side in (game.white, game.black)
    )
    return f"{day(game.day)}: {white or '?'} – {black or '?'}"


def _has_games(player: Player) -> bool:
    return in_use(player) and player.participations.exists()


class MoveGamesPages(DeskAdmin):
    @Page("<pk>/move-games/", "tournaments.change_game", _("Move games"), _has_games)
    def move_games(self, request: HttpRequest, player: Player) -> FormPage:
        games = (
            Game.objects.filter(dropped=False)
            .of_players(player.pk)
            .select_related("tournament", "white__player", "black__player")
            .order_by("-tournament__end", "tournament", "day", "round", "sequence")
        )
        shown = counted_page(request, games, GAMES_A_PAGE)
        whole_games = list({whole_game_of(game): game for game in shown}.values())

        def act(data: dict[str, Any]) -> HttpResponse:
            chosen = [game for game in whole_games if game.pk in data["games"]]
            published = rated_for_good().filter(game__in=chosen).exists()
            count = move_games(chosen, player, data["player"], user_of(request), data["reason"])
            target = surviving(data["player"])
            message = say("Games moved to {player}: {count}.", player=target, count=count)
            return changed(request, message, player, published=published)

        return FormPage(
            partial(MoveGamesForm, games=whole_games),
            act,
            button=_("Move these games"),
            page=shown,
            intro=_("Published lists stay as they are until you publish a correction."),
        )
