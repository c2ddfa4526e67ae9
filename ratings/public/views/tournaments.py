from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from ratings.base.remembering import remembering
from ratings.names.sifting import sift
from ratings.published.counting import count_tournament
from ratings.published.lookups import chosen_list
from ratings.published.texts import shown_tournament, with_text
from ratings.published.timeline import Timeline
from ratings.published.tournament_changes import effects
from ratings.published.tournament_states import public_tournaments, state_with, with_states
from ratings.published.tournament_table import ParticipantRow, tournament_table
from ratings.web.paging import PAGE_SIZE, Page
from ratings.web.parameters import text_in


@remembering()
def index(request: HttpRequest) -> HttpResponse:
    text, page = text_in(request, "q"), Page.asked_for(request, PAGE_SIZE // 2)
    found = with_text(public_tournaments(), text, "name", "place")
    context = {"text": text, "tournaments": with_states(page.take(found)), "page": page}
    return render(request, "public/tournaments.html", context)


@remembering()
def tournament_page(request: HttpRequest, pk: int) -> HttpResponse:
    tournaments = public_tournaments().select_related("category", "club")
    tournament = get_object_or_404(tournaments, pk=pk)
    lists = list(tournament.category.lists.prefetch_related("rules"))
    rating_list = chosen_list(request, lists)
    countings = {each: count_tournament(tournament, each) for each in lists}
    table, text = tournament_table(tournament), text_in(request, "q")
    fitting = sift(table.rows, text, lambda row: row.shown.name)
    page, rows = _rows_to_show(request, fitting, text)
    found = effects(tournament, countings[rating_list] if rating_list else None, rows)
    on_page = set(rows)
    tables = [
        each for each in table.board_games if any(row in on_page for _place, row in each.places)
    ]
    tables_page = Page.asked_for(request, name="games")
    context = {
        "tournament": shown_tournament(tournament),
        "state": state_with(tournament, countings.values()),
        "scoring": tournament.category.scoring,
        "lists": lists,
        "rating_list": rating_list,
        "countings": countings.values(),
        "past_dates": [
            (each.rating_list, each.past_on, Timeline(each.rating_list).days)
            for each in countings.values()
            if each.past_on
        ],
        "has_past_periods": bool(rating_list and countings[rating_list].past_on),
        "table": table,
        "rows": [
            (row, effect, row.cells(table.rounds)) for row, effect in zip(rows, found, strict=True)
        ],
        "has_changes": any(effect.change is not None for effect in found),
        "has_period_changes": any(effect.period_change is not None for effect in found),
        "has_estimates": any(effect.estimate is not None for effect in found),
        "page": page,
        "is_long": len(table.rows) > PAGE_SIZE,
        "text": text,
        "near": fitting.near,
        "tables": tables_page.take(tables),
        "tables_page": tables_page,
    }
    return render(request, "public/tournament.html", context)


def _rows_to_show(
    request: HttpRequest, rows: list[ParticipantRow], text: str
) -> tuple[Page, list[ParticipantRow]]:
    """Return the page that was asked for, or without a search the one with `?player=`."""
    page, member_id = Page.asked_for(request), text_in(request, "player")
    if member_id and not text and "page" not in request.GET:
        number = next((row.number for row in rows if row.shown.member_id == member_id), 1)
        page.number = Page.holding(number)
    return page, page.take(rows)
