from collections.abc import Iterator
from datetime import date

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from ratings.accounts.roles import signed_in
from ratings.base.models import Federation
from ratings.base.remembering import remembering
from ratings.formats.exports.trf import NO_PLACINGS, write_trf
from ratings.players.models import Club
from ratings.published.downloads.keeping import content_of
from ratings.published.downloads.list_files import CONTENT_TYPES, FOR_PAIRING, STREAMED, ListFile
from ratings.published.downloads.tournament_event import event_of
from ratings.published.lookups import list_or_404, published_or_404
from ratings.published.tournament_states import public_tournaments
from ratings.tournaments.access import organiser_of, own_tournaments
from ratings.web.caching import revalidated
from ratings.web.parameters import day_in, text_in
from ratings.words import Refusal, say

RETRY_SECONDS = "15"


@revalidated
def edition_file(
    request: HttpRequest, slug: str, kind: str, day: date | None = None
) -> HttpResponseBase:
    code = text_in(request, "club")
    club = get_object_or_404(Club, code=code) if code else None
    return _answer(request, ListFile(published_or_404(request, list_or_404(slug), day), kind, club))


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


def _answer(request: HttpRequest, file: ListFile) -> HttpResponseBase:
    if file.kind not in CONTENT_TYPES:
        raise Http404
    if file.kind in STREAMED:
        pieces = _streamed(file, translation.get_language())
        return _attached(StreamingHttpResponse(pieces, CONTENT_TYPES[file.kind]), file.name)
    try:
        content = content_of(file)
    except Refusal as refusal:
        return _notice(request, refusal.message, 404)
    if content is None:
        waiting = say("This file is being prepared. The download starts when it is ready.")
        response = _notice(request, waiting, 202)
        response["Retry-After"] = response["Refresh"] = RETRY_SECONDS
        return response
    return _attached(HttpResponse(content, CONTENT_TYPES[file.kind]), file.name)


def _streamed(file: ListFile, language: str | None) -> Iterator[str]:
    with translation.override(language):
        if file.kind == "csv":
            # Without this mark, Excel reads the accents wrongly.
            yield "\N{BYTE ORDER MARK}"
        yield from file.text(file.rows())


def _attached(response: HttpResponseBase, name: str) -> HttpResponseBase:
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


def _private(response: HttpResponseBase) -> HttpResponseBase:
    patch_cache_control(response, private=True, no_store=True)
    return response


def _notice(request: HttpRequest, message: object, status: int) -> HttpResponse:
    return render(request, "public/download_notice.html", {"notice": message}, status=status)
