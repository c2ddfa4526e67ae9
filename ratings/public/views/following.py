"""The pages on which a visitor starts and stops following a player.

Opening a link changes nothing, since mail scanners open them all.
"""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from ratings.following.follows import ask_to_follow, confirm_follow, stop_following
from ratings.following.models import DAYS_TO_CONFIRM, Follow
from ratings.lists.models import RatingList
from ratings.players.merged_records import surviving
from ratings.players.models import Player
from ratings.players.privacy import shown
from ratings.public.views.players import player_page
from ratings.web.rate_limit import client_network
from ratings.words import Refusal

form_page = require_http_methods(["GET", "HEAD", "POST"])


class FollowForm(forms.Form):
    email = forms.EmailField(
        label=_("Your e-mail address"),
        max_length=254,
        help_text=_("It is used for nothing else, and is never public."),
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


@form_page
@never_cache
@player_page
def follow(request: HttpRequest, player: Player) -> HttpResponse:
    form = FollowForm(request.POST if request.method == "POST" else None, label_suffix="")
    status = 400 if form.errors else 200
    if form.is_valid():
        try:
            email = form.cleaned_data["email"]
            ask_to_follow(player, email, request.LANGUAGE_CODE, client_network(request))
        except Refusal as refusal:
            form.add_error(None, refusal.message.text(gettext))
            status = 429
        else:
            on_its_way = gettext(
                "A mail to %(email)s is on its way. Open its link within %(days)s days to confirm."
            )
            messages.success(request, on_its_way % {"email": email, "days": DAYS_TO_CONFIRM})
            return redirect("player", player.member_id)
    daily = RatingList.objects.filter(frequency=RatingList.Frequency.CONTINUOUS).exists()
    context = {"player": shown(player), "form": form, "daily": daily}
    return render(request, "public/follow.html", context, status=status)


@form_page
@never_cache
def following(request: HttpRequest, key: str) -> HttpResponse:
    found = Follow.objects.valid().filter(key=key).first()
    if found and request.method == "POST":
        confirm_follow(found)
        return redirect("following", key)
    return _state_page(request, found, status=200 if found else 404)


@csrf_exempt  # A mail program posts here with no cookie (RFC 8058). The key is the proof.
@form_page
@never_cache
def stop(request: HttpRequest, key: str) -> HttpResponse:
    found = Follow.objects.valid().filter(key=key).first()
    if found and request.method == "POST":
        stop_following(found)
        return _state_page(request, found, stopped=True)
    return _state_page(request, found)


def _state_page(
    request: HttpRequest, found: Follow | None, *, stopped: bool = False, status: int = 200
) -> HttpResponse:
    player = found and shown(surviving(found.player))
    context = {"follow": found, "player": player, "stopped": stopped}
    return render(request, "public/following.html", context, status=status)
