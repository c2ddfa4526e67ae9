from datetime import date

from django.http import Http404, HttpRequest
from django.utils import timezone
from ninja import Router

from ratings.api import answers, schemas
from ratings.api.answers import Json, Number, OptionalNumber
from ratings.lists.compute.live import live_rating
from ratings.lists.models import RatingList
from ratings.players.models import Player
from ratings.players.privacy import is_public, shown
from ratings.players.search import search_players
from ratings.published.histories import HistoryEntry, entry_in, history_of, with_opening_games
from ratings.published.lookups import list_or_404, player_or_404, published_or_404
from ratings.published.profiles import Profile, affiliation_on
from ratings.published.sheets import NamedSheet, name_sheet, sheet_for
from ratings.web.paging import PAGE_SIZE, Page
from ratings.web.parameters import text_in
from ratings.web.templatetags.words import words

router = Router(tags=["players"], by_alias=True)


@router.get("/", response=schemas.Paged[schemas.FoundPerson])
def players(request: HttpRequest, q: str = "", page: Number = 1) -> Json:
    """Everyone or, with `q`, the hundred best matches for a name or an id."""
    asked = Page(page)
    everyone = Player.objects.filter(is_public(), merged_into=None).order_by("folded_name", "id")
    found = search_players(text_in(request, "q"), PAGE_SIZE)
    on_page = asked.take(found if q else everyone)
    results = (answers.person(shown(each)) | {"near": each in found.near} for each in on_page)
    return answers.paged(request, asked, results)


@router.get("/{code:id}/history/{slug:slug}/", response=schemas.Paged[schemas.Standing])
def history(request: HttpRequest, id: str, slug: str, page: Number = 1) -> Json:
    """The latest first."""
    rating_list, player, asked = list_or_404(slug), player_or_404(id), Page(page)
    on_page = asked.take(history_of(player, rating_list)[::-1])
    found = with_opening_games(on_page, player, rating_list)
    return answers.paged(request, asked, (_standing(rating_list, each) for each in found))


@router.get("/{code:id}/sheets/{slug:slug}/live/", response=schemas.Sheet)
def live_sheet(request: HttpRequest, id: str, slug: str) -> Json:
    """The unofficial next rating, or 404 if the player has no games for it yet."""
    rating_list = list_or_404(slug)
    live = live_rating(rating_list, player_or_404(id))
    if live is None:
        raise Http404
    named = name_sheet(live.sheet, live.old, live.new, live.deviation)
    return _sheet(named) | {"date": live.date, "edition": None}


@router.get("/{code:id}/sheets/{slug:slug}/{day:date}/", response=schemas.Sheet)
def sheet(
    request: HttpRequest, id: str, slug: str, date: date, edition: OptionalNumber = None
) -> Json:
    found = published_or_404(request, list_or_404(slug), date)
    player = player_or_404(id)
    entry = entry_in(found, player)
    if entry is None:
        raise Http404
    named = sheet_for(entry, player, history_of(player, found.rating_list))
    return _sheet(named) | {"date": date, "edition": found.number}


@router.get("/{code:id}/", response=schemas.Player)
def player(request: HttpRequest, id: str, day: date | None = None) -> Json:
    """An id that was merged gives the player who has it now."""
    found, day = player_or_404(id), day or timezone.localdate()
    profile = Profile.of(found)
    standings = profile.standings(day)
    affiliation = affiliation_on(found, day, next(iter(profile.lists), None))
    return answers.person(profile.shown) | {
        "member": affiliation.is_member,
        "club": answers.club(affiliation.club),
        "ratings": [
            _standing(each.rating_list, each.official) for each in standings if each.official
        ],
    }


def _standing(rating_list: RatingList, published: HistoryEntry) -> Json:
    return answers.figures(published) | {
        "rating_list": rating_list.slug,
        "date": published.day,
        "edition": published.edition_number,
        "past": published.is_past,
    }


def _sheet(sheet: NamedSheet) -> Json:
    games = [
        vars(line)
        | {
            "date": line.day,
            "opponent": answers.person(opponent),
            "score": answers.points(line.score, sheet.scoring) if line.played else None,
            "place": line.place or None,
            "note": words(line.note),
        }
        for line, opponent in sheet.games
    ]
    steps = [
        {"code": step.code, "text": words(step.message), "reason": step.reason}
        for step in sheet.steps
    ]
    return {
        "old_rating": sheet.old,
        "new_rating": sheet.new,
        **answers.uncertainty(sheet.new, sheet.deviation),
        "games": games,
        "steps": steps,
        "past": sheet.is_past,
    }
