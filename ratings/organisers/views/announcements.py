"""An organiser's announcements."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from ratings.base.forms import refusals_on
from ratings.organisers import calling_off
from ratings.organisers.access import for_senders, signed_in
from ratings.organisers.forms.announcements import AnnounceForm
from ratings.organisers.overview import awaiting_results
from ratings.tournaments.announcing import announce_tournament


@for_senders
def announce(request: HttpRequest) -> HttpResponse:
    form = AnnounceForm(request.POST or None, initial={"category": "standard"})
    if form.is_valid():
        with refusals_on(form):
            announce_tournament(signed_in(request), **form.cleaned_data)
            messages.success(request, _("Announced. Send its results from here once it is played."))
            return redirect("my_reports")
    return render(request, "organisers/announce.html", {"form": form})


@for_senders
@require_POST
def call_off(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    calling_off.call_off(get_object_or_404(awaiting_results(user), pk=pk), user)
    messages.success(request, _("The announcement has been taken down."))
    return redirect("my_reports")
