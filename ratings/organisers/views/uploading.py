"""The ways in: a file, or results that are typed."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from ratings.base.models import Job, Upload
from ratings.formats.blank_tables import blank_csv, blank_xlsx
from ratings.formats.limits import MEGABYTE
from ratings.formats.sizes import check_size
from ratings.organisers.access import for_senders, signed_in
from ratings.organisers.finding_players import as_candidates, club_players, find_players
from ratings.organisers.forms.base import refusals_on
from ratings.organisers.forms.reports import UploadForm, VersionForm
from ratings.organisers.forms.typed import TypedResults
from ratings.organisers.overview import awaiting_results
from ratings.organisers.steps import TYPED_FILE
from ratings.organisers.uploads import read_upload, take_file
from ratings.public.parameters import number_in, text_in
from ratings.tournaments.access import may_report_on
from ratings.tournaments.models import Category, Report, Tournament
from ratings.words import Refusal

FORM_BYTES = 10_000
"""Room for what a form sends beside its file."""
BLANKS = {"csv": blank_csv, "xlsx": blank_xlsx}


# The CSRF check reads the whole body, so it comes after the checks of who asks and of the size.
@csrf_exempt
@for_senders
def upload(request: HttpRequest) -> HttpResponse:
    announced_length = request.META.get("CONTENT_LENGTH") or "0"
    try:
        if announced_length.isdecimal():
            check_size(settings.UPLOAD_LIMITS, size=int(announced_length) - FORM_BYTES)
    except Refusal as refusal:
        return _upload_page(request, _form(request), too_large=refusal.message, status=413)
    return _take_upload(request)


@csrf_protect
def _take_upload(request: HttpRequest) -> HttpResponse:
    form = _form(request, request.POST, request.FILES) if request.POST or request.FILES else None
    if form and form.is_valid():
        file, partial = form.cleaned_data["file"], form.cleaned_data.get("partial", False)
        wishes = {"tournament": _tournament(request), "partial": partial}
        with refusals_on(form):
            return _onward(take_file(file.name, file.read(), signed_in(request), **wishes))
    return _upload_page(request, form or _form(request))


def _form(request: HttpRequest, *sent: Any) -> UploadForm:
    tournament = _tournament(request)
    sent_before = tournament and tournament.reports.exclude(received_at=None).exists()
    return VersionForm(*sent) if sent_before else UploadForm(*sent)


def _upload_page(
    request: HttpRequest, form: UploadForm, status: int = 200, **context: Any
) -> HttpResponse:
    limit = settings.UPLOAD_LIMITS.file_bytes
    context |= {
        "form": form,
        "tournament": _tournament(request),
        "announced": awaiting_results(signed_in(request)).filter(start__lte=timezone.localdate()),
        "limit": limit,
        "limit_mb": f"{limit / MEGABYTE:.3g}",
    }
    return render(request, "organisers/upload.html", context, status=status)


def _tournament(request: HttpRequest) -> Tournament | None:
    """The one that the address says this is a version or a part of."""
    key = number_in(request, "tournament")
    tournament = get_object_or_404(Tournament, pk=key) if key else None
    if tournament and not may_report_on(signed_in(request), tournament):
        raise Http404
    return tournament


def _onward(step: str | Job) -> HttpResponse:
    return redirect("upload_progress", step.pk) if isinstance(step, Job) else redirect(step)


@for_senders
def progress(request: HttpRequest, pk: int) -> HttpResponse:
    task = f"{read_upload.__module__}.{read_upload.__name__}"
    job = get_object_or_404(Job, pk=pk, task=task, started_by=request.user)
    if job.state == Job.State.DONE and job.result:
        return redirect(job.result["url"])
    response = render(request, "organisers/progress.html", {"job": job})
    if not job.finished:
        response["Refresh"] = "1"
    return response


@for_senders
def events(request: HttpRequest, pk: int) -> HttpResponse:
    file = get_object_or_404(Upload.objects.defer("content"), pk=pk, sent_by=request.user)
    reports = Report.objects.filter(upload=file).order_by("pk")
    return render(request, "organisers/events.html", {"file": file, "reports": reports})


@for_senders
def type_in(request: HttpRequest) -> HttpResponse:
    user, tournament = signed_in(request), _tournament(request)
    categories = [tournament.category] if tournament else list(Category.objects.all())
    by_slug = {each.slug: each for each in categories}
    if not categories:
        raise Http404
    category = by_slug.get(text_in(request, "category") or "standard", categories[0])
    initial = {"day": timezone.localdate(), "name": tournament.name if tournament else ""}
    typed = TypedResults(category, request.POST, initial)
    if typed.is_valid():
        wishes: dict[str, Any] = {"tournament": tournament, "partial": True, "category": category}
        with refusals_on(typed.evening):
            return _onward(take_file(TYPED_FILE, typed.as_csv(), user, **wishes))
    context = {
        "typed": typed,
        "category": category,
        "categories": categories,
        "club_players": club_players(user),
    }
    return render(request, "organisers/type_in.html", context)


@for_senders
def offer_players(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    found = find_players(text_in(request, "q"), user)
    players = [player for player in found if user.is_staff or not player.hidden]
    offers = []
    for player, each in zip(players, as_candidates(players, text_in(request, "in")), strict=True):
        facts = [each.club, player.birth_year, each.rating]
        facts += [] if each.is_member else [gettext("lapsed")]
        offers.append({"value": str(player), "about": " · ".join(map(str, filter(None, facts)))})
    return JsonResponse({"players": offers})


def blank_table(request: HttpRequest, kind: str, ending: str) -> HttpResponse:
    return attachment(f"{kind}.{ending}", BLANKS[ending](kind))


def attachment(name: str, content: bytes) -> HttpResponse:
    """Never shown in the browser, whatever the file holds."""
    response = HttpResponse(content, content_type="application/octet-stream")
    response["Content-Disposition"] = content_disposition_header(True, name) or "attachment"
    return response
