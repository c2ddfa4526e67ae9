import logging
import sqlite3
from datetime import date

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from ratings.accounts.roles import signed_in
from ratings.base.models import Federation
from ratings.base.remembering import remembering
from ratings.formats.exports.trf import NO_PLACINGS, write_trf
from ratings.players.models import Club
from ratings.published.downloads.club_files import CLUB_KINDS, ClubFile
from ratings.published.downloads.download import Download
from ratings.published.downloads.keeping import content_of, pieces_of
from ratings.published.downloads.list_files import CONTENT_TYPES, FOR_PAIRING, STREAMED, ListFile
from ratings.published.downloads.tournament_event import event_of
from ratings.published.downloads.turns import TooBusyError
from ratings.published.lookups import all_lists, chosen_list, list_or_404, published_or_404
from ratings.published.published_list import PublishedList, list_in_force
from ratings.published.tournament_states import public_tournaments
from ratings.tournaments.access import organiser_of, own_tournaments
from ratings.web.caching import revalidated
from ratings.web.parameters import day_in
from ratings.words import Refusal, say

logger = logging.getLogger(__name__)

RETRY_SECONDS = "15"
NOT_NOW = say("This file cannot be made right now. This page keeps trying.")
NO_ROOM = (OSError, OperationalError, sqlite3.OperationalError)
"""What a full disk raises. Workbooks and the Belgian list are written through temporary files."""


@revalidated
def edition_file(
    request: HttpRequest, slug: str, kind: str, day: date | None = None
) -> HttpResponseBase:
    published = published_or_404(request, list_or_404(slug), day)
    return _answer(request, _list_file(request, published, kind))


@revalidated
def club_file(request: HttpRequest, code: str, kind: str) -> HttpResponseBase:
    if kind not in CLUB_KINDS:
        raise Http404
    club = get_object_or_404(Club, code=code)
    day = day_in(request, "day") or timezone.localdate()
    rating_list = chosen_list(request, all_lists())
    published = list_in_force(rating_list, day) if rating_list else None
    return _answer(request, ClubFile(club, day, published, kind))


@login_required
def pairing_file(request: HttpRequest, slug: str, kind: str) -> HttpResponseBase:
    """Serve the list for pairing programs. It names hidden players, who must be paired too."""
    if not (request.user.has_perm("players.view_player") or organiser_of(signed_in(request))):
        raise PermissionDenied
    if kind not in FOR_PAIRING:
        raise Http404
    published = published_or_404(request, list_or_404(slug), day_in(request, "date"))
    return _private(_answer(request, ListFile(published, kind, names_hidden=True)))


@remembering()
def tournament_file(request: HttpRequest, pk: int) -> HttpResponseBase:
    tournament = get_object_or_404(public_tournaments(), pk=pk)
    if tournament.games.valid().exclude(table=0).exists():  # Before loading their many pairs.
        return _notice(request, NO_PLACINGS, 404)
    is_staff = request.user.has_perm("players.view_player")
    is_own = request.user.is_authenticated and own_tournaments(signed_in(request)).contains(
        tournament
    )
    event = event_of(tournament, names_hidden=is_staff, as_written=is_staff or is_own)
    if not event.pairings:
        raise Http404
    try:
        response = HttpResponse(write_trf(event, Federation.load().country), CONTENT_TYPES["txt"])
    except Refusal as refusal:
        return _notice(request, refusal.message, 404)
    return _private(_attached(response, f"{slugify(event.name) or 'tournament'}.trf"))


def _list_file(request: HttpRequest, published: PublishedList, kind: str) -> ListFile:
    file = ListFile(published, kind, request.GET.urlencode())
    if "club" in file.choices and file.table.chosen.club_record is None:
        raise Http404
    return file


def _answer(request: HttpRequest, file: Download) -> HttpResponseBase:
    if file.kind not in CONTENT_TYPES:
        raise Http404
    content_type = CONTENT_TYPES[file.kind]
    try:
        if file.kind in STREAMED:
            return _attached(StreamingHttpResponse(pieces_of(file), content_type), file.name)
        content = content_of(file)
    except Refusal as refusal:
        return _notice(request, refusal.message, 404)
    except TooBusyError:
        return _come_back(request, NOT_NOW, 503)
    except NO_ROOM:
        logger.exception("%s could not be built", file.name)
        return _come_back(request, NOT_NOW, 503)
    if content is None:
        waiting = say("This file is being prepared. The download starts when it is ready.")
        return _come_back(request, waiting, 202)
    return _attached(HttpResponse(content, content_type), file.name)


def _come_back(request: HttpRequest, message: object, status: int) -> HttpResponse:
    response = _notice(request, message, status)
    response["Retry-After"] = response["Refresh"] = RETRY_SECONDS
    return response


def _attached(response: HttpResponseBase, name: str) -> HttpResponseBase:
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


def _private(response: HttpResponseBase) -> HttpResponseBase:
    patch_cache_control(response, private=True, no_store=True)
    return response


def _notice(request: HttpRequest, message: object, status: int) -> HttpResponse:
    return render(request, "public/download_notice.html", {"notice": message}, status=status)
