"""A club's first page: its name, what it plays, and its results so far."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from ratings.accounts.roles import signed_in
from ratings.base.models import Federation
from ratings.club.access import for_starters
from ratings.club.forms import StartForm
from ratings.club.views.files import take_files
from ratings.lists.settings.club_list import say_whether_club, set_up_club
from ratings.tournaments.models import Category
from ratings.web.forms import refusals_on, refusals_shown


@for_starters
def start(request: HttpRequest) -> HttpResponse:
    many = Category.objects.filter(scoring=Category.Scoring.PLACINGS).exists()
    initial = {"name": Federation.load().name, "plays": "many" if many else "two"}
    form = StartForm(request.POST or None, request.FILES or None, initial=initial)
    if form.is_valid():
        with refusals_on(form):
            given = form.cleaned_data
            rating_list = set_up_club(given["name"], given["plays"] == "many", signed_in(request))
            return take_files(request, form, rating_list)
    return render(request, "club/start.html", {"form": form})


@for_starters
@require_POST
def be_a_federation(request: HttpRequest) -> HttpResponse:
    with refusals_shown(request):
        say_whether_club(False, signed_in(request))
    return redirect("admin:index")
