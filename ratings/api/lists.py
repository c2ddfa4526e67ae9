import datetime

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from ninja import Query, Router, Schema

from ratings.api import answers, schemas
from ratings.api.answers import Json, Number, OptionalNumber
from ratings.base.named import NAME_FIELDS
from ratings.lists.models import RatingList
from ratings.published.list_filter import ListFilter
from ratings.published.list_lines import Listing, ListLine
from ratings.published.list_table import ListTable
from ratings.published.live_list import live_list
from ratings.published.lookups import all_lists, list_or_404, published_or_404
from ratings.published.published_list import PublishedList, latest_lists, list_in_force
from ratings.published.timeline import Timeline
from ratings.web.paging import Page

router = Router(tags=["lists"], by_alias=True)


class Filters(Schema):
    # Only for the OpenAPI document: `ListFilter` reads and checks these.
    club: str = ""
    region: str = ""
    federation: str = ""
    rating_class: str = Query("", alias="class")
    sex: str = ""
    age: str = ""
    status: str = ""


@router.get("/", response=schemas.Paged[schemas.RatingList])
def lists(request: HttpRequest, page: Number = 1) -> Json:
    asked = Page(page)
    return answers.paged(request, asked, map(_list, asked.take(all_lists())))


@router.get("/{slug:slug}/", response=schemas.RatingList)
def rating_list(request: HttpRequest, slug: str) -> Json:
    return _list(list_or_404(slug))


@router.get("/{slug:slug}/editions/", response=schemas.Paged[schemas.Edition])
def editions(request: HttpRequest, slug: str, page: Number = 1) -> Json:
    """The latest first, corrected ones and past lists too."""
    asked = Page(page)
    found = asked.take(latest_lists(list_or_404(slug), asked.before + asked.size + 1))
    return answers.paged(request, asked, map(_edition, found))


@router.get("/{slug:slug}/entries/", response=schemas.Entries)
def entries(
    request: HttpRequest,
    slug: str,
    filters: Query[Filters],
    date: datetime.date | None = None,
    edition: OptionalNumber = None,
    page: Number = 1,
) -> Json:
    """In list order. Without a date, of the list that is official today."""
    found = published_or_404(request, list_or_404(slug), date)
    heading = {"date": found.day, "edition": found.number, "past": found.is_past}
    return heading | _entries(request, found, Page(page))


@router.get("/{slug:slug}/live/", response=schemas.LiveRanking)
def live_ranking(
    request: HttpRequest,
    response: HttpResponse,
    slug: str,
    filters: Query[Filters],
    page: Number = 1,
) -> Json:
    """Everyone's unofficial next rating, in list order."""
    with live_list(list_or_404(slug)) as live:
        if not live.is_current:
            add_never_cache_headers(response)  # The new one comes with no change in the log.
        heading = {"date": live.day, "computed_at": live.computed_at, "current": live.is_current}
        return heading | _entries(request, live, Page(page))


def _entries(request: HttpRequest, listing: Listing, asked: Page) -> Json:
    chosen = ListFilter(request.GET, listing)
    if not chosen.is_valid():
        raise BadRequest(", ".join(chosen.errors))
    lines = ListTable(chosen).lines_on(asked)
    within = chosen.ranks_of(lines)
    return answers.paged(request, asked, (_entry(line, within) for line in lines))


def _list(record: RatingList) -> Json:
    official, coming = list_in_force(record), Timeline(record).coming
    return {
        "slug": record.slug,
        "name": record.name,
        "names": {code: record.names.in_language(code) for code in NAME_FIELDS},
        "category": record.category_id,
        "calendar": record.frequency,
        "rules": record.list_rules_on(coming).rule_set,
        "official_date": official.day if official else None,
        "next_date": coming,
    }


def _edition(published: PublishedList) -> Json:
    edition = published.edition
    return published.totals | {
        "date": published.day,
        "edition": published.number,
        "past": published.is_past,
        "current": published.is_current,
        "published_at": published.published_at,
        "update": published.is_update,
        "reason": published.reason,
        "rules": edition.rule_set if edition else "",
        "options": edition.options if edition else {},
        "digest": edition.digest if edition else "",
    }


def _entry(line: ListLine, within: dict[int | None, int] | None) -> Json:
    club = {"id": line.club_code, "name": line.club_name} if line.club_code else None
    return answers.figures(line) | {
        "player": answers.person(line.player),
        "club": club,
        "selection_rank": within.get(line.rank) if within else line.rank,
    }
