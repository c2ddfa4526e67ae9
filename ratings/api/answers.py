"""What several routes share: paging, and people and figures as the API gives them."""

from collections.abc import Iterable
from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Query

from ratings.engine.columns import MILLION
from ratings.lists.models import Entry
from ratings.players.models import Club
from ratings.players.privacy import Shown
from ratings.tournaments.models import Category
from ratings.web.paging import Page
from ratings.web.parameters import HIGHEST_NUMBER
from ratings.web.templatetags.figures import plus_minus

Json = dict[str, Any]
Number = Annotated[int, Query(ge=1, le=HIGHEST_NUMBER)]
OptionalNumber = Annotated[int | None, Query(ge=1, le=HIGHEST_NUMBER)]


def paged(request: HttpRequest, page: Page, results: Iterable[Json]) -> Json:
    query = request.GET.copy()
    query["page"] = str(page.number + 1)
    following = request.build_absolute_uri(f"?{query.urlencode()}")
    return {"results": list(results), "next": following if page.has_next else None}


def person(shown: Shown) -> Json:
    return shown._asdict() | {"id": shown.member_id or None}


def club(record: Club | None) -> Json | None:
    if record is None:
        return None
    return {"id": record.code, "name": str(record), "town": record.place, "region": record.region}


def figures(line: Any) -> Json:
    """Return the fields of a `ListLine` or a `HistoryEntry`, with the status as a word."""
    status = Entry.Status(line.status).name.lower()
    return line._asdict() | {"status": status} | uncertainty(line.rating, line.deviation)


def uncertainty(rating: int | None, deviation: int | None) -> Json:
    return {
        "deviation": deviation / MILLION if deviation else None,
        "shown": f"{rating}{plus_minus(deviation)}" if rating else None,
    }


def points(half_points: int, scoring: str) -> float:
    return half_points if scoring == Category.Scoring.DRAUGHTS else half_points / 2
