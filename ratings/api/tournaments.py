from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router

from ratings.api import answers, schemas
from ratings.api.answers import Json, Number
from ratings.published.counting import count_tournament
from ratings.published.people import shown_participants
from ratings.published.texts import shown_tournament, with_text
from ratings.published.tournament_states import (
    TournamentState,
    public_tournaments,
    state_with,
    with_states,
)
from ratings.tournaments.models import Tournament
from ratings.web.paging import Page
from ratings.web.parameters import text_in

router = Router(tags=["tournaments"], by_alias=True)


@router.get("/", response=schemas.Paged[schemas.Tournament])
def tournaments(request: HttpRequest, q: str = "", page: Number = 1) -> Json:
    """The latest first. `q` is a part of the name."""
    asked = Page(page)
    found = asked.take(with_text(public_tournaments(), text_in(request, "q"), "name"))
    return answers.paged(request, asked, (_tournament(*each) for each in with_states(found)))


@router.get("/{int:id}/", response=schemas.TournamentDetail)
def tournament(request: HttpRequest, id: int) -> Json:
    found = get_object_or_404(public_tournaments(), pk=id)
    countings = [count_tournament(found, each) for each in found.category.lists.all()]
    lists = [vars(each) | {"rating_list": each.rating_list.slug} for each in countings]
    return _tournament(shown_tournament(found), state_with(found, countings)) | {"lists": lists}


@router.get("/{int:id}/games/", response=schemas.Paged[schemas.Game])
def games(request: HttpRequest, id: int, page: Number = 1) -> Json:
    found, asked = get_object_or_404(public_tournaments(), pk=id), Page(page)
    played = asked.take(found.games.valid().order_by("day", "round", "sequence", "pk"))
    sides = {side for game in played for side in (game.white_id, game.black_id)}
    people = shown_participants(found.participants.filter(pk__in=sides))
    scoring = found.category.scoring
    results = (
        {
            "date": game.day,
            "round": game.round,
            "white": answers.person(people[game.white_id]),
            "black": answers.person(people[game.black_id]),
            "white_score": answers.points(game.white_score, scoring),
            "black_score": answers.points(game.black_score, scoring),
            "played": game.played,
            "table": game.table or None,
            "white_place": game.white_place or None,
            "black_place": game.black_place or None,
        }
        for game in played
    )
    return answers.paged(request, asked, results)


def _tournament(found: Tournament, state: TournamentState) -> Json:
    return vars(found) | {"category": found.category_id, "state": state.code}
