"""Getting an account, and the account's own page with its tokens."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from ratings.accounts import tokens
from ratings.accounts.first_account import (
    first_account_link,
    is_first_account_link,
    make_first_account,
)
from ratings.accounts.forms import AskForm, FirstAccountForm, TokenForm
from ratings.accounts.models import Token
from ratings.accounts.organisers import ask_for_account
from ratings.accounts.roles import signed_in
from ratings.accounts.second_factor import is_enrolled
from ratings.lists.settings.club_list import may_start_club
from ratings.tournaments.access import organiser_of
from ratings.web.forms import refusals_on
from ratings.web.rate_limit import client_network, count_use


def ask(request: HttpRequest) -> HttpResponse:
    form = AskForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            count_use("ask", client_network(request), most_an_hour=3)
            count_use("ask", "everyone", most_an_hour=30)
            ask_for_account(**form.cleaned_data, language=request.LANGUAGE_CODE)
            return render(request, "organisers/ask.html", {"sent": True})
    return render(request, "organisers/ask.html", {"form": form})


@never_cache
@sensitive_post_parameters()
def first_account(request: HttpRequest, signature: str) -> HttpResponse:
    if not is_first_account_link(signature):
        raise Http404
    if first_account_link() is None:
        return render(request, "organisers/first_account_made.html", status=404)
    form, asks = FirstAccountForm(request.POST or None), may_start_club()
    kind = request.POST.get("kind") if asks else None
    if form.is_valid():
        given = form.cleaned_data
        with refusals_on(form):
            user = make_first_account(
                given["username"], given["email"], given["password1"], for_a_club=kind == "club"
            )
            login(request, user)
            return redirect("club_start" if kind == "club" else "admin:index")
    context = {"form": form, "asks": asks, "kind": kind}
    return render(request, "organisers/first_account.html", context)


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    organiser = organiser_of(user)
    form, new_token = TokenForm(request.POST or None), ""
    if organiser and form.is_valid():
        with refusals_on(form, "name"):
            new_token = tokens.make_token(organiser, form.cleaned_data["name"])
            form = TokenForm()
    elif not organiser and form.is_bound:
        messages.error(request, _("No token was made: only an approved organiser can have one."))
    context = {
        "organiser": organiser,
        "enrolled": is_enrolled(user),
        "tokens": Token.objects.filter(organiser__user=user, revoked_at=None),
        "form": form,
        "new_token": new_token,
    }
    return render(request, "organisers/account.html", context)


@login_required
@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    tokens.revoke_token(get_object_or_404(Token, pk=pk, organiser__user=user), user)
    messages.success(request, _("The token no longer works."))
    return redirect("account")
