"""Takes a visitor's message that a game is wrong, and shows them the answer."""

from uuid import UUID

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from ratings.published.people import shown_participants
from ratings.published.texts import shown_tournament
from ratings.tournaments.disputes import shown_answer
from ratings.tournaments.models import Dispute, Game, Participant
from ratings.web.rate_limit import client_network, count_use
from ratings.words import Refusal, say

MOST_FROM_ONE_SENDER = 5
MOST_FROM_EVERYONE = 200


class DisputeForm(forms.ModelForm):
    class Meta:
        model = Dispute
        fields = ["text", "name", "email"]
        labels = {
            "text": _("What is wrong?"),
            "name": _("Your name"),
            "email": _("Your e-mail address"),
        }
        help_texts = {"email": _("For the answer. Only the staff see what you send.")}
        widgets = {
            "text": forms.Textarea({"rows": 4}),
            "name": forms.TextInput({"autocomplete": "name"}),
            "email": forms.EmailInput({"autocomplete": "email"}),
        }


@transaction.atomic
def open_dispute(dispute: Dispute, network: str, browser: str) -> None:
    """Store the dispute, unless it is a repeat or the sender or the site is over its limit.

    Its key follows from the `browser`'s secret. So a second press leads to the same private
    page, and someone else who sends the same words does not get there.
    """
    said = [browser, timezone.localdate(), dispute.game_id, dispute.email, dispute.text]
    dispute.key = UUID(bytes=salted_hmac("dispute", repr(said), algorithm="sha256").digest()[:16])
    if Dispute.objects.filter(key=dispute.key).exists():
        return
    too_many = say("Too many messages have been sent. Please try again in an hour.")
    count_use("dispute", network, MOST_FROM_ONE_SENDER, too_many)
    count_use("dispute", "everyone", MOST_FROM_EVERYONE, too_many)
    dispute.language = get_language() or ""
    Dispute.objects.bulk_create([dispute], ignore_conflicts=True)  # two presses can race


@require_http_methods(["GET", "HEAD", "POST"])
def dispute(request: HttpRequest, pk: int) -> HttpResponse:
    game = get_object_or_404(Game.objects.select_related("tournament__category"), pk=pk)
    sent = request.POST if request.method == "POST" else None
    form = DisputeForm(sent, instance=Dispute(game=game), label_suffix="")
    status = 400 if form.errors else 200
    if form.is_valid():
        get_token(request)  # which makes sure that the browser has a secret
        try:
            open_dispute(form.instance, client_network(request), request.META["CSRF_COOKIE"])
        except Refusal as refusal:
            form.add_error(None, refusal.message.text(gettext))
            status = 429
        else:
            return redirect("dispute_answer", form.instance.key)
    return render(request, "public/dispute.html", _shown(game) | {"form": form}, status=status)


@never_cache
def answer(request: HttpRequest, key: UUID) -> HttpResponse:
    """The sender's private page. It omits their words: blots there would tell who is hidden."""
    found = get_object_or_404(Dispute.objects.select_related("game__tournament__category"), key=key)
    context = {
        "opened_at": found.opened_at,
        "answered_at": found.answered_at,
        "answer": shown_answer(found),
        "address": request.build_absolute_uri(request.path),
    }
    response = render(request, "public/dispute_answer.html", _shown(found.game) | context)
    response["Referrer-Policy"], response["X-Robots-Tag"] = "no-referrer", "noindex"
    return response


def _shown(game: Game) -> dict[str, object]:
    sides = shown_participants(Participant.objects.filter(pk__in=[game.white_id, game.black_id]))
    return {
        "game": game,
        "white": sides[game.white_id],
        "black": sides[game.black_id],
        "tournament": shown_tournament(game.tournament),
    }
