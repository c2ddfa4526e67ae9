"""An organiser's announcements."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from ratings.accounts.roles import signed_in
from ratings.organisers.access import for_senders
from ratings.organisers.forms.reports import AnnounceForm, ChangeAnnouncementForm
from ratings.tournaments import announcing
from ratings.tournaments.access import organiser_of, own_tournaments
from ratings.web.forms import refusals_on, refusals_shown


@for_senders
def announce(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = AnnounceForm(request.POST or None, initial={"category": "standard"})
    if form.is_valid():
        with refusals_on(form):
            announcing.announce_tournament(user, **form.cleaned_data)
            if organiser_of(user):
                done = _("Announced. Send its results from here once it is played.")
            else:
                done = _("Announced. It is kept at the desk, under Tournaments.")
            messages.success(request, done)
            return redirect("my_reports")
    return render(request, "organisers/announce.html", {"form": form})


@for_senders
def change(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    tournament = get_object_or_404(own_tournaments(user), pk=pk)
    form = ChangeAnnouncementForm(tournament, request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            if announcing.change_announcement(tournament, form.changed_details(), user):
                messages.success(request, _("The announcement has been changed."))
            else:
                messages.info(request, _("The announcement already had these details."))
            return redirect("my_reports")
    return render(request, "organisers/change_announcement.html", {"form": form})


@for_senders
def call_off(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    tournament = get_object_or_404(own_tournaments(user), pk=pk)
    if request.method != "POST" and tournament.announced:
        return render(request, "organisers/call_off.html", {"tournament": tournament})
    with refusals_shown(request):
        if request.method == "POST" and announcing.call_off(tournament, user):
            messages.success(request, _("The announcement has been taken down."))
        else:
            messages.info(request, _("This tournament is no longer announced."))
    return redirect("my_reports")
